#pragma once

#include <chrono>
#include <climits>
#include <functional>
#include <map>
#include <optional>
#include <string>

#include <CLI/CLI.hpp>

#include "clients/cli/commands/actions.hpp"
#include "engine/records/file.hpp"
#include "engine/search/levels.hpp"
#include "engine/text/ascii.hpp"
#include "protocol/text.hpp"

/// Groups of flags. For main.cpp alone: CLI11 is slow to compile.
namespace othello::cli {

/// What each subcommand does once it has been parsed.
using Actions = std::map<const CLI::App*, std::function<void(const Invocation&)>>;

/// For a field that a request has only if it is given.
template <class T>
CLI::Option* add_field(CLI::App& command, const char* name, protocol::Omittable<T>& field, const char* help) {
  return command.add_option_function<T>(name, [&field](const T& given) { field = given; }, help);
}

inline void add_encoding_flag(CLI::App& command, std::string& encoding, CLI::Option* file) {
  command
      .add_option("--encoding", encoding, "Of the file, such as shift_jis (default: UTF-8, or as it states)")
      ->type_name("NAME")
      ->check(records::check_encoding)
      ->needs(file);
}

inline void add_choice_flags(CLI::App& command, GameChoice& choice, CLI::Option* source) {
  add_encoding_flag(command, choice.encoding, source);
  command.add_option("--game", choice.game, "Which of the file's games, from 1")
      ->check(CLI::Range(1, INT_MAX, "POSITIVE"))
      ->needs(source);
  command.add_option("--ply", choice.ply, "The position after this many moves")
      ->check(CLI::Range(0, INT_MAX, "NONNEGATIVE"))
      ->needs(source);
}

struct ExportFlags {
  std::string format;
  bool is_standard = false;

  void add_to(CLI::App& command) {
    command.add_option("--to", format, "The format; transcript by default")
        ->type_name("{transcript,ggf,pgn,sgf,json}")
        ->check([](const std::string& name) {
          return records::format_called(name) ? "" : "use transcript, ggf, pgn, sgf or json";
        });
    command.add_flag("--standard", is_standard,
                     "Write White-first games as the Black-first ones that most programs expect");
  }

  records::Style style(bool as_json) const {
    return {records::format_called(format).value_or(as_json ? records::Format::json
                                                            : records::Format::transcript),
            is_standard};
  }
};

struct NewGameFlags {
  std::string color = "random";
  std::string first;
  std::string clock;
  std::string position;
  GameChoice from;
  bool is_public = false;
  bool is_balanced = false;
  bool is_rated = false;
  std::optional<int> computer;

  /// Those that a bot's games have too.
  CLI::Option* add_terms_to(CLI::App& command) {
    command.add_option("--color,--colour", color, "Your colour (default: random)")
        ->transform(CLI::IsMember({"white", "black", "random"}, CLI::ignore_case));
    return add_shared_terms_to(command, "untimed");
  }

  /// Those that are the same for both players.
  CLI::Option* add_shared_terms_to(CLI::App& command, const std::string& default_clock) {
    command.add_flag("--rated", is_rated,
                     "Play for rating, with a clock; members' profiles then show the moves and result");
    auto* first_option =
        command.add_option("--first", first, "Who moves first (default: as the server says, usually white)")
            ->transform(CLI::IsMember({"white", "black"}, CLI::ignore_case));
    command.add_option(
        "--clock", clock,
        "Minutes each plus seconds a move, such as 5+3, or a time for each move, such as 3d/move (default: " +
            default_clock + ")");
    command.add_flag("--balanced", is_balanced, "Begin with eight random moves that leave the game even");
    return first_option;
  }

  void add_to(CLI::App& command) {
    command.add_option("--computer", computer, "Play the computer, from level 1 (beginner) to 8")
        ->check(CLI::Range(1, search::top_level));
    auto* first_option = add_terms_to(command);
    auto* position_option =
        command
            .add_option("--position", position,
                        "Start from 64 squares of X, O or -, a space, then X or O to move")
            ->excludes(first_option);
    add_choice_flags(
        command, from,
        command
            .add_option("--from", from.source, "Start where a game in this file, or these moves, left off")
            ->excludes(first_option, position_option));
    command.add_flag("--public", is_public, "List the game in the lobby");
  }

