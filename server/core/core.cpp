#include "server/core/core.hpp"

#include <utility>

namespace othello::core {

Core::Core(const Limits& settings, protocol::Site features, const Time& time, Random& dice, Post post,
           Store& database, SearchWorkers& searchers, Cluster& nodes)
    : limits(settings),
      site(std::move(features)),
      random(dice),
      cluster(nodes),
      monitor(time, nodes,
              [this](Interruption interruption, Moment now) {
                tell_all(&Service::on_interruption, interruption, now);
              }),
      commits(limits, database, monitor, statistics),
      store(database, monitor, commits),
      searches(searchers, monitor),
      loop(monitor, std::move(post)) {}

void Core::dismiss(Session& session, Moment now, std::optional<Instant> lost_since) {
  cluster.on_close(session);
  sessions.close(session);
  tell_all(&Service::on_close, session, now, lost_since);
}

void Core::find_online(const std::vector<PlayerId>& players, Moment now,
                       const std::function<void(const std::set<PlayerId>&, Moment)>& done) {
  if (shards.has(Topic::presence())) {
    done(sessions.online_among(players), now);
    return;
  }
  cluster.find_online(
      players,
      [this, players, done](const Outcome<std::set<PlayerId>>& found, Moment then) {
        done(found ? *found : sessions.online_among(players), then);
      },
      now);
}

}  // namespace othello::core
