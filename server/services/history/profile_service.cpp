#include "server/services/history/profile_service.hpp"

#include <cmath>
#include <string>
#include <variant>

#include "engine/text/unicode.hpp"
#include "server/services/history/game_list.hpp"

namespace othello::runtime {

namespace {

using protocol::Leaderboard;
using protocol::Profile;
using protocol::Refusal;

constexpr int leaders_shown = 100;
constexpr int points_shown = 300;
constexpr int games_a_page = 12;

Profile profile_in(const accounts::AccountTable& roll, const std::string& name) {
  auto account = member_meant(roll, name);
  if (!account) throw why::no_such_member(name);
  const accounts::Member& member = account->as_member();
  Profile profile{.player = account->profile(),
                  .is_banned = account->is_banned,
                  .joined_at = member.joined_at.time_since_epoch(),
                  .deviation = static_cast<int>(std::lround(member.rating.deviation)),
                  .tally = member.tally,
                  .history = roll.rating_history(account->id, points_shown)};
  if (member.owner) profile.owner = account_of(roll, {*member.owner}).profile();
  return profile;
}

}  // namespace

void ProfileService::find_online(const std::vector<PlayerId>& players,
                                 const std::function<void(const std::set<PlayerId>&)>& done) {
  if (with_.neighbours == nullptr) {
    done(with_.sessions.online_among(players));
    return;
  }
  const auto take = [this, players, done](const std::variant<Refusal, std::set<PlayerId>>& found) {
    const auto* online = std::get_if<std::set<PlayerId>>(&found);
    done(online != nullptr ? *online : with_.sessions.online_among(players));
  };
  with_.neighbours->find_online(players, take, with_.watchdog.now());
}

void ProfileService::profile(const protocol::AskProfile& request, const Answer<Profile>& answer) {
  const auto add_games = [this, request, answer](const Profile& found, Moment /*now*/) {
    const GameQuery query{.player = found.player.id, .finished = true, .limit = games_a_page, .listed = true};
    read_page(with_.games, query, request.before,
              [this, found, answer](std::variant<Refusal, protocol::Games> page) {
                auto* games = std::get_if<protocol::Games>(&page);
                if (games == nullptr) {
                  answer(std::get<Refusal>(page));
                  return;
                }
                Profile whole = found;
                whole.games = std::move(games->games);
                for (protocol::Summary& summary : whole.games) {
                  if (!summary.settings.is_public) summary.settings.tournament.reset();
                }
                whole.next = games->next;
                find_online({found.player.id}, [whole, answer](const std::set<PlayerId>& online) mutable {
                  whole.is_online = !online.empty();
                  answer(std::move(whole));
                });
              });
  };
  with_.store.read<Profile>([request](const Tables& tables) { return profile_in(tables.roll, request.name); },
                            [answer](const Refusal& refusal, Moment /*now*/) { answer(refusal); }, add_games);
}

void ProfileService::leaderboard(const protocol::AskLeaderboard& request, const Answer<Leaderboard>& answer) {
  const auto read = [of_bots = request.bots.value_or(false)](const Tables& tables) {
    Leaderboard board{of_bots};
    for (accounts::Account& account : tables.roll.leaders(of_bots, leaders_shown))
      board.leaders.push_back({account.profile(), account.as_member().tally});
    return board;
  };
  with_.store.read<Leaderboard>(
      read, [answer](const Refusal& refusal, Moment /*now*/) { answer(refusal); },
      [this, answer](const Leaderboard& found, Moment /*now*/) {
        std::vector<PlayerId> players;
        players.reserve(found.leaders.size());
        for (const protocol::Leader& leader : found.leaders) players.push_back(leader.player.id);
        find_online(players, [board = found, answer](const std::set<PlayerId>& online) mutable {
          for (protocol::Leader& leader : board.leaders) leader.is_online = online.contains(leader.player.id);
          answer(std::move(board));
        });
      });
}

void ProfileService::handle(const protocol::AskProfile& request, const Caller& caller, Moment /*now*/) {
  profile(request, caller.answerer<Profile>());
}

void ProfileService::handle(const protocol::AskLeaderboard& request, const Caller& caller, Moment /*now*/) {
  leaderboard(request, caller.answerer<Leaderboard>());
}

}  // namespace othello::runtime
