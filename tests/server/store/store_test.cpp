// What every store must do. Add a new kind to `kinds`.

#include <algorithm>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "server/store/postgres/postgres_store.hpp"
#include "server/store/sqlite/memory_store.hpp"
#include "server/store/sqlite/sqlite_store.hpp"
#include "tests/server/store/records.hpp"
#include "tests/support/schema.hpp"
#include "tests/support/scratch.hpp"

namespace othello::testing {
namespace {

using enum protocol::Status;
using runtime::Committed;
using Codes = std::vector<std::uint64_t>;
using Games = runtime::GameReader::Games;
using Path = std::filesystem::path;

struct Kind {
  const char* name;
  std::unique_ptr<store::Store> (*open)(const Path& folder);
  bool reopens_after_each_commit = false;
};

constexpr std::array local_kinds{
    Kind{"Memory",
         [](const Path&) -> std::unique_ptr<store::Store> {
           return std::make_unique<store::MemoryStore>(run_at_once, accounts::SiteKey{});
         }},
    Kind{"SqliteJournal", [](const Path& folder) { return store::open_sqlite(folder, run_at_once); }},
    Kind{"SqliteHalfFolded", [](const Path& folder) { return store::open_sqlite(folder, run_at_once, 3); }},
    Kind{"SqliteReopened", [](const Path& folder) { return store::open_sqlite(folder, run_at_once); }, true},
};

std::unique_ptr<store::Store> open_schema(const Path& folder) {
  return store::open_postgres(schema_for(folder), run_at_once);
}

/// tests/e2e/postgres.test.mjs starts a database, and runs the suite on it.
std::vector<Kind> kinds() {
  if (test_database() == nullptr) return {local_kinds.begin(), local_kinds.end()};
  return {{"Postgres", open_schema}, {"PostgresReopened", open_schema, true}};
}

Codes codes_of(const Games& games) {
  Codes codes;
  for (const auto& game : games) codes.push_back(game.record.code.value());
  return codes;
}

class AnyStore : public ::testing::TestWithParam<Kind> {
 protected:
  Committed write(const runtime::Commit& change) {
    const Committed outcome = commit(*database, change);
    if (GetParam().reopens_after_each_commit) {
      database.reset();
      database = GetParam().open(folder.path());
    }
    return outcome;
  }

  void write_each(const std::vector<GameRecord>& records) {
    for (const GameRecord& record : records) ASSERT_EQ(write({.games = {record}}), Committed::stored);
  }

  Codes list(const runtime::GameQuery& query) const {
    return codes_of(await<std::optional<Games>>([&](const auto& done) {
                      database->stores().games.list(query, done);
                    }).value());
  }

  Committed amend(std::function<void(accounts::AccountTable&)> work) {
    return write({.amend = std::move(work)});
  }

  void consult(const std::function<void(const accounts::AccountTable&)>& work) const {
    EXPECT_TRUE(await<std::optional<std::monostate>>([&](const auto& done) {
      database->stores().players.consult([&](const runtime::Tables& tables) { work(tables.roll); }, done);
    }));
  }

  runtime::StoredPlayer player(PlayerId id) const {
    return await<std::optional<runtime::StoredPlayer>>(
               [&](const auto& done) { database->stores().players.load_player({id}, done); })
        .value();
  }

