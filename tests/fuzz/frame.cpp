#include <chrono>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include <boost/algorithm/string/split.hpp>

#include "server/cluster/link.hpp"
#include "server/cluster/reply_codec.hpp"
#include "server/store/codec/bytes.hpp"
#include "tests/fuzz/fuzz.hpp"

namespace {

using namespace othello;
using namespace othello::cluster;

void unless_damaged(auto read) try {
  read();
} catch (const store::Damaged&) {  // NOLINT(bugprone-empty-catch): the only way to fail
}

std::string bytes_of(const std::vector<NodeMessage>& messages) {
  std::string bytes;
  for (const NodeMessage& message : messages) append_message(bytes, message);
  return bytes;
}

template <class Reply>
void read_as(const Texts& texts) try {
  Reply reply;
  read_texts(texts, reply);
} catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): any is a refusal to these readers
}

}  // namespace

/// All that one node reads of another's.
void fuzz(std::string_view input) {
  const Instant now(std::chrono::hours(1));
  unless_damaged([&] {
    const std::string once = bytes_of(read_messages(input));
    require(bytes_of(read_messages(once)) == once);
  });
  unless_damaged([&] { Link().receive(Frame::read(input), now); });
  unless_damaged([&] { seek_in(input, now); });

  Texts texts;
  boost::split(texts, input, [](char letter) { return letter == '`'; });
  read_as<core::GameSnapshot>(texts);
  read_as<core::TournamentSnapshot>(texts);
  read_as<accounts::Credential>(texts);
  read_as<std::set<protocol::PlayerId>>(texts);
}
