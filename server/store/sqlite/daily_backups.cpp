#include "server/store/sqlite/daily_backups.hpp"

#include <condition_variable>

#include <fmt/chrono.h>
#include <fnmatch.h>
#include <spdlog/spdlog.h>

#include "server/store/sqlite/backup.hpp"
#include "server/store/sqlite/sqlite_file.hpp"

namespace othello::store {
namespace {

namespace fs = std::filesystem;

bool is_named_as_daily(const fs::path& file, const std::string& ending = {}) {
  const std::string pattern = "othello-[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9]?(.+([0-9])).db" + ending;
  return ::fnmatch(pattern.c_str(), file.filename().c_str(), FNM_EXTMATCH) == 0;
}

/// The plain name may be another site's, as when a backup is restored over a new, empty one.
fs::path free_name(const fs::path& folder, const std::string& day) {
  fs::path file = folder / (day + ".db");
  for (int number = 2; fs::exists(file); ++number) file = folder / fmt::format("{}.{}.db", day, number);
  return file;
}

bool is_backup_of(const accounts::SiteKey& key, const fs::path& file) try {
  return site_key_at_rest(file) == key;
} catch (const std::exception&) {
  return false;
}

}  // namespace

void BackupRotation::catch_up(Clock::time_point now) {
  const std::string day = fmt::format("othello-{:%F}", fmt::gmtime(Clock::to_time_t(now)));
  fs::create_directories(folder_);
  const std::vector<fs::path> earlier = own_backups();
  for (const fs::path& file : earlier) {
    if (file.filename().string().starts_with(day)) return note_newest(file);
  }
  if (!earlier.empty()) note_newest(earlier.back());

  // Left by a server that was stopped in the middle of one.
  for (const fs::path& file : fs::directory_iterator(folder_)) {
    if (is_named_as_daily(file, ".partial*")) fs::remove(file);
  }
  require_room();
  const fs::path todays = free_name(folder_, day);
  back_up(data_, todays);
  note_newest(todays);
  spdlog::info("backed up to {}", todays.string());
  for (int index = 0; index <= std::ssize(earlier) - kept_; ++index) fs::remove(earlier[index]);
}

std::vector<fs::path> BackupRotation::own_backups() const {
  SQLite::Database site = open_for_reading(database_in(data_));
  const accounts::SiteKey key = read_site_key(site);
  std::vector<fs::path> files;
  for (const fs::path& file : fs::directory_iterator(folder_)) {
    if (is_named_as_daily(file) && is_backup_of(key, file)) files.push_back(file);
  }
  std::ranges::sort(files);
  return files;
}

void BackupRotation::note_newest(const fs::path& file) {
  const auto written = std::chrono::file_clock::to_sys(fs::last_write_time(file));
  last_ = std::chrono::floor<std::chrono::seconds>(written).time_since_epoch().count();
}

/// A backup must never be what fills the disk, and so stops the games.
void BackupRotation::require_room() const {
  constexpr std::uintmax_t mebibyte = std::uintmax_t{1} << 20U;
  const std::uintmax_t needed = (2 * fs::file_size(database_in(data_))) + (64 * mebibyte);
  if (const std::uintmax_t free = fs::space(folder_).available; free < needed)
    throw std::runtime_error(fmt::format("{} has {} MiB free, and should have {}", folder_.string(),
                                         free / mebibyte, needed / mebibyte));
}

void DailyBackups::run(const std::stop_token& stop) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any alarm;
  while (!stop.stop_requested()) {
    try {
      rotation_.catch_up(BackupRotation::Clock::now());
    } catch (const std::exception& failure) {
      spdlog::error("today's backup could not be made, and is tried again in an hour: {}", failure.what());
    }
    alarm.wait_for(lock, stop, std::chrono::hours(1), [] { return false; });
  }
}

}  // namespace othello::store
