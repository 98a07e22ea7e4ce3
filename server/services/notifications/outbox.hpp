#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "server/ports/notifier.hpp"
#include "server/services/interfaces.hpp"

namespace othello::services {

/// Drains the outbox. A parcel stays there until its outcome is stored, so a crash may send it twice, but
/// loses none. It works on the node with the presence shard, which knows who is looking at the site.
class Outbox final : public Service {
 public:
  Outbox(Core& core, Notifier& notifier, const LiveChallenges& challenges)
      : Service(core), notifier_(notifier), challenges_(challenges) {}

 private:
  using Parcel = notification::Parcel;
  /// By push service: the endpoints and subjects of the parcels that are being sent.
  using UnderWay = std::map<std::string, std::set<std::pair<std::string, notification::Subject>>>;

  struct Letter {
    Parcel parcel;
    /// None if it is to be dropped.
    std::optional<protocol::Notification> content;
  };

  struct Batch {
    std::vector<Letter> letters;
    bool is_empty_outbox = true;
  };

  void tick(Moment now) override;
  static Batch next_batch(const Tables& tables, const UnderWay& under_way, SiteTime now);
  /// By what only this node's memory knows; `compose` has asked the store.
  bool is_still_news(const notification::Notice& notice) const;
  void send(const Letter& letter, Moment now);
  void on_delivery(const Parcel& parcel, const Delivery& delivery);
  /// Stores the outcome, which frees the parcel's place.
  void conclude(const Parcel& parcel, std::function<void(PushTable&)> outcome, Moment now);

  Notifier& notifier_;
  const LiveChallenges& challenges_;
  UnderWay under_way_;
  bool is_reading_ = false;
  Instant next_read_;
  /// After the store has failed.
  Instant rests_until_;
  std::uint64_t commits_seen_ = 0;
  /// By push service, so that an outage is logged once.
  std::map<std::string, std::string> last_failure_;
};

}  // namespace othello::services
