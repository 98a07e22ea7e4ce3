#pragma once

#include <optional>
#include <string>

#include "protocol/roster.hpp"
#include "server/services/history/game_exporter.hpp"

namespace othello::services {

/// Reads files for clients that cannot do it themselves. Nothing is stored.
class Importer {
 public:
  struct Wish {
    /// If set, each game also comes as text in that format.
    std::optional<records::Format> format;
    bool is_standard = false;
    /// Empty unless the user names it.
    std::string encoding;
  };

  Importer(Core& core, Workers& workers) : tasks_(core.monitor, workers) {}

  /// A line of JSON for each game or problem in the file.
  TextStream games(std::string bytes, const Wish& wish, const Requester& requester);
  void roster(std::string bytes, const records::RosterChoices& choices, const Requester& requester,
              Done<protocol::Roster> done);

 private:
  WorkerTasks tasks_;
};

}  // namespace othello::services
