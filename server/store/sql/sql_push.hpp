#pragma once

#include "server/ports/push_table.hpp"
#include "server/store/sql/sql.hpp"

namespace othello::store {

class SqlPush final : public ports::PushTable {
 public:
  explicit SqlPush(Sql& sql) : sql_(sql) {}

  std::vector<Subscription> subscriptions_of(protocol::PlayerId player) const override;
  void subscribe(const Subscription& subscription) override;
  void unsubscribe(protocol::PlayerId player, const std::string& endpoint) override;
  void unsubscribe_guests() override;
  int delete_unrenewed(game::WallTime before, int limit) override;

  void post(const notification::Notice& notice) override;
  std::vector<std::string> services() const override;
  std::vector<Parcel> due(const std::string& service, game::SiteTime now, int limit) const override;
  void remove(const Parcel& parcel) override;
  void put_off(const Parcel& parcel, game::SiteTime until) override;

 private:
  /// Deletes the subscriptions that meet the condition, and their parcels. Returns how many.
  int delete_where(const std::string& condition, const auto&... values);

  Sql& sql_;
};

}  // namespace othello::store
