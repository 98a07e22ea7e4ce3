#include "server/services/history/history_service.hpp"

#include <charconv>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include <fmt/format.h>

#include "engine/text/ascii.hpp"
#include "server/model/game/view.hpp"

namespace othello::services {
namespace {

using protocol::Leaderboard;
using protocol::Profile;

std::string text_of(Bookmark bookmark) {
  return fmt::format("{}.{}", bookmark.code.text(), bookmark.updated_at.time_since_epoch().count());
}

std::optional<Bookmark> parse_bookmark(std::string_view text) {
  const auto code = GameCode::parse(take_until(text, '.'));
  std::int64_t time = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), time);
  if (!code || error != std::errc{} || end != text.end()) return std::nullopt;
  return Bookmark{WallTime(Millis(time)), *code};
}

/// `query.limit` games, after the page whose `next` was `before`.
Outcome<protocol::Games> page_of(const Tables& tables, GameQuery query,
                                 const std::optional<std::string>& before, Moment now) {
  if (before) query.before = parse_bookmark(*before);
  if (before && !query.before) return why::bad_page();
  // One more than the page tells whether there is another.
  const int page_size = query.limit++;
  std::vector<game::GameRecord> records = tables.games->page(query);
  protocol::Games page{.finished = query.finished};
  if (std::ssize(records) > page_size) {
    records.pop_back();
    page.next = text_of(Bookmark::of(records.back()));
  }
  for (const game::NamedRecord& stored : tables.named(records))
    page.games.push_back(game::summary_of(stored, now));
  return page;
}

/// Those with the least time left first, and then those without a clock that have waited longest.
protocol::Games games_waiting_for(const Tables& tables, PlayerId player, Moment now) {
  std::multimap<std::pair<Millis, WallTime>, protocol::Summary> by_urgency;
  for (const game::NamedRecord& stored : tables.named(tables.waiting_for(player))) {
    const game::GameRecord& record = stored.record;
    const protocol::Summary summary = game::summary_of(stored, now);
    Millis left = record.terms.clock ? record.clock.left[record.game.turn()] - (now.wall - record.updated_at)
                                     : Millis::max();
    if (summary.clock) left = summary.clock->left[record.game.turn()];
    // Until both have moved, nothing is running out.
    if (!summary.clock && !record.has_deadline()) left = Millis::max();
    by_urgency.emplace(std::pair(left, record.updated_at), summary);
  }
  protocol::Games list;
  for (auto& [urgency, summary] : by_urgency) list.games.push_back(std::move(summary));
  return list;
}

/// What a player who comes by only now and then may have missed. Those that they aborted themselves are no
/// news.
protocol::Games slow_endings_of(const Tables& tables, PlayerId player, Moment now) {
  // Live games are among them, and only a bot plays more in a month.
  constexpr int most_read = 2000;
  constexpr std::size_t most_listed = 20;
  std::vector<game::GameRecord> records =
      tables.games->ended_since(player, now.wall - std::chrono::days(30), most_read);
  std::erase_if(records, [player](const game::GameRecord& record) {
    return !record.terms.is_slow() || (record.aborted_by && record.players[*record.aborted_by] == player);
  });
  if (records.size() > most_listed) records.resize(most_listed);
  protocol::Games list{.finished = true};
  for (const game::NamedRecord& stored : tables.named(records))
    list.games.push_back(game::summary_of(stored, now));
  return list;
}

Outcome<Profile> profile_in(const Tables& tables, const protocol::AskProfile& request, Moment now) {
  constexpr int points_shown = 300;
  constexpr int games_a_page = 12;
  auto account = tables.accounts->member_meant(request.name);
  if (!account) return why::no_such_member(request.name);
  auto page =
      page_of(tables, {.player = account->id, .finished = true, .limit = games_a_page, .listed = true},
              request.before, now);
  if (!page) return page.error();
  for (protocol::Summary& game : page->games) game.offers.reset();

  const accounts::Member& member = account->as_member();
  Profile profile{.player = account->profile(),
                  .is_banned = account->is_banned,
                  .joined_at = member.joined_at.time_since_epoch(),
                  .deviation = member.live.rating.rounded_deviation(),
                  .tally = member.live.tally,
                  .history = tables.ratings->history_of(account->id, accounts::Pool::live, points_shown),
                  .games = std::move(page->games),
                  .next = page->next};
  if (member.slow.tally.games() > 0)
    profile.slow =
        protocol::PoolRecord{member.slow.rating.rounded_deviation(), member.slow.tally,
                             tables.ratings->history_of(account->id, accounts::Pool::slow, points_shown)};
  if (const accounts::Strength& real = member.real_boards; real.tally.games() > 0)
    profile.over_the_board =
        protocol::BoardRecord{{real.rating.rounded_deviation(), real.tally,
                               tables.ratings->periods_history(account->id, points_shown)},
                              {real.rating.rounded(), real.rating.is_provisional()}};
  if (const auto end = game::end_of_vacation(tables.vacations->of(account->id), now.site))
    profile.vacation_until = now.date_of(*end);
  if (member.owner) profile.owner = tables.accounts->account_of({*member.owner}).profile();
  for (protocol::Summary& summary : profile.games) {
    if (!summary.settings.is_public) summary.settings.tournament.reset();
  }
  return profile;
}

