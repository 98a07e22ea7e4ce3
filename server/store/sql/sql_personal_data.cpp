#include "server/store/sql/sql_personal_data.hpp"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "engine/text/ascii.hpp"

namespace othello::store {
namespace {

/// How a column's value is written.
enum class Shown : std::uint8_t { as_stored, flag, date, pool, player, players, code, study };

struct ExportedColumn {
  const char* name;
  Shown shown = Shown::as_stored;
  /// If that is not its name.
  const char* source = nullptr;
};

struct ExportedSection {
  std::string_view name;
  std::vector<ExportedColumn> columns;
  /// The rest of the query, with $1 for the player. It must put the rows in one order.
  const char* from;
  int at_once = 1000;
};

/// Each table that is about players needs a line here.
const std::vector<ExportedSection>& exported_sections() {
  using enum Shown;
  // clang-format off
  static const std::vector<ExportedSection> sections{
    {"account", {{"id", player}, {"name"}, {"joined_at", date}, {"admin", flag}, {"owner", player}, {"muted", flag},
                 {"muted_until", date}, {"hidden", players, "hidden_players"}},
     "players LEFT JOIN members USING (id) WHERE id = $1"},
    {"ratings", {{"pool", pool}, {"rating"}, {"deviation"}, {"volatility"}, {"wins"}, {"draws"}, {"losses"},
                 {"rated_at", date}},
     "ratings WHERE player = $1 ORDER BY pool"},
    {"rating_history", {{"pool", pool}, {"game", code}, {"rated_at", date}, {"old_rating"}, {"new_rating"}},
     "rating_history WHERE player = $1 ORDER BY pool, number"},
    {"board_ratings", {{"tournament", code}, {"rated_at", date}, {"old_rating"}, {"new_rating", as_stored, "rating"},
                       {"wins"}, {"draws"}, {"losses"}},
     "board_ratings WHERE player = $1 ORDER BY rated_at, tournament"},
    {"logins", {{"device"}, {"first_seen", date}, {"last_seen", date}},
     "logins WHERE player = $1 ORDER BY first_seen, digest"},
    {"notification_devices", {{"service"}, {"language"}, {"renewed_at", date}},
     "subscriptions WHERE player = $1 ORDER BY device"},
    {"bots", {{"id", player}, {"name"}, {"joined_at", date}},
     "members JOIN players USING (id) WHERE owner = $1 ORDER BY id"},
    {"adopted_guests", {{"id", player}, {"name"}}, "players WHERE heir = $1 ORDER BY id"},
    {"vacations", {{"year"}, {"length_ms", as_stored, "ends - begins"}}, "vacations WHERE player = $1 ORDER BY begins"},
    {"challenges", {{"challenger", player}, {"opponent", player}, {"color"}, {"move_time_ms", as_stored, "move_time"},
                    {"rated", flag}, {"status"}},
     "challenges WHERE challenger = $1 OR opponent = $1 ORDER BY id"},
    {"clubs", {{"club", code}, {"name"}, {"role"}, {"since", date}},
     "club_ties JOIN clubs ON code = club WHERE player = $1 ORDER BY club"},
    {"tournaments", {{"tournament", code, "code"}, {"created_at", date},
                     {"director", flag, "CASE WHEN director = $1 THEN 1 ELSE 0 END"}},
     "tournaments WHERE code IN (SELECT tournament FROM participants WHERE player = $1 "
     "UNION SELECT tournament FROM arena_players WHERE player = $1) ORDER BY created_at, code"},
    {"studies", {{"study", study, "code"}, {"name"}, {"shared", flag}, {"updated_at", date}, {"sgf"}},
     "studies WHERE owner = $1 ORDER BY code", 4},
    {"player_lists", {{"players"}, {"loaded_at", date}, {"list"}}, "player_lists WHERE owner = $1"},
    {"puzzles", {{"game", code, "nullif(game, -1)"}, {"number"}, {"again_at", date, "due"}},
     "puzzle_attempts WHERE player = $1 ORDER BY game, number"},
    {"chat", {{"game", code}, {"channel"}, {"text", as_stored, "line"}}, "chat WHERE player = $1 ORDER BY game, number"},
    {"reports_made", {{"kind"}, {"made_at", date}, {"player", player, "accused"}, {"game", code},
                      {"text", as_stored, "line"}, {"comment", as_stored, "remark"}, {"closed_at", date}},
     "reports WHERE reporter = $1 ORDER BY number"},
    // A closed report would give away that they were reported.
    {"moderation", {{"action"}, {"at", date, "done_at"}, {"until", date, "ends_at"}},
     "admin_log WHERE player = $1 AND action <> 'close_report' ORDER BY number"},
    {"faults", {{"game", code}, {"ended_at", date}, {"kind"}, {"detail"}}, "bot_faults WHERE bot = $1 ORDER BY game"},
  };
  // clang-format on
  return sections;
}

nlohmann::ordered_json json_of(const Row& row, int column, Shown shown) {
  constexpr auto pools = std::to_array({"live", "slow", "puzzles", "real_boards"});
  if (!row.has(column)) return nullptr;
  switch (shown) {
    case Shown::flag: return row.flag(column);
    case Shown::date: return game::iso_text(game::WallTime(game::Millis(row.number(column))));
    case Shown::pool: return pools.at(row.number(column));
    case Shown::player: return protocol::PlayerId(row.number(column)).text();
    case Shown::code: return protocol::GameCode(row.number(column)).text();
    case Shown::study: return protocol::StudyCode(row.number(column)).text();
    case Shown::players: {
      std::vector<std::string> ids;
      for (std::string_view rest = row.bytes(column); !rest.empty();) ids.emplace_back(take_until(rest, ' '));
      return ids;
    }
    case Shown::as_stored: break;
  }
  if (const auto* text = std::get_if<std::string>(&row.cells()[column])) return *text;
  if (const auto* real = std::get_if<double>(&row.cells()[column])) return *real;
  return row.number(column);
}

}  // namespace

std::vector<std::string_view> SqlPersonalData::sections() const {
  std::vector<std::string_view> names;
  for (const ExportedSection& section : exported_sections()) names.push_back(section.name);
  return names;
}

std::vector<std::string> SqlPersonalData::items(protocol::PlayerId player, std::size_t section,
                                                int offset) const {
  const auto& [name, columns, from, at_once] = exported_sections().at(section);
  std::vector<const char*> sources;
  sources.reserve(columns.size());
  for (const ExportedColumn& column : columns)
    sources.push_back(column.source != nullptr ? column.source : column.name);

  std::vector<std::string> found;
  for (const Row& row :
       sql_.run(fmt::format("SELECT {} FROM {} LIMIT $2 OFFSET $3", fmt::join(sources, ", "), from), player,
                at_once, offset)) {
    nlohmann::ordered_json item;
    for (int index = 0; index < std::ssize(columns); ++index)
      item[columns[index].name] = json_of(row, index, columns[index].shown);
    found.push_back(item.dump());
  }
  return found;
}

}  // namespace othello::store
