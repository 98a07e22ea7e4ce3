#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "clients/cli/terminal/arguments.hpp"
#include "protocol/documents.hpp"

namespace othello::cli {

/// A user is one player, and a second one when they sit on both sides of a board.
enum class Persona : std::uint8_t { first, second };

struct Key {
  Persona persona = Persona::first;
  protocol::PlayerId player;
  std::string token;
  bool is_member = false;
};

/// The tokens for one server and one `--name`, in a file that only the user can read. A token that came
/// over HTTPS is never given out for plain HTTP.
///
/// Keys are only appended, until a logout. So two terminals cannot overwrite each other's, and a token that
/// some other server at the same address refused still works when its own is back.
class Keyring {
 public:
  Keyring(const std::filesystem::path& state_folder, const Address& server, const std::string& name);

  /// $XDG_STATE_HOME/othello, or ~/.local/state/othello; empty if neither is known.
  static std::filesystem::path default_folder();

  static std::filesystem::path folder_for(const std::filesystem::path& state_folder, const Address& server);
  /// Every `--name` that has a keyring for that server, with an empty one for playing without a name.
  static std::vector<std::string> names_at(const std::filesystem::path& state_folder, const Address& server);

  /// Newest first.
  std::vector<Key> keys() const;
  std::vector<Key> keys(Persona persona) const;
  /// Throws `std::runtime_error` if it cannot be saved.
  void add(const Key& key) const;
  /// Notes that the server has accepted the token, which tells its scheme if the file did not.
  void confirm(const std::string& token) const;
  void forget_members() const;
  /// From now on this is the only key.
  void use(const std::string& token) { given_ = token; }
  bool is_given() const { return !given_.empty(); }
  /// The first persona's newest; it has no token if there is none.
  Key current() const;

 private:
  struct Line {
    Key key;
    std::string scheme;
  };

  /// Oldest first.
  std::vector<Line> lines() const;
  bool is_for_here(const Line& line) const;
  void append(const Line& entry) const;

  std::string scheme_;
  bool has_tls_port_;
  std::filesystem::path file_;
  std::string given_;
};

/// The key with which to `join` that game: one that holds a seat in it, unless that would only duplicate a
/// creator who is waiting there. Without one, the persona says who takes the free seat.
struct SeatChoice {
  Persona persona = Persona::first;
  std::optional<Key> key;
};

SeatChoice choose_seat(const std::vector<Key>& keys, const protocol::GameDocument& game);

}  // namespace othello::cli
