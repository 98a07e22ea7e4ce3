#pragma once

#include "server/model/club/decide.hpp"
#include "server/services/interfaces.hpp"

namespace othello::services {

/// Clubs live in the store alone, so any node reads and changes them. One node makes their weekly events.
class ClubService final : public Service {
 public:
  using Service::Service;

  void handle(const protocol::CreateClub& request, const Caller& caller, Moment now);
  void handle(const protocol::ListClubs& request, const Caller& caller, Moment now);
  void handle(const protocol::AskClub& request, const Caller& caller, Moment now);
  void handle(const protocol::AskSeason& request, const Caller& caller, Moment now);
  /// Any that changes a club.
  template <class Request>
    requires requires(club::Club& club, Request request) { club::apply(club, request, club::Actor{}); }
  void handle(const Request& request, const Caller& caller, Moment now) {
    change(request, caller, now);
  }

  /// For the protocol and for HTTP. `asker` is 0 for someone unknown.
  void list(const protocol::ListClubs& request, PlayerId asker, Requester requester,
            Done<protocol::Clubs> done);
  void page(const protocol::AskClub& request, PlayerId asker, Requester requester,
            const Done<protocol::ClubNews>& done);
  void season(const protocol::AskSeason& request, PlayerId asker, Requester requester,
              Done<protocol::SeasonNews> done);

 private:
  using Change =
      std::variant<protocol::ChangeClub, protocol::JoinClub, protocol::LeaveClub, protocol::DeleteClub,
                   protocol::SetClubRole, protocol::EndSeries, protocol::SetSeason, protocol::DeleteSeason>;

  void change(const Change& request, const Caller& caller, Moment now);
  club::Actor actor_of(const Caller& caller, Moment now);
  void tick(Moment now) override;
  void repeat_events(ClubCode code, Moment now);

  /// The greatest instant while it is looking.
  Instant next_look_;
};

}  // namespace othello::services
