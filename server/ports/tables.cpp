#include "server/ports/tables.hpp"

#include <algorithm>
#include <string_view>

#include "engine/text/ascii.hpp"
#include "server/model/game/namesakes.hpp"
#include "server/model/tournament/view.hpp"

namespace othello::ports {
namespace {

game::NamedRecord with_names(const game::GameRecord& record, const Tables& tables, AccountCache& accounts) {
  game::NamedRecord stored{record};
  for (const Color color : both_colors) {
    const auto player = record.players[color];
    if (!player) continue;
    const accounts::Account& account = accounts[*player];
    stored.profiles[color] = account.profile();
    stored.has_leaver |= account.has_left();
    if (account.member && record.terms.is_slow() && !record.has_ended())
      stored.vacations[color] = tables.vacations->of(*player);
  }
  if (record.changes_ratings()) stored.rating_changes = tables.ratings->changes_of(record);
  if (record.tournament && record.has_ended()) stored.board_score = tables.tournaments->score_of(record.code);
  return stored;
}

}  // namespace

accounts::Account AccountTable::account_of(const protocol::Player& claimed) const {
  if (claimed.id == tournament::league_director) return {claimed.id, "League"};
  accounts::Account account = find(claimed.id).value_or(accounts::Account{claimed.id, claimed.name});
  if (account.member || game::is_computer(account.id)) return account;
  if (accounts::looks_like_the_computer(account.name) || !members_resembling(account.name).empty())
    account.name = accounts::set_apart(account.name);
  return account;
}

std::optional<accounts::Account> AccountTable::member_meant(std::string_view name) const {
  if (auto member = member_called(name)) return member;
  const std::vector<accounts::Account> alike = members_resembling(name);
  if (alike.size() != 1 || (is_ascii(name) && is_ascii(alike.front().name))) return std::nullopt;
  return alike.front();
}

std::vector<game::NamedRecord> Tables::named(const std::vector<game::GameRecord>& records) const {
  AccountCache cache(*accounts);
  std::vector<game::NamedRecord> found;
  found.reserve(records.size());
  for (const game::GameRecord& record : records) found.push_back(with_names(record, *this, cache));
  return found;
}

std::vector<game::NamedRecord> Tables::find_games(const std::vector<GameCode>& codes) const {
  return named(games->find_all(codes));
}

std::vector<game::GameRecord> Tables::waiting_for(PlayerId player) const {
  std::vector<game::GameRecord> records = games->find_all(games->unfinished_of(player));
  std::erase_if(records, [player](const game::GameRecord& record) { return !record.waits_for(player); });
  return records;
}

protocol::ListedGame Tables::listed(const library::FiledGame& game) const {
  protocol::ListedGame entry = game.listed();
  if (!game.code) return entry;
  for (const game::NamedRecord& stored : find_games({*game.code})) {
    const ByColor<protocol::Player> players = game::told_apart(stored.profiles);
    entry.names = {players.black.name, players.white.name};
  }
  return entry;
}

std::optional<game::NamedRecord> Tables::find_room(GameCode code) const {
  const auto record = games->find(code);
  if (!record) return std::nullopt;
  AccountCache cache(*accounts);
  game::NamedRecord stored = with_names(*record, *this, cache);
  stored.chat = chat->lines_of(code);
  for (auto& [number, line] : stored.chat) line.from = cache[line.from.id].profile();
  return stored;
}

tournament::Viewer Tables::viewer(std::optional<PlayerId> player) const {
  const auto account = player ? accounts->find(*player) : std::nullopt;
  return account ? tournament::Viewer{account->profile().person(), account->is_admin()}
                 : tournament::Viewer{};
}

bool Tables::may_view(const tournament::Heading& heading, const tournament::Viewer& viewer) const {
  const protocol::TournamentSettings& settings = heading.tournament.settings;
  return !settings.club || !settings.is_club_only() ||
         clubs->host_for(*settings.club, viewer.person).may_view(viewer);
}

Outcome<tournament::Heading> Tables::heading_for(TournamentCode code,
                                                 const tournament::Viewer& viewer) const {
  auto heading = tournaments->heading(code);
  if (!heading || !may_view(*heading, viewer)) return why::no_such_tournament(code.text());
  return std::move(*heading);
}

protocol::TournamentSummary Tables::summary_of(const tournament::Heading& heading) const {
  return tournament::summary_of(heading, accounts->account_of({heading.tournament.director}).profile());
}

}  // namespace othello::ports
