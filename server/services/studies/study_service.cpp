#include "server/services/studies/study_service.hpp"

#include <memory>
#include <sstream>
#include <utility>
#include <variant>

#include <fmt/format.h>

#include "engine/records/reader.hpp"
#include "engine/records/writer.hpp"
#include "engine/text/ascii.hpp"

namespace othello::services {
namespace {

using protocol::StudySummary;

constexpr std::size_t study_kilobytes = 100;

Outcome<records::Record> first_game_of(records::Reader& reader) {
  const auto first = reader.next();
  if (!first) return why::study_unreadable("there is no game");
  if (const auto* problem = std::get_if<records::Problem>(&*first))
    return why::study_unreadable(problem->text());
  return std::get<records::Record>(*first);
}

/// Nothing may be left out or guessed, since the file may be the member's only copy.
Outcome<std::string> as_stored(const std::string& file, const std::string& encoding) {
  std::istringstream input(file);
  records::Reader reader(input, encoding);
  const auto record = first_game_of(reader);
  if (!record) return record.error();
  if (reader.next()) return why::study_unreadable("there is a second game");
  if (const auto notes = reader.take_notes(); !notes.empty())
    return why::study_unreadable(notes.front().text());
  std::string sgf = write(*record, {records::Format::sgf});
  if (sgf.size() > study_kilobytes * 1000) return why::study_too_large(study_kilobytes);
  return sgf;
}

StudySummary summary_of(const Study& study, const accounts::Account& owner) {
  return {study.code,      study.name,     owner.profile(),
          study.is_shared, study.revision, study.updated_at.time_since_epoch()};
}

/// `study` has the new text, and a code in case it is new.
Outcome<StudySummary> store_study(Tables& tables, const StudyService::Saving& saving, Study study, int most) {
  const accounts::Account owner = tables.accounts->account_of({saving.owner});
  if (!owner.is_member()) return why::members_only();
  if (owner.is_bot()) return why::not_for_bots();
  if (saving.code) {
    const auto old = tables.studies->find(*saving.code);
    if (!old || old->owner != owner.id) return why::no_such_study();
    if (saving.revision.value_or(old->revision) != old->revision) return why::study_changed();
    study = {old->code,         old->owner,       old->name, old->is_shared,
             old->revision + 1, study.updated_at, study.sgf};
  } else if (is_at(most, tables.studies->owned_by(owner.id).size())) {
    return why::too_many_studies(most);
  }
  if (owner.is_muted && !study.is_shared && saving.is_shared == true) return why::muted();
  study.name = saving.name.value_or(study.name);
  study.is_shared = saving.is_shared.value_or(study.is_shared);
  tables.studies->save(study);
  return summary_of(study, owner);
}

}  // namespace

void StudyService::save(const Saving& saving, std::string file, const Requester& requester, Moment now,
                        const Done<StudySummary>& done) {
  if (const auto wait = core_.rates.take_action(saving.owner, now.instant))
    return done(why::too_many_actions().after(*wait), now);
  const auto store = [=, this](const Outcome<std::string>& sgf, Moment then) {
    if (!sgf) return done(sgf.error(), then);
    const Study study{.code = protocol::StudyCode(core_.random.next()),
                      .owner = saving.owner,
                      .updated_at = then.wall,
                      .sgf = *sgf};
    core_.store.write<StudySummary>(
        requester,
        [saving, study, most = core_.limits.studies_per_member](Tables& tables) {
          return store_study(tables, saving, study, most);
        },
        then, done);
  };
  tasks_.run<std::string>(
      requester,
      [encoding = saving.encoding, text = std::make_shared<const std::string>(std::move(file))] {
        return as_stored(*text, encoding);
      },
      store);
}

void StudyService::open(protocol::StudyCode code, std::optional<PlayerId> reader, const Requester& requester,
                        const Done<std::string>& done) {
  using Found = std::pair<StudySummary, std::string>;
  const auto find = [code, reader](const Tables& tables) -> Outcome<Found> {
    const auto study = tables.studies->find(code);
    if (!study) return why::no_such_study();
    const accounts::Account owner = tables.accounts->account_of({study->owner});
    if (reader != owner.id && (!study->is_shared || owner.is_muted || owner.is_banned))
      return why::no_such_study();
    return Found(summary_of(*study, owner), study->sgf);
  };
  core_.store.read<Found>(Lane::browse, requester, find, [=, this](const Outcome<Found>& found, Moment now) {
    if (!found) return done(found.error(), now);
    const auto as_json = [study = *found]() -> Outcome<std::string> {
      std::istringstream input(study.second);
      records::Reader sgf(input, "utf-8");
      const auto record = first_game_of(sgf);
      if (!record) return record.error();
      return fmt::format(R"({{"study":{},"game":{}}})", write(study.first),
                         trimmed(write(*record, {records::Format::json})));
    };
    tasks_.run<std::string>(requester, as_json, done);
  });
}

void StudyService::list(PlayerId owner, const Requester& requester,
                        const Done<protocol::StudiesDocument>& done) {
  const auto find = [owner](const Tables& tables) {
    const accounts::Account account = tables.accounts->account_of({owner});
    protocol::StudiesDocument document;
    for (const Study& study : tables.studies->owned_by(owner))
      document.studies.push_back(summary_of(study, account));
    return document;
  };
  core_.store.read<protocol::StudiesDocument>(Lane::browse, requester, find, done);
}

void StudyService::remove(protocol::StudyCode code, PlayerId owner, const Requester& requester, Moment now,
                          const Done<StudySummary>& done) {
  if (const auto wait = core_.rates.take_action(owner, now.instant))
    return done(why::too_many_actions().after(*wait), now);
  const auto work = [code, owner](Tables& tables) -> Outcome<StudySummary> {
    const auto study = tables.studies->find(code);
    if (!study || study->owner != owner) return why::no_such_study();
    tables.studies->remove(code);
    return summary_of(*study, tables.accounts->account_of({owner}));
  };
  core_.store.write<StudySummary>(requester, work, now, done);
}

}  // namespace othello::services
