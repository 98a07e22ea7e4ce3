#include "engine/records/transcript.hpp"

#include <algorithm>
#include <utility>

#include "engine/records/diagram.hpp"
#include "engine/records/vocabulary.hpp"
#include "engine/text/ascii.hpp"

namespace othello::records {
namespace {

/// For a diagram, or the rest of a row whose quoted cell spans lines.
constexpr std::size_t lines_ahead = 16384;

/// GGS prints "|heron (1804.2 *) 03:41" above a board.
Facts player_on_ggs(std::string_view line) {
  if (!line.starts_with('|')) return {};
  line.remove_prefix(1);
  const std::string name(trimmed(take_until(line, '(')));
  const std::string rating(take_until(line = after_any(line), ' '));
  if (line.starts_with("*)")) return {{Fact::black, name}, {Fact::black_rating, rating}};
  if (line.starts_with("O)")) return {{Fact::white, name}, {Fact::white_rating, rating}};
  return {};
}

/// And above those the move that led there, as "| 24: H4/-2.00/4.10".
bool is_last_move_on_ggs(std::string_view line, const MoveLine& moves) {
  return line.starts_with('|') && line.rfind('|') == 0 && moves.text.moves.size() == 1 &&
         moves.text.first_number > 0;
}

}  // namespace

std::optional<Draft> LineReader::read(bool follows_blank_line) {
  line_ = source_.line();
  if (follows_blank_line) gap_ = std::max(gap_, Gap::blank);
  are_facts_apart_ |= follows_blank_line;
  const std::string line = source_.indent() + std::string(source_.peek_line());
  const std::string plain = plain_text(line);
  if (!read_row(plain) && !read_diagram(plain)) {
    source_.skip_line();
    read_line(line, without_links(std::string(trimmed(without_comment(trimmed(plain))))));
  }
  return std::exchange(ended_, std::nullopt);
}

std::optional<Draft> LineReader::close() {
  if (open_) open_->learn(facts_);
  facts_.clear();
  return std::exchange(open_, std::nullopt);
}

/// Facts between two games are the next one's, unless they stand apart from it, and the file has had none
/// above a game.
Draft& LineReader::begin(Draft next) {
  const bool go_back = open_ && !open_->has_facts() && are_facts_apart_ && !do_facts_lead_;
  do_facts_lead_ |= !go_back && !facts_.empty();
  (go_back ? *open_ : next).learn(std::exchange(facts_, {}));
  next.learn(heading_);
  gap_ = Gap::none;
  ended_ = std::exchange(open_, std::nullopt);
  return open_.emplace(std::move(next));
}

void LineReader::read_line(const std::string& line, const std::string& plain) {
  if (plain.empty() && trimmed(line).starts_with("http")) notes_.add(line_, cause::unused_link());
  if (after_any(plain, " \t,;|\"").empty()) return;
  if (auto round = round_headed_by(plain)) {
    heading_ = {{Fact::round, std::move(*round)}};
    gap_ = Gap::words;
    return;
  }
  if (read_facts(player_on_ggs(plain))) return;
  const auto moves = find_moves(plain);
  const bool is_only_moves =
      moves && moves->label.empty() && moves->text.rest.empty() && moves->text.squares > 0;
  const Facts facts = is_only_moves ? Facts() : facts_of(without_comment(trimmed(line)));
  if (!facts.contains(Fact::notes) && read_board(plain)) return;
  if (moves && !is_only_facts(facts, *moves) && read_moves(line, *moves)) {
    if (is_any_of(line, '{')) notes_.add(line_, cause::unused_comment());
    return;
  }
  // A name such as R2D2 is no move.
  const bool is_used = !facts.empty() && !facts.contains(Fact::side);
  if (moves && !is_used && !moves->first_word().empty())
    notes_.add(line_, cause::unused_move(moves->first_word()));
  if (!moves && looks_like_row(plain_text(line))) notes_.add(line_, cause::unused_row(plain));
  if (read_facts(facts)) return;
  gap_ = Gap::words;
  if (names_players(plain)) notes_.add(line_, cause::unused_players());
  if (auto header = !moves || moves->text.squares == 0 ? Table::with_header(line) : std::nullopt)
    table_ = std::move(header);
}

/// A result may name the players of the open game.
Facts LineReader::facts_of(std::string_view line) const {
  Facts facts = facts_in(line);
  if (!facts.empty() || !open_ || !open_->has_facts()) return facts;
  const bool is_result =
      facts_in(with_colors_for_names(std::string(line), open_->facts())).contains(Fact::result);
  return is_result ? Facts{{Fact::result, std::string(line)}} : Facts();
}

/// "Black: a1ex" is a name, except among lines such as "Black: f5".
bool LineReader::is_only_facts(const Facts& facts, const MoveLine& moves) const {
  if (facts.contains(Fact::notes)) return true;
  if (facts.contains(Fact::side)) return moves.text.squares == 0 && open_ && open_->awaits_side();
  const bool is_among_moves = open_ && open_->names_colors() && gap_ == Gap::none;
  return !facts.empty() && moves.text.squares < 2 && moves.slip.size() < 16 && !is_among_moves;
}

bool LineReader::read_row(const std::string& plain) {
  if (!table_ || after_any(plain, " \t,;|\"-:").empty()) return false;
  const std::string indent = source_.indent();
  const std::size_t line_size = source_.peek_line().size();
  auto row = first_row(indent + std::string(source_.peek_line()), table_->delimiter());
  if (!row)
    row = first_row(
        indent + std::string(source_.peek(line_size + lines_ahead).substr(0, line_size + lines_ahead)),
        table_->delimiter());
  if (!row || row->cells.size() < 2) return false;
  if (!table_->holds_game(row->cells)) {
    const auto moves = find_moves(plain);
    const bool has_moves = moves && moves->text.squares > 0;
    const auto header = has_moves ? std::nullopt : Table::with_header(plain);
    const bool is_of_table =
        table_->has_moves_column() || (table_->names_moves() && table_->fits(row->cells) && !has_moves);
    if (!is_of_table || (header && header->names_moves())) return false;
    if (!has_moves && table_->is_no_game(row->cells)) {
      source_.skip(row->size - indent.size());
      source_.skip_line();
      return true;
    }
  } else if (!table_->has_moves_column()) {
    choose_moves_column(*table_);
  }
  source_.skip(row->size - indent.size());
  source_.skip_line();
  facts_.clear();
  begin(table_->read(row->cells, line_, notes_));
  gap_ = Gap::words;
  return true;
}

void LineReader::choose_moves_column(Table& table) {
  constexpr std::size_t most_rows = 20;
  const std::size_t size = source_.peek_line().size() + lines_ahead;
  const std::string text = source_.indent() + std::string(source_.peek(size).substr(0, size));
  std::vector<Cells> rows;
  for (std::string_view rest = text; rows.size() < most_rows;) {
    auto row = first_row(rest, table.delimiter());
    if (!row || !table.holds_game(row->cells)) break;
    rows.push_back(std::move(row->cells));
    rest.remove_prefix(std::min(row->size + 1, rest.size()));
  }
  if (!rows.empty()) table.choose_moves_column(rows, notes_);
}

bool LineReader::read_diagram(const std::string& plain) {
  if (!may_start_diagram(plain)) return false;
  const auto diagram =
      records::read_diagram(source_.indent(), source_.peek(lines_ahead), source_.empty_rows_above());
  if (!diagram) return false;
  for (int line = 0; line < diagram->lines; ++line) source_.skip_line();
  if (diagram->has_hints) notes_.add(line_, cause::stars_assumed());
  const bool shows_open_game = open_ && open_->game().ply() > 0 && open_->game().board() == diagram->board;
  if (shows_open_game && diagram->moves.empty()) return true;

  Draft& draft = begin({line_, notes_});
  if (diagram->fault) draft.fail(*diagram->fault, line_);
  if (diagram->board || diagram->fault) draft.set_up(diagram->board.value_or(Board()), diagram->side);
  MoveLine moves;
  for (const Square square : diagram->moves) moves.text.moves.push_back({square});
  if (!diagram->moves.empty()) draft.play(moves, line_);
  return true;
}

bool LineReader::read_board(const std::string& plain) {
  Draft draft(line_, notes_);
  if (const auto side = facts_.find(Fact::side); side != facts_.end()) draft.learn({*side});
  if (!draft.read_board(plain)) return false;
  begin(std::move(draft));
  return true;
}

bool LineReader::has_one_move_next() {
  std::string_view text = source_.peek(64).substr(0, 64);
  const std::string next = plain_text(take_until(text, '\n'));
  return scan_moves(next).squares == 1;
}

bool LineReader::read_moves(const std::string& line, const MoveLine& moves) {
  Draft* const game = open_ && open_->goes_on_with(moves, gap_) ? &*open_ : nullptr;
  if (moves.is_doubtful && (game == nullptr || !moves.label.empty() || moves.text.squares == 0)) {
    // The game would be cut short without a move that may well be its next.
    if (game == nullptr || gap_ != Gap::none || game->game().ply() == 0 || !facts_in(line).empty())
      return false;
    const std::string_view word = trimmed(moves.label.empty() ? moves.slip : moves.label);
    const bool is_sentence = !moves.label.empty() && is_any_of(word, ' ');
    if (is_sentence) return false;
    game->play({.slip = word}, line_);
    return true;
  }
  if (game != nullptr) {
    game->learn(std::exchange(facts_, {}));
    game->play(moves, line_, std::exchange(gap_, Gap::none));
    return true;
  }
  const bool is_lone_slip = moves.text.squares == 0 && moves.slip.size() <= 3;
  if ((is_lone_slip && !has_one_move_next()) || is_last_move_on_ggs(line, moves)) return false;
  if (open_ && open_->awaits_moves()) notes_.add(line_, cause::start_assumed());
  Draft& draft = begin({line_, notes_});
  if (moves.label.find(':') != std::string_view::npos) draft.learn(facts_in(moves.label));
  if (const auto column = Table::column_without_header(plain_text(line))) {
    notes_.add(cause::no_header(*column + 1));
  }
  draft.play(moves, line_);
  return true;
}

/// They are the open game's if they follow it directly and its names are not above it, or if they tell its
/// end.
bool LineReader::read_facts(const Facts& facts) {
  if (facts.empty()) return false;
  const auto is_known = [this](const auto& fact) { return open_ && open_->knows(fact.first); };
  const auto is_needed = [this](const auto& fact) {
    return fact.first == Fact::result || fact.first == Fact::winner || fact.first == Fact::black_score ||
           fact.first == Fact::white_score || (fact.first == Fact::side && open_ && open_->awaits_side());
  };
  const bool is_of_open_game =
      open_ && facts_.empty() && std::ranges::none_of(facts, is_known) &&
      ((gap_ == Gap::none && !open_->has_names_above()) || std::ranges::all_of(facts, is_needed));
  if (is_of_open_game) {
    open_->learn(facts);
    return true;
  }
  const bool repeats =
      std::ranges::any_of(facts, [this](const auto& fact) { return facts_.contains(fact.first); });
  if (repeats && open_ && !open_->has_facts() && !do_facts_lead_) open_->learn(std::exchange(facts_, {}));
  for (const auto& [fact, text] : facts) facts_[fact] = text;
  are_facts_apart_ = false;
  gap_ = Gap::words;
  return true;
}

std::string write_transcript(const Record& record) {
  const Game& game = record.game;
  const bool tells_its_start = has_standard_start(game) && game.ply() > 0;
  return (tells_its_start ? "" : lower_case(game.start().text()) + ";") + game.transcript() + "\n";
}

}  // namespace othello::records
