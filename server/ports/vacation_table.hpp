#pragma once

#include "server/model/game/vacation.hpp"
#include "server/ports/shards.hpp"

namespace othello::ports {

class VacationTable {
 public:
  virtual ~VacationTable() = default;

  virtual game::Vacations of(PlayerId member) const = 0;
  virtual void save(PlayerId member, const game::Vacations& vacations) = 0;
};

}  // namespace othello::ports
