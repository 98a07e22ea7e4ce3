#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace othello::cli {

/// Standard input and output, for a program that has to keep working while it waits for a line.
class Console {
 public:
  enum class Event : std::uint8_t { none, input, stop };
  /// Does the program's other work, and returns soon, or as soon as standard input can be read.
  using Wait = std::function<Event()>;

  virtual ~Console() = default;

  /// The next line in UTF-8, or nothing if the input has ended or `wait` said to stop.
  virtual std::optional<std::string> read_line(const Wait& wait) = 0;
  /// Whole lines. May be called from within `wait`, as may the rest.
  virtual void print(std::string_view text) = 0;
  /// A remark that is no part of the game's record.
  virtual void remark(std::string_view text) = 0;
  virtual void set_prompt(const std::string& prompt) = 0;
  virtual bool is_interactive() const = 0;
};

/// A `Console::Wait` for a program that has no other work.
Console::Event wait_for_input();

/// For pipes and files: no prompt, and remarks go to standard error.
std::unique_ptr<Console> plain_console();

/// For a person: line editing and history, with the line being typed kept below whatever is printed.
std::unique_ptr<Console> editing_console();

}  // namespace othello::cli
