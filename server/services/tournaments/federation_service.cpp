#include "server/services/tournaments/federation_service.hpp"

#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

#include <boost/crc.hpp>

#include "server/model/tournament/player_list.hpp"

namespace othello::services {
namespace {

/// Anyone can be named a co-director, which must not open their list to others.
std::optional<ports::StoredList> list_for(const Tables& tables, const tournament::Tournament& event,
                                          PlayerId asker) {
  std::vector<PlayerId> directors = event.serving;
  directors.push_back(event.director);
  if (event.is_directed_by(asker)) directors.push_back(asker);
  return tables.tournaments->list_of(directors);
}

Objection unless_may_direct(const Tables& tables, PlayerId player) {
  const accounts::Account account = tables.accounts->account_of({player});
  if (!account.is_member()) return why::members_only();
  if (account.is_muted) return why::muted();
  return std::nullopt;
}

std::int64_t checksum_of(const std::vector<tournament::Round>& rounds) {
  boost::crc_32_type checksum;
  for (const tournament::Round& round : rounds) {
    for (const tournament::Board& board : round.boards) {
      const ByColor<int> score = board.score.value_or(ByColor<int>{});
      for (const int number : {board.players.black, board.players.white, score.black, score.white}) {
        checksum.process_byte(static_cast<std::uint8_t>(number));
        checksum.process_byte(static_cast<std::uint8_t>(number >> 8));
      }
    }
  }
  return checksum.checksum();
}

/// A second tap, or a folder of files that is read again, makes no second tournament.
Objection unless_new_to(const Tables& tables, const tournament::Tournament& read) {
  constexpr int most_kept = 1000;
  const auto own = tables.tournaments->entered_or_directed_by(read.director, most_kept, 0);
  for (const tournament::Heading& heading : own) {
    const tournament::Tournament& known = heading.tournament;
    if (known.is_imported && known.name == read.name && known.options().date == read.options().date &&
        known.import_checksum == read.import_checksum)
      return why::already_imported(known.code.text());
  }
  if (std::ssize(own) == most_kept) return why::too_many_imports_kept(most_kept);
  return std::nullopt;
}

}  // namespace

void FederationService::handle(const protocol::FindEntrants& request, const Caller& caller, Moment /*now*/) {
  const auto find = [request, asker = caller.player().profile.id, viewer = caller.player().as_viewer()](
                        const Tables& tables) -> Outcome<protocol::FoundEntrants> {
    constexpr std::size_t most_shown = 8;
    const auto heading = tables.heading_for(request.tournament, viewer);
    if (!heading) return heading.error();
    const auto& club = heading->tournament.settings.club;
    if (!may_direct(heading->tournament, club ? tables.clubs->host_for(*club, asker) : tournament::HostClub{},
                    asker, viewer.is_admin))
      return why::directors_only();
    protocol::FoundEntrants answer{request.tournament};
    const auto list = list_for(tables, heading->tournament, asker);
    if (!list) return answer;
    answer.list = list->summary;
    const std::vector<tournament::ListedPlayer> found = tournament::search_list(list->text, request.text);
    answer.total = static_cast<int>(found.size());
    for (std::size_t index = 0; index < std::min(found.size(), most_shown); ++index)
      answer.entrants.push_back(found[index].as_entrant());
    return answer;
  };
  core_.store.read<protocol::FoundEntrants>(Lane::browse, caller.asking(), find,
                                            caller.then_answer<protocol::FoundEntrants>());
}

void FederationService::handle(const protocol::CheckRatingFile& request, const Caller& caller, Moment now) {
  rating_file(request.tournament, caller.player().profile.id, caller.asking(), now,
              caller.then<tournament::RatingFile>(
                  [caller, code = request.tournament](const tournament::RatingFile& file, Moment /*then*/) {
                    caller.answer(protocol::RatingFileNews{code, file.name, file.missing});
                  }));
}

void FederationService::rating_file(TournamentCode code, PlayerId asker, const Requester& requester,
                                    Moment now, const Done<tournament::RatingFile>& done) {
  const auto write = [this, asker, requester, done](const Outcome<TournamentSnapshot>& found, Moment then) {
    if (!found) return done(found.error(), then);
    core_.store.read<tournament::RatingFile>(
        Lane::browse, requester,
        [state = found->state, profiles = found->profiles,
         asker](const Tables& tables) -> Outcome<tournament::RatingFile> {
          if (!tables.may_view(tournament::Heading::of(*state), tables.viewer(asker)))
            return why::no_such_tournament(state->code.text());
          if (state->settings.is_arena()) return why::not_in_arena();
          auto list = list_for(tables, *state, asker);
          return write_rating_file(*state, profiles,
                                   list ? std::optional(std::move(list->text)) : std::nullopt);
        },
        done);
  };
  host_.look(code, requester.client, write, now);
}

template <class Read, class Answer>
void FederationService::take(Upload upload, Outcome<Read> (*read)(std::string_view, const std::string&),
                             const std::function<Outcome<Answer>(Tables&, Read)>& keep,
                             const Requester& requester, Moment now, const Done<Answer>& done) {
  if (const auto wait = core_.rates.take_action(upload.sender, now.instant))
    return done(why::too_many_actions().after(*wait), now);
  const auto store = [this, sender = upload.sender, keep, requester, done](const Outcome<Read>& contents,
                                                                           Moment then) {
    if (!contents) return done(contents.error(), then);
    const auto work = [sender, keep,
                       held = std::make_shared<const Read>(*contents)](Tables& tables) -> Outcome<Answer> {
      if (auto refusal = unless_may_direct(tables, sender)) return *refusal;
      return keep(tables, *held);
    };
    core_.store.write<Answer>(requester, work, then, done);
  };
  tasks_.run<Read>(
      requester,
      [read, file = std::make_shared<const Upload>(std::move(upload))] {
        return read(file->bytes, file->encoding);
      },
      store);
}

void FederationService::load_list(Upload upload, const Requester& requester, Moment now,
                                  const Done<protocol::LoadedList>& done) {
  const auto keep = [owner = upload.sender, at = now.wall](Tables& tables, tournament::ReadList list) {
    tables.tournaments->save_list(owner,
                                  {{list.outcome.players, at.time_since_epoch()}, std::move(list.text)});
    return list.outcome;
  };
  take<tournament::ReadList, protocol::LoadedList>(std::move(upload), tournament::read_player_list, keep,
                                                   requester, now, done);
}

/// It is over, so no node needs to run it, and it goes straight to the store.
void FederationService::import(Upload upload, const Requester& requester, Moment now,
                               const Done<protocol::ImportedTournament>& done) {
  const auto keep = [director = upload.sender, code = TournamentCode(core_.random.next()),
                     first_id = core_.random.next(), at = now.wall](
                        Tables& tables,
                        tournament::ReadTournament read) -> Outcome<protocol::ImportedTournament> {
    tournament::Tournament& event = read.tournament;
    event.code = code;
    event.director = director;
    if (!event.options().date) event.created_at = at;
    std::uint64_t id = first_id;
    for (tournament::Entrant& entrant : event.entrants) entrant.id = PlayerId(id++);
    tell_apart(event, {});
    event.import_checksum = checksum_of(event.rounds);
    if (auto refusal = unless_new_to(tables, event)) return *refusal;
    tables.tournaments->add_to_log(code, {.kind = protocol::RulingKind::imported,
                                          .by = protocol::Player{director},
                                          .number = ++event.log_size,
                                          .at = at.time_since_epoch()});
    tables.tournaments->save(nullptr, event);
    return protocol::ImportedTournament{code, std::move(read.notes)};
  };
  take<tournament::ReadTournament, protocol::ImportedTournament>(
      std::move(upload), tournament::read_rating_file, keep, requester, now, done);
}

}  // namespace othello::services
