#include "server/services/history/importer.hpp"

#include <memory>
#include <sstream>
#include <utility>
#include <variant>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "engine/records/reader.hpp"
#include "engine/text/ascii.hpp"
#include "engine/text/unicode.hpp"

namespace othello::services {
namespace {

/// One request's reading, which one thread at a time takes a piece further.
class Import {
 public:
  Import(std::string bytes, const Importer::Wish& wish) : input_(std::move(bytes)), wish_(wish) {}

  /// Empty at the end.
  std::string next_lines() {
    constexpr std::size_t piece = std::size_t{32} * 1024;
    std::string lines;
    while (lines.size() < piece) {
      const auto entry = reader_.next();
      if (!entry) break;
      lines += std::visit([this](const auto& found) { return this->line(found); }, *entry);
    }
    return lines;
  }

 private:
  std::string line(const records::Record& record) const {
    const std::string json = write(record, {records::Format::json, wish_.is_standard});
    return fmt::format(
        R"({{"number":{},"game":{}{}}})"
        "\n",
        reader_.game(), trimmed(json),
        wish_.format
            ? R"(,"text":)" + nlohmann::json(write(record, {*wish_.format, wish_.is_standard})).dump()
            : "");
  }

  static std::string line(const records::Problem& problem) {
    const auto given = [](int number) { return number > 0 ? std::to_string(number) : "null"; };
    return fmt::format(R"({{"number":{},"problem":{{"line":{},"move":{},"message":{}}}}})"
                       "\n",
                       given(problem.game), given(problem.line), given(problem.move),
                       nlohmann::json(printable(problem.text())).dump());
  }

  std::istringstream input_;
  records::Reader reader_{input_};
  Importer::Wish wish_;
};

}  // namespace

TextStream Importer::games(std::string bytes, const Wish& wish, const Requester& requester) {
  return [this, requester,
          import = std::make_shared<Import>(std::move(bytes), wish)](const Done<std::string>& done) {
    tasks_.run<std::string>(requester, [import] { return import->next_lines(); }, done);
  };
}

void Importer::roster(std::string bytes, const Requester& requester, Done<protocol::Roster> done) {
  const auto read =
      [file = std::make_shared<const std::string>(std::move(bytes))]() -> Outcome<protocol::Roster> {
    try {
      return protocol::read_roster(*file);
    } catch (const Refusal& refusal) {
      return refusal;
    }
  };
  tasks_.run<protocol::Roster>(requester, read, std::move(done));
}

}  // namespace othello::services
