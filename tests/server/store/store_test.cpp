// What every store must do. Add a new kind to `kinds`.

#include <algorithm>
#include <array>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "server/services/games/ratings.hpp"
#include "server/store/postgres/postgres_store.hpp"
#include "server/store/sqlite/sqlite_store.hpp"
#include "tests/server/store/records.hpp"
#include "tests/support/schema.hpp"
#include "tests/support/scratch.hpp"

namespace othello::testing {
namespace {

using enum protocol::Status;
using ports::Committed;
using Codes = std::vector<std::uint64_t>;
using Games = std::vector<GameRecord>;
using Path = std::filesystem::path;

struct Kind {
  const char* name;
  std::unique_ptr<store::Database> (*open)(const Path& folder);
  bool reopens_after_each_commit = false;
};

constexpr std::array local_kinds{
    Kind{"Memory", [](const Path&) { return store::open_in_memory(); }},
    Kind{"SqliteJournal", [](const Path& folder) { return store::open_sqlite(folder); }},
    Kind{"SqliteHalfFolded", [](const Path& folder) { return store::open_sqlite(folder, 3); }},
    Kind{"SqliteReopened", [](const Path& folder) { return store::open_sqlite(folder); }, true},
};

std::unique_ptr<store::Database> open_schema(const Path& folder) {
  return store::open_postgres(schema_for(folder));
}

/// tests/e2e/postgres.test.mjs starts a database, and runs the suite on it.
std::vector<Kind> kinds() {
  if (test_database() == nullptr) return {local_kinds.begin(), local_kinds.end()};
  return {{"Postgres", open_schema}, {"PostgresReopened", open_schema, true}};
}

Codes codes_of(const Games& games) {
  Codes codes;
  for (const auto& game : games) codes.push_back(game.code.value());
  return codes;
}

class AnyStore : public ::testing::TestWithParam<Kind> {
 protected:
  Committed write(const ports::Commit& change) {
    const Committed outcome = commit(*database, change);
    if (GetParam().reopens_after_each_commit) {
      database.reset();
      database = threaded(GetParam().open(folder.path()));
    }
    return outcome;
  }

  void write_each(const std::vector<GameRecord>& records) {
    for (const GameRecord& record : records) ASSERT_EQ(write({.games = {record}}), Committed::stored);
  }

  Codes list(const ports::GameQuery& query) const {
    return codes_of(
        ask_of(*database, [&](const ports::Tables& tables) { return tables.games->page(query); }));
  }
  Committed amend(std::function<void(ports::Tables&)> work, std::vector<GameRecord> games = {}) {
    return write(commit_of(std::move(work), std::move(games)));
  }
  Committed add_guest(const protocol::Player& guest, std::vector<GameRecord> games = {}) {
    return amend([=](ports::Tables& tables) { tables.accounts->add_guest(guest); }, std::move(games));
  }
  void consult(const ports::Query& query) const { database->read_now(query); }
  accounts::Account account_of(PlayerId id) const {
    return ask_of(*database, [=](const ports::Tables& tables) { return tables.accounts->account_of({id}); });
  }

