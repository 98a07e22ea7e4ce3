#include "server/core/store_tasks.hpp"

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include <fmt/format.h>

#include "protocol/text.hpp"

namespace othello::runtime {

namespace {

using protocol::ErrorCode;
using protocol::Refusal;

/// Carries a refusal from the thread that threw it to the event loop.
struct Verdict {
  Objection refusal;

  void of(const std::function<void()>& work) try {
    refusal.reset();
    work();
  } catch (const Refusal& thrown) {
    refusal = thrown;
  }
};

}  // namespace

StoreTasks::StoreTasks(const Services& services)
    : with_(services),
      guesses_at_name_(Rate::per_hour(services.limits.wrong_passwords_per_name_per_hour)),
      guesses_(Rate::per_hour(services.limits.wrong_passwords_per_hour)) {}

void StoreTasks::consult(std::function<void(const Tables&)> work, const Refuse& refuse,
                         std::function<void(Moment)> done) {
  const auto verdict = std::make_shared<Verdict>();
  with_.players.consult(
      [verdict, work = std::move(work)](const Tables& tables) { verdict->of([&] { work(tables); }); },
      [this, verdict, refuse, done = std::move(done)](std::optional<std::monostate> worked) {
        const Moment now = with_.watchdog.now();
        worked && !verdict->refusal ? done(now) : refuse(verdict->refusal.value_or(unavailable()), now);
      });
}

void StoreTasks::write(Amendment work, Moment now, const Refuse& refuse, Done<accounts::Changed> done) {
  if (!with_.watchdog.can_commit()) {
    refuse(unavailable(), now);
    return;
  }
  const auto verdict = std::make_shared<Verdict>();
  const auto changed = std::make_shared<accounts::Changed>();
  auto amend = [verdict, changed, work = std::move(work)](accounts::AccountTable& roll) {
    verdict->of([&] { *changed = work(roll); });
    for (const accounts::Account& account : *changed) roll.note_change(account.id);
  };
  with_.watchdog.commit(
      {.amend = std::move(amend)}, now.instant,
      [this, verdict, changed, refuse, done = std::move(done)](Committed outcome, Moment then) {
        if (outcome != Committed::stored) {
          refuse(unavailable(), then);
        } else if (verdict->refusal) {
          refuse(*verdict->refusal, then);
        } else {
          for (const accounts::Account& account : *changed) with_.account_sync.transfers().revoke(account.id);
          with_.account_sync.apply(*changed, then);
          done(*changed, then);
          with_.account_sync.expel_unadmitted(*changed, then);
        }
      });
}

void StoreTasks::write(Amendment work, Moment now, const Caller& caller) {
  write(std::move(work), now, caller.refuser(),
        [caller](const accounts::Changed& /*changed*/, Moment /*then*/) { caller.acknowledge(); });
}

void StoreTasks::grind(std::function<void()> work, const Caller& caller, const Refuse& refuse,
                       std::function<void(Moment)> done) {
  const std::string& address = caller.session->origin.address;
  const auto own = hashes_by_address_.find(address);
  // Half the queue is kept for other addresses.
  if (is_at(with_.limits.queued_hashes, hashes_) ||
      (own != hashes_by_address_.end() && is_at((with_.limits.queued_hashes + 1) / 2, own->second))) {
    refuse(why::passwords_busy().after(5 * retry_delay), caller.arrival);
    return;
  }
  ++hashes_;
  ++hashes_by_address_[address];
  const auto has_worked = std::make_shared<bool>(true);
  auto guarded = [has_worked, work = std::move(work)] {
    try {
      work();
    } catch (const std::bad_alloc&) {
      *has_worked = false;
    }
  };
  with_.background.run(std::move(guarded), [this, address, has_worked, refuse, done = std::move(done)] {
    const Moment now = with_.watchdog.now();
    --hashes_;
    if (--hashes_by_address_[address] == 0) hashes_by_address_.erase(address);
    *has_worked ? done(now) : refuse(why::out_of_memory().after(retry_delay), now);
  });
}

void StoreTasks::hash(const std::string& password, const Caller& caller, const Refuse& refuse,
                      Done<std::string> done) {
  const auto hashed = std::make_shared<std::string>();
  grind([hashed, password, cost = with_.cost] { *hashed = accounts::hash_password(password, cost); }, caller,
        refuse, [hashed, done = std::move(done)](Moment now) { done(*hashed, now); });
}

void StoreTasks::prove(const std::string& name, const std::string& password, const Caller& caller,
                       const Refuse& refuse, Done<accounts::Proof> done) {
  // Nothing counts against a name alone, or anyone could lock its owner out. A try counts until it proves
  // right, so that many at once gain nothing.
  const std::string address = caller.session->origin.address;
  const std::string guesser = address + " " + protocol::skeletons_of(name).in_lower_case;
  auto wait = guesses_.take(address, caller.arrival.instant);
  if (!wait) {
    wait = guesses_at_name_.take(guesser, caller.arrival.instant);
    if (wait) guesses_.give_back(address);
  }
  if (wait) {
    refuse(why::too_many_wrong_passwords(std::chrono::ceil<std::chrono::minutes>(*wait).count()).after(*wait),
           caller.arrival);
    return;
  }
  const auto forgive = [this, address, guesser] {
    guesses_.give_back(address);
    guesses_at_name_.give_back(guesser);
  };
  const Refuse fail = [refuse, forgive](const Refusal& refusal, Moment now) {
    if (refusal.code != ErrorCode::bad_login) forgive();
    refuse(refusal, now);
  };
  const auto find = [name](const Tables& tables) {
    auto account = member_meant(tables.roll, name);
    if (!account || account->is_bot()) throw why::wrong_password();
    return accounts::Proof{account->id, account->as_member().password_hash};
  };
  read<accounts::Proof>(
      find, fail, [=, this, done = std::move(done)](const accounts::Proof& proof, Moment /*now*/) {
        const auto is_right = std::make_shared<bool>();
        grind([=] { *is_right = accounts::is_password(password, proof.password_hash); }, caller, fail,
              [=](Moment now) {
                if (*is_right) forgive();
                *is_right ? done(proof, now) : fail(why::wrong_password(), now);
              });
      });
}

void StoreTasks::forget_settled(Instant now) {
  guesses_at_name_.forget_settled(now);
  guesses_.forget_settled(now);
}

}  // namespace othello::runtime
