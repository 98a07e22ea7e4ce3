#pragma once

#include <string>
#include <string_view>

#include "engine/records/properties.hpp"
#include "engine/records/record.hpp"

/// The text formats, each in its own files. A reader throws `Broken`; a writer's text ends with a
/// newline.
namespace othello::records {

Record read_ggf(const Tree& tree);
std::string write_ggf(const Record& record);

Record read_sgf(const Tree& tree, Annotations annotations);
std::string write_sgf(const Record& record);

bool starts_pgn(std::string_view text);
Record read_pgn(Source& source, Notes& notes);
std::string write_pgn(const Record& record);

bool starts_json(std::string_view text);
Record read_json(Source& source, Notes& notes);
std::string write_json(const Record& record);

}  // namespace othello::records
