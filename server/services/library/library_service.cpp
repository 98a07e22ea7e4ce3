#include "server/services/library/library_service.hpp"

#include "server/services/library/questions.hpp"

namespace othello::services {

void LibraryService::handle(const protocol::Explore& request, const Caller& caller, Moment now) {
  guard_.vet(caller, request.line().position(), now,
             then_look_up(request, caller.asking(), caller.player().profile.id,
                          caller.then_answer<protocol::Explorer>()));
}

void LibraryService::handle(const protocol::SearchLibrary& request, const Caller& caller, Moment /*now*/) {
  answer(request, caller.asking(), caller.player().profile.id, caller.then_answer<protocol::LibraryGames>());
}

void LibraryService::answer(const protocol::Explore& request, const Requester& requester,
                            std::optional<PlayerId> asker, const Done<protocol::Explorer>& done) {
  if (!asker) return look_up(request, requester, PlayerId(), done);
  guard_.vet(requester, *asker, request.line().position(), then_look_up(request, requester, *asker, done));
}

void LibraryService::answer(const protocol::SearchLibrary& request, const Requester& requester,
                            std::optional<PlayerId> asker, const Done<protocol::LibraryGames>& done) {
  core_.store.read<protocol::LibraryGames>(
      Lane::browse, requester,
      [request, asker](const Tables& tables) {
        return search_library(tables, request, asker.value_or(PlayerId()));
      },
      done);
}

void LibraryService::look_up(const protocol::Explore& request, const Requester& requester, PlayerId asker,
                             const Done<protocol::Explorer>& done) {
  core_.store.read<protocol::Explorer>(
      Lane::browse, requester,
      [request, asker](const Tables& tables) { return explore(tables, request, asker); }, done);
}

EngineGuard::Verdict LibraryService::then_look_up(const protocol::Explore& request,
                                                  const Requester& requester, PlayerId asker,
                                                  const Done<protocol::Explorer>& done) {
  return [=, this](const Objection& refusal, Moment now) {
    if (refusal) return done(*refusal, now);
    look_up(request, requester, asker, done);
  };
}

}  // namespace othello::services
