#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>

#include "server/model/tournament/tournament.hpp"
#include "server/store/codec/tagged.hpp"

namespace othello::store {

inline constexpr std::uint64_t tagged_format = 3;

template <class T, class Kind>
concept Is = std::is_same_v<std::remove_const_t<T>, Kind>;

/// A tag, and a value's place among its choices, are on disk: never change one, or use it again.
struct TournamentLayout {
  /// Every `int` is a count, a place or a score.
  static constexpr std::uint64_t int_limit = 65'536;

  static constexpr auto choices(Color /*tag*/) { return std::array{Color::black, Color::white}; }
  static constexpr auto choices(protocol::Status /*tag*/) {
    using enum protocol::Status;
    return std::array{waiting, playing, finished, aborted};
  }
  static constexpr auto choices(protocol::System /*tag*/) {
    using enum protocol::System;
    return std::array{swiss, round_robin, double_round_robin, arena, league};
  }
  static constexpr auto choices(protocol::KeepApart /*tag*/) {
    using enum protocol::KeepApart;
    return std::array{nobody, club, country};
  }
  static constexpr auto choices(protocol::RulingKind /*tag*/) {
    using enum protocol::RulingKind;
    return std::array{start,         publish,  publish_edited, undo_round,   undo_start,      pause,
                      resume,        finish,   reopen,         result,       agreed,          restart,
                      moves,         add,      withdraw,       absent,       reinstate,       edit,
                      sit_out,       sit_in,   choice,         add_director, remove_director, add_scorer,
                      remove_scorer, settings, imported,       claim,        disqualify};
  }

  /// For a member that most boards or players leave empty, and that is then not written.
  template <class T>
  static void if_any(auto& field, protozero::pbf_tag_type tag, T& member) {
    if (!std::is_const_v<T> || member != T{}) field(tag, member);
  }

  static void fields(Is<tournament::Heading> auto& heading, auto&& field) {
    auto& tournament = heading.tournament;
    field(1, tournament.code);
    field(2, tournament.revision);
    field(3, tournament.name);
    field(4, tournament.director);
    field(5, tournament.settings);
    field(6, tournament.status);
    field(7, tournament.is_paused);
    field(8, tournament.takes_entries);
    field(9, tournament.created_at);
    field(10, tournament.second_cycle_shift);
    field(11, heading.entrant_count);
    field(12, heading.rounds_paired);
    field(13, tournament.co_directors);
    field(14, tournament.started_at);
    field(15, tournament.log_size);
    field(16, tournament.is_imported);
    field(17, tournament.arena);
    field(18, tournament.times_put_off);
    field(19, tournament.finished_at);
    field(20, tournament.serving);
    field(21, tournament.import_checksum);
  }
  static void fields(Is<tournament::ArenaTotals> auto& totals, auto&& field) {
    field(1, totals.entrants);
    field(2, totals.bouts);
    field(3, totals.playing);
  }
  /// Its entries.
  static void fields(Is<tournament::Tournament> auto& tournament, auto&& field) {
    field(1, tournament.entrants);
    field(2, tournament.invited);
    field(3, tournament.pending_rulings);
    field(4, tournament.scorers);
    field(5, tournament.absent);
    field(6, tournament.draft);
    field(7, tournament.draft_revision);
    field(8, tournament.is_draft_stale);
    field(9, tournament.finalists);
    field(10, tournament.declined);
  }
  static void fields(Is<tournament::Round> auto& round, auto&& field) {
    field(1, round.boards);
    field(2, round.byes);
    if_any(field, 3, round.is_bye_fixed);
  }

