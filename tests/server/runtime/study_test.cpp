// The explorer's sources on the site, its guard, puzzles and statistics.

#include <set>

#include "tests/engine/search/positions.hpp"
#include "tests/server/world.hpp"

namespace othello::testing {
namespace {

using namespace protocol;
using namespace std::chrono_literals;

class Studying : public World {
 protected:
  void begin_game(Guest& as_black, Guest& as_white, Create create) {
    create.color = ColorChoice::black;
    if (!create.position) create.wanted.first = Color::black;
    ASSERT_EQ(ask(as_black, create), "ok");
    game = {as_black.last<Joined>().game};
    ASSERT_EQ(ask(as_white, Join{game}), "ok");
    black = &as_black;
    white = &as_white;
  }

  /// Black resigns unless the moves end it.
  void finish_game(Guest& as_black, Guest& as_white, std::string_view moves,
                   const Create& create = {.is_public = true}) {
    begin_game(as_black, as_white, create);
    play(moves);
    ask(as_black, Resign{game});
    for (Guest* player : {black, white}) ask(*player, Leave{game});
  }

  Explorer explored(Guest& guest, const std::string& moves, const GameFilter& filter) {
    EXPECT_EQ(ask(guest, Explore{filter, moves}), "ok");
    return guest.last<Explorer>();
  }

  PuzzleNews puzzle_for(Guest& guest, const AskPuzzle& request = {}) {
    const std::size_t before = guest.received.size();
    ask(guest, request);
    think();
    EXPECT_EQ(guest.reply_since(before), "ok");
    return guest.last<PuzzleNews>();
  }

  /// With perfect play on both sides, after any `first` move.
  static std::string played_out(const Position& position, std::optional<Square> first = std::nullopt) {
    Game line(position);
    if (first) std::ignore = line.play(*first);
    while (!line.is_over()) {
      const int best = minimax(line.position());
      for (const Square square : line.legal_moves()) {
        if (minimax_after(line.position(), square) == best && line.play(square)) break;
      }
    }
    return line.transcript();
  }

  PuzzleResult finished(Guest& guest, const PuzzleNews& news, bool solves) {
    EXPECT_EQ(ask(guest, FinishPuzzle{news.puzzle, solves ? played_out(news.position) : ""}), "ok");
    return guest.last<PuzzleResult>();
  }

