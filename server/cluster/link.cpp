#include "server/cluster/link.hpp"

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "server/store/codec/bytes.hpp"

namespace othello::cluster {

std::string Frame::bytes() const {
  std::string bytes;
  store::Output out(bytes);
  out.number(from.value());
  out.number(epoch);
  out.number(number);
  for (const Instant instant : {sent, echo}) out.time(std::chrono::floor<Millis>(instant.time_since_epoch()));
  out.flag(is_partial);
  out.text(messages);
  return bytes;
}

Frame Frame::read(std::string_view bytes) {
  store::Input in(bytes);
  // An instant beyond a century could overflow when it is turned into nanoseconds.
  const auto instant = [&] { return Instant(Millis(in.number() % (std::uint64_t{1} << 42U))); };
  return {NodeId(in.number()), in.number(), in.number(), instant(), instant(), in.flag(), in.text()};
}

void Link::send(const NodeMessage& message) {
  if (is_up_) append_message(outgoing_, message);
}

void Link::deliver(const ports::Payload& payload, std::uint64_t session, ports::Urgency urgency) {
  if (!is_up_) return;
  if (std::exchange(last_message_, payload) != payload) send(Broadcast{*payload});
  send(Deliver{session, urgency});
}

std::vector<Frame> Link::flush(NodeId self, Instant now, std::size_t largest) {
  constexpr std::size_t longest_heading = 64;
  // Longer ones would hold up NATS for other nodes' frames.
  constexpr std::size_t longest_useful = std::size_t{256} * 1024;
  const std::size_t most_in_a_frame =
      std::clamp(largest, 2 * longest_heading, longest_useful) - longest_heading;
  std::vector<Frame> frames;
  for (std::size_t at = 0; at < outgoing_.size(); at += most_in_a_frame) {
    frames.push_back({self, epoch_, frames_sent_++, now, their_clock_,
                      at + most_in_a_frame < outgoing_.size(), outgoing_.substr(at, most_in_a_frame)});
  }
  if (frames.empty() && (owes_a_frame_ || now >= next_heartbeat_))
    frames.push_back({self, epoch_, frames_sent_, now, their_clock_});
  if (!frames.empty()) next_heartbeat_ = now + heartbeat;
  owes_a_frame_ = false;
  outgoing_.clear();
  last_message_ = nullptr;
  return frames;
}

Link::Arrival Link::receive(const Frame& frame, Instant now) {
  last_frame_ = now;
  their_clock_ = std::max(their_clock_, frame.sent);
  Arrival arrival{frame.epoch > epoch_ ? begin_epoch(frame.epoch) : cut_if_silent(now)};
  // Until the link is up, each frame is answered at once.
  owes_a_frame_ |= !is_up_;
  const bool is_late = frame.echo == Instant() || now - frame.echo > deadline;
  if (frame.epoch < epoch_ || is_late || frame.number < frames_received_) return arrival;
  if (frame.number > frames_received_) {
    if (const auto since = begin_epoch(epoch_ + 1)) arrival.broke = since;
    return arrival;
  }

  heard_ = std::max(heard_, frame.echo);
  while (!unread_.empty() && unread_.front() <= heard_) unread_.pop_front();
  arrival.came_up = !std::exchange(is_up_, true);
  if (frame.messages.empty()) return arrival;
  ++frames_received_;
  incoming_ += frame.messages;
  if (!frame.is_partial) arrival.messages = std::exchange(incoming_, {});
  return arrival;
}

std::optional<Instant> Link::cut() {
  return is_up_ ? begin_epoch(epoch_ + 1) : std::nullopt;
}

std::optional<Instant> Link::begin_epoch(std::uint64_t epoch) {
  epoch_ = epoch;
  frames_sent_ = frames_received_ = 0;
  unread_.clear();
  outgoing_.clear();
  incoming_.clear();
  last_message_ = nullptr;
  owes_a_frame_ = true;
  return std::exchange(is_up_, false) ? std::optional(heard_) : std::nullopt;
}

}  // namespace othello::cluster
