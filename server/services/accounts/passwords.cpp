#include "server/services/accounts/passwords.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <utility>

namespace othello::services {

Passwords::Passwords(Core& core, Workers& workers, accounts::HashCost cost)
    : core_(core),
      tasks_(core.monitor, workers),
      cost_(cost),
      guesses_(Rate::per_hour(core.limits.wrong_passwords_per_hour)),
      guesses_at_name_(Rate::per_hour(core.limits.wrong_passwords_per_name_per_hour)) {}

template <class T>
void Passwords::run(std::function<Outcome<T>()> work, const Requester& requester, Moment now,
                    const Done<T>& done) {
  const std::string& address = requester.client->address;
  const int most = core_.limits.queued_hashes;
  if (is_at(most, queued_.total()) ||
      is_at(core_.limits.share_of_an_address(most), queued_.held_by(address))) {
    done(why::passwords_busy().after(5 * retry_delay), now);
    return;
  }
  tasks_.run<T>(requester, std::move(work),
                [done, place = queued_.take(address)](Outcome<T> outcome, Moment then) mutable {
                  place.reset();
                  done(std::move(outcome), then);
                });
}

void Passwords::hash(const std::string& password, const Requester& requester, Moment now,
                     const Done<std::string>& done) {
  run<std::string>([password, cost = cost_] { return accounts::hash_password(password, cost); }, requester,
                   now, done);
}

void Passwords::prove(const std::string& name, const std::string& password, const Requester& requester,
                      Moment now, const Done<Proof>& done) {
  // Nothing counts against a name alone, or anyone could lock its owner out. A try counts until it proves
  // right, so that many at once gain nothing.
  const std::string address = requester.client->address;
  const std::string guesser = address + " " + protocol::skeletons_of(name).in_lower_case;
  if (const auto wait =
          std::max(guesses_.wait(address, now.instant), guesses_at_name_.wait(guesser, now.instant))) {
    // The tries that are still being checked may prove right, and make room.
    const bool may_clear = checking_.held_by(guesses_.wait(address, now.instant) ? address : guesser) > 0;
    done(may_clear ? why::passwords_busy().after(retry_delay)
                   : why::too_many_wrong_passwords(std::chrono::ceil<std::chrono::minutes>(*wait).count())
                         .after(*wait),
         now);
    return;
  }
  guesses_.use(address, now.instant);
  guesses_at_name_.use(guesser, now.instant);

  const Done<Proof> conclude = [this, address, guesser, done,
                                places = std::array{checking_.take(address), checking_.take(guesser)}](
                                   Outcome<Proof> proof, Moment then) {
    if (proof || proof.error().code != protocol::ErrorCode::bad_login) {
      guesses_.give_back(address);
      guesses_at_name_.give_back(guesser);
    }
    done(std::move(proof), then);
  };
  const auto find_hash = [name](const Tables& tables) -> Outcome<Proof> {
    auto account = tables.accounts->member_meant(name);
    if (!account || account->is_bot()) return why::wrong_password();
    return Proof{account->id, account->as_member().password_hash};
  };
  const auto compare = [this, password, requester, conclude](const Outcome<Proof>& claim, Moment then) {
    if (!claim) return conclude(claim, then);
    run<Proof>(
        [password, claim] {
          return accounts::is_password(password, claim->password_hash) ? claim : why::wrong_password();
        },
        requester, then, conclude);
  };
  core_.store.read<Proof>(Lane::play, requester, find_hash, compare);
}

}  // namespace othello::services
