#pragma once

#include <memory>
#include <optional>

#include "clients/cli/connection/client.hpp"
#include "clients/cli/connection/patience.hpp"
#include "clients/cli/play/screen.hpp"

namespace othello::cli {

/// Stays with one game, and with its rematch, through lost connections and restarts. It carries one request
/// at a time, and sends it again until the server has answered it.
class Follower {
 public:
  /// `joined` is the reply with which `client` began to follow the game.
  Follower(Destination destination, std::unique_ptr<Client> client, const Incoming& joined, Screen& screen);

  /// Takes in what has come, and does what is due. Throws if the game cannot be followed any more.
  void work();
  /// Negative while there is no connection.
  int descriptor() const { return client_ ? client_->descriptor() : -1; }
  bool is_connected() const { return client_ != nullptr; }

  /// Whether the screen's view is current and no request is under way.
  bool is_free() const { return client_ && is_current_ && !pending_; }
  /// Only while free.
  void submit(protocol::Request request);

 private:
  struct Pending {
    protocol::Request request;
    /// Empty until it has been sent on this connection.
    std::optional<protocol::RequestId> id;
    Instant not_before;
    bool is_repeat = false;
  };

  void take(const Incoming& incoming, Instant now);
  void on_refusal(const protocol::Error& error, Instant now);
  void switch_to(protocol::GameCode rematch);
  protocol::Request entry() const;
  void reconnect();
  void lose(const std::string& cause);

  Destination destination_;
  std::unique_ptr<Client> client_;
  Screen& screen_;
  Key key_;
  protocol::GameCode game_;
  bool is_playing_ = false;
  bool is_current_ = false;
  bool has_old_rematch_ = false;
  std::optional<protocol::Millis> muted_until_;
  std::optional<Pending> pending_;
  BackOff back_off_;
};

}  // namespace othello::cli
