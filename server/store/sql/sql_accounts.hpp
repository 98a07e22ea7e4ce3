#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "server/ports/account_table.hpp"
#include "server/store/sql/sql.hpp"

namespace othello::store {

class SqlAccounts final : public ports::AccountTable {
 public:
  using PlayerId = protocol::PlayerId;

  explicit SqlAccounts(Sql& sql) : sql_(sql) {}

  std::optional<Account> find(PlayerId player) const override;
  std::optional<Account> member_called(std::string_view name) const override;
  std::vector<Account> members_resembling(std::string_view name) const override;
  std::vector<Account> members_starting(std::string_view name, int limit) const override;
  std::vector<Account> marked(int limit) const override;
  std::vector<Account> sanctioned_until(game::WallTime time, int limit) const override;
  std::optional<game::WallTime> next_end_of_sanction() const override;
  int count_members() const override;
  std::vector<Account> bots_of(PlayerId owner) const override;
  std::vector<Account> tied_to(protocol::ClubCode club) const override;
  std::vector<Account> leaders(accounts::Pool pool, bool of_bots, int limit) const override;
  void save(const Account& account) override;

  void save_rating(const Account& account, accounts::Pool pool) override;
  void add_guest(const protocol::Player& guest) override;
  std::vector<PlayerId> adopted_by(PlayerId heir, int limit) const override;
  std::vector<PlayerId> leavers(int limit) const override;
  void note_gone(PlayerId leaver) override;
  void note_change(PlayerId player) override;
  std::int64_t last_change() const override;
  std::vector<std::pair<std::int64_t, Account>> changes_after(std::int64_t number, int limit) const override;

 private:
  void index_name(const Account& account);

  void end_subscriptions(const Account& account);
  /// Of the players whose ids are in the first column.
  std::vector<Account> accounts_in(const Sql::Rows& rows) const;

  Sql& sql_;
};

}  // namespace othello::store
