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
        if constexpr (requires { body.is_public; }) wishes.is_public = body.is_public.value_or(false);
      },
      request);
  return wishes;
}

std::optional<Refusal> unless_in_role(const Request& request, const OnlinePlayer& player) {
  const Player& profile = player.profile;
  if (is_one_of<FindPlayers, Moderate, ResetPassword, SetAccess, CreateInvitation>(request) &&
      !player.standing.is_admin)
    return Refusal{ErrorCode::forbidden, "only an administrator can do that"};
  const bool is_for_people =
      is_one_of<ChangePassword, LogOut, DeleteAccount, ListBots, CreateBot, RenewBotToken, DeleteBot>(
          request);
  if (!profile.member && (is_for_people || is_one_of<CreateTournament>(request)))
    return Refusal{ErrorCode::members_only, "log in or register first"};
  if (!profile.member && wishes_in(request).is_rated)
    return Refusal{ErrorCode::members_only, "log in or register to play rated games"};
  if (profile.is_bot() && (is_for_people || is_one_of<Transfer>(request)))
    return Refusal{ErrorCode::forbidden, "a bot cannot do that"};
  if (profile.member && is_one_of<Rename>(request))
    return Refusal{ErrorCode::forbidden, "a member keeps their name"};
  if (player.standing.is_muted && is_one_of<Say, Rename, CreateBot, CreateTournament, AddEntrants>(request))
    return Refusal{ErrorCode::forbidden, "an administrator has muted you"};
  return std::nullopt;
}

std::optional<Refusal> unless_switched_on(const Request& request, const Site& site) {
  if (!site.chat && is_one_of<Say>(request))
    return Refusal{ErrorCode::not_allowed, "chat is switched off on this server"};
  if (!site.review && is_one_of<AskReview, Evaluate>(request))
    return Refusal{ErrorCode::not_allowed, "reviews are switched off on this server"};
  if (!site.lobby && (is_one_of<WatchLobby, Seek>(request) || wishes_in(request).is_public))
    return Refusal{ErrorCode::not_allowed,
                   "the lobby, public games and quick pairing are switched off on this server"};
  return std::nullopt;
}

}  // namespace

std::optional<Refusal> unless_permitted(const Request& request, const OnlinePlayer& player,
                                        const Site& site) {
  if (auto refusal = unless_in_role(request, player)) return refusal;
  return unless_switched_on(request, site);
}

}  // namespace othello::runtime
