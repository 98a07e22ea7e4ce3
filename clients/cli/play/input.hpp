#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "clients/cli/play/view.hpp"
#include "protocol/client_message.hpp"

/// What is typed during a game.
namespace othello::cli {

struct Command {
  enum class Kind : std::uint8_t {
    move,
    resign,
    abort,
    claim,
    draw,
    takeback,
    rematch,
    review,
    accept,
    decline,
    say,
    hide,
    unhide,
    report,
    name,
    board,
    moves,
    help,
    quit,
    unknown
  };

  Kind kind = Kind::unknown;
  Square square;
  /// What follows `say`, `name` or `report`; for an unknown command, the whole line.
  std::string text;
  /// What `accept` or `decline` names.
  std::optional<protocol::OfferKind> offer;

  /// Reads a line that is not blank, in either case.
  static Command parse(std::string_view line);

  /// Whether a script's command should wait: a move for its turn, a rematch for the end, and so on.
  bool is_early(const View& view, Instant now) const;
  /// The request to send, or why there is none. Not for the commands that only show something.
  std::variant<protocol::Request, std::string> request(const View& view) const;
};

std::string_view help_text();

}  // namespace othello::cli
