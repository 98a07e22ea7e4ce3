#pragma once

#include <optional>
#include <string>

#include "clients/cli/connection/client.hpp"
#include "clients/cli/play/view.hpp"
#include "clients/cli/terminal/console.hpp"

namespace othello::cli {

/// Keeps the view of the followed game, and shows each message: as a board and sentences, or as JSON.
class Screen {
 public:
  /// `command` leads back to this server and player, for suggestions.
  Screen(Console& console, Style style, bool as_json, std::string command)
      : console_(console), style_(style), as_json_(as_json), command_(std::move(command)) {}

  void show(const Incoming& incoming, Instant now);
  /// Null until the game's first state has come.
  const View* view() const { return has_state_ ? &view_ : nullptr; }

  /// Tells the creator how to bring in an opponent. `command` is this program as it was started.
  void show_invite(protocol::GameCode code, const Address& server, const protocol::Site& site,
                   const std::string& command);
  /// For people only; JSON output stays JSON.
  void tell(const std::string& text);
  /// One sentence, for people and for a script's standard error.
  void remark(const std::string& sentence);
  void show_board(Instant now);

 private:
  void on(const protocol::Joined& joined, Instant now);
  void on(const protocol::Room& room, Instant now);
  void on(const protocol::State& state, Instant now);
  void on(const protocol::OfferEnded& news, Instant now);
  void on(const protocol::Chat& chat, Instant now);
  void on(const protocol::ChatHistory& history, Instant now);
  void on(const protocol::ChallengeNews& news, Instant now);
  void on(const protocol::ConditionalNews& news, Instant now);
  void on(const protocol::Review& review, Instant now);

  Console& console_;
  Style style_;
  bool as_json_;
  std::string command_;
  int reviewed_quarters_ = -1;
  std::optional<protocol::GameCode> game_;
  View view_;
  bool has_room_ = false;
  bool has_state_ = false;
  bool has_chat_ = false;
};

}  // namespace othello::cli
