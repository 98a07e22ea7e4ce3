#include "server/services/accounts/account_service.hpp"

#include <functional>
#include <optional>
#include <set>
#include <vector>

#include "server/model/game/namesakes.hpp"

namespace othello::services {
namespace {

/// The guests and people at real boards in the player's unfinished games and tournaments.
std::vector<protocol::Player> rivals_of(const Tables& tables, PlayerId player) {
  std::vector<protocol::Player> rivals;
  std::set<PlayerId> seen{player};
  const auto add = [&](PlayerId id) {
    const auto account = seen.insert(id).second ? tables.accounts->find(id) : std::nullopt;
    if (account && !account->is_member()) rivals.push_back(account->profile());
  };
  for (const game::GameRecord& record : tables.games->find_all(tables.games->unfinished_of(player))) {
    for (const Color color : both_colors) add(record.players[color].value_or(player));
  }
  for (const tournament::Tournament& each : tables.tournaments->involving(player)) {
    for (const tournament::Entrant& entrant : each.entrants) {
      if (entrant.is_in_person()) {
        rivals.push_back({entrant.id, entrant.name});
      } else {
        add(entrant.id);
      }
    }
    if (!each.settings.is_arena()) continue;
    const tournament::arena::Field field = tables.arenas->field_of(each.code);
    for (const tournament::arena::Competitor& competitor : field.competitors()) {
      if (competitor.is_listed()) add(competitor.id);
    }
  }
  return rivals;
}

Outcome<protocol::Player> unless_like_a_rival(const Tables& tables, const protocol::Player& guest) {
  const protocol::Skeletons look = protocol::skeletons_of(guest.name);
  const bool looks_marked = look.as_written.find('#') != std::string::npos;
  for (const protocol::Player& rival : rivals_of(tables, guest.id)) {
    if (look.resemble(protocol::skeletons_of(rival.name)) ||
        (looks_marked && look.resemble(protocol::skeletons_of(game::marked_name(rival)))))
      return why::name_like_opponent(rival.name);
  }
  return guest;
}

}  // namespace

/// The comparison can take long, so it is a read before the commit and no part of it.
void AccountService::rename(const protocol::Player& guest, const Requester& requester,
                            const Done<Changed>& done) {
  const auto save = [this, guest, requester, done](const Outcome<protocol::Player>& allowed, Moment now) {
    if (!allowed) return done(allowed.error(), now);
    sync_.write(
        {requester.client}, [guest](Tables& tables) { return rename_guest(*tables.accounts, guest); }, now,
        done);
  };
  core_.store.read<protocol::Player>(
      Lane::browse, requester, [guest](const Tables& tables) { return unless_like_a_rival(tables, guest); },
      save);
}

void AccountService::handle(const protocol::Rename& request, const Caller& caller, Moment /*now*/) {
  rename({caller.player().profile.id, request.name}, caller.acting(), caller.then_acknowledge<Changed>());
}

void AccountService::handle(const protocol::Transfer& request, const Caller& caller, Moment now) {
  const accounts::Credential issuer{caller.player().profile, caller.session->digest};
  if (request.cancel.value_or(false)) {
    sync_.revoke_transfer(issuer.player.id);
    return caller.acknowledge();
  }
  caller.answer(
      protocol::TransferCode{sync_.issue_transfer(issuer, now.instant), accounts::Transfers::lifetime});
}

void AccountService::handle(const protocol::ChangePassword& request, const Caller& caller, Moment now) {
  const auto save = [this, caller](const Proof& proof, const std::string& hash, Moment then) {
    const protocol::RecoveryCodes fresh{accounts::recovery_codes(sync_.dice())};
    issue(
        fresh,
        [proof, hash, fresh, kept = caller.session->digest](Tables& tables) {
          return change_password(tables, proof, hash, kept, fresh.codes);
        },
        caller, then);
  };
  const auto hash_new = [this, request, caller, save](const Proof& proof, Moment then) {
    passwords_.hash(request.new_password, caller.acting(), then,
                    caller.then<std::string>(std::bind_front(save, proof)));
  };
  passwords_.prove(caller.player().profile.name, request.password, caller.acting(), now,
                   caller.then<Proof>(hash_new));
}

void AccountService::handle(const protocol::LogOut& request, const Caller& caller, Moment now) {
  write([request, id = caller.player().profile.id, digest = caller.session->digest](
            Tables& tables) { return log_out(*tables.accounts, id, request, digest); },
        caller, now);
}

void AccountService::handle(const protocol::ListLogins& /*request*/, const Caller& caller, Moment /*now*/) {
  const auto list = [id = caller.player().profile.id,
                     own = caller.session->digest](const Tables& tables) -> Outcome<protocol::Logins> {
    auto account = member_with(*tables.accounts, id);
    if (!account) return account.error();
    protocol::Logins found{.recovery_codes_left = tables.logins->count_recovery_codes(id)};
    for (const std::string& digest : account->as_member().tokens)
      found.logins.emplace_back(tables.logins->find(id, digest)).is_current = digest == own;
    std::ranges::sort(found.logins, std::greater(), [](const protocol::Login& login) {
      return std::tie(login.is_current, login.last_seen, login.id);
    });
    return found;
  };
  core_.store.read<protocol::Logins>(Lane::browse, caller.asking(), list,
                                     caller.then_answer<protocol::Logins>());
}

void AccountService::handle(const protocol::NewRecoveryCodes& request, const Caller& caller, Moment now) {
  const auto renew = [this, caller](const Proof& proof, Moment then) {
    const protocol::RecoveryCodes fresh{accounts::recovery_codes(sync_.dice())};
    issue(
        fresh, [proof, fresh](Tables& tables) { return renew_recovery_codes(tables, proof, fresh.codes); },
        caller, then);
  };
  // Codes that nobody is there to read would only end the ones that they have.
  passwords_.prove(caller.player().profile.name, request.password, caller.asking(), now,
                   caller.then<Proof>(renew));
}

void AccountService::issue(const protocol::RecoveryCodes& codes, AccountSync::Amendment work,
                           const Caller& caller, Moment now) {
  sync_.write(caller.acting(), std::move(work), now,
              caller.then<Changed>(
                  [caller, codes](const Changed& /*changed*/, Moment /*then*/) { caller.answer(codes); }));
}

void AccountService::handle(const protocol::DeleteAccount& request, const Caller& caller, Moment now) {
  const auto erase = [this, caller](const Proof& proof, Moment then) {
    write([proof](Tables& tables) { return delete_member(*tables.accounts, proof); }, caller, then);
  };
  passwords_.prove(caller.player().profile.name, request.password, caller.acting(), now,
                   caller.then<Proof>(erase));
}

void AccountService::handle(const protocol::HideChat& request, const Caller& caller, Moment now) {
  write([request, player = caller.player().profile](
            Tables& tables) { return hide_chat(*tables.accounts, player, request); },
        caller, now);
}

void AccountService::handle(const protocol::ListBots& /*request*/, const Caller& caller, Moment /*now*/) {
  const auto list = [owner = caller.player().profile.id](const Tables& tables) {
    protocol::Bots found;
    for (const Account& bot : tables.accounts->bots_of(owner)) found.bots.push_back(bot.profile());
    return found;
  };
  core_.store.read<protocol::Bots>(Lane::browse, caller.asking(), list, caller.then_answer<protocol::Bots>());
}

void AccountService::handle(const protocol::CreateBot& request, const Caller& caller, Moment now) {
  const PlayerId id(core_.random.next());
  const std::string token = accounts::member_token(id, sync_.dice());
  const Application bot{
      .player = {id, request.name}, .token_digest = accounts::digest_of(token), .now = now.wall};
  const auto create = [bot, owner = caller.player().profile.id, most = core_.limits.bots_per_member](
                          Tables& tables) { return create_bot(*tables.accounts, owner, bot, most); };
  issue(token, create, caller, now);
}

void AccountService::handle(const protocol::RenewBotToken& request, const Caller& caller, Moment now) {
  const std::string token = accounts::member_token(request.bot, sync_.dice());
  const auto renew = [request, token, owner = caller.player().profile.id](Tables& tables) {
    return renew_bot_token(*tables.accounts, owner, request.bot, accounts::digest_of(token));
  };
  issue(token, renew, caller, now);
}

void AccountService::handle(const protocol::DeleteBot& request, const Caller& caller, Moment now) {
  write([request, owner = caller.player().profile.id](
            Tables& tables) { return delete_bot(*tables.accounts, owner, request.bot); },
        caller, now);
}

void AccountService::issue(const std::string& token, AccountSync::Amendment work, const Caller& caller,
                           Moment now) {
  sync_.write(caller.acting(), std::move(work), now,
              caller.then<Changed>([caller, token](const Changed& changed, Moment /*then*/) {
                caller.answer(protocol::BotToken{changed.front().profile(), token});
              }));
}

}  // namespace othello::services
