#pragma once

#include <optional>

#include "server/services/accounts/account_sync.hpp"

namespace othello::services {

/// Gives a member the games and entries of the guest that they were before they logged in.
class Adoption final : public Service {
 public:
  Adoption(Core& core, const accounts::SiteKey& key, AccountSync& sync, Departures& departures)
      : Service(core), key_(key), sync_(sync), departures_(departures) {}

  void handle(const protocol::AdoptGuest& request, const Caller& caller, Moment now) {
    const auto guest = accounts::verify_token(key_, request.token);
    if (!guest) return caller.refuse(why::not_a_guest_token());
    sync_.write(
        caller.acting(),
        [member = caller.player().profile.id, claimed = *guest](Tables& tables) -> Outcome<Changed> {
          if (const auto game = game_at_stake(tables, claimed.id, member))
            return why::adoption_would_forfeit(game->text());
          hand_over_challenges(*tables.challenges, claimed.id, member);
          return adopt(*tables.accounts, member, claimed);
        },
        now, caller.then<Changed>([this, caller](const Changed& changed, Moment /*then*/) {
          departures_.acknowledge_once_gone(changed.front().id, caller);
        }));
  }

 private:
  static void hand_over_challenges(ChallengeTable& table, PlayerId guest, PlayerId member) {
    for (lobby::SlowChallenge challenge : table.involving(guest)) {
      table.remove(challenge.id);
      (challenge.from == guest ? challenge.from : challenge.to) = member;
      if (challenge.from != challenge.to) table.save(challenge);
    }
  }

  /// A game under way that cannot come along, since nobody can be on both sides.
  static std::optional<GameCode> game_at_stake(const Tables& tables, PlayerId guest, PlayerId member) {
    for (const game::GameRecord& record : tables.games->find_all(tables.games->unfinished_of(guest))) {
      const auto event = record.tournament ? tables.tournaments->find(*record.tournament) : std::nullopt;
      if (record.seat_of(member) ||
          (event && (event->seed_of(member) || tables.arenas->competitor(event->code, member))))
        return record.code;
    }
    return std::nullopt;
  }

  accounts::SiteKey key_;
  AccountSync& sync_;
  Departures& departures_;
};

}  // namespace othello::services
