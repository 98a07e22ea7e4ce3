#include "server/services/site/site_service.hpp"

#include <fmt/format.h>

#include "server/model/game/namesakes.hpp"

namespace othello::services {
namespace {

using MaybePreview = std::optional<SiteService::Preview>;

/// It has only names and numbers, since the reader's language is seldom known.
MaybePreview preview_of(const Tables& tables, GameCode code) {
  const std::vector<game::NamedRecord> found = tables.find_games({code});
  if (found.empty() || !found.front().record.is_public) return std::nullopt;
  const game::GameRecord& record = found.front().record;
  ByColor<protocol::Player> players = game::told_apart(found.front().profiles);
  for (const Color color : both_colors) {
    if (!record.players[color]) players[color].name = "?";
  }
  const ByColor<int> discs = record.game.board().count();
  std::string description = fmt::format("⚫ {} – {} ⚪", discs.black, discs.white);
  if (record.result && record.result->winner) description += " · 🏆 " + players[*record.result->winner].name;
  return {{fmt::format("{} – {}", players.black.name, players.white.name), description, code}};
}

MaybePreview preview_of(const Tables& tables, TournamentCode code) {
  const auto heading = tables.heading_for(code, {});
  if (!heading || !heading->tournament.settings.is_public) return std::nullopt;
  return {{heading->tournament.name}};
}

MaybePreview preview_of(const Tables& tables, ClubCode code) {
  const auto club = tables.clubs->find_for(code, {});
  if (!club || !club->is_listed()) return std::nullopt;
  return {{club->name}};
}

}  // namespace

void SiteService::preview(Subject subject, const Requester& requester, Done<MaybePreview> done) {
  core_.store.read<MaybePreview>(
      Lane::browse, requester,
      [subject](const Tables& tables) {
        return std::visit([&](auto code) { return preview_of(tables, code); }, subject);
      },
      std::move(done));
}

void SiteService::census(Done<Census> done) {
  core_.store.read<Census>(
      Lane::browse, {},
      [](const Tables& tables) {
        return Census{tables.accounts->count_members(), tables.moderation->count_open_reports({}),
                      tables.site->bytes()};
      },
      std::move(done));
}

}  // namespace othello::services
