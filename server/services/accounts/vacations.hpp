#pragma once

#include <memory>

#include "server/services/accounts/account_sync.hpp"

namespace othello::services {

/// A vacation is stored as a change to the account, which is how the member's games on every node learn of
/// it.
class VacationService final : public Service {
 public:
  VacationService(Core& core, AccountSync& sync) : Service(core), sync_(sync) {}

  void handle(const protocol::AskVacation& request, const Caller& caller, Moment now) {
    const PlayerId member = caller.player().profile.id;
    if (!request.days) {
      return core_.store.read<protocol::VacationNews>(
          Lane::browse, caller.asking(),
          [member, now](const Tables& tables) { return news_of(tables.vacations->of(member), now); },
          caller.then_answer<protocol::VacationNews>());
    }
    const auto news = std::make_shared<protocol::VacationNews>();
    const auto save = [member, days = *request.days, now, news](Tables& tables) -> Outcome<Changed> {
      const auto account = member_with(*tables.accounts, member);
      if (!account) return account.error();
      const auto vacations = game::with_vacation(tables.vacations->of(member), days, now);
      if (!vacations) return vacations.error();
      tables.vacations->save(member, *vacations);
      *news = news_of(*vacations, now);
      return Changed{*account};
    };
    sync_.write(caller.acting(), save, now,
                caller.then<Changed>([caller, news](const Changed& /*changed*/, Moment /*then*/) {
                  caller.player().send(*news);
                  caller.acknowledge();
                }));
  }

 private:
  static protocol::VacationNews news_of(const game::Vacations& vacations, Moment now) {
    const auto end = game::end_of_vacation(vacations, now.site);
    return {game::vacation_days_left(vacations, now.wall),
            end ? std::optional(now.date_of(*end)) : std::nullopt};
  }

  AccountSync& sync_;
};

}  // namespace othello::services
