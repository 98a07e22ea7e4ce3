#include "engine/search/probcut.hpp"

#include <cmath>
#include <numeric>
#include <sstream>
#include <stdexcept>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/search/embedded.hpp"

namespace othello::search {

Deviations::Terms Deviations::terms_of(int empties, int depth, int shallow) {
  // Beyond what can be measured, the curves are not followed.
  const double stage = std::min(empties, depth == empties ? 24 : 52) / 20.0;
  const double seen = std::min(shallow, 12) / 10.0;
  const double unseen = std::log(std::min(depth - shallow, 20));
  return {1, stage, stage * stage, seen, std::sqrt(seen), depth == empties ? stage * seen : unseen};
}

double Deviations::at(int empties, int depth, int shallow) const {
  const Terms values = terms_of(empties, depth, shallow);
  return std::exp(
      std::inner_product(values.begin(), values.end(), (depth == empties ? endgame : midgame).begin(), 0.0));
}

Deviations Deviations::read(std::string_view text) {
  std::istringstream words{std::string(text)};
  Deviations deviations;
  for (Terms* line : {&deviations.midgame, &deviations.endgame}) {
    std::string name;
    words >> name;
    for (double& term : *line) words >> term;
  }
  if (!words) throw std::runtime_error("this is not what othello-engine probcut prints");
  return deviations;
}

std::string Deviations::write() const {
  return fmt::format("midgame {:.4f}\nendgame {:.4f}\n", fmt::join(midgame, " "), fmt::join(endgame, " "));
}

ProbCut::ProbCut(const Deviations& deviations) {
  // In standard deviations, for each `Confidence`.
  constexpr std::array strictness{1.1, 1.5, 2.0, 2.6, 3.3};
  const auto in_discs = [](double margin) {
    return static_cast<std::int8_t>(std::lround(std::min(margin, 100.0)));
  };
  for (int empties = 3; empties < Square::count; ++empties) {
    for (int depth = 3; depth <= empties; ++depth) {
      const double of_shallow = deviations.at(empties, depth, shallow_depth(depth));
      const double of_guess = deviations.at(empties, depth, 0);
      for (std::size_t level = 0; const double times : strictness) {
        margins_.at(level++).at(empties).at(depth) = {in_discs(times * of_shallow),
                                                      in_discs((times * of_shallow) - (0.6 * of_guess))};
      }
    }
  }
}

const ProbCut& ProbCut::fitted() {
  static const ProbCut made(Deviations::read(embedded::probcut()));
  return made;
}

}  // namespace othello::search
