#pragma once

#include <optional>

#include "server/services/interfaces.hpp"

namespace othello::services {

/// The opening explorer, and the search for games.
class LibraryService final {
 public:
  LibraryService(Core& core, const EngineGuard& guard) : core_(core), guard_(guard) {}

  void handle(const protocol::Explore& request, const Caller& caller, Moment now);
  void handle(const protocol::SearchLibrary& request, const Caller& caller, Moment now);

  // For HTTP, where the asker may be unknown.
  void answer(const protocol::Explore& request, const Requester& requester, std::optional<PlayerId> asker,
              const Done<protocol::Explorer>& done);
  void answer(const protocol::SearchLibrary& request, const Requester& requester,
              std::optional<PlayerId> asker, const Done<protocol::LibraryGames>& done);

 private:
  void look_up(const protocol::Explore& request, const Requester& requester, PlayerId asker,
               const Done<protocol::Explorer>& done);
  EngineGuard::Verdict then_look_up(const protocol::Explore& request, const Requester& requester,
                                    PlayerId asker, const Done<protocol::Explorer>& done);

  Core& core_;
  const EngineGuard& guard_;
};

}  // namespace othello::services
