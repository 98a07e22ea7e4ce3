#include <algorithm>
#include <array>
#include <sstream>

#include <unistd.h>

#include "engine/bridge/codingame.hpp"
#include "engine/bridge/services.hpp"
#include "tests/fuzz/fuzz.hpp"

/// As GTP and as NBoard commands, with | for the end of a line, and no time to think. And as a CodinGame
/// program's reply.
void fuzz(std::string_view input) {
  using namespace othello::bridge;
  require(input.find(CodinGameReply::read(input).move) != std::string_view::npos);
  std::string text(input);
  std::ranges::replace(text, '|', '\n');
  for (const auto serve : {serve_gtp, serve_nboard}) {
    std::array<int, 2> ends{};
    require(::pipe(ends.data()) == 0 && ::write(ends[1], text.data(), text.size()) == std::ssize(text));
    ::close(ends[1]);
    Lines lines(ends[0]);
    std::ostringstream output;
    serve({"1", Millis(0), 4}, lines, output);
    ::close(ends[0]);
    require(output.view().empty() || output.view().ends_with('\n'));
  }
}
