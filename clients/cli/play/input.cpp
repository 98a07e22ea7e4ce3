#include "clients/cli/play/input.hpp"

#include <array>

#include <fmt/format.h>

#include "clients/cli/terminal/arguments.hpp"
#include "engine/text/ascii.hpp"
#include "engine/text/unicode.hpp"
#include "protocol/text.hpp"

namespace othello::cli {
namespace {

using Kind = Command::Kind;
using protocol::OfferKind;

constexpr auto spellings = std::to_array<std::pair<std::string_view, Kind>>({
    {"resign", Kind::resign},   {"abort", Kind::abort},       {"claim", Kind::claim},
    {"draw", Kind::draw},       {"takeback", Kind::takeback}, {"undo", Kind::takeback},
    {"rematch", Kind::rematch}, {"review", Kind::review},     {"accept", Kind::accept},
    {"decline", Kind::decline}, {"say", Kind::say},           {"hide", Kind::hide},
    {"unhide", Kind::unhide},   {"name", Kind::name},         {"board", Kind::board},
    {"moves", Kind::moves},     {"help", Kind::help},         {"?", Kind::help},
    {"quit", Kind::quit},       {"exit", Kind::quit},         {"report", Kind::report},
});

std::string not_understood(const std::string& line) {
  if (lower_case(line) == "pass") return "passes are automatic, and only when you have no legal move";
  for (const char* command : {"if", "vacation"}) {
    if (lower_case(line + " ").starts_with(std::string(command) + " "))
      return fmt::format("that is a command for the shell: see othello {} --help", command);
  }
  if (lower_case(line).starts_with("try ")) return "to try moves, use othello move --try in the shell";
  return fmt::format("{} is not a square or a command; type help", quote(line));
}

}  // namespace

Command Command::parse(std::string_view line) {
  line = trimmed(line);
  if (const auto square = Square::parse(line)) return {Kind::move, *square};
  const std::string word = lower_case(line.substr(0, line.find_first_of(" \t")));
  const std::string_view rest = trimmed(line.substr(word.size()));
  for (const auto& [spelling, kind] : spellings) {
    if (word == spelling && (rest.empty() || kind == Kind::say || kind == Kind::name || kind == Kind::report))
      return {kind, {}, std::string(rest)};
    const auto offer = protocol::from_word<OfferKind>(lower_case(rest));
    if (word == spelling && offer && (kind == Kind::accept || kind == Kind::decline))
      return {kind, {}, {}, offer};
  }
  return {Kind::unknown, {}, std::string(line)};
}

bool Command::is_early(const View& view, Instant now) const {
  if (!view.color) return false;
  const bool awaits_rematch = view.my_offer() == OfferKind::rematch &&
                              view.room.players[opponent(*view.color)].value_or(protocol::Seat{}).connected;
  switch (kind) {
    case Kind::move:
      return view.has_ended() ? awaits_rematch : !view.is_my_turn() || view.my_offer() == OfferKind::takeback;
    case Kind::hide:
    case Kind::report:
    case Kind::resign:
    case Kind::draw:
    case Kind::takeback: return view.state.status == protocol::Status::waiting || awaits_rematch;
    case Kind::claim: return view.time_to_claim(now) > protocol::Millis{};
    case Kind::review:
    case Kind::rematch: return !view.has_ended();
    case Kind::accept:
    case Kind::decline:
      return !(offer ? view.room.offers[*offer].has_value() : view.offer_to_answer().has_value()) &&
             !view.has_ended();
    default: return false;
  }
}

std::variant<protocol::Request, std::string> Command::request(const View& view) const try {
  using namespace protocol;
  const AboutGame game{view.state.game};
  const auto answered = offer ? offer : view.offer_to_answer();
  switch (kind) {
    case Kind::move: return Move{game, square, view.state.version};
    case Kind::resign: return Resign{game};
    case Kind::abort: return Abort{game};
    case Kind::claim: return Claim{game};
    case Kind::draw: return Offer{{game, OfferKind::draw}};
    case Kind::takeback: return Offer{{game, OfferKind::takeback}};
    case Kind::rematch: return Offer{{game, OfferKind::rematch}};
    case Kind::review: return AskReview{game.game};
    case Kind::accept:
      if (answered) return Accept{{game, *answered}};
      return "there is no offer to accept";
    case Kind::decline:
      if (const auto ended = answered ? answered : view.my_offer()) return Decline{{game, *ended}};
      return "there is no offer to decline";
    case Kind::say: return Say{game, clean_chat(text)};
    case Kind::hide:
    case Kind::unhide:
    case Kind::report: {
      const auto& other = view.room.players[opponent(view.color.value_or(Color::black))];
      if (!other || !view.color) return "you have no opponent here";
      if (kind != Kind::report) return HideChat{other->id, kind == Kind::hide};
      MakeReport report{ReportKind::game, other->id, game.game};
      if (!text.empty()) report.comment = clean_remark(text, "comment");
      return report;
    }
    case Kind::name: return Rename{clean_name(text)};
    default: return not_understood(text);
  }
} catch (const protocol::Refusal& refusal) {
  return refusal.message;
}

std::string_view help_text() {
  return R"(  e3         place a disc; passes are automatic
  say TEXT   chat
  hide       hide your opponent's chat from now on; unhide shows it again
  report     tell the administrators of your opponent; add why: report TEXT
  draw       offer a draw
  takeback   ask to take back your last move
  rematch    offer another game, colours swapped
  review     after the game, see where it was won and lost
  accept     accept your opponent's latest offer, or the one named: accept draw
  decline    decline it, or withdraw your own
  resign     give up
  abort      call the game off, until both sides have moved
  claim      win a timed game that your opponent has left
  board      show the board again
  moves      list the moves
  name NAME  change your name
  quit       leave; your seat is kept
)";
}

}  // namespace othello::cli
