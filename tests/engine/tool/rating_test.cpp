#include "engine/tool/rating.hpp"

#include <cmath>

#include <gtest/gtest.h>

#include "engine/search/dice.hpp"

namespace othello::tool {
namespace {

/// Of a player who wins exactly as often as Elo's formula says.
Scores simulated(int strength, int games, search::Dice& dice) {
  Scores scores;
  for (int played = 0; played < games; played += 2) {
    const std::size_t anchor = next_opponent(scores);
    const double chance = 1 / (1 + std::pow(10, (anchors.at(anchor).rating - strength) / 400.0));
    for (int game = 0; game < 2; ++game) scores.at(anchor).add(dice.fraction() < chance ? 1 : -1);
  }
  return scores;
}

TEST(Rating, FollowsElosFormula) {
  Scores scores;
  scores[3] = {.won = 45, .drawn = 10, .lost = 45};
  EXPECT_EQ(rating_of(scores).value, anchors[3].rating);
  // 1.96 standard errors of 400 / ln 10 / sqrt(100 / 4).
  EXPECT_EQ(rating_of(scores).error(), 68);
  scores[3] = {.won = 100, .lost = 10};
  EXPECT_EQ(rating_of(scores).value, anchors[3].rating + 400);
}

TEST(Rating, ItsIntervalHoldsTheTruthNineteenTimesInTwenty) {
  search::Dice dice(1);
  constexpr int runs = 1000;
  int held = 0;
  int bias = 0;
  int errors = 0;
  for (int run = 0; run < runs; ++run) {
    const int strength = anchors.front().rating + dice.below(anchors.back().rating - anchors.front().rating);
    const Rating rating = rating_of(simulated(strength, 50, dice));
    held += rating.low.value_or(strength) <= strength && strength <= rating.high.value_or(strength) ? 1 : 0;
    bias += rating.value.value_or(strength) - strength;
    errors += rating.error().value_or(0);
  }
  EXPECT_NEAR(held, 950, 25);
  EXPECT_NEAR(bias, 0, 10 * runs);
  // Fifty even games would give 97.
  EXPECT_LT(errors, 130 * runs);
}

TEST(Rating, OffTheScaleThereIsOnlyABound) {
  search::Dice dice(1);
  const Rating strong = rating_of(simulated(anchors.back().rating + 1500, 50, dice));
  EXPECT_FALSE(strong.value || strong.high);
  EXPECT_GT(strong.low, anchors.back().rating);
  const Rating weak = rating_of(simulated(anchors.front().rating - 1500, 50, dice));
  EXPECT_FALSE(weak.value || weak.low);
  EXPECT_LT(weak.high.value_or(anchors.front().rating), anchors.front().rating);
}

TEST(Rating, TwoWinsProveLittle) {
  Scores scores;
  scores.at(next_opponent(scores)).won = 2;
  EXPECT_FALSE(rating_of(scores).value);
  EXPECT_LT(rating_of(scores).low.value_or(anchors[3].rating), anchors[3].rating);
  EXPECT_EQ(anchors.at(next_opponent(scores)).name, "Level 5");
}

}  // namespace
}  // namespace othello::tool
