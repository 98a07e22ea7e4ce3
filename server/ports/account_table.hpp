#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "server/model/accounts/account.hpp"
#include "server/ports/shards.hpp"

namespace othello::ports {

class AccountTable {
 public:
  using Account = accounts::Account;

  virtual ~AccountTable() = default;

  virtual std::optional<Account> find(PlayerId player) const = 0;
  /// Names are compared by `protocol::name_key`.
  virtual std::optional<Account> member_called(std::string_view name) const = 0;
  /// Those whose names look like that one.
  virtual std::vector<Account> members_resembling(std::string_view name) const = 0;
  virtual std::vector<Account> members_starting(std::string_view name, int limit) const = 0;
  /// Administrators, and players who are muted or banned.
  virtual std::vector<Account> marked(int limit) const = 0;
  /// Those whose mute or ban is to be lifted by then.
  virtual std::vector<Account> sanctioned_until(game::WallTime time, int limit) const = 0;
  virtual std::optional<game::WallTime> next_end_of_sanction() const = 0;
  /// Without bots and the deleted.
  virtual int count_members() const = 0;
  virtual std::vector<Account> bots_of(PlayerId owner) const = 0;
  virtual std::vector<PlayerId> adopted_by(PlayerId heir, int limit) const = 0;
  /// With applicants and the barred.
  virtual std::vector<Account> tied_to(protocol::ClubCode club) const = 0;
  /// Those with a rated game and no ban, by `Rating::merit`.
  virtual std::vector<Account> leaders(accounts::Pool pool, bool of_bots, int limit) const = 0;
  /// Writes all but the ratings. Also ends the push subscriptions of those who can no longer sign in as they
  /// did, and deletes a deleted member's studies and tries at puzzles.
  virtual void save(const Account& account) = 0;
  /// The pools of games change only in a commit of the game, which locks its two members. The others need an
  /// exclusive one.
  virtual void save_rating(const Account& account, accounts::Pool pool) = 0;
  /// Stores a guest, which happens with their first seat or line of chat. Does nothing if they are stored.
  virtual void add_guest(const protocol::Player& guest) = 0;

  /// Those who were deleted, banned or adopted, and may still be in a game or a tournament.
  virtual std::vector<PlayerId> leavers(int limit) const = 0;
  /// The leaver is in none any more.
  virtual void note_gone(PlayerId leaver) = 0;

  /// Gives a saved account the next number, by which other processes find that it has changed.
  virtual void note_change(PlayerId player) = 0;
  virtual std::int64_t last_change() const = 0;
  /// Oldest first.
  virtual std::vector<std::pair<std::int64_t, Account>> changes_after(std::int64_t number,
                                                                      int limit) const = 0;

  /// The stored account, or else a new guest's as `claimed`. A guest whose name looks like a member's or the
  /// computer's gets a suffix.
  Account account_of(const protocol::Player& claimed) const;
  /// The member of that name, or else the only one whose name is spelt so in letters of another script.
  std::optional<Account> member_meant(std::string_view name) const;
};

/// Reads each account once, since a page of games or a chat has the same few players over and over.
class AccountCache {
 public:
  explicit AccountCache(const AccountTable& table) : table_(table) {}

  const accounts::Account& operator[](PlayerId player) {
    const auto [entry, is_new] = accounts_.try_emplace(player);
    if (is_new) entry->second = table_.account_of({player});
    return entry->second;
  }

 private:
  const AccountTable& table_;
  std::unordered_map<PlayerId, accounts::Account> accounts_;
};

}  // namespace othello::ports
