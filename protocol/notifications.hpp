#pragma once

#include "protocol/values.hpp"

/// The messages about Web Push, and what a push holds.
namespace othello::protocol {

/// The numbers are on disk: add at the end only.
enum class NotificationKind : std::uint8_t { move, day_left, hour_left, challenge, invitation, start, end };

constexpr auto words(NotificationKind /*tag*/) {
  return std::to_array<std::string_view>(
      {"move", "day_left", "hour_left", "challenge", "invitation", "start", "end"});
}

struct SubscribePush {
  static constexpr std::string_view type = "subscribe_push";
  std::string endpoint;
  std::string p256dh;
  std::string auth;
  Omittable<std::string> language;
  Omittable<std::vector<NotificationKind>> kinds;

  static void fields(auto& self, auto&& field) {
    field("endpoint", self.endpoint);
    field("p256dh", self.p256dh);
    field("auth", self.auth);
    field("language", self.language);
    field("kinds", self.kinds);
  }
  void validate() const;
};

struct UnsubscribePush {
  static constexpr std::string_view type = "unsubscribe_push";
  std::string endpoint;

  static void fields(auto& self, auto&& field) { field("endpoint", self.endpoint); }
};

struct Focus {
  static constexpr std::string_view type = "focus";
  bool is_visible = false;

  static void fields(auto& self, auto&& field) { field("visible", self.is_visible); }
};

/// It has facts and no sentence: the device words it.
struct Notification {
  NotificationKind kind = NotificationKind::move;
  std::string path = "/";
  std::string tag;
  PlayerId to;
  int waiting = 0;
  Omittable<std::string> language;
  Omittable<GameCode> game;
  Omittable<Color> color;
  Omittable<Player> opponent;
  Omittable<bool> is_my_turn;
  Omittable<Square> square;
  Omittable<Result> result;
  Omittable<TournamentCode> tournament;
  Omittable<std::string> title;
  Omittable<int> round;

  static void fields(auto& self, auto&& field) {
    field("kind", self.kind);
    field("path", self.path);
    field("tag", self.tag);
    field("to", self.to);
    field("waiting", self.waiting);
    field("language", self.language);
    field("game", self.game);
    field("color", self.color);
    field("opponent", self.opponent);
    field("my_turn", self.is_my_turn);
    field("square", self.square);
    field("result", self.result);
    field("tournament", self.tournament);
    field("title", self.title);
    field("round", self.round);
  }
};

std::string write(const Notification& notification);

}  // namespace othello::protocol
