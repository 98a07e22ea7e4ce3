#pragma once

#include <functional>

namespace othello::search {
class Searcher;
}

namespace othello::ports {

/// Queues a job on the event loop, behind the events that are waiting. Any thread may call it.
using Post = std::function<void(std::function<void()>)>;

/// Threads for one kind of slow work, such as hashing passwords.
class Workers {
 public:
  virtual ~Workers() = default;
  virtual int size() const = 0;
  /// Runs `work` on a free thread, and later `done` on the event loop. Both may outlive the runtime, but
  /// `done` is not called then.
  virtual void run(std::function<void()> work, std::function<void()> done) = 0;
};

/// The same for searching: each thread has a searcher of its own.
class SearchWorkers {
 public:
  virtual ~SearchWorkers() = default;
  virtual int size() const = 0;
  virtual void run(std::function<void(search::Searcher&)> work, std::function<void()> done) = 0;
};

}  // namespace othello::ports
