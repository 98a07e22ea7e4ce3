#pragma once

#include "protocol/moderation.hpp"
#include "server/ports/shards.hpp"
#include "server/ports/time.hpp"

namespace othello::ports {

/// Something that an administrator has done.
struct AdminLogRow {
  WallTime at;
  /// None for a command on the server.
  std::optional<PlayerId> by;
  protocol::AdminAction action = protocol::AdminAction::other;
  std::optional<PlayerId> player;
  std::optional<WallTime> until;
  std::optional<std::string> subject;
  std::optional<std::string> note;
};

/// Reports, and the administrators' log. Of the players in them it has only the ids. Both are numbered in
/// order, so adding to them takes an exclusive commit.
class ModerationTable {
 public:
  struct Wanted {
    bool closed = false;
    std::optional<std::int64_t> after;
    /// Leaves out the reports about this member and their bots.
    PlayerId not_about;
    int limit = 0;
  };

  virtual ~ModerationTable() = default;

  virtual std::optional<protocol::Report> report(std::int64_t number) const = 0;
  /// Open ones oldest first, and closed ones newest first.
  virtual std::vector<protocol::Report> reports(const Wanted& wanted) const = 0;
  virtual std::vector<protocol::Report> open_reports_by(PlayerId reporter) const = 0;
  virtual int count_open_reports(PlayerId not_about) const = 0;
  virtual void add(const protocol::Report& report) = 0;
  /// Only its comment, and when it was closed, can change.
  virtual void update(const protocol::Report& report) = 0;

  /// Newest first.
  virtual std::vector<protocol::AdminLogEntry> log(const protocol::AskAdminLog& wanted, int limit) const = 0;
  virtual void note(const AdminLogRow& deed) = 0;

  // Each deletes up to `limit` that were made before then, and returns how many.
  virtual int delete_reports(WallTime before, int limit) = 0;
  virtual int delete_deeds(WallTime before, int limit) = 0;
};

}  // namespace othello::ports
