#include "server/services/history/game_exporter.hpp"

#include <utility>
#include <vector>

#include "server/model/game/export.hpp"
#include "server/model/tournament/view.hpp"
#include "server/services/history/data_export.hpp"

namespace othello::services {
namespace {

constexpr int games_a_piece = 50;

/// A place among a tournament's boards.
class BoardCursor {
 public:
  explicit BoardCursor(const TournamentSnapshot& event)
      : tournament_(event.state), profiles_(event.profiles) {}

  /// The next few games that have a result; none at the end.
  std::vector<records::Record> next_games(const Tables& tables, const std::string& site) {
    std::vector<records::Record> games;
    for (; round_ < tournament_->rounds.size(); ++round_, board_ = 0) {
      const auto& boards = tournament_->rounds[round_].boards;
      for (; board_ < boards.size(); ++board_) {
        if (std::ssize(games) == games_a_piece) return games;
        records::Record record = record_of(boards[board_], tables, site);
        record.event = tournament_->name;
        record.round = std::to_string(round_ + 1);
        if (record.result) games.push_back(std::move(record));
      }
    }
    return games;
  }

 private:
  records::Record record_of(const tournament::Board& board, const Tables& tables,
                            const std::string& site) const {
    if (board.game) {
      const std::vector<game::NamedRecord> found = tables.find_games({*board.game});
      return found.empty() ? records::Record{} : game::export_of(found.front(), site);
    }
    return tournament::record_of(*tournament_, profiles_, board, site);
  }

  std::shared_ptr<const tournament::Tournament> tournament_;
  tournament::Profiles profiles_;
  std::size_t round_ = 0;
  std::size_t board_ = 0;
};

}  // namespace

void GameExporter::game(GameCode code, const Order& order, Done<std::string> done) {
  const auto text = [code, style = order.style,
                     site = order.site_url](const Tables& tables) -> Outcome<std::string> {
    const std::vector<game::NamedRecord> found = tables.find_games({code});
    if (found.empty()) return why::no_such_game(code.text());
    return write(game::export_of(found.front(), site), style);
  };
  core_.store.read<std::string>(Lane::browse, order.requester, text, std::move(done));
}

void GameExporter::picture(GameCode code, std::string (*draw)(const Game&), const Requester& requester,
                           Done<Picture> done) {
  const auto drawn = [code, draw](const Tables& tables) -> Outcome<Picture> {
    const auto record = tables.games->find(code);
    if (!record) return why::no_such_game(code.text());
    return Picture{draw(record->game), record->is_public};
  };
  core_.store.read<Picture>(Lane::browse, requester, drawn, std::move(done));
}

TextStream GameExporter::data_of(PlayerId player, const Order& order, WallTime now) {
  return stream(order.requester, [file = DataExport(player, order.site_url, now)](
                                     const Tables& tables) mutable { return file.next_piece(tables); });
}

TextStream GameExporter::games_of(PlayerId player, const Order& order) {
  GameQuery query{.player = player, .finished = true, .limit = games_a_piece};
  return stream(order.requester,
                [query, style = order.style, site = order.site_url](const Tables& tables) mutable {
                  std::string text;
                  for (const game::NamedRecord& stored : tables.named(tables.games->page(query))) {
                    text += write(game::export_of(stored, site), style);
                    query.before = Bookmark::of(stored.record);
                  }
                  return text;
                });
}

TextStream GameExporter::games_of(const TournamentSnapshot& event, const Order& order) {
  return stream(order.requester, [cursor = BoardCursor(event), style = order.style,
                                  site = order.site_url](const Tables& tables) mutable {
    std::string text;
    for (const records::Record& record : cursor.next_games(tables, site)) text += write(record, style);
    return text;
  });
}

TextStream GameExporter::games_of(const protocol::TournamentSummary& arena, const Order& order) {
  return stream(order.requester, [code = arena.tournament, name = arena.name, last = std::int64_t{0},
                                  style = order.style, site = order.site_url](const Tables& tables) mutable {
    std::string text;
    while (text.empty()) {
      std::vector<GameCode> games;
      for (const tournament::arena::Bout& bout : tables.arenas->bouts_after(code, last, games_a_piece)) {
        for (const tournament::arena::Leg& leg : bout.legs) games.push_back(leg.game);
        last = bout.number;
      }
      if (games.empty()) break;
      for (const game::NamedRecord& stored : tables.find_games(games)) {
        records::Record record = game::export_of(stored, site);
        record.event = name;
        if (record.result) text += write(record, style);
      }
    }
    return text;
  });
}

TextStream GameExporter::stream(const Requester& requester,
                                std::function<std::string(const Tables&)> next_piece) {
  const auto shared = std::make_shared<decltype(next_piece)>(std::move(next_piece));
  return [this, requester, shared](const Done<std::string>& done) {
    core_.store.read<std::string>(
        Lane::browse, requester, [shared](const Tables& tables) { return (*shared)(tables); }, done);
  };
}

}  // namespace othello::services
