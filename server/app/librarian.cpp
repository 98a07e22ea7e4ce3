#include "server/app/librarian.hpp"

#include <csignal>
#include <iostream>
#include <stdexcept>
#include <unordered_set>
#include <utility>

#include <fmt/format.h>
#include <unistd.h>

#include "engine/records/file.hpp"
#include "engine/text/unicode.hpp"
#include "server/app/amend.hpp"

namespace othello::app {
namespace {

using Addition = ports::LibraryTable::Addition;
constexpr auto the_library = protocol::GameSource::library;

// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): a signal handler has no other way
volatile std::sig_atomic_t is_interrupted = 0;

/// A second signal ends the process at once, which is as safe.
void note_interruptions() {
  struct sigaction action{};
  action.sa_handler = [](int /*signal*/) { is_interrupted = 1; };
  action.sa_flags = static_cast<int>(SA_RESETHAND);
  for (const int signal : {SIGINT, SIGTERM}) sigaction(signal, &action, nullptr);
}

/// Ctrl-Z waits for the end of a transaction, or the server would wait for `fg`.
store::Amend open_library(const Settings& settings) {
  if (settings.in_memory) throw std::runtime_error("a server that runs --in-memory can have no library");
  std::cerr << new_site_remark(settings);
  return [amend = open_to_amend(settings, store::Lock::library)](const auto& work) {
    sigset_t suspension;
    sigemptyset(&suspension);
    sigaddset(&suspension, SIGTSTP);
    pthread_sigmask(SIG_BLOCK, &suspension, nullptr);
    amend(work);
    pthread_sigmask(SIG_UNBLOCK, &suspension, nullptr);
  };
}

/// Adds the games that the library lacks, and keeps its index up with them.
class LibraryWriter {
 public:
  explicit LibraryWriter(store::Amend amend) : amend_(std::move(amend)) { shelve({}); }

  int size() const { return size_; }

  /// Returns how many were new.
  int shelve(std::vector<Addition> additions) {
    for (bool is_stored = false; !is_stored;) {
      amend_([&](ports::Tables& tables) {
        if (!catch_up(*tables.library)) return;
        std::erase_if(additions,
                      [this](const Addition& addition) { return !remember(addition.fingerprint); });
        tables.library->append(the_library, additions);
        size_ += static_cast<int>(additions.size());
        is_stored = true;
      });
    }
    while (index_next()) {
    }
    return static_cast<int>(additions.size());
  }

 private:
  /// Learns some of the games that others have added. Returns whether it knew them all already.
  bool catch_up(const ports::LibraryTable& table) {
    constexpr int slice = 8192;
    if (table.size(the_library) < size_) throw std::runtime_error("the library was cleared meanwhile");
    const auto known = table.fingerprints(the_library, size_, slice);
    for (const library::Fingerprint& fingerprint : known) remember(fingerprint);
    size_ += static_cast<int>(known.size());
    return known.empty();
  }

  /// Returns whether it is new. Two with the same moves are one game if either of them has no names.
  bool remember(const library::Fingerprint& fingerprint) {
    const bool is_new =
        !nameless_.contains(fingerprint.of_moves) && known_.insert(fingerprint.of_game).second;
    known_.insert(fingerprint.of_moves);
    if (is_new && fingerprint.of_game == fingerprint.of_moves) nameless_.insert(fingerprint.of_moves);
    return is_new;
  }

  /// The work is done between two transactions.
  bool index_next() {
    std::optional<ports::LibraryTable::Segment> segment;
    amend_([&](ports::Tables& tables) { segment = tables.library->unindexed(the_library); });
    if (!segment) return false;
    amend_([number = segment->number, postings = segment->postings()](ports::Tables& tables) {
      tables.library->add_index(the_library, number, postings);
    });
    return true;
  }

  store::Amend amend_;
  std::unordered_set<std::uint64_t> known_;
  std::unordered_set<std::uint64_t> nameless_;
  int size_ = 0;
};

struct AddedCounts {
  int added = 0;
  int known = 0;
  int without_moves = 0;
  int unreadable = 0;

  std::string text() const {
    std::string text = fmt::format("{} added", added);
    if (known > 0) text += fmt::format(", {} already there", known);
    if (without_moves > 0) text += fmt::format(", {} without moves left out", without_moves);
    if (unreadable > 0) text += fmt::format(", {} unreadable", unreadable);
    return text;
  }
};

class LibraryImport {
 public:
  LibraryImport(const Settings& settings, std::string encoding)
      : shelver_(open_library(settings)), encoding_(std::move(encoding)) {}

