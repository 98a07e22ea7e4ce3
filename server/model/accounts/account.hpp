#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/accounts.hpp"
#include "protocol/ratings.hpp"
#include "server/model/accounts/glicko.hpp"
#include "server/model/game/record.hpp"

namespace othello::accounts {

using game::WallTime;
using protocol::PlayerId;

/// What is rated apart. The numbers are on disk.
enum class Pool : std::uint8_t { live, slow, puzzles, real_boards };
inline constexpr std::array all_pools{Pool::live, Pool::slow, Pool::puzzles, Pool::real_boards};

inline Pool pool_of(const protocol::Terms& terms) {
  return terms.is_slow() ? Pool::slow : Pool::live;
}

/// A member in one pool.
struct Strength {
  Rating rating;
  protocol::Tally tally;
  /// Of their last game.
  WallTime rated_at;

  bool operator==(const Strength&) const = default;
};

struct Member {
  /// Argon2id, in libsodium's text form. A bot has none.
  std::string password_hash;
  /// The digests of the tokens that work, oldest first.
  std::vector<std::string> tokens;
  /// Set for a bot.
  std::optional<PlayerId> owner;
  bool is_admin = false;
  Strength live;
  Strength slow;
  Strength puzzles;
  Strength real_boards;
  WallTime joined_at;

  static constexpr std::array by_pool{&Member::live, &Member::slow, &Member::puzzles, &Member::real_boards};
  Strength& in(Pool pool) { return this->*by_pool.at(static_cast<std::size_t>(pool)); }
  const Strength& in(Pool pool) const { return this->*by_pool.at(static_cast<std::size_t>(pool)); }

  bool operator==(const Member&) const = default;
};

/// All that is stored of a player, guest or member. It is written whole on each change.
struct Account {
  PlayerId id;
  std::string name;
  bool is_muted = false;
  bool is_banned = false;
  /// A deleted member keeps a rating, for the opponents of their unfinished games.
  bool is_deleted = false;
  /// Whose chat and challenges they do not get, oldest first.
  std::vector<PlayerId> hidden;
  std::optional<Member> member;
  /// The member who has adopted this guest, and gets their games and entries.
  std::optional<PlayerId> heir;
  /// When the mute or the ban is to be lifted, unless it is for good.
  std::optional<WallTime> muted_until;
  std::optional<WallTime> banned_until;

  bool is_member() const { return member && !is_deleted; }
  bool has_left() const { return is_banned || is_deleted || heir; }
  bool has_left_for_good() const { return (is_banned && !banned_until) || is_deleted || heir; }
  /// Whether the token with that digest still works, bans aside. A guest's has none.
  bool accepts(const std::string& digest) const {
    return !heir && (member ? std::ranges::count(member->tokens, digest) > 0 : digest.empty());
  }
  bool hides(PlayerId other) const { return std::ranges::count(hidden, other) > 0; }
  bool is_bot() const { return member && member->owner; }
  bool is_admin() const { return member && member->is_admin; }
  /// Throws for a guest.
  Member& as_member() { return member.value(); }  // NOLINT(bugprone-unchecked-optional-access): it throws
  protocol::Player profile() const;
  protocol::Standing standing() const;
  protocol::Dossier dossier() const;
  bool operator==(const Account&) const = default;
};

bool looks_like_the_computer(std::string_view name);
/// A guest's name with the suffix that tells it from a member's or the computer's.
std::string set_apart(std::string_view name);

/// With the uncertainty that the weeks since their last game have added.
Rating rating_at(const Strength& member, WallTime time);

/// What one tournament on real boards did to a member's rating. It is kept so that a correction can take it
/// back.
struct RatingPeriod {
  WallTime rated_at;
  Rating before;
  Rating after;
  protocol::Tally tally;
};

/// What a finished game makes of its players' ratings and tallies.
ByColor<Strength> after_game(const ByColor<Strength>& members, std::optional<Color> winner, WallTime ended);

}  // namespace othello::accounts
