#pragma once

#include <string>
#include <vector>

#include "server/model/notification/notice.hpp"
#include "server/ports/shards.hpp"
#include "server/ports/time.hpp"

namespace othello::ports {

/// Devices' subscriptions, and the outbox of what is to be sent to them. Only exclusive commits change
/// either.
class PushTable {
 public:
  using Parcel = notification::Parcel;
  using Subscription = notification::Subscription;

  virtual ~PushTable() = default;

  /// The most lately renewed first.
  virtual std::vector<Subscription> subscriptions_of(PlayerId player) const = 0;
  /// Takes the place of any other with that endpoint.
  virtual void subscribe(const Subscription& subscription) = 0;
  /// With its parcels, if it is that player's.
  virtual void unsubscribe(PlayerId player, const std::string& endpoint) = 0;
  virtual void unsubscribe_guests() = 0;
  /// Deletes up to `limit` that were last renewed before then, and returns how many.
  virtual int delete_unrenewed(WallTime before, int limit) = 0;

  /// Makes a parcel, which is due at once, for each of the player's subscriptions that wants it.
  virtual void post(const notification::Notice& notice) = 0;
  /// Those for which there are parcels.
  virtual std::vector<std::string> services() const = 0;
  virtual std::vector<Parcel> due(const std::string& service, SiteTime now, int limit) const = 0;
  // These two do nothing if a later notice has taken the parcel's place.
  virtual void remove(const Parcel& parcel) = 0;
  /// Also counts a failure.
  virtual void put_off(const Parcel& parcel, SiteTime until) = 0;
};

}  // namespace othello::ports