  static AskPuzzle easy() { return {.rating = 1200}; }
  static GameFilter of(GameSource source) { return {.source = source}; }
};

TEST_F(Studying, TheSiteHasItsPublicGamesAndAPlayerTheirOwn) {
  Guest& ann = enrol("Ann");
  Guest& bob = enrol("Bob");
  finish_game(ann, bob, "f5d6c3");
  finish_game(bob, ann, "d3c5f6");
  finish_game(ann, bob, "f5d6c5", {});
  finish_game(ann, bob, "f5");
  wait(11s);
  Guest& stranger = connect();
  const Explorer found = explored(stranger, "f5d6", of(GameSource::site));
  EXPECT_EQ(found.total, 2);
  EXPECT_EQ(found.moves, (std::vector<ExploredMove>{{square("c3"), {2, {0, 2}, 0}}}));
  EXPECT_EQ(found.list.at(0).names.black, "Bob");
  EXPECT_EQ(found.list.at(0).moves, "f5d6c3");
  EXPECT_EQ(explored(stranger, "f5d6", {GameSource::site, "ann", Color::white}).counts.games, 1);
  EXPECT_EQ(ask(stranger, Explore{{GameSource::site, "Cy"}}), "no_such_player");
  EXPECT_EQ(explored(stranger, "f5d6", of(GameSource::own)).total, 0);
  EXPECT_EQ(explored(ann, "f5d6", of(GameSource::own)).counts.games, 3);
  EXPECT_EQ(explored(ann, "f5d6", {.source = GameSource::own, .color = Color::black}).counts.games, 2);

  start();
  wait(11s);
  EXPECT_EQ(explored(connect(), "", of(GameSource::site)).counts.games, 2) << "a game is filed once";
}

TEST_F(Studying, TheSiteIndexesEachFullSegmentOfItsGames) {
  start();
  store.amend([](ports::Tables& tables) {
    const std::vector<ports::LibraryTable::Addition> games(library::segment_games,
                                                           {library::FiledGame::of(black_first("f5d6"))});
    tables.library->append(GameSource::site, games);
  });
  finish_game(connect(), connect(), "f5d6c3");
  wait(11s);
  int segments = 0;
  store.amend([&segments](ports::Tables& tables) { segments = tables.library->segments(GameSource::site); });
  EXPECT_EQ(segments, 1);
  EXPECT_EQ(explored(*black, "f5d6", of(GameSource::site)).counts.games, library::segment_games + 1);
}

TEST_F(Studying, NeitherTheExplorerNorTheEngineHelpsFromTheSecondMoveOn) {
  start_game(TimeControl{.initial = 72h, .per_move = true});
  play("f5d6c3");
  for (const std::string moves : {"f5d6", "f5d6c3", "f5d6c3d3", "d3c5f6", "c5e6f3"}) {
    EXPECT_EQ(ask(*white, Explore{{}, moves}), "not_allowed") << moves;
    EXPECT_EQ(ask(*black, Evaluate{game_of(moves, std::nullopt).position()}), "not_allowed") << moves;
  }
  EXPECT_EQ(ask(*white, Explore{{}, "f5f6"}), "ok");
  EXPECT_EQ(ask(connect(), Explore{{}, "f5d6c3"}), "ok");
  ASSERT_EQ(ask(*black, Resign{game}), "ok");
  EXPECT_EQ(ask(*white, Explore{{}, "f5d6c3"}), "ok");
}

TEST_F(Studying, ANewSiteHasPuzzlesWithOneWinningMoveAndGivesAMemberEachOnce) {
  Guest& ann = enrol("Ann");
  std::set<PuzzleId> seen;
  for (int count = 0; count < 15; ++count, wait(2s)) {
    const PuzzleNews news = puzzle_for(ann, easy());
    EXPECT_TRUE(seen.insert(news.puzzle).second);
    EXPECT_FALSE(news.origin);
    int winning = 0;
    for (const Square move : news.position.legal_moves())
      winning += static_cast<int>(minimax_after(news.position, move) > 0);
    EXPECT_EQ(winning, 1) << news.position.text();
    EXPECT_TRUE(finished(ann, news, true).is_solved);
  }
  EXPECT_EQ(ann.last<PuzzleResult>().record.solved, 15);
  for (const auto& [rating, empties] : {std::pair(0, 4), std::pair(3000, 16)}) {
    const Board board = puzzle_for(ann, {.rating = rating}).position.board;
    EXPECT_NEAR(Square::count - library::discs_on(board), empties == 4 ? 4.5 : 15.5, 0.5);
  }
}

TEST_F(Studying, PuzzlesComeFromTheLibraryToo) {
  start();
  store.amend([](ports::Tables& tables) {
    search::Dice dice(5);
    std::vector<ports::LibraryTable::Addition> games;
    while (games.size() < 200)
      games.push_back(
          {library::FiledGame::of(records::Record{.game = random_game(dice, 0), .event = "Cup"})});
    tables.library->append(GameSource::library, games);
  });
  Guest& guest = connect();
  int from_games = 0;
  for (int count = 0; count < 10; ++count) {
    const PuzzleNews news = puzzle_for(guest, easy());
    if (!news.origin) continue;
    ++from_games;
    EXPECT_EQ(news.origin->event, "Cup");
    const int ply = library::discs_on(news.position.board) - 4;
    EXPECT_EQ(game_of(news.origin->moves, std::nullopt).at_ply(ply).position(), news.position);
  }
  EXPECT_GT(from_games, 0);
}

TEST_F(Studying, OnlyAFirstTryIsRatedAndAFailedPuzzleComesBackUntilItIsSolved) {
  Guest& ann = enrol("Ann");
  const PuzzleNews first = puzzle_for(ann, easy());
  EXPECT_EQ(ask(ann, AskPuzzle{.kind = PuzzleKind::failed}), "not_found");
  EXPECT_EQ(ask(ann, FinishPuzzle{first.puzzle, "d4"}), "bad_message");
  const PuzzleResult failure = finished(ann, first, false);
  EXPECT_LT(failure.change.value_or(RatingChange()).after, 1500);
  EXPECT_EQ(failure.record.waiting, 1);
  EXPECT_FALSE(finished(ann, first, false).change);
  EXPECT_GT(puzzle_for(ann, {first.puzzle}).rating, first.rating);
  EXPECT_NE(puzzle_for(ann, easy()).puzzle, first.puzzle);
  EXPECT_EQ(puzzle_for(ann, {.kind = PuzzleKind::failed}).status, PuzzleStatus::failed);

  time.instant += 61min;
  start();
  Guest& back = log_in("Ann");
  int repeats = 0;
  for (int count = 0; count < 20; ++count) {
    repeats += static_cast<int>(puzzle_for(back).puzzle == first.puzzle);
    EXPECT_NE(puzzle_for(back, {.after = first.puzzle}).puzzle, first.puzzle) << "skipping leads on";
  }
  EXPECT_NEAR(repeats, 10, 7);
  const PuzzleResult success = finished(back, first, true);
  EXPECT_TRUE(success.is_solved);
  EXPECT_FALSE(success.change);
  EXPECT_EQ(success.record.rating, failure.record.rating);
  EXPECT_EQ(finished(back, first, false).record.waiting, 0) << "solved stays solved";
}

TEST_F(Studying, AWinAfterAnotherFirstMoveSolvesNothing) {
  Guest& ann = enrol("Ann");
  search::Dice dice(1);
  for (int count = 0; count < 1000; ++count) {
    const PuzzleNews news = puzzle_for(ann, easy());
    Game line(news.position);
    while (!line.is_over()) std::ignore = line.play(dice.one_of(line.legal_moves()));
    const bool is_won = line.result().value_or(Result()).winner == news.position.turn;
    if (!is_won || minimax_after(news.position, line.moves().front()) > 0) continue;
    ASSERT_EQ(ask(ann, FinishPuzzle{news.puzzle, line.transcript()}), "ok");
    EXPECT_FALSE(ann.last<PuzzleResult>().is_solved);
    return;
  }
  FAIL() << "the defence never erred";
}

TEST_F(Studying, AllWhoAskAtOnceGetOnePuzzleOfTheDay) {
  Guest& first = connect();
  Guest& second = enrol("Ann");
  const AskPuzzle daily{.kind = PuzzleKind::daily};
  send(first, daily);
  const PuzzleNews today = puzzle_for(second, daily);
  EXPECT_TRUE(today.is_daily);
  EXPECT_EQ(first.last<PuzzleNews>().puzzle, today.puzzle);
  time.instant += 24h;
  start();
  EXPECT_NE(puzzle_for(connect(), daily).puzzle, today.puzzle);
}

TEST_F(Studying, StatisticsHaveResultsAtOnceAndLossesOnceTheyAreDrafted) {
  Guest& ann = enrol("Ann");
  finish_game(ann, connect(), halved_blunder);
  ASSERT_EQ(ask(ann, AskStatistics{}), "ok");
  EXPECT_EQ(ann.last<PlayerStatistics>().pending, 1);
  think();
  ASSERT_EQ(ask(ann, AskStatistics{}), "ok");
  const auto statistics = ann.last<PlayerStatistics>();
  EXPECT_EQ(statistics.pending, 0);
  EXPECT_EQ(statistics.results, (ByColor<Tally>{{1, 0, 0}, {}}));
  EXPECT_EQ(statistics.openings.at(0).name, "Scorpion");
  EXPECT_EQ(statistics.losses.at(0).game, game.game);
  EXPECT_GE(statistics.losses.at(0).endgame, 28) << "move 47 alone loses that";
  ask(ann, AskReview{game.game});
  EXPECT_FALSE(ann.last<Review>().is_complete) << "a draft is no review";
}

TEST_F(Studying, AThrownWinComesBackToWhoeverThrewItUnlessThatHelpsWithAGame) {
  // Only e8 wins for White.
  const auto position = Position::parse("X--X-XO-XOOXXOOOXOXXXXOOOOOOOXOOOOOXXXXXOOXXOXO-OOOOXXOOOXXX-XXO O");
  Guest& ann = enrol("Ann");
  Guest& bob = enrol("Bob");
  finish_game(ann, bob, "e1e8h6b1c1h1", {.position = position.value_or(Position())});
  const PuzzleId id{game.game, 1};
  puzzle_for(bob, easy());
  const PuzzleNews mistake = puzzle_for(bob, {.kind = PuzzleKind::failed});
  EXPECT_EQ(mistake.puzzle, id);
  EXPECT_EQ(mistake.position, position);
  EXPECT_EQ(ask(ann, AskPuzzle{id}), "not_found");
  EXPECT_EQ(ask(bob, AskPuzzle{PuzzleId{game.game, 3}}), "not_found");

  begin_game(ann, bob, {.position = position.value_or(Position())});
  EXPECT_EQ(ask(bob, AskPuzzle{id}), "not_found");
  EXPECT_EQ(ask(bob, AskPuzzle{.kind = PuzzleKind::failed}), "not_found");
  ASSERT_EQ(ask(bob, AskStatistics{}), "ok");
  EXPECT_TRUE(bob.last<PlayerStatistics>().losses.empty());

  ASSERT_EQ(ask(ann, Abort{game}), "ok");
  const PuzzleResult result = finished(bob, mistake, true);
  EXPECT_TRUE(result.is_solved);
  EXPECT_FALSE(result.change);
  EXPECT_EQ(result.record.waiting, 0);
}

TEST_F(Studying, AnAdoptedGuestsGamesAreTheMembers) {
  Guest& guest = connect();
  const std::string token = guest.last<Welcome>().token;
  finish_game(guest, connect(), "f5d6c3");
  wait(11s);
  Guest& ann = enrol("Ann");
  ask(ann, AdoptGuest{token});
  wait(5s);
  EXPECT_EQ(explored(ann, "f5", of(GameSource::site)).list.at(0).names.black, "Ann");
  EXPECT_EQ(explored(ann, "f5", {GameSource::site, "Ann"}).counts.games, 1);
}

}  // namespace
}  // namespace othello::testing
