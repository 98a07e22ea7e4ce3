#include "server/services/notifications/compose.hpp"

#include <algorithm>

#include "server/model/game/namesakes.hpp"

namespace othello::services {
namespace {

using notification::Kind;
using notification::Notice;
using protocol::Notification;

// Each of these fills in its part, and returns whether the notice still holds.

bool describe_game(const Tables& tables, const Notice& notice, Notification& out) {
  const std::vector<game::NamedRecord> found = tables.find_games({GameCode(notice.subject.code)});
  if (found.empty()) return false;
  const game::GameRecord& record = found.front().record;
  const auto color = record.seat_of(notice.to);
  if (!color) return false;
  out.tag = out.path = "/g/" + record.code.text();
  out.game = record.code;
  out.color = color;
  if (record.players[opponent(*color)])
    out.opponent = game::told_apart(found.front().profiles)[opponent(*color)];
  out.is_my_turn = record.waits_for(notice.to);
  out.result = record.result;
  if (const auto last = record.game.last(); last && notice.kind == Kind::move && last->color != color)
    out.square = last->square;
  if (const auto event = record.tournament && notice.kind == Kind::start
                             ? tables.tournaments->heading(*record.tournament)
                             : std::nullopt) {
    out.tournament = record.tournament;
    out.title = event->tournament.name;
  }
  if (notice.kind == Kind::end) return true;
  return notice.kind == Kind::start ? !record.has_ended() : record.waits_for(notice.to);
}

bool describe_tournament(const Tables& tables, const Notice& notice, Notification& out) {
  const TournamentCode code(notice.subject.code);
  const auto heading = tables.tournaments->heading(code);
  if (!heading || has_ended(heading->tournament.status)) return false;
  out.tag = out.path = "/t/" + code.text();
  out.tournament = code;
  out.title = heading->tournament.name;
  if (notice.kind == Kind::invitation) return tables.tournaments->is_invited(notice.to, code);
  if (!heading->tournament.is_all_at_once() && !heading->tournament.settings.is_arena())
    out.round = heading->rounds_paired;
  return true;
}

bool describe_challenge(const Tables& tables, const Notice& notice, Notification& out) {
  const accounts::Account maker = tables.accounts->account_of({PlayerId(notice.subject.code)});
  out.tag = "/challenge/" + maker.id.text();
  out.opponent = maker.profile();
  const auto is_this = [&](const lobby::SlowChallenge& each) {
    return each.from == maker.id && each.is_open();
  };
  return !maker.has_left() && (notice.subject.sort == notification::Subject::Sort::challenge ||
                               std::ranges::any_of(tables.challenges->involving(notice.to), is_this));
}

}  // namespace

std::optional<Notification> compose(const Tables& tables, const notification::Parcel& parcel, SiteTime now) {
  using Sort = notification::Subject::Sort;
  const Notice& notice = parcel.notice;
  if (notice.expires <= now || (parcel.subscription.kinds & notification::bit_of(notice.kind)) == 0)
    return std::nullopt;
  Notification out{.kind = notice.kind, .to = notice.to};
  if (!parcel.subscription.language.empty()) out.language = parcel.subscription.language;
  auto* describe = describe_challenge;
  if (notice.subject.sort == Sort::game) describe = describe_game;
  if (notice.subject.sort == Sort::tournament) describe = describe_tournament;
  return describe(tables, notice, out) ? std::optional(out) : std::nullopt;
}

}  // namespace othello::services
