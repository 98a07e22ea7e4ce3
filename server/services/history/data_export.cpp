#include "server/services/history/data_export.hpp"

#include <fmt/chrono.h>
#include <nlohmann/json.hpp>

#include "engine/records/writer.hpp"
#include "server/model/game/export.hpp"

namespace othello::services {

std::string DataExport::next_piece(const Tables& tables) {
  std::vector<std::string_view> sections = tables.personal_data->sections();
  const std::size_t first_of_games = sections.size();
  sections.insert(sections.end(), {"unfinished_games", "games"});
  if (section_ == sections.size()) return {};

  std::string text;
  if (section_ == 0 && written_ == 0)
    text =
        fmt::format(R"({{"site":{},"exported_at":"{:%FT%TZ}")", nlohmann::json(printable(site_url_)).dump(),
                    fmt::gmtime(std::chrono::system_clock::to_time_t(now_)));
  if (written_ == 0) text += fmt::format(",\n\"{}\":[", sections[section_]);
  const std::vector<std::string> items = section_ < first_of_games
                                             ? tables.personal_data->items(player_, section_, written_)
                                             : next_games(tables, section_ > first_of_games);
  for (const std::string& item : items) text += fmt::format("{}\n  {}", written_++ > 0 ? "," : "", item);
  if (!items.empty()) return text;
  written_ = 0;
  last_game_.reset();
  return text + (++section_ == sections.size() ? "]}\n" : "]");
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
