#include <random>

#include "tests/engine/records/reading.hpp"

namespace othello::records {
namespace {

using namespace std::chrono_literals;

constexpr std::array formats{Format::transcript, Format::ggf, Format::pgn, Format::sgf, Format::json};

Record sample() {
  return {.game = testing::played(Game(Position::standard(Color::white)), "e3f3"),
          .names = {"Bo", "Ann"},
          .site = "club",
          .date = "2026-12-25",
          .utc_time = "09:30:00",
          .clock = TimeControl{5min, 3s},
          .time_left = {5min, 298'250ms},
          .result = Result::declared(Color::black, Reason::resignation)};
}

/// Any start, length, ending and clock, with names made of what each format gives a meaning.
Record random_record(std::mt19937& random) {
  const auto pick = [&](const auto& list) {
    return *std::next(std::begin(list), random() % std::size(list));
  };
  const auto play_on = [&](Game game, std::size_t plies) {
    for (; plies > 0 && !game.is_over(); --plies)
      std::ignore = game.play(Square(pick(testing::indexes(game.legal_moves()))));
    return game;
  };
  Record record = sample();
  Game game(Position::standard(pick(both_colors)));
  if (random() % 3 == 0) game = Game({play_on(game, random() % 60).board(), pick(both_colors)});
  record.game = play_on(game, random() % 100);

  if (random() % 4 == 0) record.clock = {299'500ms, 2500ms};
  if (random() % 2 == 0) {
    record.event = "Cup [A]";
    record.round = "3.1";
  }
  if (random() % 4 == 0) record.opening_plies = std::min(8, record.game.ply());

  constexpr std::array pieces{"]",   "[", "\\", "\"", "\"]",        "(;GM[", ";)",
                              "%5D", "%", "{",  "井", " [White \"", "=1+1",  "f5"};
  for (const Color color : both_colors) {
    for (int count = 0; count < 4; ++count) record.names[color] += pick(pieces);
  }
  record.time_left.clear();
  for (int ply = 0; ply < record.game.ply(); ++ply)
    record.time_left.emplace_back(299'000 - (4000 * ply) - (random() % 1000));
  const std::array<std::optional<Result>, 5> endings{
      std::nullopt, Result::declared(std::nullopt, Reason::agreement),
      Result::declared(Color::white, Reason::timeout), Result::declared(Color::black, Reason::resignation),
      Result::declared(Color::white, Reason::abandonment)};
  record.result = record.game.is_over() ? record.game.result() : pick(endings);
  return record;
}

/// What is left of a record in a format that has no room for the rest.
Record kept_by(Format format, Record record) {
  if (format == Format::transcript) return {.game = record.game, .result = record.game.result()};
  if (format == Format::sgf) record.utc_time.clear();
  return record;
}

TEST(Writing, ReadsBackTheSame) {
  std::mt19937 random(1);  // NOLINT(cert-msc51-cpp): the same games in every run
  for (const Format format : formats) {
    std::vector<Record> records;
    std::string file;
    for (int count = 0; count < 400; ++count)
      file += write(records.emplace_back(random_record(random)), {format});
    auto again = read_all(file);
    ASSERT_EQ(again.size(), records.size()) << word(format);
    for (std::size_t index = 0; index < records.size(); ++index) {
      again[index].recorded_result.clear();
      ASSERT_EQ(again[index], kept_by(format, records[index])) << write(records[index], {format});
    }
  }
}

TEST(Writing, SpellsEachFormatAsOtherProgramsDo) {
  EXPECT_EQ(write(sample(), {Format::transcript}), "e3f3\n");
  EXPECT_EQ(write(sample(), {Format::ggf}),
            "(;GM[Othello]PC[club]DT[2026.12.25_09:30:00.UTC]PB[Bo]PW[Ann]TI[05:00/00:03]TY[8]RE[+64.000:r]"
            "BO[8 -------- -------- -------- ---O*--- ---*O--- -------- -------- -------- "
            "O]W[e3//3]B[f3//4.75];)\n");
  EXPECT_EQ(write(sample(), {Format::sgf}),
            "(;GM[2]FF[4]CA[UTF-8]SZ[8]PC[club]DT[2026-12-25]PB[Bo]PW[Ann]TM[300]OT[3 "
            "fischer]RE[B+R]GC[resignation]\n"
            "AB[e4][d5]AW[d4][e5]PL[W]\n;W[e3]WL[300];B[f3]BL[298.25])\n");
  EXPECT_EQ(write(sample(), {Format::pgn}), R"([Event "?"]
[Site "club"]
[Date "2026.12.25"]
[Black "Bo"]
[White "Ann"]
[Result "64-0"]
[UTCTime "09:30:00"]
[TimeControl "300+3"]
[Termination "resignation"]
[SetUp "1"]
[FEN "8/8/8/3pP3/3Pp3/8/8/8 w - - 0 1"]

1. e3 {[%clk 0:05:00]} f3 {[%clk 0:04:58.25]} 64-0

)");
}

TEST(Writing, SpellsPassesWhereTheFormatWantsThem) {
  const Record record{.game = testing::black_first(std::string(testing::until_a_pass) + "e3")};
  EXPECT_THAT(write(record, {Format::ggf}), HasSubstr("W[c1]B[PA]W[e3]"));
  EXPECT_THAT(write(record, {Format::pgn}), HasSubstr("4. a1 c1 5. -- e3 *"));
  EXPECT_THAT(write(record, {Format::sgf}), HasSubstr(";W[c1];W[e3]"));
  EXPECT_THAT(write(record, {Format::json}), HasSubstr(R"("passes":[9])"));
}

TEST(Writing, GivesGgfOnlyWhatNBoardReads) {
  Record record = sample();
  record.round = "2";
  record.clock = {90'500ms, 500ms};
  record.opening_plies = 2;
  record.result = Result::declared(std::nullopt, Reason::agreement);
  EXPECT_THAT(write(record, {Format::ggf}),
              HasSubstr("TI[01:30]TY[8]RE[+0.000]CO[round 2]CO[clock 01:30.5/00:00.5]"
                        "CO[ending agreement]CO[opening 2]BO["));
  EXPECT_THAT(write(record, {Format::pgn}), HasSubstr("[Round \"2\"]"));
  EXPECT_THAT(write(record, {Format::sgf}), HasSubstr("RO[2]"));
}

TEST(Writing, KeepsAClockOfMonths) {
  const Record record{.clock = TimeControl{24h * 100, 0s}};
  EXPECT_EQ(read_one(write(record, {Format::json})).clock, record.clock);
}

TEST(Writing, LetsNoNameEndAGgfValueOrSteerATerminal) {
  EXPECT_THAT(write({.names = {"a]B[f5];)", "100%"}}, {Format::ggf}),
              HasSubstr("PB[a%5DB%5Bf5%5D%3B)]PW[100%]"));
  EXPECT_EQ(read_one("(;GM[2]PB[a\x1b[2J\nb])").names.black, "a?[2J b");
}

TEST(StandardOrientation, MirrorsAWhiteFirstGameAndSwapsItsSides) {
  const Record turned = in_standard_orientation(sample());
  EXPECT_EQ(turned.game, testing::black_first("d3c3"));
  EXPECT_EQ(turned.names, (ByColor<std::string>{"Ann", "Bo"}));
  EXPECT_EQ(turned.result, Result::declared(Color::white, Reason::resignation));
  EXPECT_EQ(in_standard_orientation(turned), turned);
}

}  // namespace
}  // namespace othello::records
