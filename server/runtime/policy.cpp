#include "server/runtime/policy.hpp"

#include <optional>
#include <variant>

namespace othello::runtime {

namespace {

using namespace protocol;

struct Wishes {
  bool is_rated = false;
  bool is_public = false;
};

Wishes wishes_in(const Request& request) {
  Wishes wishes;
  std::visit(
      [&](const auto& body) {
        if constexpr (requires { body.rated; }) wishes.is_rated = body.rated.value_or(false);
        if constexpr (requires { body.wanted; }) wishes.is_rated = body.wanted.rated.value_or(false);
        if constexpr (requires { body.is_public; }) wishes.is_public = body.is_public.value_or(false);
      },
      request);
  return wishes;
}

Objection unless_in_role(const Request& request, const OnlinePlayer& player) {
  const Player& profile = player.profile;
  if (is_one_of<FindPlayers, Moderate, ResetPassword, SetAccess, CreateInvitation>(request) &&
      !player.standing.is_admin)
    return why::administrators_only();
  const bool is_for_people =
      is_one_of<ChangePassword, LogOut, DeleteAccount, ListBots, CreateBot, RenewBotToken, DeleteBot>(
          request);
  if (!profile.member && (is_for_people || is_one_of<CreateTournament>(request))) return why::members_only();
  if (!profile.member && wishes_in(request).is_rated) return why::rated_for_members();
  if (profile.is_bot() && (is_for_people || is_one_of<Transfer>(request))) return why::not_for_bots();
  if (profile.member && is_one_of<Rename>(request)) return why::members_keep_names();
  if (player.standing.is_muted && is_one_of<Say, Rename, CreateBot, CreateTournament, AddEntrants>(request))
    return why::muted();
  return std::nullopt;
}

Objection unless_switched_on(const Request& request, const Site& site) {
  if (!site.chat && is_one_of<Say>(request)) return why::chat_off();
  if (!site.review && is_one_of<AskReview, Evaluate>(request)) return why::reviews_off();
  if (!site.lobby && (is_one_of<WatchLobby, Seek>(request) || wishes_in(request).is_public))
    return why::lobby_off();
  return std::nullopt;
}

}  // namespace

Objection unless_permitted(const Request& request, const OnlinePlayer& player, const Site& site) {
  if (auto refusal = unless_in_role(request, player)) return refusal;
  return unless_switched_on(request, site);
}

}  // namespace othello::runtime
