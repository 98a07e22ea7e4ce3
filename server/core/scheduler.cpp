#include "server/core/scheduler.hpp"

namespace othello::core {

void Scheduler::add(Requester requester, Start start, Finished finished) {
  // Rates keep the queue far shorter, unless they are lifted.
  constexpr std::size_t longest_queue = 65'536;
  if (running_ < at_once_ && waiting_.empty()) {
    begin(start, std::move(finished));
  } else if (requester.only_asks && waiting_.size() >= longest_queue) {
    finished(unavailable(), monitor_.last_check());
  } else {
    const Client* client = requester.client.get();
    waiting_.push(client, {std::move(requester), std::move(start), std::move(finished)});
  }
}

void Scheduler::begin(const Start& start, Finished finished) {
  ++running_;
  start([this, finished = std::move(finished)](const Objection& refusal) {
    const Moment now = monitor_.check();
    --running_;
    finished(refusal, now);
    while (running_ < at_once_ && !waiting_.empty()) {
      Job next = waiting_.pop();
      if (next.requester.has_lost_interest()) {
        next.finished(why::connection_closed(), now);
      } else {
        begin(next.start, std::move(next.finished));
      }
    }
  });
}

}  // namespace othello::core
