#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/ports/store.hpp"
#include "server/store/sql/sql.hpp"

namespace othello::store {

class SqlAccounts final : public accounts::AccountTable {
 public:
  using Account = accounts::Account;
  using PlayerId = protocol::PlayerId;

  explicit SqlAccounts(Sql& sql) : sql_(sql) {}

  std::optional<Account> find(PlayerId player) const override;
  std::optional<Account> member_called(std::string_view name) const override;
  std::vector<Account> members_resembling(std::string_view name) const override;
  std::vector<Account> members_starting(std::string_view name, int limit) const override;
  std::vector<Account> marked(int limit) const override;
  std::vector<Account> bots_of(PlayerId owner) const override;
  std::vector<Account> leaders(bool of_bots, int limit) const override;
  void save(const Account& account) override;
  std::vector<PlayerId> leavers(int limit) const override;
  void note_gone(PlayerId leaver) override;
  void note_change(protocol::PlayerId player) override;
  std::int64_t last_change() const override;
  std::vector<std::pair<std::int64_t, accounts::Account>> changes_after(std::int64_t number,
                                                                        int limit) const override;

  protocol::RatingChanges rating_changes(const game::GameRecord& record) const override;
  std::vector<protocol::RatingPoint> rating_history(PlayerId player, int limit) const override;
  void add_rating_change(PlayerId player, const accounts::Member& member, game::GameCode game,
                         protocol::RatingChange change) override;

  bool is_closed() const override;
  void set_closed(bool closed) override;
  void add_invitation(const std::string& digest, int uses, game::WallTime expires) override;
  bool use_invitation(const std::string& digest, game::WallTime now) override;

 private:
  void index_name(const Account& account);
  /// Of the players whose ids are in the first column.
  std::vector<Account> accounts_in(const Sql::Rows& rows) const;

  Sql& sql_;
};

}  // namespace othello::store
