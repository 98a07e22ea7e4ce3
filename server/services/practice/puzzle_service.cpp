#include "server/services/practice/puzzle_service.hpp"

#include <algorithm>
#include <chrono>

#include "server/model/practice/puzzles.hpp"
#include "server/services/practice/exercises.hpp"

namespace othello::services {
namespace {

using protocol::PuzzleId;
using protocol::PuzzleKind;

struct PuzzleQuestion {
  protocol::AskPuzzle request;
  Learner player;
  bool is_member = false;
  WallTime now;
  std::uint64_t luck = 0;

  PuzzleKind kind() const { return request.kind.value_or(PuzzleKind::next); }
  int day() const {
    return static_cast<int>(std::chrono::floor<std::chrono::days>(now).time_since_epoch().count());
  }
};

/// Without `news`, what else it has must be done first.
struct PuzzleChoice {
  std::optional<protocol::PuzzleNews> news;
  /// More are needed that are so deep.
  std::optional<int> short_of;
  std::optional<int> new_daily;
  std::vector<Game> unjudged;
};

/// For `failed`, the one after the last. For `next`, every other time on average, any that is due.
std::optional<PuzzleId> one_that_waits(const PuzzleQuestion& question, std::vector<Attempt> waiting) {
  const auto is_last = [&](const Attempt& each) { return question.request.after == each.puzzle; };
  if (question.kind() == PuzzleKind::failed && !waiting.empty()) {
    const auto last = std::ranges::find_if(waiting, is_last);
    return (last == waiting.end() || last + 1 == waiting.end() ? waiting.front() : *(last + 1)).puzzle;
  }
  std::erase_if(waiting, [&](const Attempt& each) { return is_last(each) || each.due > question.now; });
  if (waiting.empty() || question.luck % 2 == 0) return std::nullopt;
  return waiting[question.luck / 2 % waiting.size()].puzzle;
}

/// One near the rating that the player has not tried.
std::optional<PuzzleId> fresh_one(const Tables& tables, const PuzzleQuestion& question, int rating,
                                  PuzzleChoice& choice) {
  constexpr int reach = 150;
  // The site does not know which ones a guest has seen.
  const int stock = question.is_member ? 10 : 100;
  const double wanted = std::clamp<double>(rating, practice::first_rating(practice::fewest_empties),
                                           practice::first_rating(practice::most_empties));
  const bool for_a_day = question.kind() == PuzzleKind::daily;
  std::vector<int> numbers = tables.puzzles->near(
      {wanted, question.is_member && !for_a_day ? std::optional(question.player.id) : std::nullopt,
       for_a_day},
      reach, 2 * stock);
  if (const auto& after = question.request.after; after && !after->game) std::erase(numbers, after->number);
  if (std::ssize(numbers) < stock) choice.short_of = practice::empties_for(wanted);
  if (numbers.empty()) return std::nullopt;
  return PuzzleId{.number = numbers[question.luck / 2 % numbers.size()]};
}

std::optional<PuzzleId> daily_one(const Tables& tables, const PuzzleQuestion& question,
                                  PuzzleChoice& choice) {
  constexpr int daily_rating = 1500;
  if (const auto puzzle = tables.puzzles->of_day(question.day())) return PuzzleId{.number = puzzle->number};
  if (const auto fresh = fresh_one(tables, question, daily_rating, choice)) choice.new_daily = fresh->number;
  return std::nullopt;
}

protocol::PuzzleNews news_of(const Exercise& exercise, const Tables& tables, const PuzzleQuestion& question) {
  protocol::PuzzleNews news{exercise.id, exercise.position};
  if (const auto& puzzle = exercise.puzzle) {
    news.rating = puzzle->rating.rounded();
    news.is_daily = puzzle->day == question.day();
  }
  if (exercise.origin) news.origin = tables.listed(*exercise.origin);
  if (const auto attempt = tables.puzzles->attempt(question.player.id, exercise.id))
    news.status = attempt->due ? protocol::PuzzleStatus::failed : protocol::PuzzleStatus::solved;
  return news;
}

Outcome<PuzzleChoice> choose_puzzle(const Tables& tables, const PuzzleQuestion& question) {
  const DuePuzzles due_puzzles = question.is_member ? DuePuzzles::of(tables, question.player) : DuePuzzles();
  PuzzleChoice choice{.unjudged = due_puzzles.unjudged};
  std::optional<PuzzleId> id = question.request.puzzle;
  if (!id) {
    id = question.kind() == PuzzleKind::daily ? daily_one(tables, question, choice)
                                              : one_that_waits(question, due_puzzles.waiting);
  }
  if (!id && question.kind() == PuzzleKind::failed) return why::no_failed_puzzle();
  if (!id && question.kind() == PuzzleKind::next) {
    const int own = question.is_member ? due_puzzles.record.rating : accounts::Rating().rounded();
    id = fresh_one(tables, question, question.request.rating.value_or(own), choice);
  }
  if (!id) return choice;
  const auto exercise = exercise_for(tables, question.player, *id);
  if (!exercise) return why::no_such_puzzle();
  choice.news = news_of(*exercise, tables, question);
  if (question.is_member) choice.news->record = due_puzzles.record;
  return choice;
}

}  // namespace

void PuzzleService::handle(const protocol::AskPuzzle& request, const Caller& caller, Moment now) {
  const protocol::Player& player = caller.player().profile;
  const PuzzleQuestion question{
      request, {player.id, screens_}, player.member && !player.is_bot(), now.wall, core_.random.next()};
  const auto again = [this, request, caller](const Objection& refusal, Moment then) {
    if (refusal) return caller.refuse(*refusal);
    handle(request, caller, then);
  };
  const auto take = [this, caller, question, again](const PuzzleChoice& choice, Moment then) {
    drafter_.make(question.player.id, choice.unjudged, then);
    if (choice.news) caller.answer(*choice.news);
    if (choice.new_daily) return name_daily(*choice.new_daily, question.day(), then, again);
    if (choice.short_of)
      maker_.make(*choice.short_of, question.player.id, then, choice.news ? PuzzleMaker::Waiter() : again);
  };
  core_.store.read<PuzzleChoice>(
      Lane::browse, caller.asking(),
      [question](const Tables& tables) { return choose_puzzle(tables, question); },
      caller.then<PuzzleChoice>(take));
}

void PuzzleService::name_daily(int number, int day, Moment now, const PuzzleMaker::Waiter& next) {
  const auto name = [number, day](Tables& tables) {
    auto puzzle = tables.puzzles->find(number);
    // Somebody else may have been first.
    if (!puzzle || puzzle->day || tables.puzzles->of_day(day)) return false;
    puzzle->day = day;
    tables.puzzles->update(*puzzle);
    return true;
  };
  core_.store.write<bool>({}, name, now, [next](const Outcome<bool>& named, Moment then) {
    next(named ? Objection() : named.error(), then);
  });
}

void PuzzleService::handle(const protocol::FinishPuzzle& request, const Caller& caller, Moment now) {
  using protocol::PuzzleResult;
  const Learner member{caller.player().profile.id, screens_};
  const auto report = [this, caller, member](const PuzzleResult& noted, Moment /*then*/) {
    const auto with_record = [noted, member](const Tables& tables) {
      PuzzleResult result = noted;
      result.record = DuePuzzles::of(tables, member).record;
      return result;
    };
    core_.store.read<PuzzleResult>(Lane::browse, caller.asking(), with_record,
                                   caller.then_answer<PuzzleResult>());
  };
  core_.store.write<PuzzleResult>(
      caller.acting(),
      [request, member, wall = now.wall](Tables& tables) {
        return note_attempt(tables, member, request, wall);
      },
      now, caller.then<PuzzleResult>(report));
}

}  // namespace othello::services
