#include "engine/tool/rating.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <ranges>

namespace othello::tool {
namespace {

/// Further than this from the nearest level, a rating would rest on one game in ten.
constexpr int reach = 400;
/// The ratings that are tried, in steps of 1. Beyond them the likelihood no longer changes.
constexpr int least_rating = anchors.front().rating - 2000;
constexpr int most_rating = anchors.back().rating + 2000;

double log_likelihood(const Scores& scores, int rating) {
  double sum = 0;
  for (std::size_t index = 0; index < scores.size(); ++index) {
    const auto& [won, drawn, lost] = scores.at(index);
    if (scores.at(index).games() == 0) continue;
    const double odds = std::pow(10, (rating - anchors.at(index).rating) / 400.0);
    sum -= ((won + (drawn / 2.0)) * std::log1p(1 / odds)) + ((lost + (drawn / 2.0)) * std::log1p(odds));
  }
  return sum;
}

/// The first rating from `from` to `to` for which `holds`, which once true stays so; or else `to`.
int first_where(int from, int to, const auto& holds) {
  const auto ratings = std::views::iota(from, std::max(from, to));
  return from + static_cast<int>(std::ranges::partition_point(ratings, std::not_fn(holds)) - ratings.begin());
}

/// The likelihood has one peak.
int likeliest(const Scores& scores) {
  return first_where(least_rating, most_rating, [&](int rating) {
    return log_likelihood(scores, rating + 1) < log_likelihood(scores, rating);
  });
}

}  // namespace

void Score::add(int margin) {
  won += margin > 0 ? 1 : 0;
  drawn += margin == 0 ? 1 : 0;
  lost += margin < 0 ? 1 : 0;
}

std::optional<int> Rating::error() const {
  return low && high ? std::optional((*high - *low) / 2) : std::nullopt;
}

Rating rating_of(const Scores& scores) {
  // Half of chi-squared at 95%, with one degree of freedom.
  constexpr double likelihood_drop = 1.92;
  const int peak = likeliest(scores);
  const double threshold = log_likelihood(scores, peak) - likelihood_drop;
  const int low = first_where(least_rating, peak,
                              [&](int rating) { return log_likelihood(scores, rating) >= threshold; });
  const int high =
      first_where(peak, most_rating, [&](int rating) { return log_likelihood(scores, rating) < threshold; });
  if (peak > anchors.back().rating + reach) return {.low = low};
  if (peak < anchors.front().rating - reach) return {.high = high};
  return {peak, low, high};
}

std::size_t next_opponent(const Scores& scores) {
  // An imagined draw in the middle of the scale, or two lucky wins would lead straight to the top.
  constexpr std::size_t middle = 3;
  Scores tempered = scores;
  tempered.at(middle).add(0);
  const int rating = likeliest(tempered);
  const auto* nearest = std::ranges::min_element(
      anchors, {}, [rating](const Anchor& anchor) { return std::abs(anchor.rating - rating); });
  return nearest - anchors.begin();
}

}  // namespace othello::tool