  Scratch folder;
  std::unique_ptr<ports::Store> database = threaded(GetParam().open(folder.path()));
};

INSTANTIATE_TEST_SUITE_P(Each, AnyStore, ::testing::ValuesIn(kinds()),
                         [](const auto& kind) { return kind.param.name; });

TEST_P(AnyStore, NamesTheGamesWithDeadlinesInSomeShards) {
  write_each({ticking_record(64), ticking_record(65), ticking_record(127), record_of(128, playing)});
  EXPECT_EQ(ticking_in(*database, ports::ShardSet().set(0).set(63)),
            (std::vector{GameCode(64), GameCode(127)}));
}

TEST_P(AnyStore, FindsSlowGamesByWhatIsDueAndByTheirTerms) {
  using std::chrono::hours;
  const auto slow = [](int code, protocol::Status status, int began) {
    GameRecord record = record_of(code, status);
    record.terms.clock = protocol::TimeControl{hours(1), hours(0), true};
    record.is_public = true;
    record.slow_turn = {game::SiteTime(hours(began))};
    return record;
  };
  const auto due = [this](int hour, ports::ShardSet shards = ports::ShardSet().set()) {
    return ask_of(*database, [=](const ports::Tables& tables) {
      return tables.games->due_in(shards, game::SiteTime(hours(hour)), 10);
    });
  };
  GameRecord moved = revised(slow(1, playing, 5), 2);
  moved.conditional.white = {{square("f5"), square("d6")}};
  write_each({slow(1, playing, 0), slow(2, playing, 1), slow(3, waiting, 1), slow(4, waiting, 0),
              slow(5, playing, 0), moved, revised(slow(5, finished, 0), 2)});
  EXPECT_EQ(load(*database, 1).at(0).record, moved);
  EXPECT_EQ(due(2), std::vector{GameCode(2)});
  EXPECT_EQ(due(6), (std::vector{GameCode(2), GameCode(1)}));
  EXPECT_EQ(due(6, ports::ShardSet().set(1)), std::vector{GameCode(1)});
  EXPECT_TRUE(ticking_in(*database).empty());
  consult([&](const ports::Tables& tables) {
    EXPECT_EQ(tables.games->open_slow(5), (std::vector{GameCode(3), GameCode(4)}));
    EXPECT_EQ(tables.games->open_slow_on(moved.terms, false, 1), std::vector{GameCode(4)});
    EXPECT_TRUE(tables.games->open_slow_on(moved.terms, true, 1).empty());
    EXPECT_EQ(tables.games->count_open_slow(), 2);
    EXPECT_TRUE(tables.games->idle({at_second(9), at_second(9), 10}).empty());
  });
}

TEST_P(AnyStore, KeepsTheSitesTimeVacationsAndChallenges) {
  const auto hour = [](int count) { return game::SiteTime(std::chrono::hours(count)); };
  const game::Vacations vacations{{hour(1), hour(2), 2026}, {hour(1000), hour(1024), 2027}};
  const protocol::Terms terms{Color::black,
                              protocol::TimeControl{std::chrono::days(14), game::Millis{}, true}, true, true};
  amend([=](ports::Tables& tables) {
    for (const int count : {1, 1000, 2}) tables.site->advance_time(hour(count));
    tables.vacations->save(ann, vacations);
    tables.challenges->save(
        {protocol::ChallengeId(7), ann, bob, protocol::ColorChoice::white, terms, hour(1000)});
  });
  consult([&](const ports::Tables& tables) {
    EXPECT_EQ(tables.site->time(), hour(1000));
    EXPECT_EQ(tables.vacations->of(ann), vacations);
    EXPECT_EQ(tables.challenges->involving(bob).at(0).terms, terms);
    EXPECT_TRUE(tables.challenges->expired(hour(999), 5).empty());
    EXPECT_EQ(tables.challenges->expired(hour(1000), 5).at(0).color, protocol::ColorChoice::white);
  });
}

TEST_P(AnyStore, PutsOffParcelsAndEndsOldSubscriptionsWithThem) {
  const game::SiteTime later(std::chrono::days(100));
  amend([=](ports::Tables& tables) {
    tables.push->subscribe(
        {.endpoint = "old", .service = "a", .player = ann, .kinds = 1, .renewed_at = at_second(0)});
    tables.push->subscribe(
        {.endpoint = "new", .service = "b", .player = ann, .kinds = 1, .renewed_at = at_second(9)});
    tables.push->post({.to = ann, .expires = later});
    tables.push->put_off(tables.push->due("b", {}, 5).at(0), later);
    EXPECT_EQ(tables.push->delete_unrenewed(at_second(5), 5), 1);
  });
  consult([&](const ports::Tables& tables) {
    EXPECT_EQ(tables.push->services(), std::vector<std::string>{"b"});
    EXPECT_TRUE(tables.push->due("b", {}, 5).empty());
    EXPECT_EQ(tables.push->due("b", later, 5).at(0).failures, 1);
  });
  amend([](ports::Tables& tables) { tables.push->unsubscribe_guests(); });
  consult([](const ports::Tables& tables) { EXPECT_TRUE(tables.push->services().empty()); });
}

TEST_P(AnyStore, KeepsANewNoticeWhenASecondNodeConcludesTheOneBefore) {
  amend([](ports::Tables& tables) {
    const game::SiteTime later(std::chrono::days(100));
    tables.push->subscribe({.endpoint = "phone", .service = "a", .player = ann, .kinds = 1});
    tables.push->post({.to = ann, .expires = later});
    const notification::Parcel first = tables.push->due("a", {}, 5).at(0);
    tables.push->remove(first);
    tables.push->post({.to = ann, .expires = later + std::chrono::seconds(1)});
    tables.push->put_off(first, later);
    tables.push->remove(first);
  });
  consult([](const ports::Tables& tables) { EXPECT_EQ(tables.push->due("a", {}, 5).size(), 1); });
}

TEST_P(AnyStore, GivesEachChangedAccountOnceInTheOrderOfItsLastChange) {
  amend([](ports::Tables& tables) {
    for (const PlayerId id : {ann, bob, ann}) {
      tables.accounts->save({id, "Someone"});
      tables.accounts->note_change(id);
    }
  });
  consult([](const ports::Tables& tables) {
    EXPECT_EQ(tables.accounts->last_change(), 3);
    const auto changes = tables.accounts->changes_after(0, 10);
    ASSERT_EQ(changes.size(), 2);
    EXPECT_EQ(changes[0].second.id, bob);
    EXPECT_EQ(tables.accounts->changes_after(changes[0].first, 10).at(0).second.id, ann);
  });
}

TEST_P(AnyStore, KeepsOffersAndChatUntilItsTimeIsUp) {
  const auto lines = [this] {
    std::string all;
    const auto found =
        ask_of(*database, [](const ports::Tables& tables) { return tables.find_room(GameCode(1)).value(); });
    for (const auto& [number, line] : found.chat) all += line.from.name + ": " + line.text + ";";
    return all;
  };
  GameRecord record = ticking_record(1);
  record.offers.standing[protocol::OfferKind::draw] = Color::white;
  record.offers.count(Color::white, protocol::OfferKind::draw) = 2;
  record.keeps_ticking = true;
  add_guest({ann, "Ann"}, {record});
  EXPECT_EQ(load(*database, 1).at(0).record, record);

  amend([](ports::Tables& tables) {
    for (const int number : {1, 2})
      tables.chat->add(GameCode(1),
                       {number, {protocol::Channel::players, {ann}, fmt::format("'{}'", number)}});
    tables.chat->remove(GameCode(1), 1);
    EXPECT_EQ(tables.chat->delete_aged(at_second(100), 10), 0);
    tables.chat->start_ageing(GameCode(1), at_second(50));
    EXPECT_EQ(tables.chat->delete_aged(at_second(50), 10), 0);
  });
  EXPECT_EQ(lines(), "Ann: '2';");
  amend([](ports::Tables& tables) { EXPECT_EQ(tables.chat->delete_aged(at_second(51), 10), 1); });
  EXPECT_EQ(lines(), "");
}

TEST_P(AnyStore, GivesBackTheNewestRecordWithItsNames) {
  EXPECT_TRUE(load(*database, 1).empty());
  add_guest({ann, "Ann'); DROP TABLE games;--"}, {record_of(1, waiting)});
  for (int revision = 2; revision < 10; ++revision) {
    add_guest({bob, "Бob"}, {revised(ticking_record(1), revision)});
    EXPECT_EQ(load(*database, 1).at(0).record, revised(ticking_record(1), revision));
  }
  EXPECT_EQ(load(*database, 1).at(0).profiles,
            (ByColor<protocol::Player>{{ann, "Ann'); DROP TABLE games;--"}, {bob, "Бob"}}));
}

TEST_P(AnyStore, RefusesTheWholeCommitIfANewGamesCodeIsTaken) {
  write_each({record_of(1, finished), record_of(2, finished), record_of(3, finished)});
  EXPECT_EQ(add_guest({ann, "Ann"}, {revised(record_of(2, finished), 2), record_of(1, playing)}),
            Committed::code_taken);
  EXPECT_EQ(load(*database, 1).at(0).record.status, finished);
  EXPECT_EQ(load(*database, 2).at(0).record.revision, 1);
  EXPECT_EQ(account_of(ann).name, "");
}

TEST_P(AnyStore, KeepsTheFirstReviewOfEachGameByTheNewestEngine) {
  using Judgements = std::vector<search::Judgement>;
  const auto review_of = [&](const Game& game) {
    return ask_of(*database, [&](const ports::Tables& tables) {
      return tables.reviews->find(game).value_or(ports::StoredReview{}).judgements;
    });
  };
  const Game game = black_first("f5d6");
  const Judgements judgements{{square("h8"), -64, 0, false}, {square("a1"), 64, 128, true}};
  EXPECT_TRUE(review_of(game).empty());
  amend([&](ports::Tables& tables) {
    tables.reviews->save(game, {Judgements(2), at_second(1), 1});
    tables.reviews->save(game, {judgements, at_second(1)});
    tables.reviews->save(game, {Judgements(2), at_second(2), 1});
    EXPECT_EQ(tables.reviews->find(game).value().engine, search::engine_version);
    tables.reviews->save(game, {Judgements(2), at_second(5)});
    EXPECT_EQ(tables.reviews->delete_unopened(at_second(5), 10), 0);
  });
  EXPECT_EQ(review_of(game), judgements);
  EXPECT_TRUE(review_of(game.at_ply(1)).empty());
  EXPECT_TRUE(review_of(game.with_first(Color::white)).empty());
  amend([](ports::Tables& tables) { tables.reviews->delete_unopened(at_second(6), 10); });
  EXPECT_TRUE(review_of(game).empty());
}

TEST_P(AnyStore, AnswersCommitsInOrder) {
  std::vector<Committed> outcomes;
  for (int count = 0; count < 100; ++count) {
    database->commit({.games = {record_of(count / 2, waiting)}},
                     [&](Committed outcome) { outcomes.push_back(outcome); });
  }
  EXPECT_TRUE(await<bool>([&](const auto& done) { database->probe(done); }));
  ASSERT_EQ(outcomes.size(), 100U);
  for (int count = 0; count < 100; ++count)
    EXPECT_EQ(outcomes[count], count % 2 == 0 ? Committed::stored : Committed::code_taken);
}

TEST_P(AnyStore, AStepThatThrowsOrSaysNoFailsAloneInItsBatch) {
  database.reset();
  const auto batched = GetParam().open(folder.path());
  const auto name = [](PlayerId id) {
    return [id](ports::Tables& tables) { tables.accounts->add_guest({id, "Kept"}); };
  };
  const auto failing = [&](int code, ports::Step last) {
    ports::Commit change = commit_of(name(bob), {ticking_record(code)});
    change.steps.push_back(std::move(last));
    return change;
  };
  const ports::Commit move{.games = {ticking_record(1)}};
  const ports::Commit thrown = failing(2, [](ports::Tables&) -> bool { throw std::logic_error("a fault"); });
  // PostgreSQL takes no statement after a failed one, until the savepoint is gone back to.
  const ports::Commit bad_sql = failing(3, [](ports::Tables& tables) {
    for (int twice = 0; twice < 2; ++twice) tables.site->add_invitation("same", 1, {});
    return true;
  });
  const ports::Commit refused = failing(4, [](ports::Tables&) { return false; });
  const ports::Commit last = commit_of(name(ann), {ticking_record(5)});

  int failures = 0;
  using enum Committed;
  EXPECT_EQ(store::write_batch(*batched, std::array{&move, &thrown, &bad_sql, &refused, &last},
                               [&](const std::exception&) { ++failures; }),
            (std::vector{stored, rejected, rejected, rejected, stored}));
  EXPECT_EQ(failures, 2);
  store::run_query(*batched, ports::Lane::play, [](const ports::Tables& tables) {
    EXPECT_EQ(codes_of(tables.games->page({.player = ann, .limit = 10})), (Codes{5, 1}));
    EXPECT_TRUE(tables.accounts->find(ann));
    EXPECT_FALSE(tables.accounts->find(bob));
  });
}

TEST_P(AnyStore, DeletesOnlyOldGamesThatNobodyPlayed) {
  GameRecord played = ticking_record(2);
  played.status = aborted;
  GameRecord at_a_board = record_of(3, aborted);
  at_a_board.tournament = protocol::TournamentCode(7);
  write_each({record_of(1, playing), revised(record_of(1, playing), 2), revised(record_of(1, aborted), 3),
              played, at_a_board, record_of(4, aborted, 10), record_of(5, waiting)});
  amend([](ports::Tables& tables) { EXPECT_EQ(tables.games->delete_unplayed(at_second(10), 10), 1); });
  for (int code = 1; code <= 5; ++code) EXPECT_EQ(load(*database, code).empty(), code == 1) << code;
}

TEST_P(AnyStore, ChangesANameOnlyWhenAsked) {
  add_guest({ann, "Ann"});
  add_guest({ann, "Stale"});
  EXPECT_EQ(account_of(ann).name, "Ann");
  amend([](ports::Tables& tables) {
    tables.accounts->save({ann, "Anna"});
    tables.accounts->save({bob, "Bob"});
  });
  EXPECT_EQ(account_of(ann).name, "Anna");
  EXPECT_EQ(account_of(bob).name, "Bob");
}

TEST_P(AnyStore, GivesBackAWholeAccount) {
  const accounts::Account account{ann,
                                  "Änn",
                                  true,
                                  true,
                                  false,
                                  {bob, PlayerId(77)},
                                  accounts::Member{"hash",
                                                   {"one", "two"},
                                                   bob,
                                                   true,
                                                   {{1612.3456789012, 80.5, 0.0599}, {3, 2, 1}, at_second(9)},
                                                   {{1400, 200, 0.06}, {0, 0, 1}, at_second(7)},
                                                   {{1720, 90, 0.06}, {5, 0, 4}, at_second(8)},
                                                   {{1610, 150, 0.06}, {2, 1, 0}, at_second(9)},
                                                   at_second(5)}};
  amend([&](ports::Tables& tables) {
    tables.accounts->save(account);
    for (const accounts::Pool pool : accounts::all_pools) tables.accounts->save_rating(account, pool);
  });
  EXPECT_EQ(account_of(ann), account);
  consult([&](const ports::Tables& tables) {
    EXPECT_EQ(tables.accounts->member_called("äNN"), account);
    EXPECT_EQ(tables.accounts->members_starting("ä", 5), std::vector{account});
    EXPECT_EQ(tables.accounts->bots_of(bob), std::vector{account});
    EXPECT_TRUE(tables.accounts->members_starting("%", 5).empty());
  });
}

TEST_P(AnyStore, RatesAGameOnceHoweverOftenItIsWritten) {
  amend([](ports::Tables& tables) {
    tables.accounts->save({.id = ann, .name = "Ann", .member = accounts::Member{}});
    tables.accounts->save({.id = bob, .name = "Bob", .member = accounts::Member{}});
  });
  GameRecord rated = record_of(1, finished);
  rated.terms.is_rated = true;
  rated.result = Result::declared(Color::black, Reason::resignation);
  for (const GameRecord& record : {rated, revised(rated, 2), record_of(2, finished), revised(rated, 3)})
    amend([&](ports::Tables& tables) { services::rate(tables, record); }, {record});
  EXPECT_EQ(load(*database, 1).at(0).rating_changes,
            (ByColor<protocol::RatingChange>{{1500, 1662}, {1500, 1338}}));
  EXPECT_EQ(account_of(ann).member.value().live.tally, (protocol::Tally{1, 0, 0}));
  EXPECT_EQ(list({.player = bob, .finished = true, .limit = 10, .listed = true}), Codes{1});
  consult([](const ports::Tables& tables) {
    EXPECT_EQ(tables.ratings->history_of(bob, accounts::Pool::live, 10).size(), 1U);
  });
}

TEST_P(AnyStore, RanksAProvisionalRatingLowerForItsDoubt) {
  amend([](ports::Tables& tables) {
    std::uint64_t id = 100;
    const auto add = [&](const char* name, const accounts::Member& member, bool is_banned = false) {
      const accounts::Account account{
          .id = PlayerId(++id), .name = name, .is_banned = is_banned, .member = member};
      tables.accounts->save(account);
      tables.accounts->save_rating(account, accounts::Pool::live);
    };
    add("new", {.live = {.rating = {2000, 200}, .tally = {2}}});
    add("second", {.live = {.rating = {1400, 60}, .tally = {50}}});
    add("first", {.live = {.rating = {1900, 60}, .tally = {50}}});
    add("idle", {});
    add("bot", {.owner = ann, .live = {.rating = {3000, 60}, .tally = {50}}});
    add("cheat", {.live = {.rating = {3000, 60}, .tally = {50}}}, /*is_banned=*/true);
  });
  consult([](const ports::Tables& tables) {
    const auto names = [&](bool of_bots, int limit) {
      std::string text;
      for (const accounts::Account& account : tables.accounts->leaders(accounts::Pool::live, of_bots, limit))
        text += account.name + " ";
      return text;
    };
    EXPECT_EQ(names(false, 10), "first new second ");
    EXPECT_EQ(names(false, 1), "first ");
    EXPECT_EQ(names(true, 10), "bot ");
  });
}

TEST_P(AnyStore, KeepsATournamentsRoundsAndWhoTakesPart) {
  using tournament::Tournament;
  const auto first =
      std::make_shared<const Tournament>(Tournament{.code = protocol::TournamentCode(7),
                                                    .name = "Čup",
                                                    .director = ann,
                                                    .settings = {.rounds = 2, .is_public = true},
                                                    .entrants = {{bob}, {PlayerId(50), "Cy", 1200}}});
  const auto second = std::make_shared<Tournament>(*first);
  second->revision = 2;
  second->status = playing;
  second->invited = {{PlayerId(52), "", 1500}};
  second->second_cycle_shift = 1;
  second->entrants = {{PlayerId(50), "Cy", 1200, true}, {PlayerId(51)}};
  second->rounds = {{{{{0, 1}, {}, {{64, 0}}, /*is_forfeit=*/true}}, {}}, {{{{1, 0}, GameCode(9)}}, {1}}};
  second->pending_rulings = {{GameCode(8), {0, 64}}};
  const auto save = [this](const Tournament* before, const Tournament& after) {
    return amend([&](ports::Tables& tables) { tables.tournaments->save(before, after); });
  };
  EXPECT_EQ(save(nullptr, *first), Committed::stored);
  EXPECT_EQ(save(nullptr, *first), Committed::rejected);
  EXPECT_EQ(save(first.get(), *second), Committed::stored);

  const auto check = [&](const ports::Tables& tables) {
    const Tournament found = tables.tournaments->find(first->code).value();
    EXPECT_TRUE(found.name == "Čup" && found.entrants == second->entrants && found.rounds == second->rounds &&
                found.pending_rulings == second->pending_rulings && found.invited == second->invited &&
                found.second_cycle_shift == 1);
    EXPECT_EQ(tables.tournaments->inviting(PlayerId(52), 5).size(), 1U);
    EXPECT_EQ(tables.tournaments->listed(5).at(0).rounds_paired, 2);
    EXPECT_EQ(tables.tournaments->entered_or_directed_by(PlayerId(51), 5, 0).size(), 1U);
    EXPECT_TRUE(tables.tournaments->entered_or_directed_by(bob, 5, 0).empty());
    EXPECT_EQ(tables.tournaments->count_unfinished_of(ann), 1);
    EXPECT_EQ(tables.tournaments->running(), std::vector{first->code});
  };
  consult(check);
}

TEST_P(AnyStore, StoresMoreGamesInOneCommitThanOneStatementTakes) {
  ports::Commit round;
  for (int code = 1; code <= 150; ++code) round.games.push_back(ticking_record(code));
  EXPECT_EQ(write(round), Committed::stored);
  EXPECT_EQ(ticking_in(*database).size(), 150U);
}

TEST_P(AnyStore, ListsAPlayersGamesInPages) {
  GameRecord as_white = record_of(6, finished, 25);
  as_white.players = {PlayerId(9), ann};
  write_each({record_of(1, playing, 1), record_of(2, finished, 20), record_of(3, finished, 20),
              record_of(4, aborted, 50), record_of(5, waiting, 5), as_white, record_of(7, playing, 7),
              revised(record_of(1, finished, 30), 2)});

  EXPECT_EQ(list({ann, true, std::nullopt, 10}), (Codes{1, 6, 3, 2}));
  EXPECT_EQ(list({ann, true, std::nullopt, 3}), (Codes{1, 6, 3}));
  EXPECT_EQ(list({ann, true, {{at_second(20), GameCode(3)}}, 3}), Codes{2});
  EXPECT_EQ(list({bob, true, std::nullopt, 10}), (Codes{1, 3, 2}));
  EXPECT_EQ(list({ann, false, std::nullopt, 10}), (Codes{7, 5}));
  EXPECT_EQ(list({ann, false, {{at_second(7), GameCode(7)}}, 10}), Codes{5});
  consult([](const ports::Tables& tables) {
    EXPECT_EQ(tables.games->unfinished_of(bob), std::vector{GameCode(7)});
    EXPECT_EQ(codes_of(tables.games->ended_since(ann, at_second(25), 10)), (Codes{4, 1, 6}));
    EXPECT_EQ(codes_of(tables.games->ended_since(ann, at_second(0), 2)), (Codes{4, 1}));
  });
  EXPECT_EQ(list({PlayerId(404), true, std::nullopt, 10}), Codes{});
}

TEST_P(AnyStore, AGameThatChangesHandsChangesLists) {
  const PlayerId heir(9);
  for (GameRecord record : {record_of(1, playing), record_of(2, finished)}) {
    write_each({record});
    record.players.black = heir;
    write_each({revised(record, 2)});
  }
  for (const bool is_over : {false, true}) {
    EXPECT_EQ(list({ann, is_over, std::nullopt, 10}), Codes{});
    EXPECT_EQ(list({heir, is_over, std::nullopt, 10}), Codes{is_over ? 2U : 1U});
  }
}

TEST_P(AnyStore, ListsThePublicGamesUnderWay) {
  Games games{record_of(1, playing, 9), record_of(2, playing, 1), record_of(3, playing, 5),
              record_of(4, waiting), record_of(5, finished)};
  for (GameRecord& record : games) record.is_public = true;
  games.push_back(record_of(6, playing));
  write_each(games);
  EXPECT_EQ(list({.limit = 10, .is_public = true}), (Codes{3, 2, 1}));
  EXPECT_EQ(list({.before = ports::Bookmark::of(games[2]), .limit = 1, .is_public = true}), Codes{2});
}

TEST_P(AnyStore, FindsTheGamesThatTickAndThoseThatIdle) {
  GameRecord timed = ticking_record(1);
  timed.updated_at = at_second(50);
  write_each({timed, ticking_record(2), record_of(3, waiting, 10), record_of(4, waiting, 30),
              record_of(5, playing, 10), record_of(6, playing, 1), record_of(7, playing, 2),
              revised(record_of(2, finished), 2), revised(record_of(7, playing, 40), 2)});
  EXPECT_EQ(ticking_in(*database), std::vector{GameCode(1)});

  const auto idle = [&](int limit) {
    auto codes = ask_of(*database, [=](const ports::Tables& tables) {
      return tables.games->idle({at_second(20), at_second(5), limit});
    });
    std::ranges::sort(codes);
    return codes;
  };
  EXPECT_EQ(idle(10), (std::vector{GameCode(3), GameCode(6)}));
  EXPECT_EQ(idle(1).size(), 1U);
}

}  // namespace
}  // namespace othello::testing
