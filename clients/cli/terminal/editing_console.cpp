#include <algorithm>
#include <array>
#include <csignal>
#include <cstdio>
#include <cwchar>
#include <exception>
#include <utility>

#include <fmt/format.h>
#include <histedit.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "clients/cli/terminal/console.hpp"
#include "clients/cli/terminal/wrapping.hpp"
#include "engine/text/unicode.hpp"

namespace othello::cli {
namespace {

// NOLINTBEGIN(cppcoreguidelines-avoid-non-const-global-variables): set by signal handlers
volatile std::sig_atomic_t was_resized = 0;
volatile std::sig_atomic_t was_resumed = 0;
// NOLINTEND(cppcoreguidelines-avoid-non-const-global-variables)

std::string to_utf8(std::wstring_view text) {
  return utf8_of(CodePoints(text.begin(), text.end()));
}

void put(std::string_view text) {
  std::ignore = std::fwrite(text.data(), 1, text.size(), stdout);
  std::ignore = std::fflush(stdout);
}

/// libedit asks for each character through a callback, and the rest of the program runs inside that.
class EditingConsole final : public Console {
 public:
  EditingConsole() : editor_(el_init("othello", stdin, stdout, stderr)), history_(history_winit()) {
    HistEventW event{};
    history_w(history_, &event, H_SETSIZE, 100);
    el_wset(editor_, EL_CLIENTDATA, this);
    el_wset(editor_, EL_EDITOR, L"emacs");
    el_wset(editor_, EL_HIST, history_w, history_);
    el_wset(
        editor_, EL_GETCFN,
        +[](EditLine* editor, wchar_t* letter) { return of(editor).next_letter(*letter); });
    el_set(editor_, EL_PROMPT, +[](EditLine* editor) { return of(editor).prompt_.data(); });
    std::ignore = std::signal(SIGWINCH, [](int /*signal*/) { was_resized = 1; });
    std::ignore = std::signal(SIGCONT, [](int /*signal*/) { was_resumed = 1; });
  }
  EditingConsole(const EditingConsole&) = delete;
  EditingConsole& operator=(const EditingConsole&) = delete;
  ~EditingConsole() override {
    el_end(editor_);
    history_wend(history_);
  }

  std::optional<std::string> read_line(const Wait& wait) override {
    wait_ = &wait;
    is_stopped_ = false;
    int length = 0;
    const wchar_t* line = el_wgets(editor_, &length);
    const bool is_entered = line != nullptr && length > 0 && !is_stopped_;
    if (!is_entered) put(erase_line());
    wait_ = nullptr;
    if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
    if (!is_entered) return std::nullopt;
    HistEventW event{};
    if (length > 1) history_w(history_, &event, H_ENTER, line);
    return to_utf8({line, static_cast<std::size_t>(length)});
  }

  void print(std::string_view text) override {
    if (text.empty()) return;
    put(erase_line() + wrapped_for(STDOUT_FILENO, text));
    redraw();
  }

  void remark(std::string_view text) override { print(text); }

  void set_prompt(const std::string& prompt) override {
    if (prompt == prompt_) return;
    put(erase_line());
    prompt_ = prompt;
    redraw();
  }

  bool is_interactive() const override { return true; }

 private:
  static EditingConsole& of(EditLine* editor) {
    void* console = nullptr;
    el_wget(editor, EL_CLIENTDATA, &console);
    return *static_cast<EditingConsole*>(console);
  }

  /// No exception may pass through libedit, so one from `wait` is kept until it has returned.
  int next_letter(wchar_t& letter) noexcept {
    try {
      if (read_letter(letter)) return 1;
    } catch (...) {
      failure_ = std::current_exception();
    }
    is_stopped_ = true;
    return 0;
  }

  bool read_letter(wchar_t& letter) {
    std::mbstate_t decoder{};
    for (Event event = (*wait_)(); event != Event::stop; event = (*wait_)()) {
      follow_terminal();
      if (event != Event::input) continue;
      char byte = 0;
      if (::read(STDIN_FILENO, &byte, 1) != 1) return false;
      const std::size_t used = std::mbrtowc(&letter, &byte, 1, &decoder);
      if (used <= 1) return true;
      if (used == static_cast<std::size_t>(-1)) decoder = {};
    }
    return false;
  }

  void follow_terminal() {
    if (was_resized != 0) {
      was_resized = 0;
      el_resize(editor_);
    }
    if (was_resumed != 0) {
      was_resumed = 0;
      // The shell has put the terminal back in its own mode.
      el_wset(editor_, EL_PREP_TERM, 0);
      el_wset(editor_, EL_PREP_TERM, 1);
      put("\r\x1b[J");
      redraw();
    }
  }

  /// The escapes that clear the prompt and what is typed, over however many rows that has wrapped.
  std::string erase_line() const {
    if (wait_ == nullptr) return "";
    winsize window{};
    const int columns =
        ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 0 ? window.ws_col : 80;
    const LineInfoW* line = el_wline(editor_);
    const int typed = std::max(wcswidth(line->buffer, line->cursor - line->buffer), 0);
    const int rows_up = (static_cast<int>(prompt_.size()) + typed) / columns;
    return (rows_up > 0 ? fmt::format("\x1b[{}A", rows_up) : "") + "\r\x1b[J";
  }

  void redraw() {
    if (wait_ != nullptr) el_wset(editor_, EL_REFRESH);
  }

  EditLine* editor_;
  HistoryW* history_;
  std::string prompt_;
  /// Set while a line is being edited.
  const Wait* wait_ = nullptr;
  bool is_stopped_ = false;
  std::exception_ptr failure_;
};

}  // namespace

std::unique_ptr<Console> editing_console() {
  return std::make_unique<EditingConsole>();
}

}  // namespace othello::cli
