#pragma once

#include <span>
#include <string>
#include <string_view>

#include "engine/search/review.hpp"

namespace othello::search {

/// "+4", "0", "-12".
std::string score_text(int score);

/// A line such as "Best line, 14 moves ahead: +3 f5 d6 c3".
std::string best_line_text(const Values& values);

/// A line for each move with a bar of who stood better, then the turning points and the totals. Plain ASCII.
/// `ending` is a sentence on the result, if there is one.
std::string review_text(std::span<const Turn> turns, std::string_view ending);

/// "White played c4 and lost 6 discs; b3 was best (+2, exact)."
std::string turn_sentence(const Turn& turn);

/// Shows how far a review has come on standard error, if that is a terminal, and clears it at the end.
void show_progress(int done, int total);

}  // namespace othello::search
