#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>

#include "clients/cli/connection/keyring.hpp"
#include "clients/cli/connection/link.hpp"
#include "protocol/client_message.hpp"
#include "protocol/server_message.hpp"

namespace othello::cli {

/// Where to play, and as whom.
struct Identity {
  Destination destination;
  /// Empty for a guest whom the server names.
  std::string name;
  Keyring keyring;
  /// Called once the server has admitted this player.
  std::function<void()> on_signed_in = [] {};

  /// Another stored player on the same server.
  Identity called(const std::string& other) const {
    return {destination, other, Keyring(Keyring::default_folder(), destination.address, other)};
  }
};

/// Turns `"new_password" must` into `the new password must`.
std::string in_plain_words(std::string message);

/// The server refused a request that the program cannot do without.
class Refused : public std::runtime_error {
 public:
  explicit Refused(const protocol::Error& error);
  protocol::ErrorCode code() const { return code_; }

 private:
  protocol::ErrorCode code_;
};

class SignedOut : public std::runtime_error {
 public:
  SignedOut()
      : std::runtime_error(
            "your token no longer works: use othello login, or othello logout to go on as a guest") {}
};

struct Incoming {
  std::string json;
  /// Empty for a type that this version does not know.
  std::optional<protocol::ServerMessage> message;

  /// Null unless it is of that type.
  template <class Message>
  const Message* as() const {
    return message ? std::get_if<Message>(&*message) : nullptr;
  }
};

/// The one `error` that comes unasked on a connection that stays open: a club's event can no longer be
/// followed.
void throw_if_dismissed(const Incoming& incoming);

/// A link that speaks the protocol.
class Client {
 public:
  explicit Client(const Destination& destination) : destination_(destination), link_(destination) {}

  /// Throws `Refused`.
  void greet(const protocol::Hello& hello);
  /// Says hello with the first of `keys` that the server knows. Returns false if it knows none.
  bool resume(const std::vector<Key>& keys);
  /// Resumes the persona, or becomes a new guest and saves the token.
  void sign_in(const Identity& identity, Persona persona);
  /// Says hello, and saves the token that comes back.
  void enrol(const Identity& identity, Persona persona, const protocol::Hello& hello);
  const protocol::Welcome& welcome() const { return welcome_; }

  protocol::RequestId send(protocol::Request request);
  std::optional<Incoming> receive();
  int descriptor() const { return link_.descriptor(); }
  /// Over HTTP, as the same player.
  Page get(const std::string& path) const { return fetch(destination_, path, welcome_.token); }

  /// Sends a request and waits for its direct reply, which it returns. Throws `Refused`.
  Incoming ask(protocol::Request request, const std::function<void(const Incoming&)>& before_reply = {},
               std::chrono::seconds patience = std::chrono::seconds(20));
  /// The message of that type which `request` brings before its `ok`.
  template <class Message>
  Message query(const protocol::Request& request) {
    Message answer;
    ask(request, [&](const Incoming& incoming) {
      if (const auto* found = incoming.as<Message>()) answer = *found;
    });
    return answer;
  }

 private:
  Destination destination_;
  Link link_;
  protocol::Welcome welcome_;
  std::int64_t requests_ = 0;
};

[[noreturn]] void throw_refusal(const Page& page);

/// A game as it stands, without following it; nothing if the server does not give it.
std::optional<protocol::GameDocument> look_up(const Identity& identity, protocol::GameCode code);

/// A new player's; the server names them if `name` is empty.
protocol::Hello hello_as(const std::string& name);

/// The id that `message` answers, if it is a direct reply.
std::optional<protocol::RequestId> reply_id(const protocol::ServerMessage& message);

}  // namespace othello::cli