  Scratch folder;
  std::unique_ptr<store::Store> database = GetParam().open(folder.path());
};

INSTANTIATE_TEST_SUITE_P(Each, AnyStore, ::testing::ValuesIn(kinds()),
                         [](const auto& kind) { return kind.param.name; });

TEST_P(AnyStore, NamesTheGamesWithDeadlinesInSomeShards) {
  write_each({ticking_record(64), ticking_record(65), ticking_record(127), record_of(128, playing)});
  auto codes = await<std::optional<std::vector<GameCode>>>([&](const auto& done) {
                 database->stores().games.ticking_in(runtime::ShardSet().set(0).set(63), done);
               }).value();
  std::ranges::sort(codes);
  EXPECT_EQ(codes, (std::vector{GameCode(64), GameCode(127)}));
}

TEST_P(AnyStore, GivesEachChangedAccountOnceInTheOrderOfItsLastChange) {
  amend([](accounts::AccountTable& roll) {
    for (const PlayerId id : {ann, bob, ann}) {
      roll.save({id, "Someone"});
      roll.note_change(id);
    }
  });
  EXPECT_EQ(database->stores().players.load_site().last_change, 3);
  consult([](const accounts::AccountTable& roll) {
    const auto changes = roll.changes_after(0, 10);
    ASSERT_EQ(changes.size(), 2);
    EXPECT_EQ(changes[0].second.id, bob);
    EXPECT_EQ(roll.changes_after(changes[0].first, 10).at(0).second.id, ann);
  });
}

TEST_P(AnyStore, KeepsOffersAndChatUntilItsTimeIsUp) {
  const auto lines = [this] {
    std::string all;
    const auto found = await<std::optional<Games>>(
        [&](const auto& done) { database->stores().games.load_room(GameCode(1), done); });
    for (const auto& [number, line] : found.value().at(0).chat)
      all += line.from.name + ": " + line.text + ";";
    return all;
  };
  GameRecord record = ticking_record(1);
  record.offers.standing[protocol::OfferKind::draw] = Color::white;
  record.offers.count(Color::white, protocol::OfferKind::draw) = 2;
  record.keeps_ticking = true;
  write({.games = {record}, .newcomers = {{ann, "Ann"}}});
  EXPECT_EQ(load(*database, 1).value().at(0).record, record);

  for (const int number : {1, 2})
    write({.chat = {{GameCode(1),
                     {number, {protocol::Channel::players, {ann}, fmt::format("'{}'", number)}},
                     number - 1}}});
  write({.forgets_chat_before = at_second(100)});
  write_each({revised(record_of(1, finished, 50), 2)});
  write({.forgets_chat_before = at_second(50)});
  EXPECT_EQ(lines(), "Ann: '2';");
  write({.forgets_chat_before = at_second(51)});
  EXPECT_EQ(lines(), "");
}

TEST_P(AnyStore, GivesBackTheNewestRecordWithItsNames) {
  EXPECT_TRUE(load(*database, 1).value().empty());
  write({.games = {record_of(1, waiting)}, .newcomers = {{ann, "Ann'); DROP TABLE games;--"}}});
  for (int revision = 2; revision < 10; ++revision) {
    write({.games = {revised(ticking_record(1), revision)}, .newcomers = {{bob, "Бob"}}});
    EXPECT_EQ(load(*database, 1).value().at(0).record, revised(ticking_record(1), revision));
  }
  EXPECT_EQ(load(*database, 1).value().at(0).profiles,
            (ByColor<protocol::Player>{{ann, "Ann'); DROP TABLE games;--"}, {bob, "Бob"}}));
}

TEST_P(AnyStore, RefusesTheWholeCommitIfANewGamesCodeIsTaken) {
  write_each({record_of(1, finished), record_of(2, finished), record_of(3, finished)});
  EXPECT_EQ(write({.games = {revised(record_of(2, finished), 2), record_of(1, playing)},
                   .newcomers = {{ann, "Ann"}}}),
            Committed::code_taken);
  EXPECT_EQ(load(*database, 1).value().at(0).record.status, finished);
  EXPECT_EQ(load(*database, 2).value().at(0).record.revision, 1);
  EXPECT_EQ(player(ann).account.name, "");
}

TEST_P(AnyStore, KeepsTheFirstReviewOfEachGame) {
  using Judgements = std::vector<search::Judgement>;
  const auto review_of = [&](const Game& game) {
    return await<std::optional<Judgements>>(
               [&](const auto& done) { database->stores().reviews.load_review(game, done); })
        .value();
  };
  const Game game = black_first("f5d6");
  const Judgements judgements{{square("h8"), -64, 0, false}, {square("a1"), 64, 128, true}};
  EXPECT_TRUE(review_of(game).empty());
  write({.reviews = {{game, judgements}}});
  EXPECT_EQ(write({.reviews = {{game, Judgements(2)}}}), Committed::stored);
  EXPECT_EQ(review_of(game), judgements);
  EXPECT_TRUE(review_of(game.at_ply(1)).empty());
  EXPECT_TRUE(review_of(game.with_first(Color::white)).empty());
}

TEST_P(AnyStore, AnswersCommitsInOrder) {
  std::vector<Committed> outcomes;
  for (int count = 0; count < 100; ++count) {
    database->stores().writer.commit({.games = {record_of(count / 2, waiting)}},
                                     [&](Committed outcome) { outcomes.push_back(outcome); });
  }
  EXPECT_TRUE(await<bool>([&](const auto& done) { database->stores().writer.probe(done); }));
  ASSERT_EQ(outcomes.size(), 100U);
  for (int count = 0; count < 100; ++count)
    EXPECT_EQ(outcomes[count], count % 2 == 0 ? Committed::stored : Committed::code_taken);
}

TEST_P(AnyStore, ChangesANameOnlyWhenAsked) {
  write({.newcomers = {{ann, "Ann"}}});
  write({.newcomers = {{ann, "Stale"}}});
  EXPECT_EQ(player(ann).account.name, "Ann");
  amend([](accounts::AccountTable& roll) {
    roll.save({ann, "Anna"});
    roll.save({bob, "Bob"});
  });
  EXPECT_EQ(player(ann).account.name, "Anna");
  EXPECT_EQ(player(bob).account.name, "Bob");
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
                                                   {1612.3456789012, 80.5, 0.0599},
                                                   {3, 2, 1},
                                                   at_second(5),
                                                   at_second(9)}};
  amend([&](accounts::AccountTable& roll) { roll.save(account); });
  EXPECT_EQ(player(ann).account, account);
  consult([&](const accounts::AccountTable& roll) {
    EXPECT_EQ(roll.member_called("äNN"), account);
    EXPECT_EQ(roll.members_starting("ä", 5), std::vector{account});
    EXPECT_EQ(roll.bots_of(bob), std::vector{account});
    EXPECT_TRUE(roll.members_starting("%", 5).empty());
  });
}

