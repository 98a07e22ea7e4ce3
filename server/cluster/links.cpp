#include "server/cluster/links.hpp"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string_view>
#include <vector>

#include <spdlog/spdlog.h>

namespace othello::cluster {

std::size_t Links::count_up() const {
  return std::ranges::count_if(links_, [](const auto& entry) { return entry.second.is_up(); });
}

bool Links::is_behind(NodeId node, Instant now) const {
  return now - (node == self_ ? bus_heard_.value_or(now) : heard(node)) > Link::suspicious_silence;
}

std::vector<NodeId> Links::silent(Instant now) const {
  std::vector<NodeId> nodes;
  if (!bus_heard_ || is_behind(self_, now)) return nodes;
  std::ranges::copy_if(listed_, std::back_inserter(nodes), [&](NodeId node) {
    return node != self_ && now - links_.at(node).last_frame() > Link::suspicious_silence;
  });
  return nodes;
}

void Links::set_nodes(const std::vector<NodeId>& nodes) {
  listed_ = nodes;
  for (const NodeId node : nodes) {
    if (node != self_ && links_.try_emplace(node).second) flush_soon();
  }
}

void Links::send(NodeId node, const NodeMessage& message) {
  if (const auto link = links_.find(node); link != links_.end()) link->second.send(message);
  flush_soon();
}

void Links::send_request(NodeId node, const NodeMessage& message) {
  links_.at(node).count_request(time_.now().instant);
  send(node, message);
}

void Links::send_to_all(const NodeMessage& message, std::optional<NodeId> except) {
  for (auto& [node, link] : links_) {
    if (node != except) link.send(message);
  }
  flush_soon();
}

void Links::deliver(NodeId node, const ports::Payload& payload, std::uint64_t session,
                    ports::Urgency urgency) {
  links_.at(node).deliver(payload, session, urgency);
  flush_soon();
}

void Links::receive(std::string_view bytes, Moment now) {
  NodeId node;
  try {
    const Frame frame = Frame::read(bytes);
    node = frame.from;
    if (node == self_) {
      bus_heard_ = std::max(bus_heard_.value_or(frame.sent), frame.sent);
      probe_heard_ = std::max(probe_heard_, static_cast<std::int64_t>(frame.number));
      return;
    }
    Link& link = links_[node];
    const bool was_full = !link.has_room();
    const Link::Arrival arrival = link.receive(frame, now.instant);
    if (link.has_output()) flush_soon();
    if (arrival.broke) listener_.on_link_broken(node, *arrival.broke, now);
    if (arrival.came_up) listener_.on_link_up(node);
    if (!arrival.messages.empty()) listener_.on_messages(node, read_messages(arrival.messages), now);
    if (was_full && link.has_room()) listener_.on_room(node, now);
  } catch (const std::runtime_error& failure) {
    spdlog::error("node {} sent something that cannot be read: {}", node.text(), failure.what());
    cut(node, now);
  }
}

void Links::cut(NodeId node, Moment now) {
  const auto link = links_.find(node);
  if (const auto since = link == links_.end() ? std::nullopt : link->second.cut())
    listener_.on_link_broken(node, *since, now);
}

void Links::tick(Moment now) {
  constexpr auto unlisted_for = 2 * Link::deadline;
  for (auto& [node, link] : links_) {
    const bool is_gone =
        now.instant - link.last_frame() > Link::suspicious_silence && std::ranges::count(listed_, node) == 0;
    if (const auto since = is_gone ? link.cut() : link.cut_if_silent(now.instant))
      listener_.on_link_broken(node, *since, now);
  }
  flush();
  std::erase_if(links_, [&](const auto& entry) {
    return now.instant - entry.second.last_frame() > unlisted_for &&
           std::ranges::count(listed_, entry.first) == 0;
  });
  if (now.instant < next_probe_) return;
  next_probe_ = now.instant + Link::heartbeat;
  bus_.publish(self_,
               Frame{.from = self_, .number = static_cast<std::uint64_t>(++probes_sent_), .sent = now.instant}
                   .bytes());
}

void Links::flush_soon() {
  if (std::exchange(is_flush_posted_, true)) return;
  post_([this] {
    is_flush_posted_ = false;
    flush();
  });
}

void Links::flush() {
  const Instant now = time_.now().instant;
  for (auto& [node, link] : links_) {
    for (const Frame& frame : link.flush(self_, now, bus_.largest_frame())) bus_.publish(node, frame.bytes());
  }
}

}  // namespace othello::cluster
