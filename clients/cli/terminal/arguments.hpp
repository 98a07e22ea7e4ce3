#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "protocol/values.hpp"

/// What people type or paste on the command line.
namespace othello::cli {

class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct Address {
  bool is_secure = false;
  /// An IPv6 address has no brackets here.
  std::string host = "127.0.0.1";
  int port = 8080;

  /// Reads `host`, `host:port`, or an http, https, ws or wss URL; throws `UsageError`. A bare IP address or
  /// local name means port 8080, and any other bare name HTTPS.
  static Address parse(std::string_view text);

  /// Host and port as a URL has them.
  std::string authority() const;
  std::string url() const { return (is_secure ? "https://" : "http://") + authority(); }
  bool is_loopback() const;
  bool operator==(const Address&) const = default;
};

template <class Code>
struct InviteTo {
  Code code;
  /// Given if the invite was a link.
  std::optional<Address> server;

  /// Reads a code or a whole link. Throws `std::runtime_error` if there is no code in it.
  static InviteTo parse(std::string_view text);
};
using Invite = InviteTo<protocol::GameCode>;
using TournamentInvite = InviteTo<protocol::TournamentCode>;
using ClubInvite = InviteTo<protocol::ClubCode>;

/// What follows a link's #, if it has one. Throws `std::runtime_error` if that is no key.
std::optional<protocol::LinkKey> key_in_link(std::string_view text);

/// Reads "2027-03-25 19:00", or "19:00" for the next time that it is so, by the clocks of `zone`. Gives
/// milliseconds since the epoch. Throws `UsageError`.
protocol::Millis parse_start(std::string_view text, const std::string& zone,
                             std::chrono::system_clock::time_point now = std::chrono::system_clock::now());

/// Reads "40-24", Black's discs first. Throws `UsageError`.
ByColor<int> parse_score(std::string_view text);

/// Those of a time for each move, from the largest down.
inline constexpr auto time_units =
    std::to_array<std::pair<char, protocol::Millis>>({{'d', std::chrono::days(1)},
                                                      {'h', std::chrono::hours(1)},
                                                      {'m', std::chrono::minutes(1)},
                                                      {'s', std::chrono::seconds(1)}});

/// Reads the length of a mute or a ban, such as "12h" or "3d". Throws `UsageError`.
protocol::Millis parse_term(std::string_view text);

/// Reads minutes and an increment in seconds ("5+3", "10", "0.5+0"), or a time for each move ("30s/move",
/// "3d/move", or just "3d"). Throws `UsageError`.
protocol::TimeControl parse_clock(std::string_view text);

}  // namespace othello::cli
