#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/cluster/node_message.hpp"
#include "server/core/outage_monitor.hpp"

namespace othello::cluster {

/// One message on the bus. Instants are compared only with the clock that they came from.
struct Frame {
  NodeId from;
  /// Grows whenever either end breaks the link.
  std::uint64_t epoch = 0;
  /// How many frames with messages came before it in that epoch.
  std::uint64_t number = 0;
  Instant sent;
  /// The newest `sent` that the sender has had from the receiver.
  Instant echo;
  /// The messages go on in the next frame.
  bool is_partial = false;
  std::string messages;

  std::string bytes() const;
  /// Throws `store::Damaged`.
  static Frame read(std::string_view bytes);
};

/// Messages to and from one other node. They arrive once, in order and in time, or else the link breaks at
/// both ends. Nothing is ever sent again: after a break, both start from what is stored.
class Link {
 public:
  static constexpr Millis heartbeat{200};
  /// A longer silence is an outage, during which the players on that node are not charged time.
  static constexpr Millis longest_silence = core::OutageMonitor::longest_stall + heartbeat;
  /// A frame is stale if its `echo` is older than this. The link breaks when no fresh one has come.
  static constexpr Millis deadline{3000};

  /// A node that sends nothing for this long may have died, and one whose echo is this old is short of time.
  static constexpr Millis suspicious_silence = 3 * heartbeat;
  /// Requests that the other node has not read yet. More wait at their own node, so that a node which is
  /// short of CPU never falls so far behind that its links break.
  static constexpr std::size_t window = 128;

  struct Arrival {
    /// If the link broke: when it last worked.
    std::optional<Instant> broke;
    bool came_up = false;
    std::string messages;
  };

  bool is_up() const { return is_up_; }
  /// All that the other node sent before then has arrived.
  Instant heard() const { return heard_; }
  Instant last_frame() const { return last_frame_; }
  bool has_output() const { return owes_a_frame_ || !outgoing_.empty(); }

  bool has_room() const { return unread_.size() < window; }
  /// Counts a request that is being sent against the window.
  void count_request(Instant now) { unread_.emplace_back(std::chrono::floor<Millis>(now)); }

  /// Does nothing while the link is down.
  void send(const NodeMessage& message);
  void deliver(const ports::Payload& payload, std::uint64_t session, ports::Urgency urgency);
  /// The frames that are due, none of more than `largest` bytes.
  std::vector<Frame> flush(NodeId self, Instant now, std::size_t largest);

  Arrival receive(const Frame& frame, Instant now);
  /// Breaks the link, if it is up, and returns when it last worked.
  std::optional<Instant> cut();
  std::optional<Instant> cut_if_silent(Instant now) { return now - heard_ > deadline ? cut() : std::nullopt; }

 private:
  std::optional<Instant> begin_epoch(std::uint64_t epoch);

  bool is_up_ = false;
  std::uint64_t epoch_ = 0;
  std::uint64_t frames_sent_ = 0;
  std::uint64_t frames_received_ = 0;
  Instant heard_;
  Instant last_frame_;
  Instant their_clock_;
  Instant next_heartbeat_;
  bool owes_a_frame_ = true;
  std::deque<Instant> unread_;
  std::string outgoing_;
  std::string incoming_;
  ports::Payload last_message_;
};

}  // namespace othello::cluster