Leaderboard leaderboard_in(const Tables& tables, const protocol::AskLeaderboard& request) {
  constexpr int leaders_shown = 100;
  accounts::Pool pool = request.slow.value_or(false) ? accounts::Pool::slow : accounts::Pool::live;
  if (request.over_the_board.value_or(false)) pool = accounts::Pool::real_boards;
  Leaderboard board{.of_bots = request.bots.value_or(false),
                    .slow = protocol::if_set(pool == accounts::Pool::slow),
                    .over_the_board = protocol::if_set(pool == accounts::Pool::real_boards)};
  for (accounts::Account& account : tables.accounts->leaders(pool, board.of_bots, leaders_shown)) {
    const auto& [rating, tally, rated_at] = account.as_member().in(pool);
    board.leaders.push_back({.player = account.profile(),
                             .tally = tally,
                             .rank = static_cast<int>(board.leaders.size()) + 1,
                             .deviation = rating.rounded_deviation()});
    if (board.over_the_board)
      board.leaders.back().over_the_board = protocol::PoolRating{rating.rounded(), rating.is_provisional()};
  }
  return board;
}

Outcome<protocol::BotLosses> losses_in(const Tables& tables, PlayerId bot, PlayerId person, Moment now) {
  constexpr std::size_t most_shown = 30;
  const protocol::Player profile = tables.accounts->account_of({bot}).profile();
  if (!profile.is_bot() || profile.person() != person) return why::no_such_bot();
  std::vector<game::GameRecord> records = tables.games->ended_since(bot, {}, FaultTable::most_kept);
  std::erase_if(records, [&](const game::GameRecord& record) {
    return !record.result || !record.result->winner || record.result->winner == record.seat_of(bot);
  });
  if (records.size() > most_shown) records.resize(most_shown);
  protocol::BotLosses list{profile};
  for (const game::NamedRecord& stored : tables.named(records)) {
    const auto fault = tables.faults->find(bot, stored.record.code);
    list.losses.push_back({game::summary_of(stored, now),
                           game::cause_of(stored.record.result.value_or(Result{}).reason, fault)});
    if (fault && !fault->detail.empty()) list.losses.back().detail = fault->detail;
  }
  return list;
}

}  // namespace

void HistoryService::handle(const protocol::AskLosses& request, const Caller& caller, Moment now) {
  const protocol::Player& asker = caller.player().profile;
  core_.store.read<protocol::BotLosses>(
      Lane::browse, caller.asking(),
      [bot = request.bot.value_or(asker.id), person = asker.person(), now](const Tables& tables) {
        return losses_in(tables, bot, person, now);
      },
      caller.then_answer<protocol::BotLosses>());
}

void HistoryService::handle(const protocol::ListGames& request, const Caller& caller, Moment now) {
  const GameQuery query{.player = caller.player().profile.id,
                        .finished = request.finished.value_or(false),
                        .limit = request.limit.value_or(20),
                        .is_public = request.is_public.value_or(false)};
  core_.store.read<protocol::Games>(
      Lane::browse, caller.asking(),
      [query, request, now](const Tables& tables) -> Outcome<protocol::Games> {
        if (request.my_turn.value_or(false)) return games_waiting_for(tables, query.player, now);
        if (request.slow_endings.value_or(false)) return slow_endings_of(tables, query.player, now);
        return page_of(tables, query, request.before, now);
      },
      caller.then_answer<protocol::Games>());
}

void HistoryService::handle(const protocol::AskProfile& request, const Caller& caller, Moment /*now*/) {
  profile(request, caller.asking(), caller.then_answer<Profile>());
}

void HistoryService::handle(const protocol::AskLeaderboard& request, const Caller& caller, Moment /*now*/) {
  leaderboard(request, caller.asking(), caller.then_answer<Leaderboard>());
}

void HistoryService::profile(const protocol::AskProfile& request, Requester requester,
                             const Done<Profile>& done) {
  const auto add_presence = [this, done](Outcome<Profile> found, Moment now) {
    if (!found) return done(std::move(found), now);
    core_.find_online({found->player.id}, now,
                      [done, profile = *found](const std::set<PlayerId>& online, Moment then) mutable {
                        profile.is_online = !online.empty();
                        done(std::move(profile), then);
                      });
  };
  core_.store.read<Profile>(
      Lane::browse, std::move(requester),
      [request, now = core_.monitor.last_check()](const Tables& tables) {
        return profile_in(tables, request, now);
      },
      add_presence);
}

void HistoryService::leaderboard(const protocol::AskLeaderboard& request, Requester requester,
                                 const Done<Leaderboard>& done) {
  const auto add_presence = [this, done](Outcome<Leaderboard> found, Moment now) {
    if (!found) return done(std::move(found), now);
    std::vector<PlayerId> players;
    for (const protocol::Leader& leader : found->leaders) players.push_back(leader.player.id);
    core_.find_online(players, now,
                      [done, board = *found](const std::set<PlayerId>& online, Moment then) mutable {
                        for (protocol::Leader& leader : board.leaders)
                          leader.is_online = online.contains(leader.player.id);
                        done(std::move(board), then);
                      });
  };
  core_.store.read<Leaderboard>(
      Lane::browse, std::move(requester),
      [request](const Tables& tables) { return leaderboard_in(tables, request); }, add_presence);
}

}  // namespace othello::services
