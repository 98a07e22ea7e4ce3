#include "server/services/analysis/askers.hpp"

namespace othello::services {

std::optional<Asker> Askers::admit(const Caller& caller, Kind kind) {
  const PlayerId player = caller.player().profile.id;
  if (is_at(core_.limits.analyses_per_player, places_.held_by(player))) {
    caller.refuse(why::too_many_analyses().after(retry_delay));
    return std::nullopt;
  }
  std::shared_ptr<bool>& flag = flags_[{caller.session.get(), kind}];
  if (!flag) flag = std::make_shared<bool>(false);
  Asker asker{caller, flag};
  asker.place = places_.take(player);
  return asker;
}

EngineGuard::Verdict Askers::unless_refused(const Asker& asker, const std::function<void(Moment)>& next) {
  return [asker, next](const Objection& refusal, Moment then) {
    if (refusal) {
      asker.refuse(*refusal);
    } else if (*asker.has_given_up) {
      asker.acknowledge();
    } else {
      next(then);
    }
  };
}

bool Askers::give_up(const Session& session, Kind kind) {
  const auto flag = flags_.extract({&session, kind});
  if (flag) *flag.mapped() = true;
  return !flag.empty();
}

}  // namespace othello::services
