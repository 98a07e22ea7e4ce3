#include "engine/records/move_tree.hpp"

#include <algorithm>
#include <utility>

#include "engine/text/ascii.hpp"
#include "engine/text/unicode.hpp"

namespace othello::records {
namespace {

/// Each line trimmed, and no more than one blank line in a row: what every format can hold.
std::string clean_comment(std::string_view text) {
  std::string comment;
  bool follows_blank = false;
  while (!text.empty()) {
    CodePoints points = code_points(take_until(text, '\n'));
    std::erase_if(points, steers_direction);
    std::ranges::replace(points, '\t', ' ');
    const std::string line(trimmed(utf8_of(points)));
    if (!line.empty() && !comment.empty()) comment += follows_blank ? "\n\n" : "\n";
    comment += printable(line);
    follows_blank = line.empty();
  }
  return comment;
}

/// Only in words that are nothing but squares, such as f5 or F5D6.
void mirror_squares_in(std::string& text) {
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::string_view word = leading(std::string_view(text).substr(at),
                                          [](char letter) { return is_letter(letter) || is_digit(letter); });
    std::size_t size = 0;
    while (size < word.size() && Square::parse(word.substr(size, 2))) size += 2;
    for (std::size_t index = at; size == word.size() && index < at + size; index += 2)
      text[index] = static_cast<char>((text[index] >= 'a' ? 'a' + 'h' : 'A' + 'H') - text[index]);
    at += word.size();
  }
}

}  // namespace

void MoveTree::promote(std::span<const Square> moves) {
  MoveTree* node = this;
  for (const Square move : moves) {
    std::vector<MoveTree>& choices = node->next;
    auto found = std::ranges::find(choices, move, &MoveTree::square);
    if (found == choices.end()) found = choices.insert(found, {move});
    std::rotate(choices.begin(), found, found + 1);
    node = &choices.front();
  }
}

void MoveTree::mirror() {
  mirror_squares_in(comment);
  for (MoveTree& child : next) {
    child.square = child.square.mirrored();
    child.mirror();
  }
}

MoveTree* Annotations::find_or_add(const Game& line) {
  MoveTree* node = &tree_;
  for (const Square move : line.moves()) {
    auto found = std::ranges::find(node->next, move, &MoveTree::square);
    if (found == node->next.end()) {
      if (moves_ == most_moves) {
        notes_->add(line_, cause::too_many_variations(most_moves));
        return nullptr;
      }
      ++moves_;
      found = node->next.insert(found, {move});
    }
    node = &*found;
  }
  return node;
}

void Annotations::add_comment(const Game& line, std::string_view text) {
  const std::string comment = clean_comment(text);
  if (MoveTree* node = comment.empty() ? nullptr : find_or_add(line))
    node->comment += (node->comment.empty() ? "" : "\n") + comment;
}

MoveTree Annotations::finish(const Game& game) {
  if (tree_.empty()) return {};
  tree_.promote(game.moves());
  MoveTree bare;
  bare.promote(game.moves());
  return tree_ == bare ? MoveTree() : std::move(tree_);
}

}  // namespace othello::records
