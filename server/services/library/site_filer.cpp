#include "server/services/library/site_filer.hpp"

#include <chrono>
#include <memory>
#include <vector>

namespace othello::services {
namespace {

constexpr auto site_games = protocol::GameSource::site;

/// A write, or null if there is nothing to do.
using Filing = std::function<Outcome<bool>(Tables&)>;

Outcome<bool> file_some(Tables& tables) {
  constexpr int slice = 100;
  std::vector<LibraryTable::Addition> additions;
  for (const game::GameRecord& record : tables.games->take_unfiled(slice)) {
    if (record.is_public && record.both_have_moved()) additions.push_back({library::FiledGame::of(record)});
  }
  tables.library->append(site_games, additions);
  return true;
}

/// An index is worked out here, on a reader, so that no move waits behind that.
Outcome<Filing> next_filing(const Tables& tables) {
  const auto segment = tables.library->unindexed(site_games);
  if (!segment) return tables.games->has_unfiled() ? Filing(file_some) : Filing();
  const auto postings = std::make_shared<const std::vector<library::Posting>>(segment->postings());
  return Filing([number = segment->number, postings](Tables& to) {
    to.library->add_index(site_games, number, *postings);
    return true;
  });
}

}  // namespace

void SiteFiler::tick(Moment now) {
  static constexpr std::chrono::seconds pause(10);
  if (!core_.site.study) return;
  if (now.instant < next_ || !core_.shards.has(Topic::presence()) || !core_.commits.is_open()) return;
  next_ = Instant::max();
  const auto go_on = [this](const Outcome<bool>& has_worked, Moment then) {
    next_ = has_worked && *has_worked ? then.instant : then.instant + pause;
  };
  core_.store.read<Filing>(Lane::browse, {}, next_filing,
                           [this, go_on](const Outcome<Filing>& filing, Moment then) {
                             if (!filing || !*filing) return go_on(false, then);
                             core_.store.write<bool>({}, *filing, then, go_on);
                           });
}

}  // namespace othello::services
