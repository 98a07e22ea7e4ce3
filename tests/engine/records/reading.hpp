#pragma once

#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "engine/records/reader.hpp"
#include "engine/records/writer.hpp"
#include "tests/support/games.hpp"

namespace othello::records {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

/// Each game as its transcript, and each problem as its text.
inline std::vector<std::string> outline(const std::string& bytes, const std::string& encoding = {}) {
  std::istringstream input(bytes);
  Reader reader(input, encoding);
  std::vector<std::string> found;
  while (const auto entry = reader.next()) {
    const auto* record = std::get_if<Record>(&*entry);
    found.push_back(record != nullptr ? record->game.transcript() : std::get<Problem>(*entry).text());
  }
  return found;
}

/// Throws at a problem.
inline std::vector<Record> read_all(const std::string& bytes, const std::string& encoding = {}) {
  std::istringstream input(bytes);
  Reader reader(input, encoding);
  std::vector<Record> records;
  while (const auto entry = reader.next()) {
    if (const auto* problem = std::get_if<Problem>(&*entry)) throw std::runtime_error(problem->text());
    records.push_back(std::get<Record>(*entry));
  }
  return records;
}

inline Record read_one(const std::string& bytes, const std::string& encoding = {}) {
  const auto records = read_all(bytes, encoding);
  if (records.size() != 1) throw std::runtime_error(std::to_string(records.size()) + " games in " + bytes);
  return records.front();
}

inline std::vector<std::string> notes_on(const std::string& bytes) {
  std::istringstream input(bytes);
  Reader reader(input);
  while (reader.next()) {
  }
  std::vector<std::string> texts;
  for (const Note& note : reader.take_notes()) texts.push_back(note.text());
  return texts;
}

// GoogleTest looks for this name.
inline void PrintTo(const Record& record, std::ostream* out) {  // NOLINT(readability-identifier-naming)
  *out << write(record, {Format::json});
}

}  // namespace othello::records
