#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <ostream>
#include <stdexcept>
#include <string>

#include "clients/cli/terminal/arguments.hpp"

namespace othello::cli {

/// What HTTP 421 means.
inline constexpr const char* unknown_name =
    "the server does not know itself by that name; whoever runs it can set public-url";

/// The server cannot be reached, or the connection was lost. The message is one line for the user.
class LinkError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct Destination {
  Address address;
  /// Certificates to trust besides the system's.
  std::string ca_file;
  /// Called whenever it has answered as a server should.
  std::function<void()> on_reached = [] {};
};

/// A WebSocket to the server, plain or over TLS, for a program that waits in `poll`.
class Link {
 public:
  /// Blocks until connected, for a few seconds at most.
  explicit Link(const Destination& destination);
  Link(const Link&) = delete;
  Link& operator=(const Link&) = delete;
  ~Link();

  void send(std::string message);
  /// The next message if one is here. Call it until it gives none before polling, and at least once a second.
  /// Throws `LinkError` once the connection is lost and every message is taken.
  std::optional<std::string> receive();
  int descriptor() const;

 private:
  class Socket;
  std::unique_ptr<Socket> socket_;
};

struct Page {
  unsigned status = 0;
  std::string body;
};

/// One HTTP GET, with `token` unless that is empty; throws `LinkError`. Given `output`, a successful body
/// goes there as it comes.
Page fetch(const Destination& destination, const std::string& path, const std::string& token = {},
           std::ostream* output = nullptr);

/// The same for a POST of that file.
Page post(const Destination& destination, const std::string& path, const std::string& token,
          std::string file);

}  // namespace othello::cli
