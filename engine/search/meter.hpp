#pragma once

#include <cstdint>
#include <functional>

namespace othello::search {

struct Split;

/// Thrown through a search to end it. The hash tables stay sound.
struct Stopped {};

/// Counts one thread's nodes, and asks now and then whether to stop.
struct Meter {
  std::uint64_t nodes = 0;
  std::uint64_t next_question = 0;
  /// May be empty. Once it says yes, it is not asked again.
  std::function<bool()> should_stop;
  bool was_told_to_stop = false;
  /// The innermost shared node that the thread is working for.
  const Split* split = nullptr;

  void check() {
    if (nodes >= next_question) ask_and_throw();
  }
  /// Returns `must_stop`.
  bool ask();
  /// It was told so, or another thread has made its work needless.
  bool must_stop() const;

 private:
  void ask_and_throw();
};

}  // namespace othello::search
