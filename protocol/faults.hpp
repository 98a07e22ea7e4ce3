#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/values.hpp"

/// Why a bot lost.
namespace othello::protocol {

enum class Fault : std::uint8_t { time, illegal_move, crash };

constexpr auto words(Fault /*tag*/) {
  return std::to_array<std::string_view>({"time", "illegal_move", "crash"});
}

enum class LossCause : std::uint8_t { time, illegal_move, crash, resignation, ruling, outplayed, other };

constexpr auto words(LossCause /*tag*/) {
  return std::to_array<std::string_view>(
      {"time", "illegal_move", "crash", "resignation", "ruling", "outplayed", "other"});
}

struct AskLosses {
  static constexpr std::string_view type = "bot_losses";
  /// A bot leaves it out.
  Omittable<PlayerId> bot;

  static void fields(auto& self, auto&& field) { field("bot", self.bot); }
};

struct BotLoss {
  Summary game;
  LossCause cause = LossCause::other;
  Omittable<std::string> detail;

  static void fields(auto& self, auto&& field) {
    field("game", self.game);
    field("cause", self.cause);
    field("detail", self.detail);
  }
};

struct BotLosses {
  static constexpr std::string_view type = "bot_losses";
  Player bot;
  std::vector<BotLoss> losses;

  static void fields(auto& self, auto&& field) {
    field("bot", self.bot);
    field("losses", self.losses);
  }
};

}  // namespace othello::protocol
