#include "server/model/club/decide.hpp"

namespace othello::club {
namespace {

using enum protocol::ClubRole;

Objection unless_owner(const Club& club, const Actor& actor) {
  if (club.role_of(actor.id) != owner && !actor.is_admin) return why::club_owner_only();
  return std::nullopt;
}

Objection unless_room_for(const Club& club, ClubRole role) {
  constexpr int most_applicants = 200;
  constexpr int most_barred = 500;
  if (role == applicant && std::ssize(club.with_role(role, role)) >= most_applicants)
    return why::too_many_applicants();
  if (role == barred && std::ssize(club.with_role(role, role)) >= most_barred)
    return why::too_many_barred(most_barred);
  if (role >= member && std::ssize(club.with_role(member)) >= protocol::most_club_members)
    return why::club_full(protocol::most_club_members);
  return std::nullopt;
}

Objection set_role(Club& club, PlayerId player, ClubRole role, WallTime now) {
  if (role == none) {
    club.ties.erase(player);
  } else if (role >= member && club.role_of(player) >= member) {
    club.ties[player].role = role;
  } else if (role != club.role_of(player)) {
    if (auto refusal = unless_room_for(club, role)) return refusal;
    club.ties[player] = {role, now};
  }
  return std::nullopt;
}

void dissolve(Club& club) {
  std::erase_if(club.ties, [](const auto& entry) { return entry.second.role < member; });
  club = {.code = club.code,
          .access = club.access,
          .time_zone = club.time_zone,
          .is_deleted = true,
          .ties = club.ties};
}

}  // namespace

Objection unless_organiser(const Club& club, const Actor& actor) {
  if (club.role_of(actor.id) < organiser && !actor.is_admin) return why::organisers_only();
  return std::nullopt;
}

Club found(const protocol::CreateClub& request, ClubCode code, const Actor& founder) {
  return {.code = code,
          .name = request.name,
          .access = request.access.value_or(protocol::ClubAccess::request),
          .time_zone = request.time_zone.value_or("UTC"),
          .key = founder.new_key,
          .ties = {{founder.id, {owner, founder.now}}}};
}

Objection apply(Club& club, const protocol::ChangeClub& request, const Actor& actor) {
  if (auto refusal = unless_organiser(club, actor)) return refusal;
  const protocol::ClubAccess access = request.access.value_or(club.access);
  if (access != club.access) {
    if (auto refusal = unless_owner(club, actor)) return refusal;
    club.access = access;
  }
  // They could no longer see the club, and so not take their requests back.
  if (access == protocol::ClubAccess::link)
    std::erase_if(club.ties, [](const auto& entry) { return entry.second.role == applicant; });
  club.name = request.name.value_or(club.name);
  club.time_zone = request.time_zone.value_or(club.time_zone);
  club.notice = request.notice.value_or(club.notice);
  if (request.new_key.value_or(false)) club.key = actor.new_key;
  return std::nullopt;
}

Objection apply(Club& club, const protocol::JoinClub& request, const Actor& actor) {
  if (club.role_of(actor.id) >= member) return std::nullopt;
  if (club.role_of(actor.id) == barred) return why::barred_from_club();
  if (club.access == protocol::ClubAccess::open || request.key == club.key)
    return set_role(club, actor.id, member, actor.now);
  if (request.key || club.access == protocol::ClubAccess::link) return why::wrong_club_key();
  return set_role(club, actor.id, applicant, actor.now);
}

Objection apply(Club& club, const protocol::LeaveClub& /*request*/, const Actor& actor) {
  if (club.role_of(actor.id) == owner) return why::owner_must_stay();
  if (club.role_of(actor.id) != barred) club.ties.erase(actor.id);
  return std::nullopt;
}

/// Nobody is made a member who has not asked.
Objection apply(Club& club, const protocol::SetClubRole& request, const Actor& actor) {
  if (auto refusal = unless_organiser(club, actor)) return refusal;
  const ClubRole before = club.role_of(request.player);
  if (before == request.role) return std::nullopt;
  if (before == none || (before == barred && request.role != none)) return why::not_in_club();
  if (before == owner) return why::owner_must_stay();
  const bool steps_down = request.player == actor.id && request.role == member;
  if (std::max(before, request.role) >= organiser && !steps_down) {
    if (auto refusal = unless_owner(club, actor)) return refusal;
  }
  if (request.role == owner) {
    for (const PlayerId former : club.with_role(owner)) club.ties[former].role = organiser;
  }
  return set_role(club, request.player, request.role, actor.now);
}

Objection apply(Club& club, const protocol::DeleteClub& /*request*/, const Actor& actor) {
  if (auto refusal = unless_owner(club, actor)) return refusal;
  dissolve(club);
  return std::nullopt;
}

void see_off(Club& club, PlayerId leaver) {
  const ClubRole role = club.role_of(leaver);
  club.ties.erase(leaver);
  if (role != owner) return;
  std::vector<PlayerId> heirs = club.with_role(organiser);
  if (heirs.empty()) heirs = club.with_role(member);
  if (heirs.empty()) return dissolve(club);
  club.ties[heirs.front()].role = owner;
}

}  // namespace othello::club
