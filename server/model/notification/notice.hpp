#pragma once

#include <string>
#include <vector>

#include "protocol/notifications.hpp"
#include "server/model/game/record.hpp"

/// Who is to be notified of what.
namespace othello::notification {

using game::SiteTime;
using protocol::PlayerId;
using Kind = protocol::NotificationKind;

/// What a notification is about. A device has one for each subject, which replaces the last.
struct Subject {
  /// The code of a challenge is its maker's id. The numbers are on disk.
  enum class Sort : std::uint8_t { game, tournament, challenge, slow_challenge };

  Sort sort = Sort::game;
  std::uint64_t code = 0;

  auto operator<=>(const Subject&) const = default;
};

/// After this long, a notification is no longer news.
inline constexpr std::chrono::days shelf_life{3};

/// That a player is to be notified. It is put into words when it is sent.
struct Notice {
  PlayerId to;
  Kind kind = Kind::move;
  Subject subject;
  SiteTime expires;
};

/// For a change to a game; `before` is null for a new one. Those who are `aware` of it get none. Of two for
/// one player, the later replaces the earlier on devices that want it.
std::vector<Notice> notices_of(const game::GameRecord* before, const game::GameRecord& after,
                               ByColor<bool> aware, SiteTime now);

/// A browser's address at its push service, and what it wants to get there.
struct Subscription {
  std::string endpoint;
  /// Both in base64url.
  std::string p256dh;
  std::string auth;
  /// The push service. Each has a queue of its own.
  std::string service;
  PlayerId player;
  /// Of the member's token that made it, with which it ends.
  std::string token_digest;
  /// Empty if it gave none.
  std::string language;
  /// The `bit_of` each.
  unsigned kinds = 0;
  game::WallTime renewed_at;
};

constexpr unsigned bit_of(Kind kind) {
  return 1U << static_cast<unsigned>(kind);
}

/// A notice on its way to one device: a row of the outbox.
struct Parcel {
  Subscription subscription;
  Notice notice;
  /// Grows when a later notice takes the row.
  std::int64_t serial = 0;
  int failures = 0;
};

}  // namespace othello::notification
