#pragma once

#include "server/services/interfaces.hpp"

namespace othello::services {

/// What the site tells machines that have no account: search engines, chat programs and monitors.
class SiteService {
 public:
  /// Of a page that anyone may find.
  struct Preview {
    std::string title;
    /// Empty for the site's own.
    std::string description;
    /// Whose board is its picture.
    std::optional<GameCode> game;
  };
  using Subject = std::variant<GameCode, TournamentCode, ClubCode>;

  struct Census {
    int members = 0;
    int open_reports = 0;
    std::int64_t database_bytes = 0;
  };

  explicit SiteService(Core& core) : core_(core) {}

  /// Gives nothing for a private subject, just as for one that does not exist.
  void preview(Subject subject, const Requester& requester, Done<std::optional<Preview>> done);
  void census(Done<Census> done);

 private:
  Core& core_;
};

}  // namespace othello::services
