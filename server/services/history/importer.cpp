#include "server/services/history/importer.hpp"

#include <memory>
#include <sstream>
#include <utility>
#include <variant>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "engine/records/reader.hpp"
#include "engine/text/ascii.hpp"

namespace othello::services {
namespace {

nlohmann::ordered_json number_or_null(int number) {
  return number > 0 ? nlohmann::ordered_json(number) : nlohmann::ordered_json();
}

/// A problem or a note, after the fields that say where it is.
nlohmann::ordered_json described(nlohmann::ordered_json json, const auto& remark) {
  json["reason"] = remark.cause.reason;
  auto& args = json["args"] = nlohmann::ordered_json::object();
  for (const auto& [name, value] : remark.cause.arguments())
    args[std::string(name)] =
        std::visit([](const auto& each) { return nlohmann::ordered_json(each); }, value);
  json["message"] = remark.text();
  return json;
}

/// One request's reading, which one thread at a time takes a piece further.
class Import {
 public:
  Import(std::string bytes, Importer::Wish wish) : input_(std::move(bytes)), wish_(std::move(wish)) {}

  bool has_ended() const { return reader_.has_ended(); }

  /// Empty at the end, or after much text without a game.
  std::string next_lines() {
    constexpr std::size_t piece = std::size_t{32} * 1024;
    reader_.pause_after(2 * piece);
    std::string lines;
    while (lines.size() < piece) {
      const auto entry = reader_.next();
      // A line is closed only when the next has been read, so that the last can carry the notes after it.
      if (entry) lines += close_line();
      for (const records::Note& note : reader_.take_notes())
        notes_.push_back(described({{"line", number_or_null(note.line)}}, note));
      if (!entry) return has_ended() ? lines + close_line() : lines;
      open_line_ = std::visit([this](const auto& found) { return this->fields_of(found); }, *entry);
    }
    return lines;
  }

 private:
  std::string close_line() {
    if (open_line_.empty()) return {};
    const std::string notes =
        notes_.empty() ? "" : R"(,"notes":)" + nlohmann::ordered_json(std::exchange(notes_, {})).dump();
    return "{" + std::exchange(open_line_, {}) + notes + "}\n";
  }

  std::string fields_of(const records::Record& record) const {
    const std::string json = write(record, {records::Format::json, wish_.is_standard});
    return fmt::format(
        R"("number":{},"game":{}{})", reader_.game(), trimmed(json),
        wish_.format
            ? R"(,"text":)" + nlohmann::json(write(record, {*wish_.format, wish_.is_standard})).dump()
            : "");
  }

  static std::string fields_of(const records::Problem& problem) {
    const auto json =
        described({{"line", number_or_null(problem.line)}, {"move", number_or_null(problem.move)}}, problem);
    return fmt::format(R"("number":{},"problem":{})", number_or_null(problem.game).dump(), json.dump());
  }

  std::istringstream input_;
  Importer::Wish wish_;
  records::Reader reader_{input_, wish_.encoding};
  std::string open_line_;
  std::vector<nlohmann::ordered_json> notes_;
};

/// Others get their turn between the steps.
void read_on(WorkerTasks& tasks, const Requester& requester, const std::shared_ptr<Import>& import,
             const Done<std::string>& done) {
  tasks.run<std::string>(
      requester, [import] { return import->next_lines(); },
      [&tasks, requester, import, done](const Outcome<std::string>& lines, Moment now) {
        if (lines && lines->empty() && !import->has_ended()) return read_on(tasks, requester, import, done);
        done(lines, now);
      });
}

}  // namespace

TextStream Importer::games(std::string bytes, const Wish& wish, const Requester& requester) {
  return [this, requester, import = std::make_shared<Import>(std::move(bytes), wish)](
             const Done<std::string>& done) { read_on(tasks_, requester, import, done); };
}

void Importer::roster(std::string bytes, const records::RosterChoices& choices, const Requester& requester,
                      Done<protocol::Roster> done) {
  const auto read = [choices, file = std::make_shared<const std::string>(std::move(bytes))] {
    return protocol::read_roster(*file, choices);
  };
  tasks_.run<protocol::Roster>(requester, read, std::move(done));
}

}  // namespace othello::services
