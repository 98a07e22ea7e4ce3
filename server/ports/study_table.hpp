#pragma once

#include <optional>
#include <string>
#include <vector>

#include "server/ports/shards.hpp"
#include "server/ports/time.hpp"

namespace othello::ports {

struct Study {
  protocol::StudyCode code;
  PlayerId owner;
  std::string name;
  /// Anyone with its code can read it.
  bool is_shared = false;
  int revision = 1;
  WallTime updated_at;
  /// Lists leave it out.
  std::string sgf;
};

class StudyTable {
 public:
  virtual ~StudyTable() = default;

  virtual std::optional<Study> find(protocol::StudyCode code) const = 0;
  /// The last saved first.
  virtual std::vector<Study> owned_by(PlayerId owner) const = 0;
  virtual void save(const Study& study) = 0;
  virtual void remove(protocol::StudyCode code) = 0;
};

}  // namespace othello::ports
