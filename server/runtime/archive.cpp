#include "server/runtime/archive.hpp"

namespace othello::runtime {

void Archive::read(PlayerId player, std::optional<Bookmark> before, Reply<GameReader::Games> done) {
  queue_.push_back(
      {{.player = player, .finished = true, .before = before, .limit = page_size}, std::move(done)});
  if (queue_.size() == 1) read_first();
}

void Archive::read_first() {
  games_.list(queue_.front().query, [this](std::optional<GameReader::Games> page) {
    const auto done = std::move(queue_.front().done);
    queue_.pop_front();
    if (!queue_.empty()) read_first();
    done(std::move(page));
  });
}

}  // namespace othello::runtime
