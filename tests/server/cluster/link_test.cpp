#include "server/cluster/link.hpp"

#include <chrono>
#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include <gtest/gtest.h>

#include "server/store/codec/bytes.hpp"

namespace othello::testing {
namespace {

constexpr std::size_t largest_frame = 1 << 20;

using namespace std::chrono_literals;
using cluster::Broadcast;
using cluster::Concluded;
using cluster::Depart;
using cluster::Frame;
using cluster::Link;
using cluster::NodeMessage;
using cluster::read_messages;
using ports::Instant;

class LinkEnds : public ::testing::Test {
 protected:
  LinkEnds() { shake_hands(); }

  void shake_hands() {
    for (int round = 0; round < 4; ++round) {
      carry(near, far);
      carry(far, near);
    }
    broke = false;
  }

  /// Returns the sessions of the `Depart`s that arrive.
  std::vector<std::uint64_t> arrive(const std::vector<Frame>& frames, Link& to) {
    std::vector<std::uint64_t> sessions;
    for (const Frame& frame : frames) {
      const Link::Arrival arrival = to.receive(Frame::read(frame.bytes()), now);
      broke |= arrival.broke.has_value();
      for (const NodeMessage& message : read_messages(arrival.messages)) {
        if (const auto* depart = std::get_if<Depart>(&message)) sessions.push_back(depart->session);
      }
    }
    return sessions;
  }
  std::vector<std::uint64_t> carry(Link& from, Link& to) {
    return arrive(from.flush({}, now, largest_frame), to);
  }
  std::vector<Frame> frames_of(std::uint64_t session) {
    near.send(Depart{session});
    return near.flush({}, now, largest_frame);
  }

  Instant now{1h};
  Link near;
  Link far;
  bool broke = false;
};

TEST_F(LinkEnds, AFrameThatComesTwiceCountsOnce) {
  const auto frames = frames_of(1);
  EXPECT_EQ(arrive(frames, far), std::vector<std::uint64_t>{1});
  EXPECT_TRUE(arrive(frames, far).empty());
  EXPECT_EQ(arrive(frames_of(2), far), std::vector<std::uint64_t>{2});
  EXPECT_FALSE(broke);
}

TEST_F(LinkEnds, ALostFrameBreaksBothEndsByTheNextHeartbeatAndNeverCounts) {
  const auto lost = frames_of(1);
  now += Link::heartbeat;
  carry(near, far);
  EXPECT_TRUE(std::exchange(broke, false));
  carry(far, near);
  EXPECT_TRUE(broke);

  shake_hands();
  EXPECT_TRUE(arrive(lost, far).empty());
  EXPECT_EQ(arrive(frames_of(2), far), std::vector<std::uint64_t>{2});
}

TEST_F(LinkEnds, AFramePastItsDeadlineDoesNotCount) {
  const auto frames = frames_of(1);
  now += Link::deadline + 1ms;
  EXPECT_TRUE(arrive(frames, far).empty());
  EXPECT_TRUE(broke);
}

TEST_F(LinkEnds, AMemoLargerThanNatsTakesIsSplit) {
  near.send(Broadcast{std::string(3'000'000, 'x')});
  const auto frames = frames_of(7);
  for (const Frame& frame : frames) EXPECT_LT(frame.bytes().size(), 1'000'000);
  EXPECT_EQ(arrive(frames, far), std::vector<std::uint64_t>{7});
}

TEST(Memos, OfANewerOrOlderVersionAreReadAsFarAsTheyGo) {
  std::string bytes;
  store::Output out(bytes);
  out.number(200);
  out.text("of a kind yet to come");
  out.number(NodeMessage(Depart{}).index());
  out.text("\x05 and a part yet to come");
  out.number(NodeMessage(Concluded{}).index());
  out.text("\x06");
  const auto messages = read_messages(bytes);
  ASSERT_EQ(messages.size(), 2);
  EXPECT_EQ(std::get<Depart>(messages[0]).session, 5);
  EXPECT_EQ(std::get<Concluded>(messages[1]).number, 6);
  EXPECT_THROW(read_messages(bytes.substr(0, 9)), store::Damaged);
}

}  // namespace
}  // namespace othello::testing
