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

namespace {

int shown(const Rating& rating) {
  return static_cast<int>(std::lround(rating.value));
}

/// Each game is a rating period of its own, and so is each week without one.
Rating rating_at(const Member& member, WallTime time) {
  const auto weeks = std::chrono::floor<std::chrono::weeks>(time - member.rated_at).count();
  return after_rest(member.rating, static_cast<int>(std::max<std::int64_t>(weeks, 0)));
}

}  // namespace

protocol::Player Account::profile() const {
  if (!member || is_deleted) return {id, name};
  return {
      id, name,
      protocol::Membership{shown(member->rating), member->rating.is_provisional(), is_bot(), member->owner}};
}

std::string set_apart(std::string_view name) {
  constexpr std::size_t room = 24;
  CodePoints points = code_points(name);
  points.resize(std::min(points.size(), room));
  return utf8_of(points) + " (guest)";
}

std::optional<Account> member_meant(const AccountTable& roll, std::string_view name) {
  if (auto member = roll.member_called(name)) return member;
  const auto is_ascii = [](std::string_view text) { return code_points(text).size() == text.size(); };
  const std::vector<Account> alike = roll.members_resembling(name);
  if (alike.size() != 1 || (is_ascii(name) && is_ascii(alike.front().name))) return std::nullopt;
  return alike.front();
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

Account account_of(const AccountTable& roll, const protocol::Player& claimed) {
  Account account = roll.find(claimed.id).value_or(Account{claimed.id, claimed.name});
  if (account.member || game::is_computer(account.id)) return account;
  if (looks_like_the_computer(account.name) || !roll.members_resembling(account.name).empty())
    account.name = set_apart(account.name);
  return account;
}

game::NamedRecord named(const AccountTable& roll, const game::GameRecord& record) {
  game::NamedRecord stored{record};
  for (const Color color : both_colors) {
    const auto player = record.players[color];
    if (!player) continue;
    const Account account = account_of(roll, {*player});
    stored.profiles[color] = account.profile();
    stored.has_leaver |= account.has_left();
  }
  if (record.changes_ratings()) stored.rating_changes = roll.rating_changes(record);
  return stored;
}

void rate(AccountTable& roll, const game::GameRecord& record) {
  if (!record.result || !record.changes_ratings() || roll.rating_changes(record)) return;
  ByColor<Account> accounts;
  ByColor<Member> members;
  for (const Color color : both_colors) {
    accounts[color] = account_of(roll, {record.players[color].value_or(PlayerId())});
    const std::optional<Member>& member = accounts[color].member;
    if (!member) return;
    members[color] = *member;
  }
  if (members.black.owner.value_or(accounts.black.id) == members.white.owner.value_or(accounts.white.id))
    return;
  const std::optional<Color> winner = record.result->winner;
  for (const Color color : both_colors) {
    Member member = members[color];
    Encounter game{rating_at(members[opponent(color)], record.updated_at), 0.5};
    if (winner) {
      game.points = winner == color ? 1 : 0;
      ++(winner == color ? member.tally.wins : member.tally.losses);
    } else {
      ++member.tally.draws;
    }
    member.rating = after_period(rating_at(member, record.updated_at), {&game, 1});
    member.rated_at = record.updated_at;
    accounts[color].member = member;
    roll.add_rating_change(accounts[color].id, member, record.code,
                           {shown(members[color].rating), shown(member.rating)});
    roll.save(accounts[color]);
  }
}

}  // namespace othello::accounts
