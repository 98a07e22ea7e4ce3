#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include "engine/rules/game.hpp"
#include "engine/rules/words.hpp"
#include "engine/search/results.hpp"
#include "protocol/ids.hpp"
#include "protocol/reasons.hpp"

/// The values that messages are made of.
///
/// A struct lists its JSON fields once, in `fields(self, field)`, and the reader and the writer both walk
/// that list. It may add `validate()`, which runs on requests and throws `Refusal`.
namespace othello::protocol {

inline constexpr int version = 1;

/// A field that is left out when empty. An empty `std::optional` is written as null.
template <class T>
struct Omittable : std::optional<T> {
  using std::optional<T>::optional;
  Omittable(std::optional<T> item) : std::optional<T>(std::move(item)) {}
};

template <class T>
bool operator==(const Omittable<T>& one, const Omittable<T>& other) {
  return static_cast<const std::optional<T>&>(one) == static_cast<const std::optional<T>&>(other);
}

/// A request's `id` as JSON text, to be echoed.
struct RequestId {
  std::string json;

  bool operator==(const RequestId&) const = default;
};

enum class Status : std::uint8_t { waiting, playing, finished, aborted };
enum class ColorChoice : std::uint8_t { black, white, random };
enum class OfferKind : std::uint8_t { draw, takeback, rematch };
enum class Channel : std::uint8_t { players, spectators, all, other };
enum class Pause : std::uint8_t { restart, storage, vacation, other };

constexpr bool has_ended(Status status) {
  return status == Status::finished || status == Status::aborted;
}

// Each enum's words on the wire, in the order of its values. `other` stands for a newer server's word.
constexpr auto words(ColorChoice /*tag*/) {
  return std::to_array<std::string_view>({"black", "white", "random"});
}
constexpr auto words(Status /*tag*/) {
  return std::to_array<std::string_view>({"waiting", "playing", "finished", "aborted"});
}
constexpr auto words(OfferKind /*tag*/) {
  return std::to_array<std::string_view>({"draw", "takeback", "rematch"});
}
constexpr auto words(Channel /*tag*/) {
  return std::to_array<std::string_view>({"players", "spectators", "all", "other"});
}
constexpr auto words(Pause /*tag*/) {
  return std::to_array<std::string_view>({"restart", "storage", "vacation", "other"});
}

using othello::from_word;
using othello::word;

/// For `validate`: throws that refusal unless `condition` holds.
template <std::size_t Count>
void require(bool condition, const RefusalKind<Count>& otherwise, const auto&... values) {
  if (!condition) throw otherwise(values...);
}

/// The game that `moves` such as "f5d6" spell. Without a `start` it is the standard one, and the first move
/// tells who began. Throws `Refusal`.
Game game_of(std::string_view moves, const std::optional<Position>& start);

/// For a flag that is written only where it is set.
inline Omittable<bool> if_set(bool flag) {
  return flag ? Omittable<bool>(true) : std::nullopt;
}

/// The same for a list that is written only where it has something.
template <class T>
Omittable<std::vector<T>> if_any(std::vector<T> items) {
  if (items.empty()) return std::nullopt;
  return items;
}

struct TimeControl {
  Millis initial{};
  Omittable<Millis> increment;
  Omittable<bool> per_move;

  static void fields(auto& self, auto&& field) {
    field("initial_ms", self.initial);
    field("increment_ms", self.increment);
    field("per_move", self.per_move);
  }
  void validate() const;
  /// What a move adds to its player's clock.
  Millis gain() const { return increment.value_or(Millis{}); }
  /// Each move has all of `initial`.
  bool is_per_move() const { return per_move.value_or(false); }
  bool is_slow() const { return is_per_move() && initial >= std::chrono::hours(1); }
  bool operator==(const TimeControl& other) const { return (*this <=> other) == 0; }
  std::strong_ordering operator<=>(const TimeControl& other) const {
    return std::tuple(initial, gain(), is_per_move()) <=>
           std::tuple(other.initial, other.gain(), other.is_per_move());
  }
};

struct ClockReading {
  ByColor<Millis> left;
  std::optional<Color> running;
  /// Of a slow game: the date at which the mover's time is up.
  Omittable<Millis> deadline;

  static void fields(auto& self, auto&& field) {
    field("black_ms", self.left.black);
    field("white_ms", self.left.white);
    field("running", self.running);
    field("deadline", self.deadline);
  }
};

struct PoolRating {
  int rating = 1500;
  bool is_provisional = true;

  static void fields(auto& self, auto&& field) {
    field("rating", self.rating);
    field("provisional", self.is_provisional);
  }
  bool operator==(const PoolRating&) const = default;
};

/// What sets a member apart from a guest.
struct Membership {
  int rating = 0;
  bool is_provisional = true;
  bool is_bot = false;
  /// A bot's.
  Omittable<PlayerId> owner;
  /// From their first rated slow game on.
  Omittable<PoolRating> slow;

  static void fields(auto& self, auto&& field) {
    field("rating", self.rating);
    field("provisional", self.is_provisional);
    field("bot", self.is_bot);
    field("owner", self.owner);
    field("slow", self.slow);
  }
  /// With the rating that counts in slow games, or else in the others, in the first place.
  Membership in_pool(bool is_slow) const {
    const PoolRating own = slow.value_or(PoolRating{});
    return is_slow ? Membership{own.rating, own.is_provisional, is_bot, owner, slow} : *this;
  }
  bool operator==(const Membership&) const = default;
};

struct Player {
  PlayerId id;
  std::string name;
  Omittable<Membership> member;

