#include "server/store/sql/sql_push.hpp"

#include <fmt/format.h>

#include "server/model/accounts/secrets.hpp"

namespace othello::store {
namespace {

using notification::Parcel;
using notification::Subscription;

constexpr const char* subscription_columns =
    "endpoint, p256dh, auth, subscriptions.service, player, token_digest, language, kinds, renewed_at";

/// The serial alone is not enough: it starts again once a row is gone, which another node may have seen to
/// while this one's push was under way.
constexpr const char* same_parcel =
    "device = $1 AND sort = $2 AND subject = $3 AND serial = $4 AND kind = $5 AND expires = $6";

Subscription subscription_in(const Row& row) {
  return {row.bytes(0),
          row.bytes(1),
          row.bytes(2),
          row.bytes(3),
          protocol::PlayerId(row.number(4)),
          row.bytes(5),
          row.bytes(6),
          static_cast<unsigned>(row.number(7)),
          row.time(8)};
}

/// Endpoints are too long to be keys.
std::string device_of(const std::string& endpoint) {
  return accounts::digest_of(endpoint);
}

}  // namespace

int SqlPush::delete_where(const std::string& condition, const auto&... values) {
  const Sql::Rows rows =
      sql_.run("DELETE FROM subscriptions WHERE " + condition + " RETURNING device", values...);
  for (const Row& row : rows) sql_.run("DELETE FROM outbox WHERE device = $1", row.bytes(0));
  return static_cast<int>(rows.size());
}

std::vector<Subscription> SqlPush::subscriptions_of(protocol::PlayerId player) const {
  std::vector<Subscription> found;
  for (const Row& row :
       sql_.run(fmt::format("SELECT {} FROM subscriptions WHERE player = $1 ORDER BY renewed_at DESC",
                            subscription_columns),
                player))
    found.push_back(subscription_in(row));
  return found;
}

void SqlPush::subscribe(const Subscription& subscription) {
  const std::string device = device_of(subscription.endpoint);
  // What waits for one player must not reach the next on that device.
  delete_where("device = $1 AND player <> $2", device, subscription.player);
  sql_.run(
      "INSERT INTO subscriptions (device, endpoint, p256dh, auth, service, player, token_digest, language, "
      "kinds, renewed_at) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10) ON CONFLICT (device) DO UPDATE "
      "SET p256dh = $3, auth = $4, service = $5, token_digest = $7, language = $8, "
      "kinds = $9, renewed_at = $10",
      device, subscription.endpoint, subscription.p256dh, subscription.auth, subscription.service,
      subscription.player, subscription.token_digest, subscription.language, subscription.kinds,
      subscription.renewed_at);
}

void SqlPush::unsubscribe(protocol::PlayerId player, const std::string& endpoint) {
  delete_where("device = $1 AND player = $2", device_of(endpoint), player);
}

void SqlPush::unsubscribe_guests() {
  delete_where("token_digest = ''");
}

int SqlPush::delete_unrenewed(game::WallTime before, int limit) {
  return delete_where("device IN (SELECT device FROM subscriptions WHERE renewed_at < $1 LIMIT $2)", before,
                      limit);
}

void SqlPush::post(const notification::Notice& notice) {
  for (const Row& row :
       sql_.run("SELECT device, service, kinds FROM subscriptions WHERE player = $1", notice.to)) {
    if ((static_cast<unsigned>(row.number(2)) & notification::bit_of(notice.kind)) == 0) continue;
    sql_.run(
        "INSERT INTO outbox (device, sort, subject, service, kind, expires, due, serial, failures) "
        "VALUES ($1, $2, $3, $4, $5, $6, 0, 0, 0) ON CONFLICT (device, sort, subject) "
        "DO UPDATE SET kind = $5, expires = $6, due = 0, serial = outbox.serial + 1",
        row.bytes(0), static_cast<int>(notice.subject.sort), notice.subject.code, row.bytes(1),
        static_cast<int>(notice.kind), notice.expires);
  }
}

/// It steps through the index from one name to the next, so a long queue costs no more than a short one.
std::vector<std::string> SqlPush::services() const {
  std::vector<std::string> names;
  for (std::string last;; names.push_back(last)) {
    const Sql::Rows rows =
        sql_.run("SELECT service FROM outbox WHERE service > $1 ORDER BY service LIMIT 1", last);
    if (rows.empty()) return names;
    last = rows.front().bytes(0);
  }
}

std::vector<Parcel> SqlPush::due(const std::string& service, game::SiteTime now, int limit) const {
  std::vector<Parcel> parcels;
  for (const Row& row :
       sql_.run(fmt::format("SELECT {}, kind, sort, subject, expires, serial, failures FROM outbox JOIN "
                            "subscriptions USING (device) "
                            "WHERE outbox.service = $1 AND due <= $2 ORDER BY due, expires LIMIT $3",
                            subscription_columns),
                service, now, limit)) {
    const Subscription subscription = subscription_in(row);
    const notification::Subject subject{static_cast<notification::Subject::Sort>(row.number(10)),
                                        static_cast<std::uint64_t>(row.number(11))};
    parcels.push_back(
        {subscription,
         {subscription.player, static_cast<notification::Kind>(row.number(9)), subject, row.site_time(12)},
         row.number(13),
         row.count(14)});
  }
  return parcels;
}

void SqlPush::remove(const Parcel& parcel) {
  sql_.run(fmt::format("DELETE FROM outbox WHERE {}", same_parcel), device_of(parcel.subscription.endpoint),
           static_cast<int>(parcel.notice.subject.sort), parcel.notice.subject.code, parcel.serial,
           static_cast<int>(parcel.notice.kind), parcel.notice.expires);
}

void SqlPush::put_off(const Parcel& parcel, game::SiteTime until) {
  sql_.run(fmt::format("UPDATE outbox SET due = $7, failures = failures + 1 WHERE {}", same_parcel),
           device_of(parcel.subscription.endpoint), static_cast<int>(parcel.notice.subject.sort),
           parcel.notice.subject.code, parcel.serial, static_cast<int>(parcel.notice.kind),
           parcel.notice.expires, until);
}

}  // namespace othello::store
