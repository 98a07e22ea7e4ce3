#include <algorithm>

#include "protocol/names.hpp"
#include "server/model/tournament/arena/decide.hpp"
#include "server/model/tournament/checks.hpp"

namespace othello::tournament::arena {
namespace {

/// A seat stays when its player leaves, so those who come and go at once must not pile up without end.
constexpr int most_seats = 10 * protocol::most_in_an_arena;

std::optional<Seat> seat_called(const Edit& field, const std::string& key,
                                bool (*counts)(const Competitor&)) {
  for (Seat seat = 0; seat < field.size(); ++seat) {
    if (field[seat].name_key == key && counts(field[seat])) return seat;
  }
  return std::nullopt;
}

Objection enter(const Tournament& tournament, const protocol::Player& player, const Context& context) {
  Edit& field = context.field;
  if (tournament.settings.system == protocol::System::league && !player.is_bot())
    return why::league_for_bots();
  if (auto refusal = unless_eligible(tournament, player, context)) return refusal;
  auto seat = field.seat_of(player.id);
  if (seat && field[*seat].entry == Entry::disqualified) return why::disqualified();
  if (seat && field[*seat].entry == Entry::active) return std::nullopt;

  const std::string key = protocol::person_key(player.name);
  if (!seat || !field[*seat].is_listed()) {
    if (!may_share_a_name(player) &&
        seat_called(field, key, [](const Competitor& other) { return other.is_listed(); }))
      return why::name_has_entered(player.name);
    if (!seat && field.size() >= most_seats) return why::tournament_full(most_seats);
    if (auto refusal = arena_format(tournament).make_room(tournament, field, context.now)) return refusal;
  }
  Competitor& competitor = field.change(seat ? *seat : field.add({player.id}));
  competitor.person = player.person();
  competitor.name_key = key;
  if (!competitor.has_played()) competitor.rating = player.rating(/*is_slow=*/false);
  competitor.entry = Entry::active;
  competitor.free_since = context.now;
  competitor.bouts_since_entry = 0;
  return std::nullopt;
}

}  // namespace

void let_go(const Tournament& tournament, Edit& field, Seat seat, Entry entry) {
  field.change(seat).entry = entry;
  arena_format(tournament).retire(field, seat);
}

Objection decide(Tournament& tournament, const protocol::Enter& request, const Context& context) {
  if (request.key) return why::wrong_key();
  if (has_ended(tournament.status)) return why::tournament_over();
  const auto seat = context.field.seat_of(context.player.id);
  if (!tournament.takes_entries && !(seat && context.field[*seat].is_listed())) return why::entries_closed();
  return enter(tournament, context.player, context);
}

Objection decide(Tournament& tournament, const protocol::Withdraw& request, const Context& context) {
  const PlayerId player = request.player.value_or(context.player.id);
  const bool is_own = player == context.player.id;
  if (auto refusal = is_own ? std::nullopt : unless_director(tournament, context)) return refusal;
  // Cheating may come to light only afterwards.
  if (is_own && has_ended(tournament.status)) return why::tournament_over();
  const auto seat = context.field.seat_of(player);
  if (!seat) return why::not_entered();
  const Entry entry = context.field[*seat].entry;
  if (is_own && entry == Entry::active) context.field.change(*seat).entry = Entry::paused;
  if (is_own || entry == Entry::disqualified) return std::nullopt;
  let_go(tournament, context.field, *seat, Entry::disqualified);
  context.note({RulingKind::disqualify, {{player}}});
  return std::nullopt;
}

/// There are no invitations: anyone else enters by the link.
Objection decide(Tournament& tournament, const Admit& request, const Context& context) {
  if (auto refusal = unless_director(tournament, context)) return refusal;
  Edit& field = context.field;
  const auto is_disqualified = [](const Competitor& other) { return other.entry == Entry::disqualified; };
  for (const Admit::Newcomer& newcomer : request.newcomers) {
    const protocol::Player& player = newcomer.profile;
    const auto seat = player.member ? field.seat_of(player.id)
                                    : seat_called(field, protocol::person_key(player.name), is_disqualified);
    if (seat && is_disqualified(field[*seat]) && request.reinstates) {
      field.change(*seat).entry = Entry::paused;
      context.note({RulingKind::reinstate, {{field[*seat].id}}});
    } else if (has_ended(tournament.status)) {
      return why::tournament_over();
    } else if (!player.member || !(context.is_own(player) || context.organises(player.id))) {
      return why::entrant_must_enter(player.name);
    } else if (auto refusal = seat ? std::nullopt : enter(tournament, player, context)) {
      return refusal;
    }
  }
  return std::nullopt;
}

bool is_due(const Tournament& tournament, const Competitor& leaver, bool has_heir) {
  return has_heir || (leaver.is_entered() && !has_ended(tournament.status));
}

Objection decide(Tournament& tournament, const Depart& request, const Context& context) {
  Edit& field = context.field;
  const auto seat = field.seat_of(request.leaver);
  if (seat && request.heir && !field.seat_of(request.heir->id)) {
    field.change(*seat).id = request.heir->id;
    field.change(*seat).person = request.heir->id;
  } else if (seat && is_due(tournament, field[*seat], /*has_heir=*/false)) {
    let_go(tournament, field, *seat, Entry::gone);
  }
  return tournament::is_due(tournament, request) ? apply(tournament, request, context) : std::nullopt;
}

}  // namespace othello::tournament::arena
