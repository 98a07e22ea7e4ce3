#pragma once

#include <string>

namespace othello::tool {

/// On standard error, where it is gone in the end. Other than on a terminal, it is a plain line now and then.
class ProgressBar {
 public:
  /// `is_alone` is false if other lines will come between.
  ProgressBar(int total, bool is_alone);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  /// `note` is short, and ASCII.
  void show(int games, const std::string& note);

 private:
  int total_;
  bool is_drawn_;
  std::size_t width_ = 0;
};

}  // namespace othello::tool
