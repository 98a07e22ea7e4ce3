#include "server/services/accounts/account_service.hpp"

#include <optional>
#include <string>

namespace othello::runtime {

using accounts::AccountTable;
using accounts::Changed;
using accounts::Proof;

void AccountService::handle(const protocol::ChangePassword& request, const Caller& caller, Moment /*now*/) {
  StoreTasks& store = with_.store;
  store.prove(caller.player().profile.name, request.password, caller, caller.refuser(),
              [&store, request, caller](const Proof& proof, Moment /*now*/) {
                store.hash(request.new_password, caller, caller.refuser(),
                           [&store, proof, caller](const std::string& hash, Moment now) {
                             store.write(
                                 [proof, hash, kept = caller.session->digest](AccountTable& roll) {
                                   return change_password(roll, proof, hash, kept);
                                 },
                                 now, caller);
                           });
              });
}

void AccountService::handle(const protocol::LogOut& request, const Caller& caller, Moment now) {
  const auto digest =
      request.everywhere.value_or(false) ? std::nullopt : std::optional(caller.session->digest);
  with_.store.write(
      [id = caller.player().profile.id, digest](AccountTable& roll) { return log_out(roll, id, digest); },
      now, caller);
}

void AccountService::handle(const protocol::DeleteAccount& request, const Caller& caller, Moment /*now*/) {
  with_.store.prove(caller.player().profile.name, request.password, caller, caller.refuser(),
                    [this, caller](const Proof& proof, Moment now) {
                      with_.store.write([proof](AccountTable& roll) { return delete_member(roll, proof); },
                                        now, caller);
                    });
}

void AccountService::handle(const protocol::HideChat& request, const Caller& caller, Moment now) {
  with_.store.write([request, player = caller.player().profile](
                        AccountTable& roll) { return hide_chat(roll, player, request); },
                    now, caller);
}

void AccountService::handle(const protocol::ListBots& /*request*/, const Caller& caller, Moment /*now*/) {
  const auto list = [owner = caller.player().profile.id](const Tables& tables) {
    protocol::Bots found;
    for (const accounts::Account& bot : tables.roll.bots_of(owner)) found.bots.push_back(bot.profile());
    return found;
  };
  with_.store.read<protocol::Bots>(
      list, caller.refuser(), [caller](const protocol::Bots& bots, Moment /*now*/) { caller.answer(bots); });
}

void AccountService::handle(const protocol::CreateBot& request, const Caller& caller, Moment now) {
  const PlayerId id(with_.random.next());
  const std::string token = accounts::member_token(id, with_.store.dice());
  const accounts::Application bot{
      .player = {id, request.name}, .token_digest = accounts::digest_of(token), .now = now.wall};
  issue(
      token,
      [bot, owner = caller.player().profile.id, most = with_.limits.bots_per_member](AccountTable& roll) {
        return create_bot(roll, owner, bot, most);
      },
      caller, now);
}

void AccountService::handle(const protocol::RenewBotToken& request, const Caller& caller, Moment now) {
  const std::string token = accounts::member_token(request.bot, with_.store.dice());
  issue(
      token,
      [request, token, owner = caller.player().profile.id](AccountTable& roll) {
        return renew_bot_token(roll, owner, request.bot, accounts::digest_of(token));
      },
      caller, now);
}

void AccountService::handle(const protocol::DeleteBot& request, const Caller& caller, Moment now) {
  with_.store.write([request, owner = caller.player().profile.id](
                        AccountTable& roll) { return delete_bot(roll, owner, request.bot); },
                    now, caller);
}

void AccountService::issue(const std::string& token, StoreTasks::Amendment work, const Caller& caller,
                           Moment now) {
  with_.store.write(std::move(work), now, caller.refuser(),
                    [caller, token](const Changed& changed, Moment /*then*/) {
                      caller.answer(protocol::BotToken{changed.front().profile(), token});
                    });
}

}  // namespace othello::runtime
