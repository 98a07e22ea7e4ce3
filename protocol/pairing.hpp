#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "protocol/values.hpp"

/// The messages about quick pairing and challenges.
namespace othello::protocol {

struct Seek : WantedTerms {
  static constexpr std::string_view type = "seek";
  void validate() const;
};

struct CancelSeek {
  static constexpr std::string_view type = "cancel_seek";
};

struct Seeking {
  static constexpr std::string_view type = "seeking";
  std::optional<Terms> terms;
  std::optional<int> window;
  std::optional<int> computer;

  static void fields(auto& self, auto&& field) {
    field("terms", self.terms);
    field("window", self.window);
    field("computer", self.computer);
  }
};

struct Challenge : WantedTerms {
  static constexpr std::string_view type = "challenge";
  Omittable<std::string> name;
  Omittable<PlayerId> player;
  Omittable<ColorChoice> color;

  static void fields(auto& self, auto&& field) {
    WantedTerms::fields(self, field);
    field("name", self.name);
    field("player", self.player);
    field("color", self.color);
  }
  void validate();
};

struct AcceptChallenge {
  static constexpr std::string_view type = "accept_challenge";
  ChallengeId challenge;

  static void fields(auto& self, auto&& field) { field("challenge", self.challenge); }
};

struct DeclineChallenge {
  static constexpr std::string_view type = "decline_challenge";
  ChallengeId challenge;

  static void fields(auto& self, auto&& field) { field("challenge", self.challenge); }
};

struct ListChallenges {
  static constexpr std::string_view type = "list_challenges";
};

enum class ChallengeStatus : std::uint8_t { open, accepted, declined, withdrawn, expired, other };

constexpr auto words(ChallengeStatus /*tag*/) {
  return std::to_array<std::string_view>({"open", "accepted", "declined", "withdrawn", "expired", "other"});
}

struct ChallengeNews {
  static constexpr std::string_view type = "challenge";
  ChallengeId challenge;
  ChallengeStatus status = ChallengeStatus::open;
  Player from;
  Player to;
  ColorChoice color = ColorChoice::random;
  Terms terms;
  /// Of an open challenge to a slow game.
  Omittable<Millis> expires_in;

  static void fields(auto& self, auto&& field) {
    field("challenge", self.challenge);
    field("status", self.status);
    field("from", self.from);
    field("to", self.to);
    field("color", self.color);
    field("terms", self.terms);
    field("expires_in_ms", self.expires_in);
  }
};

}  // namespace othello::protocol
