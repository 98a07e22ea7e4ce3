#include "server/services/accounts/account_service.hpp"

#include <optional>
#include <string>

namespace othello::runtime {

using accounts::Changed;
using accounts::Proof;
using accounts::Roll;

void OwnAccount::handle(const protocol::ChangePassword& request, const Caller& caller, Moment /*now*/) {
  Clerk& clerk = with_.clerk;
  clerk.prove(caller.player().profile.name, request.password, caller, caller.refuser(),
              [&clerk, request, caller](const Proof& proof, Moment /*now*/) {
                clerk.hash(request.new_password, caller, caller.refuser(),
                           [&clerk, proof, caller](const std::string& hash, Moment now) {
                             clerk.write([proof, hash, kept = caller.session->digest](
                                             Roll& roll) { return change_password(roll, proof, hash, kept); },
                                         now, caller);
                           });
              });
}

void OwnAccount::handle(const protocol::LogOut& request, const Caller& caller, Moment now) {
  const auto digest =
      request.everywhere.value_or(false) ? std::nullopt : std::optional(caller.session->digest);
  with_.clerk.write(
      [id = caller.player().profile.id, digest](Roll& roll) { return log_out(roll, id, digest); }, now,
      caller);
}

void OwnAccount::handle(const protocol::DeleteAccount& request, const Caller& caller, Moment /*now*/) {
  with_.clerk.prove(caller.player().profile.name, request.password, caller, caller.refuser(),
                    [this, caller](const Proof& proof, Moment now) {
                      with_.clerk.write([proof](Roll& roll) { return delete_member(roll, proof); }, now,
                                        caller);
                    });
}

void OwnAccount::handle(const protocol::HideChat& request, const Caller& caller, Moment now) {
  with_.clerk.write(
      [request, player = caller.player().profile](Roll& roll) { return hide_chat(roll, player, request); },
      now, caller);
}

void OwnAccount::handle(const protocol::ListBots& /*request*/, const Caller& caller, Moment /*now*/) {
  const auto list = [owner = caller.player().profile.id](const Tables& tables) {
    protocol::Bots found;
    for (const accounts::Account& bot : tables.roll.bots_of(owner)) found.bots.push_back(bot.profile());
    return found;
  };
  with_.clerk.read<protocol::Bots>(
      list, caller.refuser(), [caller](const protocol::Bots& bots, Moment /*now*/) { caller.answer(bots); });
}

void OwnAccount::handle(const protocol::CreateBot& request, const Caller& caller, Moment now) {
  const PlayerId id(with_.random.next());
  const std::string token = accounts::member_token(id, with_.clerk.dice());
  const accounts::Application bot{
      .player = {id, request.name}, .token_digest = accounts::digest_of(token), .now = now.wall};
  issue(
      token,
      [bot, owner = caller.player().profile.id, most = with_.limits.bots_per_member](Roll& roll) {
        return create_bot(roll, owner, bot, most);
      },
      caller, now);
}

void OwnAccount::handle(const protocol::RenewBotToken& request, const Caller& caller, Moment now) {
  const std::string token = accounts::member_token(request.bot, with_.clerk.dice());
  issue(
      token,
      [request, token, owner = caller.player().profile.id](Roll& roll) {
        return renew_bot_token(roll, owner, request.bot, accounts::digest_of(token));
      },
      caller, now);
}

void OwnAccount::handle(const protocol::DeleteBot& request, const Caller& caller, Moment now) {
  with_.clerk.write([request, owner = caller.player().profile.id](
                        Roll& roll) { return delete_bot(roll, owner, request.bot); },
                    now, caller);
}

void OwnAccount::issue(const std::string& token, Clerk::Amendment work, const Caller& caller, Moment now) {
  with_.clerk.write(std::move(work), now, caller.refuser(),
                    [caller, token](const Changed& changed, Moment /*then*/) {
                      caller.answer(protocol::BotToken{changed.front().profile(), token});
                    });
}

}  // namespace othello::runtime