TEST_P(AnyStore, RatesAGameOnceHoweverOftenItIsWritten) {
  amend([](accounts::AccountTable& roll) {
    roll.save({.id = ann, .name = "Ann", .member = accounts::Member{}});
    roll.save({.id = bob, .name = "Bob", .member = accounts::Member{}});
  });
  GameRecord rated = record_of(1, finished);
  rated.terms.is_rated = true;
  rated.result = Result::declared(Color::black, Reason::resignation);
  write_each({rated, revised(rated, 2), record_of(2, finished), revised(rated, 3)});
  EXPECT_EQ(load(*database, 1).value().at(0).rating_changes,
            (ByColor<protocol::RatingChange>{{1500, 1662}, {1500, 1338}}));
  EXPECT_EQ(player(ann).account.member.value().tally, (protocol::Tally{1, 0, 0}));
  EXPECT_EQ(list({.player = bob, .finished = true, .limit = 10, .listed = true}), Codes{1});
  consult([](const accounts::AccountTable& roll) { EXPECT_EQ(roll.rating_history(bob, 10).size(), 1U); });
}

TEST_P(AnyStore, RanksTheEstablishedBeforeTheProvisional) {
  amend([](accounts::AccountTable& roll) {
    std::uint64_t id = 100;
    const auto add = [&](const char* name, const accounts::Member& member, bool is_banned = false) {
      roll.save({.id = PlayerId(++id), .name = name, .is_banned = is_banned, .member = member});
    };
    add("new", {.rating = {2400, 200}, .tally = {2}});
    add("second", {.rating = {1400, 60}, .tally = {50}});
    add("first", {.rating = {1900, 60}, .tally = {50}});
    add("idle", {});
    add("bot", {.owner = ann, .rating = {3000, 60}, .tally = {50}});
    add("cheat", {.rating = {3000, 60}, .tally = {50}}, /*is_banned=*/true);
  });
  consult([](const accounts::AccountTable& roll) {
    const auto names = [&](bool of_bots, int limit) {
      std::string text;
      for (const accounts::Account& account : roll.leaders(of_bots, limit)) text += account.name + " ";
      return text;
    };
    EXPECT_EQ(names(false, 10), "first second new ");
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
  EXPECT_EQ(write({.tournament = {{nullptr, first}}}), Committed::stored);
  EXPECT_EQ(write({.tournament = {{nullptr, first}}}), Committed::code_taken);
  EXPECT_EQ(write({.tournament = {{first, second}}}), Committed::stored);
  const auto check = [&](const runtime::Tables& tables) {
    const Tournament found = tables.shelf.find(first->code).value();
    EXPECT_TRUE(found.name == "Čup" && found.entrants == second->entrants && found.rounds == second->rounds &&
                found.pending_rulings == second->pending_rulings && found.invited == second->invited &&
                found.second_cycle_shift == 1);
    EXPECT_EQ(tables.shelf.inviting(PlayerId(52), 5).size(), 1U);
    EXPECT_EQ(tables.shelf.listed(5).at(0).rounds_paired, 2);
    EXPECT_EQ(tables.shelf.entered_or_directed_by(PlayerId(51), 5).size(), 1U);
    EXPECT_TRUE(tables.shelf.entered_or_directed_by(bob, 5).empty());
    EXPECT_EQ(tables.shelf.unfinished_of(ann), 1);
    EXPECT_EQ(tables.shelf.running(), std::vector{first->code});
  };
  EXPECT_TRUE(await<std::optional<std::monostate>>(
      [&](const auto& done) { database->stores().players.consult(check, done); }));
}

TEST_P(AnyStore, StoresMoreGamesInOneCommitThanOneStatementTakes) {
  runtime::Commit round;
  for (int code = 1; code <= 150; ++code) round.games.push_back(ticking_record(code));
  EXPECT_EQ(write(round), Committed::stored);
  EXPECT_EQ(database->stores().games.ticking().size(), 150U);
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
  EXPECT_EQ(player(bob).unfinished, std::vector{GameCode(7)});
  EXPECT_EQ(list({PlayerId(404), true, std::nullopt, 10}), Codes{});
}

TEST_P(AnyStore, FindsTheGamesThatTickAndThoseThatIdle) {
  write_each({ticking_record(1), ticking_record(2), record_of(3, waiting, 10), record_of(4, waiting, 30),
              record_of(5, playing, 10), record_of(6, playing, 1), record_of(7, playing, 2),
              revised(record_of(2, finished), 2), revised(record_of(7, playing, 40), 2)});
  EXPECT_EQ(codes_of(database->stores().games.ticking()), Codes{1});

  const auto idle = [&](int limit) {
    auto codes = await<std::optional<std::vector<GameCode>>>([&](const auto& done) {
                   database->stores().games.idle({at_second(20), at_second(5), limit}, done);
                 }).value();
    std::ranges::sort(codes);
    return codes;
  };
  EXPECT_EQ(idle(10), (std::vector{GameCode(3), GameCode(6)}));
  EXPECT_EQ(idle(1).size(), 1U);
}

}  // namespace
}  // namespace othello::testing
