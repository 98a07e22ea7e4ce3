#include "server/model/accounts/account.hpp"

#include <algorithm>
#include <cctype>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "engine/text/unicode.hpp"
#include "protocol/names.hpp"

namespace othello::accounts {

/// Each game is a rating period of its own, and so is each week without one.
Rating rating_at(const Strength& member, WallTime time) {
  if (member.tally.games() == 0) return member.rating;
  const auto weeks = std::chrono::floor<std::chrono::weeks>(time - member.rated_at).count();
  return after_rest(member.rating, static_cast<int>(std::max<std::int64_t>(weeks, 0)));
}

protocol::Standing Account::standing() const {
  protocol::Standing standing{is_admin(), is_muted, hidden};
  if (muted_until) standing.muted_until = muted_until->time_since_epoch();
  return standing;
}

protocol::Dossier Account::dossier() const {
  protocol::Dossier dossier{profile(), is_admin(), is_muted, is_banned};
  if (muted_until) dossier.muted_until = muted_until->time_since_epoch();
  if (banned_until) dossier.banned_until = banned_until->time_since_epoch();
  return dossier;
}

protocol::Player Account::profile() const {
  if (!member || is_deleted) return {id, name};
  protocol::Membership shown{member->live.rating.rounded(), member->live.rating.is_provisional(), is_bot(),
                             member->owner};
  if (const Strength& slow = member->slow; slow.tally.games() > 0)
    shown.slow = protocol::PoolRating{slow.rating.rounded(), slow.rating.is_provisional()};
  return {id, name, shown};
}

std::string set_apart(std::string_view name) {
  constexpr std::size_t room = 24;
  return cut_to(name, room) + " (guest)";
}

bool looks_like_the_computer(std::string_view name) {
  static const std::string computer = protocol::skeletons_of("computer").as_written;
  const auto is_like_it = [](std::string skeleton) {
    std::erase_if(skeleton, [](unsigned char letter) { return std::ispunct(letter) != 0; });
    std::string_view rest = skeleton;
    if (rest.starts_with("the")) rest.remove_prefix(3);
    if (!rest.starts_with(computer)) return false;
    rest.remove_prefix(computer.size());
    return rest.size() < 2 || rest.starts_with("level");
  };
  const protocol::Skeletons look = protocol::skeletons_of(name);
  return is_like_it(look.as_written) || is_like_it(look.in_lower_case);
}

ByColor<Strength> after_game(const ByColor<Strength>& members, std::optional<Color> winner, WallTime ended) {
  ByColor<Strength> after = members;
  for (const Color color : both_colors) {
    Strength& member = after[color];
    Encounter game{rating_at(members[opponent(color)], ended), 0.5};
    if (winner) {
      game.points = winner == color ? 1 : 0;
      ++(winner == color ? member.tally.wins : member.tally.losses);
    } else {
      ++member.tally.draws;
    }
    member.rating = after_period(rating_at(member, ended), {&game, 1});
    member.rated_at = ended;
  }
  return after;
}

}  // namespace othello::accounts
