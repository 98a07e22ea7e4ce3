#pragma once

#include <atomic>
#include <chrono>
#include <filesystem>
#include <thread>

namespace othello::store {

/// One backup of a data folder for each day in UTC, of which the newest few are kept.
class BackupRotation {
 public:
  using Clock = std::chrono::system_clock;

  BackupRotation(std::filesystem::path data, std::filesystem::path folder, int kept)
      : data_(std::move(data)), folder_(std::move(folder)), kept_(kept) {}

  /// Makes that day's if it is missing, and only then deletes old ones. Throws `std::runtime_error` if it
  /// cannot.
  void catch_up(Clock::time_point now);
  /// When the newest was made, in seconds since 1970, or 0. Any thread may ask.
  std::int64_t last() const { return last_; }

 private:
  /// Oldest first. Another site's are left out, or a site that was wiped would soon delete its only copies.
  std::vector<std::filesystem::path> own_backups() const;
  void note_newest(const std::filesystem::path& file);
  void require_room() const;

  std::filesystem::path data_;
  std::filesystem::path folder_;
  int kept_;
  std::atomic<std::int64_t> last_ = 0;
};

/// Keeps a rotation going, on a thread of its own, while it lives.
class DailyBackups {
 public:
  DailyBackups(const std::filesystem::path& data, const std::filesystem::path& folder, int kept)
      : rotation_(data, folder, kept), thread_([this](const std::stop_token& stop) { run(stop); }) {}

  std::int64_t last() const { return rotation_.last(); }

 private:
  void run(const std::stop_token& stop);

  BackupRotation rotation_;
  std::jthread thread_;
};

}  // namespace othello::store
