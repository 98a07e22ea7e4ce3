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

struct Member {
  /// Argon2id, in libsodium's text form. A bot has none.
  std::string password_hash;
  /// The digests of the tokens that work, oldest first.
  std::vector<std::string> tokens;
  /// Set for a bot.
  std::optional<PlayerId> owner;
  bool is_admin = false;
  Rating rating;
  protocol::Tally tally;
  WallTime joined_at;
  WallTime rated_at;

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

  bool is_member() const { return member && !is_deleted; }
  bool has_left() const { return is_banned || is_deleted; }
  bool is_bot() const { return member && member->owner; }
  bool is_admin() const { return member && member->is_admin; }
  /// Throws for a guest.
  Member& as_member() { return member.value(); }  // NOLINT(bugprone-unchecked-optional-access): it throws
  protocol::Player profile() const;
  protocol::Standing standing() const { return {is_admin(), is_muted, hidden}; }
  bool operator==(const Account&) const = default;
};

/// The stored players. Its functions block, so they run only on the store's threads, and throw if it fails.
class AccountTable {
 public:
  virtual ~AccountTable() = default;

  virtual std::optional<Account> find(PlayerId player) const = 0;
  /// Names are compared by `protocol::name_key`.
  virtual std::optional<Account> member_called(std::string_view name) const = 0;
  /// Those whose names look like that one.
  virtual std::vector<Account> members_resembling(std::string_view name) const = 0;
  virtual std::vector<Account> members_starting(std::string_view name, int limit) const = 0;
  /// Administrators, and players who are muted or banned.
  virtual std::vector<Account> marked(int limit) const = 0;
  virtual std::vector<Account> bots_of(PlayerId owner) const = 0;
  /// Those with a rated game and no ban: the established from the top down, then the provisional.
  virtual std::vector<Account> leaders(bool of_bots, int limit) const = 0;
  virtual void save(const Account& account) = 0;
  /// Those who were deleted or banned, and may still be in a game or a tournament.
  virtual std::vector<PlayerId> leavers(int limit) const = 0;
  virtual void note_gone(PlayerId leaver) = 0;
  /// Gives a saved account the next number, by which other processes find that it has changed.
  virtual void note_change(PlayerId player) = 0;
  virtual std::int64_t last_change() const = 0;
  /// Oldest first.
  virtual std::vector<std::pair<std::int64_t, Account>> changes_after(std::int64_t number,
                                                                      int limit) const = 0;

  virtual protocol::RatingChanges rating_changes(const game::GameRecord& record) const = 0;
  /// The rating after each of the last games, oldest first.
  virtual std::vector<protocol::RatingPoint> rating_history(PlayerId player, int limit) const = 0;
  /// `member` already counts the game.
  virtual void add_rating_change(PlayerId player, const Member& member, game::GameCode game,
                                 protocol::RatingChange change) = 0;

  virtual bool is_closed() const = 0;
  /// Also revokes all invitations.
  virtual void set_closed(bool closed) = 0;
  virtual void add_invitation(const std::string& digest, int uses, WallTime expires) = 0;
  /// Returns false, and changes nothing, if it is unknown, used up or expired.
  virtual bool use_invitation(const std::string& digest, WallTime now) = 0;
};

/// The stored account, or else a new guest's as `claimed`. A guest whose name looks like a member's or the
/// computer's gets a suffix.
Account account_of(const AccountTable& roll, const protocol::Player& claimed);

/// The member of that name, or else the only one whose name is spelt so in letters of another script.
std::optional<Account> member_meant(const AccountTable& roll, std::string_view name);

bool looks_like_the_computer(std::string_view name);

/// A guest's name with that suffix.
std::string set_apart(std::string_view name);

game::NamedRecord named(const AccountTable& roll, const game::GameRecord& record);

/// Changes both players' ratings, unless the game does not count or has been counted. The store calls it in
/// the transaction that writes the record.
void rate(AccountTable& roll, const game::GameRecord& record);

}  // namespace othello::accounts
