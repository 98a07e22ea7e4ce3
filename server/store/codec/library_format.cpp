#include "server/store/codec/library_format.hpp"

#include <algorithm>
#include <array>

#include "server/store/codec/tagged.hpp"

namespace othello::store {
namespace {

using library::Hit;

struct FiledGameLayout {
  static constexpr std::uint64_t int_limit = 65'536;

  static void fields(auto& game, auto&& field) {
    field(1, game.start);
    field(2, game.moves);
    field(3, game.names.black);
    field(4, game.names.white);
    field(5, game.code);
    field(6, game.event);
    field(7, game.year);
    field(8, game.black_score);
    field(9, game.reason);
    field(10, game.player_words.black);
    field(11, game.player_words.white);
    field(12, game.event_words);
  }

  static constexpr auto choices(Reason /*tag*/) {
    using enum Reason;
    return std::array{other,   wipeout,     board_full, blocked, resignation,
                      timeout, abandonment, agreement,  forfeit, adjudication};
  }
};

// A bucket has, for each key: its low bytes, the number of its hits, and those. With the bucket's own 9 bits,
// 57 of a key count, so that among a million games one question in a billion meets another's key.
constexpr unsigned bucket_bits = 9;
constexpr std::size_t key_bytes = 6;
constexpr std::size_t hit_count_bytes = 2;
constexpr std::size_t hit_bytes = 4;
constexpr library::Key stored_key_mask = (library::Key{1} << (8 * key_bytes)) - 1;

/// From the lowest bit: the game's place in its segment (10), the year (12), the move (7), the side (1) and
/// the ending (2).
std::uint64_t packed_hit(const Hit& hit) {
  static_assert(library::segment_games == 1 << 10);
  return (hit.game % library::segment_games) | (hit.year & 0xfffU) << 10U | std::uint64_t{hit.move} << 22U |
         static_cast<std::uint64_t>(hit.is_white) << 29U | static_cast<std::uint64_t>(hit.ending) << 30U;
}

Hit unpacked_hit(std::uint64_t bits, int segment) {
  Hit hit{.game = (segment * library::segment_games) + static_cast<int>(bits % library::segment_games),
          .year = static_cast<std::uint16_t>(bits >> 10U & 0xfffU),
          .is_white = (bits >> 29U & 1U) != 0,
          .ending = static_cast<library::Ending>(bits >> 30U)};
  hit.move = bits >> 22U & 0x7fU;
  return hit;
}

}  // namespace

std::string write_filed_game(const library::FiledGame& game) {
  return Tagged<FiledGameLayout>::write(game);
}

library::FiledGame read_filed_game(std::string_view bytes) {
  library::FiledGame game;
  Tagged<FiledGameLayout>::read(bytes, game);
  return game;
}

int bucket_of(library::Key key) {
  return static_cast<int>(key >> (64 - bucket_bits));
}

std::string write_bucket(std::span<const library::Posting> postings) {
  std::string bytes;
  while (!postings.empty()) {
    const library::Key key = postings.front().key;
    const std::size_t count =
        std::ranges::find_if(postings, [key](const auto& posting) { return posting.key != key; }) -
        postings.begin();
    append_little_endian<key_bytes>(bytes, key);
    append_little_endian<hit_count_bytes>(bytes, count);
    for (const library::Posting& posting : postings.first(count))
      append_little_endian<hit_bytes>(bytes, packed_hit(posting.hit));
    postings = postings.subspan(count);
  }
  return bytes;
}

void read_hits(std::string_view bucket, library::Key key, int segment, std::vector<Hit>& hits) {
  while (!bucket.empty()) {
    const std::string_view head = Input::take(bucket, key_bytes + hit_count_bytes);
    const std::string_view packed =
        Input::take(bucket, hit_bytes * little_endian_at<hit_count_bytes>(head, key_bytes));
    if (little_endian_at<key_bytes>(head, 0) != (key & stored_key_mask)) continue;
    for (std::size_t at = 0; at < packed.size(); at += hit_bytes)
      hits.push_back(unpacked_hit(little_endian_at<hit_bytes>(packed, at), segment));
    return;
  }
}

}  // namespace othello::store
