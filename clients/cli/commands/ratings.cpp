// The subcommands that show profiles and leaderboards.

#include <algorithm>
#include <chrono>
#include <span>
#include <stdexcept>
#include <string>

#include <fmt/chrono.h>
#include <fmt/format.h>

#include "clients/cli/commands/actions.hpp"

namespace othello::cli {

namespace {

/// The last ratings, as a column each.
std::string graph_of(std::span<const protocol::RatingPoint> history, const Style& style) {
  constexpr std::size_t width = 60;
  constexpr int height = 6;
  history = history.last(std::min(history.size(), width));
  if (history.size() < 2) return "";
  const auto [lowest, highest] = std::ranges::minmax(history, {}, &protocol::RatingPoint::rating);
  const int span = std::max(highest.rating - lowest.rating, 1);
  std::string text;
  for (int row = height - 1; row >= 0; --row) {
    text += fmt::format("{:4} ", lowest.rating + (span * row / (height - 1)));
    for (const protocol::RatingPoint& point : history) {
      const bool reaches = (((point.rating - lowest.rating) * (height - 1)) + (span / 2)) / span >= row;
      const char* const mark = style.is_utf8 ? "█" : "#";
      text += reaches ? mark : " ";
    }
    text += '\n';
  }
  return text;
}

}  // namespace

void show_profile(const Invocation& how, std::string name) {
  const auto client = signed_in(how.identity);
  const protocol::Player& self = client->welcome().player;
  if (name.empty() && !self.member)
    throw std::runtime_error(
        fmt::format("you play as the guest {}; register for a profile, or name a member", self.name));
  if (name.empty()) name = self.name;
  const auto profile = client->query<protocol::Profile>(protocol::AskProfile{name});
  how.report(profile, fmt::format("{}{}{}{}\nMember since {:%Y-%m-%d}. Rated games: {}.\n{}",
                                  how.style.painted("1", how.style.nameplate(profile.player)),
                                  profile.owner ? ", run by @" + how.style.safe(profile.owner->name) : "",
                                  profile.is_online ? ", online" : "", profile.is_banned ? ", banned" : "",
                                  local_time(profile.joined_at), tally_text(profile.tally),
                                  graph_of(profile.history, how.style)));
  if (const auto& slow = profile.slow)
    how.tell(fmt::format(
        "Slow games, rated {}: {}.\n{}",
        rating_text(profile.player.member.value_or(protocol::Membership{}).in_pool(/*is_slow=*/true)),
        tally_text(slow->tally), graph_of(slow->history, how.style)));
  if (const auto& real = profile.over_the_board)
    how.tell(fmt::format("On real boards, rated {}: {}.\n{}",
                         rating_text({real->rating.rating, real->rating.is_provisional}),
                         tally_text(real->tally), graph_of(real->history, how.style)));
  if (profile.vacation_until)
    how.tell(fmt::format("On vacation until {:%Y-%m-%d %H:%M}.\n", local_time(*profile.vacation_until)));
  print_games(how, profile.games);
}

void show_leaderboard(const Invocation& how, bool of_bots, bool of_slow_games, bool of_real_boards) {
  const auto board = signed_in(how.identity)
                         ->query<protocol::Leaderboard>(protocol::AskLeaderboard{
                             of_bots, protocol::if_set(of_slow_games), protocol::if_set(of_real_boards)});
  std::string text = board.leaders.empty()
                         ? fmt::format("{} has played a rated {}game{} yet.\n", of_bots ? "No bot" : "Nobody",
                                       of_slow_games ? "slow " : "", of_real_boards ? " on a real board" : "")
                         : "";
  for (const auto& [player, tally, is_online, real, rank, deviation] : board.leaders) {
    const protocol::Membership member =
        real ? protocol::Membership{real->rating, real->is_provisional}
             : player.member.value_or(protocol::Membership{}).in_pool(of_slow_games);
    text += fmt::format("{:>3}  {:5}  @{}{}: {}\n", rank, rating_text(member), how.style.safe(player.name),
                        is_online ? " (online)" : "", tally_text(tally));
  }
  if (std::ranges::any_of(board.leaders,
                          [](const protocol::Leader& leader) { return leader.deviation > 110; }))
    text += "A rating with ? is still uncertain, and ranks lower for that.\n";
  how.report(board, text);
}

}  // namespace othello::cli
