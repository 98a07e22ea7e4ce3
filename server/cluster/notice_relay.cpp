#include "server/cluster/notice_relay.hpp"

namespace othello::cluster {

using Event = core::GameNotice::Event;

std::set<NodeId> NoticeRelay::homes_of(const Players& players) const {
  std::set<NodeId> nodes;
  for (const auto& player : {players.black, players.white}) {
    if (player) remote_.add_homes(*player, nodes);
  }
  return nodes;
}

void NoticeRelay::note_news(const Players& players) {
  for (const auto& player : {players.black, players.white}) {
    if (const core::OnlinePlayer* online = player ? gateway_.find(*player) : nullptr)
      forwarder_.on_news_of(*online);
  }
}

void NoticeRelay::spread(const core::GameNotice& notice, Instant now) {
  note_news(notice.players);
  // Those who follow the game learn of it before the state that shows it. Hearing these two twice does no
  // harm.
  std::set<NodeId> direct = notice.event == Event::announced ? std::set<NodeId>() : homes_of(notice.players);
  if (notice.event == Event::ended && notice.tournament)
    direct.insert(shard_map_.to(Topic::of(*notice.tournament)).value_or(links_.self()));
  const auto presence = shard_map_.to(Topic::presence());
  for (const NodeId node : direct) {
    if (node != links_.self() && node != presence) links_.send(node, notice);
  }
  relay(links_.self(), notice, now);
}

void NoticeRelay::spread_rating(const protocol::Player& player) {
  const Rated message{protocol::write(protocol::AccountNews{player})};
  note_news({player.id});
  relay(links_.self(), {player.id}, message, RelayRating{message});
}

void NoticeRelay::relay(NodeId origin, const Players& players, const NodeMessage& for_homes,
                        const NodeMessage& for_presence) {
  const auto presence = shard_map_.to(Topic::presence());
  if (presence == links_.self()) {
    for (const NodeId node : homes_of(players)) {
      if (node != origin) links_.send(node, for_homes);
    }
  } else if (presence && origin == links_.self()) {
    links_.send(*presence, for_presence);
  } else {
    links_.send_to_all(for_homes, origin);
  }
}

void NoticeRelay::relay(NodeId origin, const core::GameNotice& notice, Instant now) {
  relay(origin, notice.players, notice, RelayNotice{notice});
  if (!shard_map_.is_open(Topic::presence())) return;
  for (const auto& player : {notice.players.black, notice.players.white}) {
    if (player) ageing_.emplace_back(now + (2 * Link::deadline), recent_.emplace(*player, notice));
  }
}

void NoticeRelay::on_message(NodeId /*node*/, const core::GameNotice& message, Moment /*now*/) {
  gateway_.hear(message);
  note_news(message.players);
}

void NoticeRelay::on_message(NodeId /*node*/, const Rated& message, Moment /*now*/) {
  const protocol::Player player = message_in<protocol::AccountNews>(message.account).player;
  gateway_.hear_rating(player);
  note_news({player.id});
}

void NoticeRelay::on_message(NodeId node, const RelayNotice& message, Moment now) {
  on_message(node, message.notice, now);
  relay(node, message.notice, now.instant);
}

void NoticeRelay::on_message(NodeId node, const RelayRating& message, Moment now) {
  const Rated& rated = message;
  on_message(node, rated, now);
  relay(node, {message_in<protocol::AccountNews>(message.account).player.id}, rated, message);
}

void NoticeRelay::catch_up(NodeId node, Introduce& message) {
  if (recent_.empty()) return;
  const protocol::PlayerId player = message_in<protocol::AccountNews>(message.account).player.id;
  const bool is_known_there = homes_of({player}).contains(node);
  std::map<protocol::GameCode, core::GameNotice> latest;
  for (auto [entry, end] = recent_.equal_range(player); entry != end; ++entry)
    latest[entry->second.game] = entry->second;
  for (auto& [game, notice] : latest) {
    if ((notice.event == Event::ended) == (std::ranges::count(message.unfinished, game) == 0)) continue;
    if (std::erase(message.unfinished, game) == 0) message.unfinished.push_back(game);
    // The opponent has been told, and must not be again.
    (notice.players.black == player ? notice.players.white : notice.players.black).reset();
    if (!is_known_there) links_.send(node, notice);
  }
}

void NoticeRelay::tick(Moment now) {
  for (; !ageing_.empty() && ageing_.front().first <= now.instant; ageing_.pop_front())
    recent_.erase(ageing_.front().second);
}

}  // namespace othello::cluster
