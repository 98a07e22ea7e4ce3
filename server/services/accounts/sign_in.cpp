#include "server/services/accounts/sign_in.hpp"

#include <fmt/format.h>

#include "engine/text/unicode.hpp"
#include "server/model/game/namesakes.hpp"

namespace othello::runtime {

namespace {

using accounts::AccountTable;
using accounts::Changed;
using protocol::ErrorCode;
using protocol::Player;
using protocol::Refusal;

/// Throws if `guest` would look like one of `others`, or like a fellow entrant.
void check_for_doubles(const Tables& tables, const Player& guest, std::vector<Player> others) {
  for (const auto& [tournament, rounds] : tables.shelf.involving(guest.id)) {
    for (const tournament::Entrant& entrant : tournament.entrants) {
      if (entrant.is_in_person()) {
        others.push_back({entrant.id, entrant.name});
      } else if (const auto account = tables.roll.find(entrant.id)) {
        others.push_back(account->profile());
      }
    }
  }
  const protocol::Skeletons look = protocol::skeletons_of(guest.name);
  for (const Player& other : others) {
    if (other.id == guest.id || other.member) continue;
    if (look.resemble(protocol::skeletons_of(other.name)) ||
        look.resemble(protocol::skeletons_of(game::marked_name(other))))
      throw why::name_like_opponent(other.name);
  }
}

}  // namespace

SignIn::SignIn(const Services& services)
    : with_(services),
      newcomers_(Rate::per_hour(services.limits.new_players_per_hour)),
      enrolments_(Rate::per_hour(services.limits.new_members_per_hour)),
      renames_(Rate::per_minute(services.limits.actions_per_minute)) {}

void SignIn::hello(const protocol::Hello& request, const Caller& caller, Moment now, const Done& done) {
  const Greeting greeting{request, caller, done, [caller, done](const Refusal& refusal, Moment then) {
                            caller.refuse(refusal);
                            done(then);
                          }};
  if (request.registers.value_or(false)) {
    enrol(greeting, now);
  } else if (request.password) {
    log_in(greeting);
  } else if (request.transfer) {
    redeem(greeting, now);
  } else if (request.token) {
    resume(greeting, *request.token, request.name, now);
  } else {
    greet_newcomer(greeting, now);
  }
}

void SignIn::greet_newcomer(const Greeting& greeting, Moment now) {
  if (with_.site.is_closed) {
    greeting.refuse(why::site_closed(), now);
    return;
  }
  if (const auto wait = newcomers_.take(greeting.caller.session->origin.address, now.instant)) {
    greeting.refuse(why::too_many_new_players().after(*wait), now);
    return;
  }
  const auto& name = greeting.request.name;
  const Player guest{PlayerId(with_.random.next()),
                     name ? *name : fmt::format("Guest {}", 1000 + (with_.random.next() % 9000))};
  const std::string token = accounts::sign_token(with_.key, guest);
  if (!name) {
    welcome(greeting, token, {{guest.id, guest.name}}, now);
    return;
  }
  const auto check = [guest](const Tables& tables) {
    accounts::check_guest_name(tables.roll, guest.name);
    return true;
  };
  with_.store.read<bool>(check, greeting.refuse, [this, greeting, token](bool /*is_free*/, Moment then) {
    resume(greeting, token, std::nullopt, then);
  });
}

void SignIn::redeem(const Greeting& greeting, Moment now) {
  const auto go_on = [this, greeting](const std::variant<Refusal, accounts::Credential>& found, Moment then) {
    const auto* issuer = std::get_if<accounts::Credential>(&found);
    issuer != nullptr ? carry_over(greeting, *issuer, then) : greeting.refuse(std::get<Refusal>(found), then);
  };
  const std::string code = greeting.request.transfer.value_or("");
  if (with_.neighbours == nullptr) {
    go_on(with_.account_sync.transfers().redeem(code, now.instant), now);
  } else {
    with_.neighbours->redeem(
        code, [this, go_on](const auto& found) { go_on(found, with_.watchdog.now()); }, now);
  }
}

void SignIn::carry_over(const Greeting& greeting, const accounts::Credential& issuer, Moment now) {
  if (issuer.digest.empty()) {
    resume(greeting, accounts::sign_token(with_.key, issuer.player), greeting.request.name, now);
    return;
  }
  const std::string token = accounts::member_token(issuer.player.id, with_.store.dice());
  issue(
      greeting, token,
      [issuer, token](AccountTable& roll) { return copy_token(roll, issuer, accounts::digest_of(token)); },
      now);
}

void SignIn::log_in(const Greeting& greeting) {
  with_.store.prove(
      greeting.request.name.value_or(""), greeting.request.password.value_or(""), greeting.caller,
      greeting.refuse, [this, greeting](const accounts::Proof& proof, Moment now) {
        const std::string token = accounts::member_token(proof.member, with_.store.dice());
        issue(
            greeting, token,
            [proof, token](AccountTable& roll) { return add_token(roll, proof, accounts::digest_of(token)); },
            now);
      });
}

void SignIn::enrol(const Greeting& greeting, Moment now) {
  const protocol::Hello& request = greeting.request;
  const auto guest = request.token ? accounts::verify_token(with_.key, *request.token)
                                   : Player{PlayerId(with_.random.next())};
  if (!guest) {
    greeting.refuse(why::not_a_guest_token(), now);
    return;
  }
  if (const auto wait = enrolments_.take(greeting.caller.session->origin.address, now.instant)) {
    greeting.refuse(why::too_many_registrations().after(*wait), now);
    return;
  }
  with_.store.hash(request.password.value_or(""), greeting.caller, greeting.refuse,
                   [this, greeting, id = guest->id](const std::string& hash, Moment then) {
                     const std::string token = accounts::member_token(id, with_.store.dice());
                     const accounts::Application application{{id, greeting.request.name.value_or("")},
                                                             greeting.request.invitation,
                                                             hash,
                                                             accounts::digest_of(token),
                                                             then.wall};
                     issue(
                         greeting, token,
                         [application](AccountTable& roll) { return accounts::enrol(roll, application); },
                         then);
                   });
}

void SignIn::issue(const Greeting& greeting, const std::string& token, StoreTasks::Amendment work,
                   Moment now) {
  with_.store.write(std::move(work), now, greeting.refuse,
                    [this, greeting, token](const Changed& /*changed*/, Moment then) {
                      resume(greeting, token, std::nullopt, then);
                    });
}

void SignIn::authenticate(const std::string& token, Moment now, const Refuse& refuse,
                          const StoreTasks::Done<StoredPlayer>& done) {
  const auto credential = accounts::credential_in(with_.key, token);
  if (!credential) {
    refuse(why::foreign_token(), now);
    return;
  }
  const std::uint64_t asked_at = with_.account_sync.changes();
  with_.players.load_player(
      credential->player, [=, this, digest = credential->digest](const std::optional<StoredPlayer>& stored) {
        const Moment then = with_.watchdog.now();
        if (!stored) {
          refuse(unavailable(), then);
        } else if (with_.account_sync.has_changed(stored->account.id, asked_at)) {
          authenticate(token, then, refuse, done);
        } else if (const auto refusal = unless_admitted(stored->account, digest, with_.site.is_closed)) {
          refuse(*refusal, then);
        } else {
          done(*stored, then);
        }
      });
}

void SignIn::resume(const Greeting& greeting, const std::string& token,
                    const std::optional<std::string>& name, Moment now) {
  authenticate(token, now, greeting.refuse, [=, this](const StoredPlayer& stored, Moment then) {
    const accounts::Account& account = stored.account;
    if (!name || name == account.name || account.member || account.is_muted) {
      welcome(greeting, token, stored, then);
    } else if (const auto wait = renames_.take(account.id.text(), then.instant)) {
      greeting.refuse(why::too_many_actions().after(*wait), then);
    } else {
      rename({account.id, *name}, stored.unfinished, greeting.refuse,
             [this, greeting, token](Moment later) { resume(greeting, token, std::nullopt, later); });
    }
  });
}

void SignIn::welcome(const Greeting& greeting, const std::string& token, const StoredPlayer& stored,
                     Moment now) {
  if (Session& session = *greeting.caller.session; session.peer != nullptr) {
    // The account may have been changed by a command on the server.
    with_.account_sync.refresh(stored.account, now);
    OnlinePlayer& player =
        with_.sessions.identify(session, {stored.account.profile(), stored.account.standing()});
    if (stored.account.member) session.digest = accounts::digest_of(token);
    player.unfinished = {stored.unfinished.begin(), stored.unfinished.end()};
    protocol::Site site = with_.site;
    if (!site.url) site.url = session.origin.site_url;
    session.send(protocol::Welcome{.player = player.profile,
                                   .token = token,
                                   .games = stored.unfinished,
                                   .site = site,
                                   .account = player.standing,
                                   .id = greeting.caller.id});
  }
  greeting.done(now);
}

void SignIn::rename(const Player& guest, const std::vector<GameCode>& unfinished, const Refuse& refuse,
                    const Done& done) {
  const auto store = [=, this](bool /*is_free*/, Moment now) {
    with_.store.write([guest](AccountTable& roll) { return rename_guest(roll, guest); }, now, refuse,
                      [done](const Changed& /*changed*/, Moment then) { done(then); });
  };
  with_.games.load(unfinished, [=, this](const std::optional<GameReader::Games>& games) {
    if (!games) {
      refuse(unavailable(), with_.watchdog.now());
      return;
    }
    std::vector<Player> seated;
    for (const game::NamedRecord& stored : *games)
      seated.insert(seated.end(), {stored.profiles.black, stored.profiles.white});
    const auto check = [guest, seated](const Tables& tables) {
      check_for_doubles(tables, guest, seated);
      return true;
    };
    with_.store.read<bool>(check, refuse, store);
  });
}

void SignIn::handle(const protocol::Rename& request, const Caller& caller, Moment /*now*/) {
  const OnlinePlayer& player = caller.player();
  rename({player.profile.id, request.name}, {player.unfinished.begin(), player.unfinished.end()},
         caller.refuser(), [caller](Moment /*then*/) { caller.acknowledge(); });
}

void SignIn::handle(const protocol::Transfer& /*request*/, const Caller& caller, Moment now) {
  caller.answer(protocol::TransferCode{
      with_.account_sync.transfers().issue({caller.player().profile, caller.session->digest},
                                           with_.random.next(), now.instant),
      accounts::Transfers::lifetime});
}

void SignIn::forget_expired(Instant now) {
  with_.account_sync.transfers().forget_expired(now);
  with_.store.forget_settled(now);
  newcomers_.forget_settled(now);
  enrolments_.forget_settled(now);
  renames_.forget_settled(now);
}

}  // namespace othello::runtime