  protocol::WantedTerms terms(const std::string& default_clock = {}, bool is_online = true) const {
    protocol::WantedTerms wanted{.first = protocol::from_word<Color>(first)};
    if (const std::string& given = clock.empty() ? default_clock : clock; !given.empty())
      wanted.clock = parse_clock(given);
    if (is_balanced) wanted.balanced = true;
    if (is_rated) wanted.rated = true;
    if (is_rated && !wanted.clock && is_online) throw UsageError("--rated needs a --clock, such as 5+3");
    return wanted;
  }

  std::optional<Position> given_position() const try {
    return position.empty() ? std::nullopt : std::optional(records::position_given(position));
  } catch (const std::invalid_argument& wrong) {
    throw UsageError(wrong.what());
  }

  protocol::Create request() const {
    protocol::Create create{.wanted = terms(),
                            .color = protocol::from_word<protocol::ColorChoice>(color),
                            .position = given_position(),
                            .is_public = is_public,
                            .computer = computer};
    if (is_balanced && (!position.empty() || !from.source.empty()))
      throw UsageError("--balanced begins from the usual start, so it does not go with --position or --from");
    if (!from.source.empty()) create.position = position_in(from);
    if (is_rated && (computer || create.position))
      throw UsageError("--rated does not go with --computer, --position or --from");
    return create;
  }
};

struct BotFlags {
  BotOrders orders;
  std::string protocol;
  int patience = static_cast<int>(orders.patience.count());
  int timeout = static_cast<int>(orders.engine.timeout / std::chrono::seconds(1));
  std::optional<int> computer;

  void add_to(CLI::App& command) {
    command
        .add_option("--engine", orders.engine.command,
                    "The command that starts the engine, or PROTOCOL:COMMAND as for othello-engine rate")
        ->required();
    command.add_option("--protocol", protocol, "What the engine speaks")
        ->transform(CLI::IsMember({"codingame", "gtp", "nboard"}, CLI::ignore_case));
    command.add_option("--computer", computer, "Play the site's computer, from level 1 (beginner) to 8")
        ->check(CLI::Range(1, search::top_level));
    command.add_option("--depth", orders.engine.depth, "For an NBoard engine")
        ->check(CLI::Range(1, 60))
        ->capture_default_str();
    command.add_option("--timeout-seconds", timeout, "Seconds after which a silent engine counts as hung")
        ->check(CLI::Range(1, 86'400))
        ->capture_default_str();
    command
        .add_option("--games", orders.games,
                    "Stop after this many (default: one with a code or --computer, else never)")
        ->check(CLI::Range(1, INT_MAX, "POSITIVE"));
    command.add_option("--first-move-seconds", patience, "Seconds to wait for an opponent's first move")
        ->check(CLI::Range(1, 86'400))
        ->capture_default_str();
    command.add_flag("--withhold-clock", orders.withholds_clock,
                     "Do not tell the engine its time; Edax over GTP needs this to keep its level");
    command
        .add_flag_callback(
            "--league", [this] { orders.tournament = protocol::league_code; },
            "Play in the site's standing league; it needs a bot account")
        ->excludes("--tournament", "CODE");
    command.add_flag("--challenges-only", orders.skips_lobby, "Open no seat in the lobby");
  }

  BotOrders for_games(std::optional<protocol::GameCode> game, const protocol::Create& seat) {
    std::string_view command = orders.engine.command;
    const auto spoken = bridge::protocol_called(protocol.empty() ? take_until(command, ':') : protocol);
    if (!spoken) throw UsageError("--protocol is required: codingame, gtp or nboard");
    orders.engine.protocol = *spoken;
    orders.engine.command = std::string(command);
    orders.engine.timeout = std::chrono::seconds(timeout);
    orders.patience = std::chrono::seconds(patience);
    orders.game = game;
    orders.seat = seat;
    orders.seat.computer = computer;
    if (computer && (game || orders.tournament || orders.skips_lobby)) {
      throw UsageError(
          "--computer starts games of its own, so it does not go with a game's code, --tournament, --league "
          "or --challenges-only");
    }
    if (computer && seat.wanted.rated)
      throw UsageError(
          "games against the computer are never rated; othello-engine rate gives a bot's strength");
    return orders;
  }
};

/// Members may be written as they are shown, with an @.
inline std::string checked_name(const std::string& name) try {
  return name.empty() ? name : protocol::clean_name(name.substr(name.starts_with('@') ? 1 : 0));
} catch (const protocol::Refusal& refusal) {
  throw UsageError(refusal.message);
}

}  // namespace othello::cli
