#pragma once

#include <string>
#include <string_view>

#include "server/model/tournament/arena/field.hpp"

/// The rows of an arena. Readers throw `Damaged`.
namespace othello::store {

std::string write_competitor(const tournament::arena::Competitor& competitor);
tournament::arena::Competitor read_competitor(std::string_view bytes);

std::string write_bout(const tournament::arena::Bout& bout);
tournament::arena::Bout read_bout(std::string_view bytes);

}  // namespace othello::store
