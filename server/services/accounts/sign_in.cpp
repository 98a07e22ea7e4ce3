#include "server/services/accounts/sign_in.hpp"

#include <optional>
#include <utility>

#include <fmt/format.h>

namespace othello::services {

SignIn::SignIn(Core& core, const accounts::SiteKey& key, AccountSync& sync, Passwords& passwords,
               AccountService& accounts)
    : Service(core),
      key_(key),
      sync_(sync),
      passwords_(passwords),
      accounts_(accounts),
      newcomers_(Rate::per_hour(core.limits.new_players_per_hour)),
      enrolments_(Rate::per_hour(core.limits.new_members_per_hour)) {}

void SignIn::Attempt::refuse(const Refusal& refusal, Moment now) const {
  caller.refuse(refusal);
  done(now);
}

template <class T>
Done<T> SignIn::then(const Hello& hello, void (SignIn::*step)(const Hello&, const T&, Moment)) {
  return [this, hello, step](const Outcome<T>& outcome, Moment now) {
    if (outcome) {
      (this->*step)(hello, *outcome, now);
    } else {
      hello->refuse(outcome.error(), now);
    }
  };
}

void SignIn::hello(const protocol::Hello& request, const Caller& caller, Moment now,
                   std::function<void(Moment)> done) {
  const auto hello =
      std::make_shared<Attempt>(Attempt{request, caller, std::move(done), request.token.value_or("")});
  if (request.registers.value_or(false)) {
    apply(hello, now);
  } else if (request.recovery_code) {
    check_code(hello, now);
  } else if (request.password) {
    passwords_.prove(request.name.value_or(""), *request.password, caller.asking(), now,
                     then(hello, &SignIn::add_device));
  } else if (request.transfer) {
    redeem(hello, now);
  } else if (request.token) {
    resume(hello, now);
  } else {
    greet_newcomer(hello, now);
  }
}

void SignIn::greet_newcomer(const Hello& hello, Moment now) {
  if (core_.site.is_closed) return hello->refuse(why::site_closed(), now);
  if (const auto wait = newcomers_.take(hello->caller.client->address, now.instant))
    return hello->refuse(why::too_many_new_players().after(*wait), now);
  const auto& name = hello->request.name;
  const Account guest{PlayerId(core_.random.next()),
                      name ? *name : fmt::format("Guest {}", 1000 + (core_.random.next() % 9000))};
  hello->token = accounts::sign_token(key_, guest.profile());
  if (!name) return welcome(hello, {guest}, now);

  const auto check_name = [guest](const Tables& tables) -> Outcome<Bearer> {
    if (auto refusal = unless_free_for_guest(*tables.accounts, guest.name)) return *refusal;
    return Bearer{guest};
  };
  core_.store.read<Bearer>(Lane::play, hello->caller.asking(), check_name, then(hello, &SignIn::welcome));
}

void SignIn::apply(const Hello& hello, Moment now) {
  const protocol::Hello& request = hello->request;
  if (request.token && !accounts::verify_token(key_, *request.token))
    return hello->refuse(why::not_a_guest_token(), now);
  if (const auto wait = enrolments_.take(hello->caller.client->address, now.instant))
    return hello->refuse(why::too_many_registrations().after(*wait), now);
  passwords_.hash(request.password.value_or(""), hello->caller.asking(), now,
                  then(hello, &SignIn::enrol_with));
}

void SignIn::enrol_with(const Hello& hello, const std::string& password_hash, Moment now) {
  // A guest who registers keeps their id, and so their games.
  const auto guest = accounts::verify_token(key_, hello->token);
  const PlayerId id = guest ? guest->id : PlayerId(core_.random.next());
  hello->token = accounts::member_token(id, sync_.dice());
  const std::vector<std::string>& codes =
      hello->recovery_codes.emplace(accounts::recovery_codes(sync_.dice()));
  const Application application{{id, hello->request.name.value_or("")},
                                hello->request.invitation,
                                password_hash,
                                accounts::digest_of(hello->token),
                                now.wall,
                                codes};
  log_in(hello, [application](Tables& tables) { return enrol(tables, application); }, now);
}

void SignIn::log_in(const Hello& hello, AccountSync::Amendment work, Moment now) {
  const auto with_login = [work = std::move(work), digest = accounts::digest_of(hello->token),
                           device = hello->caller.client->device, now](Tables& tables) {
    Outcome<Changed> changed = work(tables);
    if (changed) tables.logins->note_use(changed->front().id, digest, device, now.wall);
    return changed;
  };
  sync_.write(hello->caller.acting(), with_login, now, then(hello, &SignIn::resume_after));
}

/// A code has 80 random bits, so guesses need no limit of their own. They must only cost no hash.
void SignIn::check_code(const Hello& hello, Moment /*now*/) {
  core_.store.read<Account>(
      Lane::play, hello->caller.asking(),
      [request = hello->request](const Tables& tables) {
        return member_with_code(tables, request.name.value_or(""), request.recovery_code.value_or(""));
      },
      then(hello, &SignIn::hash_new_password));
}

void SignIn::hash_new_password(const Hello& hello, const Account& member, Moment now) {
  hello->token = accounts::member_token(member.id, sync_.dice());
  passwords_.hash(hello->request.password.value_or(""), hello->caller.asking(), now,
                  then(hello, &SignIn::recover_with));
}

void SignIn::recover_with(const Hello& hello, const std::string& password_hash, Moment now) {
  const accounts::Credential owner =
      accounts::credential_in(key_, hello->token).value_or(accounts::Credential{});
  const Application application{.player = {owner.player.id, hello->request.name.value_or("")},
                                .password_hash = password_hash,
                                .token_digest = owner.digest};
  log_in(
      hello,
      [application, code = hello->request.recovery_code.value_or("")](Tables& tables) {
        return recover(tables, application, code);
      },
      now);
}

void SignIn::add_device(const Hello& hello, const Proof& proof, Moment now) {
  hello->token = accounts::member_token(proof.member, sync_.dice());
  log_in(
      hello,
      [proof, digest = accounts::digest_of(hello->token)](Tables& tables) {
        return add_token(*tables.accounts, proof, digest);
      },
      now);
}

void SignIn::redeem(const Hello& hello, Moment now) {
  const std::string code = hello->request.transfer.value_or("");
  const Done<accounts::Credential> next = then(hello, &SignIn::carry_over);
  if (core_.shards.has(Topic::presence())) {
    next(sync_.redeem_transfer(code, now.instant), now);
  } else {
    core_.cluster.redeem(code, next, now);
  }
}

void SignIn::carry_over(const Hello& hello, const accounts::Credential& issuer, Moment now) {
  const bool is_guest = issuer.digest.empty();
  hello->token = is_guest ? accounts::sign_token(key_, issuer.player)
                          : accounts::member_token(issuer.player.id, sync_.dice());
  if (is_guest) return resume(hello, now);
  log_in(
      hello,
      [issuer, digest = accounts::digest_of(hello->token)](Tables& tables) {
        return copy_token(*tables.accounts, issuer, digest);
      },
      now);
}

void SignIn::resume(const Hello& hello, Moment now) {
  authenticate(hello->token, hello->caller.asking(), now, then(hello, &SignIn::take_name));
}

void SignIn::resume_after(const Hello& hello, const Changed& /*changed*/, Moment now) {
  authenticate(hello->token, hello->caller.asking(), now, then(hello, &SignIn::welcome));
}

void SignIn::authenticate(const std::string& token, const Requester& requester, Moment now,
                          const Done<Bearer>& done, bool overlooks_ban) {
  const auto credential = accounts::credential_in(key_, token);
  if (!credential) return done(why::foreign_token(), now);

  const auto find = [claimed = credential->player, digest = credential->digest](const Tables& tables) {
    Bearer bearer{tables.accounts->account_of(claimed), tables.games->unfinished_of(claimed.id)};
    if (bearer.account.member && !bearer.account.is_bot())
      bearer.login = tables.logins->find(claimed.id, digest);
    return bearer;
  };
  const auto judge = [this, token, requester, done, overlooks_ban, digest = credential->digest,
                      asked_at = sync_.changes()](const Outcome<Bearer>& bearer, Moment then) {
    if (!bearer) return done(bearer, then);
    if (sync_.has_changed(bearer->account.id, asked_at))
      return authenticate(token, requester, then, done, overlooks_ban);
    Account judged = bearer->account;
    if (overlooks_ban) judged.is_banned = false;
    if (const Objection refusal = unless_admitted(judged, digest, core_.site.is_closed, then.wall))
      return done(*refusal, then);
    note_use(*bearer, digest, requester, then);
    done(bearer, then);
  };
  core_.store.read<Bearer>(Lane::play, requester, find, judge);
}

/// Nobody waits for it, so signing in works while nothing can be stored.
void SignIn::note_use(const Bearer& bearer, const std::string& digest, const Requester& requester,
                      Moment now) {
  constexpr std::chrono::hours precision{1};
  if (!bearer.login || now.wall - WallTime(bearer.login->last_seen.value_or(Millis{})) < precision) return;
  const auto note = [id = bearer.account.id, digest,
                     device = requester.client ? requester.client->device : "", now](Tables& tables) {
    if (tables.accounts->account_of({id}).accepts(digest))
      tables.logins->note_use(id, digest, device, now.wall);
  };
  core_.store.write({requester.client}, note, now);
}

/// A guest who gives a new name with their token is renamed.
void SignIn::take_name(const Hello& hello, const Bearer& bearer, Moment now) {
  const Account& account = bearer.account;
  const std::string name = hello->request.name.value_or(account.name);
  if (name == account.name || account.member || account.is_muted) return welcome(hello, bearer, now);
  if (const auto wait = core_.rates.take_action(account.id, now.instant))
    return hello->refuse(why::too_many_actions().after(*wait), now);
  accounts_.rename({account.id, name}, hello->caller.asking(), then(hello, &SignIn::resume_after));
}

void SignIn::welcome(const Hello& hello, const Bearer& bearer, Moment now) {
  Session& session = *hello->caller.session;
  const Account& account = bearer.account;
  if (session.peer == nullptr) return hello->done(now);
  // It may have been closed while a new guest's name was checked.
  if (core_.site.is_closed && !account.member) return hello->refuse(why::site_closed(), now);

  // The account may have been changed by a command on the server.
  sync_.refresh(account, now);
  OnlinePlayer& player = core_.sessions.identify(session, {account.profile(), account.standing()});
  if (account.member) session.digest = accounts::digest_of(hello->token);
  // While the player has another connection, the set that is kept up to date here is newer than the read.
  if (player.sessions.size() == 1) player.unfinished = {bearer.unfinished.begin(), bearer.unfinished.end()};
  protocol::Site site = core_.site;
  if (!site.url) site.url = session.site_url;
  session.send(protocol::Welcome{.player = player.profile,
                                 .token = hello->token,
                                 .games = bearer.unfinished,
                                 .site = site,
                                 .account = player.standing,
                                 .recovery_codes = hello->recovery_codes,
                                 .id = hello->caller.id});
  hello->done(now);
}

}  // namespace othello::services
