#include "engine/records/openings.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <tuple>

#include "engine/rules/symmetry.hpp"

namespace othello::records {
namespace {

constexpr auto openings = std::to_array<Opening>({
    {"Parallel", "f5f4"},

    {"Perpendicular", "f5d6"},
    {"Tiger", "f5d6c3d3c4"},
    {"Aubrey", "f5d6c3d3c4b3"},
    {"Brightwell", "f5d6c3d3c4f4e3"},
    {"Leader's Tiger", "f5d6c3d3c4f4e6"},
    {"Rose-Bill", "f5d6c3d3c4f4c5b3c2"},
    {"Tamenori", "f5d6c3d3c4f4c5b3c2e6"},
    {"Ishii", "f5d6c3d3c4f4c5b4b5c6f3e6e3"},
    {"Stephenson", "f5d6c3d3c4f4f6"},
    {"Kung", "f5d6c3d3c4f4f6b4"},
    {"No-Kung", "f5d6c3d3c4f4f6g5"},
    {"Comp'Oth", "f5d6c3d3c4f4f6f3"},
    {"Lightning Bolt", "f5d6c3d3c4f4f6f3e3"},
    {"Scorpion", "f5d6c3d3c4f4f6f3e6e7"},
    {"Cat", "f5d6c4d3c5"},
    {"Sakaguchi", "f5d6c4d3c5f4e3f3c2c6"},
    {"Berner", "f5d6c4d3c5f4e3f3c2b4b3"},
    {"Italian", "f5d6c4d3e6"},
    {"No-Cat", "f5d6c4g5"},
    {"Swallow", "f5d6c4g5c6"},
    {"Horse", "f5d6c5f4d3"},
    {"Mimura", "f5d6c5f4e3d3"},
    {"Inoue", "f5d6c5f4e3c6e6"},
    {"Iago", "f5d6c5f4e3c6e6f6"},
    {"Shaman", "f5d6c5f4e3c6f3"},
    {"Bhagat", "f5d6c5f4e3c6d7"},
    {"Ralle", "f5d6c5f4e3c6d3f3"},
    {"Rose", "f5d6c5f4e3c6d3f6e6d7"},
    {"Greenberg", "f5d6c5f4e3c6d3f6e6d7e7"},
    {"Flat", "f5d6c5f4e3c6d3f6e6d7g4"},
    {"Rotating Flat", "f5d6c5f4e3c6d3f6e6d7g4c4"},
    {"Rose-Birth", "f5d6c5f4e3c6d3f6e6d7g3c4"},

    {"Diagonal", "f5f6"},
    {"Cow", "f5f6e6f4e3"},
    {"Chimney", "f5f6e6f4e3d6"},
    {"Bat", "f5f6e6f4e3c5g5"},
    {"Rose-v-Toth", "f5f6e6f4e3c5c4"},
    {"Tanida", "f5f6e6f4e3c5c4e7"},
    {"Aircraft", "f5f6e6f4e3c5c4e7g4"},
    {"Landau", "f5f6e6f4e3c5c4d3c3"},
    {"Buffalo", "f5f6e6f4c3"},
    {"Hokuriku Buffalo", "f5f6e6f4c3c4"},
    {"Maruoka Buffalo", "f5f6e6f4c3d7f3"},
    {"Heath", "f5f6e6f4g5"},
    {"Heath-Chimney", "f5f6e6f4g5d6"},
    {"Heath-Bat", "f5f6e6f4g5e7e3"},
    {"Snake", "f5f6e6f4g6"},
    {"Raccoon Dog", "f5f6e6f4g4"},
    {"Rocket", "f5f6e6f4g3"},
    {"X-square", "f5f6e6f4g7"},
});

constexpr int longest_line = static_cast<int>(
    std::ranges::max(openings, {}, [](const Opening& opening) { return opening.moves.size(); }).moves.size() /
    2);
constexpr int most_discs = longest_line + 4;

/// The discs of the side to move, then the other's.
using Key = std::pair<Bitboard, Bitboard>;

Key key_of(const Game& game) {
  return {game.board().discs[game.turn()], game.board().discs[opponent(game.turn())]};
}

std::map<Key, std::string_view> index_openings() {
  std::map<Key, std::string_view> names;
  for (const auto& [name, moves] : openings) {
    Game game(Position::standard(Color::black));
    for (std::size_t at = 0; at < moves.size(); at += 2)
      std::ignore = game.play(Square::parse(moves.substr(at, 2)).value_or(Square()));
    const auto [own, other] = key_of(game);
    for (unsigned symmetry = 0; symmetry < symmetries; ++symmetry)
      names.emplace(Key(turned(own, symmetry), turned(other, symmetry)), name);
  }
  return names;
}

}  // namespace

std::span<const Opening> all_openings() {
  return openings;
}

std::string_view opening_at(const Game& game) {
  static const auto names = index_openings();
  const Key key = key_of(game);
  const auto found = Squares{key.first | key.second}.size() > most_discs ? names.end() : names.find(key);
  return found == names.end() ? std::string_view() : found->second;
}

std::string_view last_opening(const Game& game) {
  const auto reached = openings_of(game);
  return reached.empty() ? std::string_view() : reached.back().name;
}

std::vector<OpeningReached> openings_of(const Game& game) {
  std::vector<OpeningReached> reached;
  for (Game replay(game.start());; std::ignore = replay.play(game.moves()[replay.ply()])) {
    if (const std::string_view name = opening_at(replay); !name.empty())
      reached.push_back({replay.ply(), name});
    if (replay.ply() == std::min(game.ply(), longest_line)) return reached;
  }
}

}  // namespace othello::records
