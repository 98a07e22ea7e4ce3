#include "server/services/history/game_exporter.hpp"

#include <utility>
#include <vector>

#include "server/model/game/export.hpp"

namespace othello::services {
namespace {

constexpr int games_a_piece = 50;

/// A place among a tournament's boards.
class BoardCursor {
 public:
  explicit BoardCursor(std::shared_ptr<const tournament::Tournament> tournament)
      : tournament_(std::move(tournament)) {}

  /// The next few games, all of one round; none at the end.
  std::vector<GameCode> next_games() {
    std::vector<GameCode> codes;
    for (; round_ < tournament_->rounds.size(); ++round_, board_ = 0) {
      const auto& boards = tournament_->rounds[round_].boards;
      for (; board_ < boards.size() && std::ssize(codes) < games_a_piece; ++board_) {
        if (const auto& game = boards[board_].game) codes.push_back(*game);
      }
      if (!codes.empty()) break;
    }
    return codes;
  }
  /// Of the games that were last given.
  void describe(records::Record& record) const {
    record.event = tournament_->name;
    record.round = std::to_string(round_ + 1);
  }

 private:
  std::shared_ptr<const tournament::Tournament> tournament_;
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

TextStream GameExporter::games_of(std::shared_ptr<const tournament::Tournament> tournament,
                                  const Order& order) {
  return stream(order.requester, [cursor = BoardCursor(std::move(tournament)), style = order.style,
                                  site = order.site_url](const Tables& tables) mutable {
    std::string text;
    while (text.empty()) {
      const std::vector<GameCode> codes = cursor.next_games();
      if (codes.empty()) break;
      for (const game::NamedRecord& stored : tables.find_games(codes)) {
        records::Record record = game::export_of(stored, site);
        cursor.describe(record);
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
