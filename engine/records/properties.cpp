#include "engine/records/properties.hpp"

#include <algorithm>
#include <optional>

#include "engine/text/ascii.hpp"

namespace othello::records {
namespace {

constexpr std::size_t lookahead = 256;

/// A game's root, as against a variation.
bool starts_game(std::string_view text) {
  if (!starts_tree(text)) return false;
  const std::string name = lower_case(leading(after_any(text, "(; \t\n"), is_letter));
  return name == "gm" || name == "ff";
}

/// SGF numbers its games, and GGF names them.
bool looks_like_sgf(std::string_view start) {
  const std::string text = lower_case(start.substr(0, start.find(";)")));
  const auto game = text.find("gm[");
  if (game == std::string::npos) return text.find("bo[") == std::string::npos;
  return is_digit(text[game + 3]);
}

/// Old SGF pads a name with small letters, as in GaMe.
std::string name_of(std::string_view word) {
  std::string name(word);
  if (name != lower_case(name)) std::erase_if(name, [](char letter) { return letter == lower_case(letter); });
  for (char& letter : name) letter = static_cast<char>(lower_case(letter) - 'a' + 'A');
  return name;
}

class TreeReader {
 public:
  explicit TreeReader(Source& source) : source_(source), start_(source.offset()) {
    tree_.is_sgf = looks_like_sgf(source.peek(4 * lookahead).substr(0, 4 * lookahead));
    source.begin_game(tree_.is_sgf);
  }

  /// Reads to the tree's end even after a fault, so that its remains are not taken for another game.
  Tree read() {
    do {
      source_.skip_blanks();
      const std::string_view text = source_.peek(lookahead);
      if (text.empty() || (depth_ > 0 && starts_game(text))) throw fault_.value_or(cut_off());
      step(text);
    } while (depth_ > 0);
    if (fault_) throw Broken(*fault_);
    return std::move(tree_);
  }

 private:
  static Broken cut_off() { return {cause::record_cut_off()}; }

  void fail(Broken fault) {
    if (!fault_) fault_ = std::move(fault);
  }

  bool is_kept() {
    if (source_.offset() - start_ > longest_record) fail(Broken::too_long());
    return !fault_;
  }

  void step(std::string_view text) {
    if (const std::string_view word = leading(text, is_letter); !word.empty()) {
      if (awaits_value_) fail({cause::property_without_value(name_)});
      name_ = name_of(word);
      awaits_value_ = true;
      source_.skip(word.size());
      return;
    }
    const char mark = text[0];
    if (mark != '[' && awaits_value_) fail({cause::not_a_property(name_ + std::string(text.substr(0, 8)))});
    if (mark == '(' && ++depth_ > deepest_nesting) fail(Broken::too_deep());
    if (mark == ')') {
      --depth_;
      // The first branch at each fork is the main line, so that ends with the first closing bracket.
      is_main_line_ = false;
    }
    if (std::string_view("[();").find(mark) == std::string_view::npos)
      fail({cause::not_a_property(text.substr(0, 8))});
    awaits_value_ = false;
    source_.skip(1);
    if (mark == '[') {
      read_value();
    } else if (tree_.is_sgf && is_kept()) {
      tree_.with_variations.push_back({std::string{mark}, {}});
    }
  }

  void read_value() {
    // Only SGF's free text may quote the start of a game.
    const bool may_quote = tree_.is_sgf && name_ != "B" && name_ != "W";
    std::string value;
    for (bool is_escaped = false;; source_.skip(1)) {
      const std::string_view text = source_.peek(lookahead);
      if (text.empty() || (!may_quote && starts_game(text))) throw fault_.value_or(cut_off());
      if (text[0] == ']' && !is_escaped) break;
      const bool is_soft_break = is_escaped && text[0] == '\n';
      is_escaped = !is_escaped && tree_.is_sgf && text[0] == '\\';
      if (!is_escaped && !is_soft_break && is_kept()) value += text[0];
    }
    source_.skip(1);
    if (!is_kept()) return;
    if (tree_.is_sgf) tree_.with_variations.push_back({name_, value});
    if (is_main_line_) tree_.properties.push_back({name_, std::move(value)});
  }

  Source& source_;
  std::size_t start_;
  Tree tree_;
  std::optional<Broken> fault_;
  std::string name_;
  bool awaits_value_ = false;
  bool is_main_line_ = true;
  long depth_ = 0;
};

}  // namespace

std::string_view Tree::operator[](std::string_view name) const {
  const auto found = std::ranges::find(properties, name, &Property::name);
  return found == properties.end() ? std::string_view() : trimmed(found->value);
}

bool starts_tree(std::string_view text) {
  if (!text.starts_with('(')) return false;
  text = after_any(text.substr(1, lookahead));
  if (!text.starts_with(';')) return false;
  text = after_any(text, "; \t\n");
  const std::string_view name = leading(text, is_letter);
  return !name.empty() && after_any(text.substr(name.size())).starts_with('[');
}

Tree read_tree(Source& source) {
  return TreeReader(source).read();
}

}  // namespace othello::records
