#include "server/services/history/game_list.hpp"

#include <charconv>

#include <fmt/format.h>

#include "server/model/game/view.hpp"

namespace othello::runtime {
namespace {

std::string text_of(Bookmark bookmark) {
  return fmt::format("{}.{}", bookmark.code.text(), bookmark.updated_at.time_since_epoch().count());
}

std::optional<Bookmark> parse_bookmark(std::string_view text) {
  const auto dot = text.find('.');
  const auto code = GameCode::parse(text.substr(0, dot));
  if (!code || dot == std::string_view::npos) return std::nullopt;
  std::int64_t time = 0;
  const auto [end, error] = std::from_chars(text.begin() + dot + 1, text.end(), time);
  if (error != std::errc{} || end != text.end()) return std::nullopt;
  return Bookmark{game::WallTime(Millis(time)), *code};
}

}  // namespace

void read_page(GameReader& games, GameQuery query, const std::optional<std::string>& before,
               const Answer<protocol::Games>& answer) {
  if (before) {
    query.before = parse_bookmark(*before);
    if (!query.before) {
      answer(why::bad_page());
      return;
    }
  }
  // One more than the page tells whether there is another.
  const int page_size = query.limit++;
  games.list(query, [answer, page_size, finished = query.finished](std::optional<GameReader::Games> found) {
    if (!found) {
      answer(unavailable());
      return;
    }
    protocol::Games page{.finished = finished};
    if (std::ssize(*found) > page_size) {
      found->pop_back();
      page.next = text_of(Bookmark::of(found->back().record));
    }
    for (const game::NamedRecord& stored : *found) page.games.push_back(game::summary_of(stored));
    answer(std::move(page));
  });
}

void list_games(GameReader& games, const protocol::ListGames& request, const Caller& caller) {
  read_page(games,
            {.player = caller.player().profile.id,
             .finished = request.finished.value_or(false),
             .limit = request.limit.value_or(20)},
            request.before, caller.answerer<protocol::Games>());
}

}  // namespace othello::runtime