  static void fields(Is<protocol::TournamentSettings> auto& settings, auto&& field) {
    field(1, settings.system);
    field(2, settings.rounds);
    field(3, settings.terms);
    field(4, settings.is_public);
    field(5, settings.has_chat);
    field(6, settings.takes_bots);
    field(7, settings.is_over_the_board);
    field(8, settings.grace);
    field(9, settings.rest);
    field(10, settings.brightwell);
    field(11, settings.all_at_once);
    field(12, settings.options);
    field(13, settings.duration);
    field(14, settings.games_per_pairing);
    field(15, settings.starts_at);
    field(16, settings.club);
    field(17, settings.club_only);
    field(18, settings.weekly);
  }
  static void fields(Is<protocol::Terms> auto& terms, auto&& field) {
    field(1, terms.first);
    field(2, terms.clock);
    field(3, terms.is_balanced);
    field(4, terms.is_rated);
  }
  static void fields(Is<protocol::TimeControl> auto& control, auto&& field) {
    field(1, control.initial);
    field(2, control.increment);
    field(3, control.per_move);
  }
  static void fields(Is<tournament::Entrant> auto& entrant, auto&& field) {
    field(1, entrant.id);
    field(2, entrant.name);
    field(3, entrant.rating);
    field(4, entrant.has_withdrawn);
    if_any(field, 5, entrant.registration);
    if_any(field, 6, entrant.mark);
    if_any(field, 7, entrant.key);
    if_any(field, 8, entrant.is_checked_in);
    if_any(field, 9, entrant.sits_out);
    if_any(field, 10, entrant.choice);
    if_any(field, 11, entrant.missed_no_pairing);
    if_any(field, 12, entrant.has_directed);
    if_any(field, 13, entrant.extra_half_points);
    if_any(field, 14, entrant.extra_discs);
    if_any(field, 15, entrant.has_new_id);
    if_any(field, 16, entrant.is_out_for_absence);
    if_any(field, 17, entrant.own_rulings);
  }
  static void fields(Is<tournament::PendingRuling> auto& ruling, auto&& field) {
    field(1, ruling.game);
    field(2, ruling.score);
  }
  static void fields(Is<tournament::Board> auto& board, auto&& field) {
    field(1, board.players);
    field(2, board.game);
    field(3, board.score);
    field(4, board.is_forfeit);
    if_any(field, 5, board.moves);
    if_any(field, 6, board.reports);
    if_any(field, 7, board.draw_goes_to);
    if_any(field, 8, board.is_fixed);
    if_any(field, 9, board.was_cut_short);
    if_any(field, 10, board.lacks_discs);
    if_any(field, 11, board.lacks_colors);
    if_any(field, 12, board.by_director);
    if_any(field, 13, board.return_of);
    if_any(field, 14, board.opening);
    if_any(field, 15, board.is_rated);
    if_any(field, 16, board.agreed);
  }
  static void fields(Is<protocol::EventOptions> auto& options, auto&& field) {
    field(1, options.drafts);
    field(2, options.check_in);
    field(3, options.keep_apart);
    field(4, options.bye_discs);
    field(5, options.finals);
    field(6, options.best_of);
    field(7, options.third_place);
    field(8, options.host_country);
    field(9, options.date);
    field(10, options.last_date);
    field(11, options.sender);
  }
  static void fields(Is<protocol::Registration> auto& details, auto&& field) {
    field(1, details.wof_id);
    field(2, details.country);
    field(3, details.club);
    field(4, details.family_name);
    field(5, details.given_name);
  }
  static void fields(Is<protocol::FinalsChoice> auto& choice, auto&& field) {
    field(1, choice.color);
    field(2, choice.draw);
  }
  static void fields(Is<protocol::Scorer> auto& scorer, auto&& field) {
    field(1, scorer.name);
    field(2, scorer.key);
    field(3, scorer.relays);
  }
  static void fields(Is<protocol::Ruling> auto& ruling, auto&& field) {
    field(1, ruling.kind);
    field(2, ruling.players);
    field(3, ruling.round);
    field(4, ruling.board);
    field(5, ruling.score);
    field(6, ruling.was);
    field(7, ruling.forfeit);
    field(8, ruling.text);
    field(9, ruling.by);
    field(10, ruling.by_scorer);
    field(11, ruling.number);
    field(12, ruling.at);
  }
  static void fields(Is<protocol::Player> auto& player, auto&& field) {
    field(1, player.id);
    field(2, player.name);
  }
  static void fields(auto& pair, auto&& field)
    requires requires { pair[Color::black]; }
  {
    field(1, pair.black);
    field(2, pair.white);
  }
};

template <class Layout = TournamentLayout>
std::string sealed(const auto& value) {
  std::string bytes;
  append_checked(bytes, [&](Output& out) {
    out.number(tagged_format);
    out.text(Tagged<Layout>::write(value));
  });
  return bytes;
}

/// Throws `Damaged`.
template <class Layout = TournamentLayout>
void unseal(std::string_view bytes, auto& value) {
  Input in = checked(bytes);
  if (in.number() != tagged_format) throw Damaged("a record is in an unknown format");
  Tagged<Layout>::read(in.text(), value);
}

}  // namespace othello::store
