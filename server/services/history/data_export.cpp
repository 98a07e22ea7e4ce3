#include "server/services/history/data_export.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "engine/records/writer.hpp"
#include "server/model/game/export.hpp"

namespace othello::services {

std::string DataExport::next_piece(const Tables& tables) {
  std::vector<std::string_view> sections = tables.personal_data->sections();
  const std::size_t in_tables = sections.size();
  sections.insert(sections.end(), {"entrant_details", "unfinished_games", "games"});
  if (section_ == sections.size()) return {};

  std::string text;
  const bool begins_section = !std::exchange(is_in_section_, true);
  if (section_ == 0 && begins_section)
    text = fmt::format(R"({{"site":{},"exported_at":"{}")", nlohmann::json(printable(site_url_)).dump(),
                       game::iso_text(now_));
  if (begins_section) text += fmt::format(",\n\"{}\":[", sections[section_]);
  std::vector<std::string> items;
  if (section_ < in_tables) {
    items = tables.personal_data->items(player_, section_, written_);
  } else if (sections[section_] == "entrant_details") {
    const int read_before = tournaments_read_;
    items = next_entries(tables);
    // An empty piece would be the end.
    if (items.empty() && tournaments_read_ > read_before) return text + ' ';
  } else {
    items = next_games(tables, sections[section_] == "games");
  }
  for (const std::string& item : items) text += fmt::format("{}\n  {}", written_++ > 0 ? "," : "", item);
  if (!items.empty()) return text;
  written_ = 0;
  is_in_section_ = false;
  last_game_.reset();
  return text + (++section_ == sections.size() ? "]}\n" : "]");
}

std::vector<std::string> DataExport::next_entries(const Tables& tables) {
  constexpr int at_once = 5;
  constexpr int most_invitations = 30;
  auto page = tables.tournaments->entered_or_directed_by(player_, at_once, tournaments_read_);
  tournaments_read_ += static_cast<int>(page.size());
  if (page.empty() && !std::exchange(has_read_invitations_, true))
    page = tables.tournaments->inviting(player_, most_invitations);
  std::vector<std::string> entries;
  for (const tournament::Heading& heading : page) {
    // None of its players has an account.
    if (heading.tournament.is_imported) continue;
    const auto whole = tables.tournaments->find(heading.tournament.code).value_or(heading.tournament);
    for (const auto* list : {&whole.entrants, &whole.absent, &whole.invited}) {
      const auto own = std::ranges::find(*list, player_, &tournament::Entrant::id);
      if (own == list->end() || own->registration == protocol::Registration{}) continue;
      nlohmann::ordered_json entry{{"tournament", whole.code.text()}};
      protocol::Registration::fields(own->registration, [&](const char* name, const auto& detail) {
        if (detail) entry[name] = *detail;
      });
      entries.push_back(entry.dump());
    }
  }
  return entries;
}

std::vector<std::string> DataExport::next_games(const Tables& tables, bool finished) {
  constexpr int at_once = 50;
  // Unfinished games are few, and a move would change their place among pages.
  if (!finished && written_ > 0) return {};
  const auto found = finished ? tables.named(tables.games->page({player_, finished, last_game_, at_once}))
                              : tables.find_games(tables.games->unfinished_of(player_));
  std::vector<std::string> games;
  for (const game::NamedRecord& stored : found) {
    games.push_back(write(game::export_of(stored, site_url_), {records::Format::json}));
    games.back().pop_back();
    last_game_ = Bookmark::of(stored.record);
  }
  return games;
}

}  // namespace othello::services
