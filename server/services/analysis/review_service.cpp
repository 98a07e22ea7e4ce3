#include "server/services/analysis/review_service.hpp"

#include <algorithm>
#include <chrono>
#include <memory>
#include <utility>

namespace othello::services {

ReviewService::Progress ReviewService::Progress::from_draft(std::vector<search::Judgement> judgements) {
  int drafted = static_cast<int>(judgements.size());
  while (drafted > 0 && judgements[drafted - 1].is_exact) --drafted;
  return {{std::move(judgements)}, drafted};
}

void ReviewService::Reader::show(const Game& played, const Progress& progress) const {
  const std::vector<search::Turn> turns = turns_of(played, progress.review.judgements, circumstances);
  const auto judged = turns.begin() + progress.drafted;
  session->send(protocol::Review{played.start(),
                                 played.transcript(),
                                 turns.end() - judged == played.ply(),
                                 {judged, turns.end()},
                                 {turns.begin(), judged},
                                 progress.review.engine});
}

ReviewService::ReviewService(Core& core, GameControl& games, const EngineGuard& guard, Askers& askers)
    : Service(core),
      games_(games),
      guard_(guard),
      askers_(askers),
      unopened_(core, core.limits.unopened_review, [](Tables& tables, WallTime before, int limit) {
        return tables.reviews->delete_unopened(before, limit);
      }) {}

void ReviewService::handle(const protocol::AskReview& request, const Caller& caller, Moment now) {
  const auto asker = askers_.admit(caller, Askers::Kind::review);
  if (!asker) return;
  if (!request.game)
    return look_up(request.imported(), {*asker, {request.opening_plies.value_or(0), request.winner}}, now);
  const auto review = [this, admitted = *asker](const GameSnapshot& found, Moment then) {
    const game::GameRecord& record = found.stored.record;
    if (record.status != protocol::Status::finished) return admitted.refuse(why::review_of_unfinished());
    look_up(record.game, {admitted, search::Circumstances::of(record.opening_plies, record.result)}, then);
  };
  games_.look(*request.game, caller.client, caller.then<GameSnapshot>(review), now);
}

void ReviewService::stored_review(GameCode code, PlayerId asker, Requester requester,
                                  Done<protocol::Review> done) {
  const auto find = [code, asker,
                     screen_for = guard_.screens()](const Tables& tables) -> Outcome<protocol::Review> {
    const auto record = tables.games->find(code);
    if (!record) return why::no_such_game(code.text());
    if (record->status != protocol::Status::finished) return why::review_of_unfinished();
    const Game& game = record->game;
    if (auto refusal = screen_for(tables, asker)(game)) return *refusal;
    const auto stored = tables.reviews->find(game);
    if (!stored || stored->engine == StoredReview::only_a_draft) return why::review_not_stored();
    return protocol::Review{
        .position = game.start(),
        .moves = game.transcript(),
        .is_complete = true,
        .turns = turns_of(game, stored->judgements,
                          search::Circumstances::of(record->opening_plies, record->result)),
        .engine = stored->engine};
  };
  core_.store.read<protocol::Review>(Lane::browse, std::move(requester), find, std::move(done));
}

void ReviewService::look_up(const Game& game, const Reader& reader, Moment now) {
  using Found = std::optional<StoredReview>;
  const auto take = [=, this](const Found& stored, Moment then) {
    if (*reader.has_given_up) {
      reader.acknowledge();
    } else if (stored && stored->engine >= search::engine_version) {
      show_stored(game, *stored, reader, then);
    } else {
      begin(game, stored, reader, then);
    }
  };
  askers_.vet(reader, game, now, [=, this](Moment /*then*/) {
    core_.store.read<Found>(
        Lane::browse, reader.asking(), [game](const Tables& tables) { return tables.reviews->find(game); },
        reader.then<Found>(take));
  });
}

void ReviewService::show_stored(const Game& game, StoredReview stored, const Reader& reader, Moment now) {
  reader.show(game, {stored});
  reader.acknowledge();
  // The day is enough for deciding what to delete, and spares a write for each look.
  if (now.wall - stored.opened_at > std::chrono::days(1)) save(game, std::move(stored), now, [] {});
}

void ReviewService::begin(const Game& game, const std::optional<StoredReview>& older, const Reader& reader,
                          Moment now) {
  if (const auto begun = std::ranges::find(reviews_, game, &Review::game); begun != reviews_.end()) {
    begun->readers.push_back(reader);
    return reader.show(game, begun->progress);
  }
  const Progress progress = older ? Progress::from_draft(older->judgements) : Progress{};
  const std::string& address = reader.client->address;
  const int most = core_.limits.reviews;
  if (is_at(most, reviews_.size()) ||
      is_at(core_.limits.share_of_an_address(most), reviews_by_address_.held_by(address))) {
    if (older) reader.show(game, progress);
    return reader.refuse(why::reviews_busy().after(5 * retry_delay));
  }
  const auto review =
      reviews_.insert(reviews_.end(), {game, {reader}, reviews_by_address_.take(address), progress});
  if (older) {
    judge_next(review, now);
  } else {
    if (game.ply() > 0) reader.show(game, progress);
    draft(review, now);
  }
}

void ReviewService::draft(Reviews::iterator review, Moment now) {
  // Of the last moves. It is kept if the search has to give way.
  const auto found = std::make_shared<std::vector<search::Judgement>>();
  auto work = [found, game = review->game](search::Searcher& searcher,
                                           const SearchScheduler::Budget& budget) {
    return search::draft(searcher, game, *found, budget.should_stop);
  };
  auto done = [this, review, found](Moment then) {
    review->progress = Progress::from_draft(*found);
    judge_next(review, then);
  };
  // It is as quick as an evaluation, and should not wait for other games' reviews.
  review->ticket = core_.searches.submit({.rank = SearchScheduler::Rank::evaluation,
                                          .player = review->readers.front().player().profile.id,
                                          .work = std::move(work),
                                          .done = std::move(done)},
                                         now.instant);
}

void ReviewService::judge_next(Reviews::iterator review, Moment now) {
  constexpr Millis report_interval{200};
  const auto report = [review] {
    for (const Reader& reader : review->readers) reader.show(review->game, review->progress);
  };
  const int left = review->progress.drafted;
  if (left == 0) {
    review->ticket.reset();
    // A review that cannot be stored is still worth showing.
    save(review->game, review->progress.review, now, [this, review, report] {
      report();
      for (const Reader& reader : review->readers) reader.acknowledge();
      reviews_.erase(review);
    });
    return;
  }
  const bool has_all_puzzles =
      search::Node::of(review->game.start()).empties() - left == search::puzzle_empties;
  if (now.instant >= review->next_report || has_all_puzzles) {
    report();
    review->next_report = now.instant + report_interval;
  }

  const auto found = std::make_shared<search::Judgement>();
  auto work = [found, game = review->game, left, spent = std::make_shared<Duration>()](
                  search::Searcher& searcher, const SearchScheduler::Budget& budget) {
    // A search that gives way starts again with only what the hash table has kept, and might never end.
    const auto time = *spent > std::chrono::minutes(2) ? std::optional(Millis(200)) : std::nullopt;
    const auto start = std::chrono::steady_clock::now();
    const auto judgement =
        search::judge(searcher, game, left - 1, search::Care::review, budget.should_stop, time);
    *spent += std::chrono::steady_clock::now() - start;
    if (judgement) *found = *judgement;
    return judgement.has_value();
  };
  auto done = [this, review, found](Moment then) {
    review->progress.review.judgements[--review->progress.drafted] = *found;
    judge_next(review, then);
  };
  review->ticket = core_.searches.submit({.rank = SearchScheduler::Rank::review,
                                          .player = review->readers.front().player().profile.id,
                                          .work = std::move(work),
                                          .done = std::move(done)},
                                         now.instant);
}

void ReviewService::save(const Game& game, StoredReview review, Moment now,
                         const std::function<void()>& then) {
  if (!core_.commits.is_open()) {
    then();
    return;
  }
  review.opened_at = now.wall;
  Commit commit;
  commit.add([game, review = std::move(review)](Tables& tables) { tables.reviews->save(game, review); });
  core_.commits.commit(std::move(commit), now.instant,
                       [then](Committed /*outcome*/, Moment /*now*/) { then(); });
}

void ReviewService::handle(const protocol::CancelReview& /*request*/, const Caller& caller, Moment /*now*/) {
  give_up(*caller.session);
  caller.acknowledge();
}

void ReviewService::on_close(Session& session, Moment /*now*/, std::optional<Instant> /*lost_since*/) {
  give_up(session);
}

void ReviewService::give_up(const Session& session) {
  if (!askers_.give_up(session, Askers::Kind::review)) return;
  std::vector<Reader> leaving;
  for (Review& review : reviews_) {
    const auto has_given_up = [](const Reader& reader) { return *reader.has_given_up; };
    std::ranges::copy_if(review.readers, std::back_inserter(leaving), has_given_up);
    std::erase_if(review.readers, has_given_up);
  }
  std::erase_if(reviews_, [](const Review& review) { return review.readers.empty() && review.ticket; });
  for (const Reader& reader : leaving) reader.acknowledge();
}

}  // namespace othello::services