  void add(const std::string& path, const std::string& label) {
    label_ = label;
    in_file_ = {};
    nameless_ = 0;
    if (auto file = open(path)) read(*file);
    flush();
    say(label_ + ": " + in_file_.text() +
        (nameless_ > 0 ? fmt::format("; {} of its games name no player", nameless_) : ""));
  }

  const AddedCounts& in_all() const { return in_all_; }
  int size() const { return shelver_.size(); }

 private:
  std::optional<records::File> open(const std::string& path) try {
    records::File file(path, encoding_, [this](const std::string& note) { say(note); });
    // Names cannot be filled in later.
    if (file.lacks_name_files())
      throw std::runtime_error(printable(path) +
                               ": put WTHOR's .JOU and .TRN files, which have its names, in the same folder");
    return file;
  } catch (const std::runtime_error& failure) {
    say(failure.what());
    count(&AddedCounts::unreadable);
    return std::nullopt;
  }

  void read(records::File& file) {
    // A signal may have cut the last game short.
    for (auto entry = file.next(); entry && is_interrupted == 0; entry = file.next()) {
      if (const auto* problem = std::get_if<records::Problem>(&*entry)) {
        say(file.describe(*problem));
        count(&AddedCounts::unreadable);
      } else {
        take(std::get<records::Record>(*entry));
      }
    }
  }

  void take(const records::Record& record) {
    if (record.game.ply() == 0) return count(&AddedCounts::without_moves);
    const auto game = library::FiledGame::of(record);
    if (game.names == ByColor<std::string>{}) ++nameless_;
    batch_.push_back({game, library::Fingerprint::of(game)});
    if (std::ssize(batch_) < library::segment_games) return;
    flush();
    // In a log, a line now and then is enough.
    constexpr int games_a_line = 16 * library::segment_games;
    if (is_terminal_) {
      std::cerr << clear_line << in_file_.text();
    } else if ((in_file_.added + in_file_.known) % games_a_line == 0) {
      say(label_ + ": " + in_file_.text() + " so far");
    }
  }

  void flush() {
    const int given = static_cast<int>(batch_.size());
    const int added = given > 0 ? shelver_.shelve(std::exchange(batch_, {})) : 0;
    count(&AddedCounts::added, added);
    count(&AddedCounts::known, given - added);
  }

  void count(int AddedCounts::* kind, int games = 1) {
    in_file_.*kind += games;
    in_all_.*kind += games;
  }

  void say(const std::string& line) const { std::cerr << (is_terminal_ ? clear_line : "") + line + "\n"; }

  static constexpr const char* clear_line = "\r\033[K";

  LibraryWriter shelver_;
  std::string encoding_;
  bool is_terminal_ = ::isatty(STDERR_FILENO) == 1;
  std::string label_;
  std::vector<Addition> batch_;
  AddedCounts in_file_;
  AddedCounts in_all_;
  int nameless_ = 0;
};

}  // namespace

bool add_to_library(const Settings& settings, const std::vector<std::string>& files,
                    const std::string& encoding) {
  LibraryImport import(settings, encoding);
  note_interruptions();
  for (std::size_t index = 0; index < files.size() && is_interrupted == 0; ++index)
    import.add(files[index], fmt::format("[{}/{}] {}", index + 1, files.size(), printable(files[index])));
  if (const int added = import.in_all().added; added > 0)
    note_command(settings, protocol::AdminAction::library_add, std::to_string(added));
  std::cout << fmt::format("Games: {}. The library has {}.\n", import.in_all().text(), import.size());
  if (is_interrupted != 0) std::cerr << "Interrupted. Run the same command to add the rest.\n";
  return is_interrupted == 0 && import.in_all().unreadable == 0;
}

bool clear_library(const Settings& settings) {
  const store::Amend amend = open_library(settings);
  note_interruptions();
  int deleted = 0;
  for (int last = 1; last > 0 && is_interrupted == 0; deleted += last) {
    amend([&last](ports::Tables& tables) { last = tables.library->delete_last(the_library); });
    // The server's turn.
    ::usleep(5000);
  }
  if (deleted > 0) note_command(settings, protocol::AdminAction::library_clear, std::to_string(deleted));
  std::cout << fmt::format("Games: {} deleted.\n", deleted);
  if (is_interrupted != 0) std::cerr << "Interrupted. Run the same command to delete the rest.\n";
  return is_interrupted == 0;
}

}  // namespace othello::app
