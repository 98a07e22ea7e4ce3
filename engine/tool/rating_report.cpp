#include "engine/tool/rating_report.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "engine/rules/words.hpp"
#include "engine/search/balanced.hpp"
#include "engine/text/unicode.hpp"
#include "engine/text/usage.hpp"

namespace othello::tool {
namespace {

std::string_view fault_word(bridge::Fault fault) {
  if (fault == bridge::Fault::time) return "time";
  return fault == bridge::Fault::illegal_move ? "illegal_move" : "crash";
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

/// Where it stands among the levels, or why there is no figure.
std::string standing_text(const Rating& rating, const Scores& scores) {
  if (!rating.value) {
    const Score& at_the_end = rating.low ? scores.back() : scores.front();
    if (at_the_end.games() == 0)
      return fmt::format("It {} every game, so only more games can give a figure.",
                         rating.low ? "won" : "lost");
    return rating.low ? "It is off the top of the scale: no level is strong enough to measure it."
                      : "It is off the bottom of the scale: no level is weak enough to measure it.";
  }
  const auto below = std::ranges::upper_bound(anchors, *rating.value, {}, &Anchor::rating) - anchors.begin();
  const std::string interval = fmt::format("With 95% confidence it is from {} to {}.", rating.low.value_or(0),
                                           rating.high.value_or(0));
  if (below == 0) return "That is below Level 1; random moves are 0. " + interval;
  const std::string_view weaker = anchors.at(below - 1).name;
  if (below == std::ssize(anchors))
    return fmt::format("That is above {}, the strongest. {}", weaker, interval);
  return fmt::format("That is between {} and {}. {}", weaker, anchors.at(below).name, interval);
}

std::string scores_text(const Scores& scores) {
  std::string text = "\nAgainst  Rating  Won  Drawn  Lost\n";
  for (std::size_t index = 0; index < scores.size(); ++index) {
    const Score& score = scores.at(index);
    if (score.games() == 0) continue;
    text += fmt::format("{}{:>8}{:>5}{:>7}{:>6}\n", anchors.at(index).name, anchors.at(index).rating,
                        score.won, score.drawn, score.lost);
  }
  return text;
}

std::string forfeits_text(const std::vector<Forfeit>& forfeits) {
  if (forfeits.empty()) return "";
  std::string text =
      fmt::format("\n{} lost by a fault, which the rating counts:\n", counted(forfeits.size(), "game"));
  std::set<bridge::Fault> seen;
  for (const Forfeit& forfeit : forfeits) {
    std::string kind(fault_word(forfeit.fault));
    std::ranges::replace(kind, '_', ' ');
    text += fmt::format("  Game {}, {}: {}{}\n", forfeit.game, kind, forfeit.message,
                        seen.insert(forfeit.fault).second ? log_text(forfeit) : "");
  }
  return text;
}

std::string mistakes_text(const Mistakes& mistakes, int games) {
  std::string text = "\nDiscs lost against the best move  A game  A move\n";
  for (int first = search::balanced_plies + 1; const Phase& phase : mistakes.phases) {
    const double discs = phase.discs;
    text += fmt::format("  {:<30}{:>8.1f}{:>8.1f}\n",
                        fmt::format("{}, moves {}-{}", phase.name, first, phase.last_ply), discs / games,
                        discs / std::max(phase.moves, 1));
    first = phase.last_ply + 1;
  }
  text += fmt::format("\nCorners given away: {}, by moves that lost {}.\n", mistakes.corners_given,
                      counted(mistakes.discs_for_corners, "disc"));
  const auto& thrown = mistakes.endgames_thrown;
  text += fmt::format("Endgames thrown: {} of the {} in which it had a win or a draw", thrown.size(),
                      mistakes.endgames_in_hand);
  if (!thrown.empty())
    text += fmt::format(" (game{} {})", thrown.size() == 1 ? "" : "s", fmt::join(thrown, ", "));
  text += mistakes.worst.empty() ? ".\n" : ".\n\nThe worst moves:\n";
  for (const Mistake& move : mistakes.worst) {
    text += fmt::format("  Game {}, move {}: {} played {} and lost {}{}; {} was best ({:+}).\n", move.game,
                        move.ply, title(move.position.turn), move.played.text(),
                        move.judgement.is_exact ? "" : "about ", counted(move.judgement.lost, "disc"),
                        move.judgement.best.text(), move.judgement.score);
  }
  return text;
}

}  // namespace

std::string rating_text(const Rating& rating) {
  if (rating.value) return fmt::format("{} +/- {}", *rating.value, rating.error().value_or(0));
  return rating.low ? fmt::format("above {}", *rating.low) : fmt::format("below {}", rating.high.value_or(0));
}

std::string log_text(const Forfeit& forfeit) {
  std::string text;
  for (const std::string& line : forfeit.log) text += "\n    | " + line;
  return text;
}

std::string report_text(const RatingReport& report) {
  const Rating rating = rating_of(report.scores);
  const std::string stopped = report.games < report.games_wanted
                                  ? fmt::format(" (stopped; {} were planned)", report.games_wanted)
                                  : "";
  std::string text =
      fmt::format("{} is rated {}, after {}{}.\n{}\n", report.player, rating_text(rating),
                  counted(report.games, "game"), stopped, standing_text(rating, report.scores));
  text += scores_text(report.scores) + forfeits_text(report.forfeits) +
          mistakes_text(report.mistakes, report.games);
  text += fmt::format("\nThe games are in {}.\n", printable(report.file));
  if (const auto& worst = report.mistakes.worst; !worst.empty()) {
    text += fmt::format("To see the worst move: othello review {} --game {} --ply {}\n",
                        shell_word(printable(report.file)), worst.front().game, worst.front().ply - 1);
  }
  return text;
}

std::string report_json(const RatingReport& report) {
  using Json = nlohmann::ordered_json;
  const auto or_null = [](std::optional<int> number) { return number ? Json(*number) : Json(); };
  const Rating rating = rating_of(report.scores);
  const Mistakes& mistakes = report.mistakes;
  Json json{{"player", report.player},
            {"games", report.games},
            {"complete", report.games == report.games_wanted},
            {"seed", report.seed},
            {"file", printable(report.file)},
            {"rating", or_null(rating.value)},
            {"error", or_null(rating.error())},
            {"low", or_null(rating.low)},
            {"high", or_null(rating.high)},
            {"opponents", Json::array()},
            {"faults", Json::array()},
            {"phases", Json::object()},
            {"corners", {{"given_away", mistakes.corners_given}, {"discs_lost", mistakes.discs_for_corners}}},
            {"endgames", {{"in_hand", mistakes.endgames_in_hand}, {"thrown", mistakes.endgames_thrown}}},
            {"worst", Json::array()}};
  for (std::size_t index = 0; index < anchors.size(); ++index) {
    const auto& [won, drawn, lost] = report.scores.at(index);
    json["opponents"].push_back({{"name", anchors.at(index).name},
                                 {"rating", anchors.at(index).rating},
                                 {"won", won},
                                 {"drawn", drawn},
                                 {"lost", lost}});
  }
  for (const auto& [game, fault, message, log] : report.forfeits)
    json["faults"].push_back(
        {{"game", game}, {"fault", fault_word(fault)}, {"message", message}, {"log", log}});
  for (const Phase& phase : mistakes.phases)
    json["phases"][std::string(phase.name)] = {{"moves", phase.moves}, {"discs_lost", phase.discs}};
  for (const Mistake& move : mistakes.worst) {
    json["worst"].push_back({{"game", move.game},
                             {"ply", move.ply},
                             {"position", move.position.text()},
                             {"color", word(move.position.turn)},
                             {"square", move.played.text()},
                             {"best", move.judgement.best.text()},
                             {"score", move.judgement.score},
                             {"lost", move.judgement.lost},
                             {"exact", move.judgement.is_exact}});
  }
  return json.dump() + "\n";
}

}  // namespace othello::tool
