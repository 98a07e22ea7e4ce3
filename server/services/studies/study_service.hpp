#pragma once

#include <optional>
#include <string>

#include "protocol/documents.hpp"
#include "server/services/interfaces.hpp"

namespace othello::services {

/// Members' saved trees of variations. They go over HTTP, since they can be larger than a message.
class StudyService final {
 public:
  struct Saving {
    PlayerId owner;
    /// Empty for a new one.
    std::optional<protocol::StudyCode> code;
    /// The one that the change was made to. Without it, whatever is there is replaced.
    std::optional<int> revision;
    /// These two stay as they are if they are empty.
    std::optional<std::string> name;
    std::optional<bool> is_shared;
    /// Of the file; empty unless the member names it.
    std::string encoding;
  };

  StudyService(Core& core, Workers& workers) : core_(core), tasks_(core.monitor, workers) {}

  /// `file` is one game in any format.
  void save(const Saving& saving, std::string file, const Requester& requester, Moment now,
            const Done<protocol::StudySummary>& done);
  /// As JSON: its summary and its game.
  void open(protocol::StudyCode code, std::optional<PlayerId> reader, const Requester& requester,
            const Done<std::string>& done);
  void list(PlayerId owner, const Requester& requester, const Done<protocol::StudiesDocument>& done);
  void remove(protocol::StudyCode code, PlayerId owner, const Requester& requester, Moment now,
              const Done<protocol::StudySummary>& done);

 private:
  Core& core_;
  WorkerTasks tasks_;
};

}  // namespace othello::services
