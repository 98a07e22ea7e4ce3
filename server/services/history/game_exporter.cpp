#include "server/services/history/game_exporter.hpp"

namespace othello::runtime {

void GameExporter::read(PlayerId player, std::optional<Bookmark> before, Reply<GameReader::Games> done) {
  add({GameQuery{.player = player, .finished = true, .before = before, .limit = page_size}, std::move(done)});
}

void GameExporter::read(std::vector<GameCode> codes, Reply<GameReader::Games> done) {
  add({std::move(codes), std::move(done)});
}

void GameExporter::add(Wanted wanted) {
  queue_.push_back(std::move(wanted));
  if (queue_.size() == 1) read_first();
}

void GameExporter::read_first() {
  const auto take = [this](std::optional<GameReader::Games> page) {
    const auto done = std::move(queue_.front().done);
    queue_.pop_front();
    if (!queue_.empty()) read_first();
    done(std::move(page));
  };
  const auto& which = queue_.front().which;
  const auto* query = std::get_if<GameQuery>(&which);
  query != nullptr ? games_.list(*query, take) : games_.load(std::get<std::vector<GameCode>>(which), take);
}

}  // namespace othello::runtime