  bool is_bot() const { return member && member->is_bot; }
  /// 0 for a guest.
  int rating(bool is_slow) const { return member ? member->in_pool(is_slow).rating : 0; }
  /// Who is behind this player: a bot's owner, or else themself.
  PlayerId person() const { return member ? member->owner.value_or(id) : id; }
  static void fields(auto& self, auto&& field) {
    field("id", self.id);
    field("name", self.name);
    field("member", self.member);
  }
  bool operator==(const Player&) const = default;
};

struct ChatLine {
  Channel channel = Channel::all;
  Player from;
  std::string text;

  static void fields(auto& self, auto&& field) {
    field("channel", self.channel);
    field("from", self.from);
    field("text", self.text);
  }
};

struct RatingChange {
  int before = 0;
  int after = 0;

  static void fields(auto& self, auto&& field) {
    field("before", self.before);
    field("after", self.after);
  }
  bool operator==(const RatingChange&) const = default;
};
using RatingChanges = std::optional<ByColor<RatingChange>>;

/// What a game is played under: the same value in a seek, a challenge, a tournament, a game and its rematch.
struct Terms {
  Color first = Color::white;
  std::optional<TimeControl> clock;
  bool is_balanced = false;
  bool is_rated = false;

  static void fields(auto& self, auto&& field) {
    field("first", self.first);
    field("clock", self.clock);
    field("balanced", self.is_balanced);
    field("rated", self.is_rated);
  }
  bool is_slow() const { return clock && clock->is_slow(); }
  auto operator<=>(const Terms&) const = default;
};

/// The terms as a request gives them.
struct WantedTerms {
  Omittable<Color> first;
  Omittable<TimeControl> clock;
  Omittable<bool> balanced;
  Omittable<bool> rated;

  static void fields(auto& self, auto&& field) {
    field("first", self.first);
    field("clock", self.clock);
    field("balanced", self.balanced);
    field("rated", self.rated);
  }
  void validate() const;
  bool is_slow() const { return clock && clock->is_slow(); }
  Terms terms(Color default_first) const;
};

struct Settings : Terms {
  std::optional<Position> position;
  bool is_public = false;
  std::optional<int> computer;
  int opening_plies = 0;
  std::optional<TournamentCode> tournament;
  bool has_chat = true;

  static void fields(auto& self, auto&& field) {
    Terms::fields(self, field);
    field("position", self.position);
    field("public", self.is_public);
    field("computer", self.computer);
    field("opening_plies", self.opening_plies);
    field("tournament", self.tournament);
    field("chat", self.has_chat);
  }
};

/// Whose offer of each kind stands.
struct StandingOffers {
  std::array<std::optional<Color>, 3> by_kind;

  std::optional<Color>& operator[](OfferKind kind) { return by_kind[static_cast<std::size_t>(kind)]; }
  std::optional<Color> operator[](OfferKind kind) const { return by_kind[static_cast<std::size_t>(kind)]; }
  static void fields(auto& self, auto&& field) {
    field("draw", self.by_kind[0]);
    field("takeback", self.by_kind[1]);
    field("rematch", self.by_kind[2]);
  }
  bool operator==(const StandingOffers&) const = default;
};

struct Summary {
  GameCode game;
  Status status = Status::waiting;
  ByColor<std::optional<Player>> players;
  Settings settings;
  Board board;
  std::optional<Color> turn;
  int ply = 0;
  ByColor<int> discs;
  std::optional<Result> result;
  RatingChanges rating_changes;
  Millis updated_at{};
  /// Of a slow game that is being played.
  Omittable<ClockReading> clock;
  /// While a game that is being played has one.
  Omittable<StandingOffers> offers;

  static void fields(auto& self, auto&& field) {
    field("game", self.game);
    field("status", self.status);
    field("players", self.players);
    field("settings", self.settings);
    field("board", self.board);
    field("turn", self.turn);
    field("ply", self.ply);
    field("discs", self.discs);
    field("result", self.result);
    field("rating_changes", self.rating_changes);
    field("updated_at", self.updated_at);
    field("clock", self.clock);
    field("offers", self.offers);
  }
};

/// Calls `field(name, member)` for each JSON field of `value`. The engine's structs are listed here, since
/// the engine knows nothing of the protocol.
template <class T>
void for_each_field(T& value, auto&& field) {
  using Plain = std::remove_const_t<T>;
  if constexpr (std::is_same_v<Plain, Placement>) {
    field("color", value.color);
    field("square", value.square);
    field("flipped", value.flipped);
  } else if constexpr (std::is_same_v<Plain, Result>) {
    field("winner", value.winner);
    field("reason", value.reason);
    field("score", value.score);
  } else if constexpr (std::is_same_v<Plain, search::MoveScore>) {
    field("square", value.square);
    field("score", value.score);
  } else if constexpr (std::is_same_v<Plain, search::Turn>) {
    field("ply", value.ply);
    field("color", value.color);
    field("square", value.played);
    field("best", value.best);
    field("score", value.score);
    field("lost", value.lost);
    field("exact", value.is_exact);
    field("turning_point", value.is_turning_point);
    field("decisive", value.is_decisive);
    field("drawn", value.is_drawn);
  } else if constexpr (requires { value[Color::black]; }) {
    field("black", value.black);
    field("white", value.white);
  } else if constexpr (!std::is_empty_v<Plain>) {
    Plain::fields(value, field);
  }
}

}  // namespace othello::protocol
