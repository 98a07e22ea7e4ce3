#include "server/runtime/policy.hpp"

#include <optional>
#include <variant>

namespace othello::runtime {
namespace {

using namespace protocol;
using enum Role;
using enum Cost;
using enum Feature;
using enum RequestPolicy::Following;
using P = RequestPolicy;

/// There is no fallback: a request without a line of its own below does not compile.
template <class Request>
P rule(const Request& request) = delete;

Runs here() {
  return Runs::here();
}
Runs anywhere() {
  return Runs::with_any_shard();
}
Runs presence() {
  return Runs::with(Topic::presence());
}
Runs at(const AboutGame& request) {
  return Runs::with(Topic::of(request.game));
}
Runs at(const AboutTournament& request) {
  return Runs::with(Topic::of(request.tournament));
}
Role player_of(const WantedTerms& terms) {
  return terms.rated.value_or(false) ? rated_player : anyone;
}

// NOLINTBEGIN(readability-named-parameter, modernize-return-braced-init-list)
// clang-format off

// Connections and accounts.
P rule(const Hello&)               { return P(newcomer,         play,   here()); }
P rule(const Ping&)                { return P(anyone,           play,   here()); }
P rule(const Rename&)              { return P(guest,            action, here()).not_if_muted(); }
P rule(const Transfer&)            { return P(person,           work,   presence()); }
P rule(const HideChat&)            { return P(anyone,           action, here()); }
P rule(const ChangePassword&)      { return P(member_in_person, work,   here()); }
P rule(const LogOut&)              { return P(member_in_person, work,   here()); }
P rule(const ListLogins&)          { return P(member_in_person, work,   here()); }
P rule(const NewRecoveryCodes&)    { return P(member_in_person, work,   here()); }
P rule(const MakeReport&)          { return P(person,           action, here()); }
P rule(const DeleteAccount&)       { return P(member_in_person, work,   here()); }
P rule(const AdoptGuest&)          { return P(member_in_person, action, here()); }
P rule(const AskVacation& r)       { return P(member_in_person, r.days ? action : work, here()); }
P rule(const ListBots&)            { return P(member_in_person, work,   here()); }
P rule(const CreateBot&)           { return P(member_in_person, action, here()).not_if_muted(); }
P rule(const RenewBotToken&)       { return P(member_in_person, work,   here()); }
P rule(const DeleteBot&)           { return P(member_in_person, work,   here()); }

// Administration. It must go on working while somebody at the same address floods the server.
P rule(const FindPlayers&)         { return P(administrator, play, presence()); }
P rule(const Moderate&)            { return P(administrator, play, presence()); }
P rule(const ResetPassword&)       { return P(administrator, play, here()); }
P rule(const ListReports&)         { return P(administrator, play, presence()); }
P rule(const CloseReport&)         { return P(administrator, play, here()); }
P rule(const AskAdminLog&)         { return P(administrator, play, here()); }
P rule(const SetAccess&)           { return P(administrator, play, here()); }
P rule(const CreateInvitation&)    { return P(administrator, play, here()); }

// Games.
P rule(const Create& r)            { return P(player_of(r.wanted), work, anywhere()).follows(more)
                                              .needs(lobby, r.is_public.value_or(false))
                                              .needs(computer, r.computer.has_value()); }
P rule(const Join& r)              { return P(anyone, play,   at(r)).follows(more); }
P rule(const Watch& r)             { return P(anyone, work,   at(r)).follows(more); }
P rule(const Leave& r)             { return P(anyone, play,   at(r)).follows(less); }
P rule(const Move& r)              { return P(anyone, play,   at(r)); }
P rule(const SetConditionalMoves& r) { return P(anyone, action, at(r)); }
P rule(const Resign& r)            { return P(anyone, play,   at(r)); }
P rule(const Abort& r)             { return P(anyone, play,   at(r)); }
P rule(const Claim& r)             { return P(anyone, play,   at(r)); }
P rule(const Offer& r)             { return P(anyone, play,   at(r)); }
P rule(const Accept& r)            { return P(anyone, play,   at(r)); }
P rule(const Decline& r)           { return P(anyone, play,   at(r)); }
P rule(const Say& r)               { return P(anyone, action, at(r)).needs(chat).not_if_muted(); }
P rule(const WatchLobby&)          { return P(anyone, work,   here()).needs(lobby); }
P rule(const LeaveLobby&)          { return P(anyone, play,   here()); }

// History and analysis.
P rule(const ListGames& r)         { return P(anyone, work, here())
                                              .needs(lobby, r.is_public.value_or(false)); }
P rule(const AskProfile&)          { return P(anyone, work, here()); }
P rule(const AskLeaderboard&)      { return P(anyone, work, here()); }
P rule(const AskLosses&)           { return P(member, work, here()); }
P rule(const AskReview&)           { return P(anyone, work, here()).needs(review); }
P rule(const CancelReview&)        { return P(anyone, play, here()); }
P rule(const Evaluate&)            { return P(anyone, work, here()).needs(review); }
P rule(const CancelEvaluation&)    { return P(anyone, play, here()); }

// The library and practice.
P rule(const Explore&)             { return P(anyone,           work,   here()).needs(study); }
P rule(const SearchLibrary&)       { return P(anyone,           work,   here()).needs(study); }
P rule(const AskPuzzle&)           { return P(anyone,           work,   here()).needs(study).needs(review); }
P rule(const FinishPuzzle&)        { return P(member_in_person, action, here()).needs(study).needs(review); }
P rule(const AskStatistics&)       { return P(anyone,           work,   here()).needs(study); }

// Matchmaking.
P rule(const Seek& r)              { return P(player_of(r), work,   r.is_slow() ? here() : presence())
                                                .needs(lobby).follows(r.is_slow() ? more : same); }
P rule(const CancelSeek&)          { return P(anyone,       play,   presence()); }
P rule(const Challenge& r)         { return P(player_of(r), action, presence()); }
P rule(const ListChallenges&)      { return P(anyone,       work,   presence()); }
P rule(const AcceptChallenge&)     { return P(anyone,       play,   presence()); }
P rule(const DeclineChallenge&)    { return P(anyone,       play,   presence()); }

// Notifications.
P rule(const SubscribePush&)       { return P(person, action, here()).needs(push); }
P rule(const UnsubscribePush&)     { return P(person, action, here()); }
P rule(const Focus&)               { return P(anyone, play,   presence()); }
P rule(const FocusGame& r)         { return P(anyone, play,   at(r)); }

// Tournaments. Each checks for itself who its director is.
P rule(const CreateTournament& r)  { return P(member, action, anywhere()).not_if_muted()
                                              .needs(tournaments).needs(clubs, r.club.has_value())
                                              .needs(lobby, r.is_public.value_or(false)); }
P rule(const ListTournaments&)     { return P(anyone, work, here()); }
P rule(const WatchTournament& r)   { return P(anyone, work, at(r)).follows(more); }
P rule(const LeaveTournament& r)   { return P(anyone, work, at(r)).follows(less); }
P rule(const AskRound& r)          { return P(anyone, work, at(r)); }
P rule(const AskStandings& r)      { return P(anyone, work, at(r)); }
P rule(const AskScorecard& r)      { return P(anyone, work, at(r)); }
P rule(const Enter& r)             { return P(anyone, work, at(r)).needs(lobby, r.tournament == league_code)
                                              .needs(tournaments, r.tournament == league_code); }
P rule(const Withdraw& r)          { return P(anyone, work, at(r)); }
P rule(const AddEntrants& r)       { return P(anyone, work, at(r)).not_if_muted(); }
P rule(const DirectTournament& r)  { return P(anyone, work, at(r)); }
P rule(const SetResult& r)         { return P(anyone, work, at(r)); }
P rule(const RestartBoard& r)      { return P(anyone, work, at(r)); }
P rule(const ChangeTournament& r)  { return P(anyone, work, at(r)).not_if_muted(); }
P rule(const EditEntrant& r)       { return P(anyone, work, at(r)).not_if_muted(r.has_details()); }
P rule(const EditDraft& r)         { return P(anyone, work, at(r)); }
P rule(const SetStaff& r)          { return P(anyone, work, at(r)).not_if_muted(!r.remove.value_or(false)); }
P rule(const AskStaff& r)          { return P(anyone, work, at(r)); }
P rule(const AskKey& r)            { return P(anyone, work, at(r)); }
P rule(const ReportResult& r)      { return P(anyone, work, at(r)); }
P rule(const SetMoves& r)          { return P(anyone, work, at(r)); }
P rule(const AskLog&)              { return P(anyone, work, here()); }
P rule(const FindEntrants&)        { return P(anyone, work, here()); }
P rule(const CheckRatingFile&)     { return P(anyone, work, here()); }

// Clubs. Each checks for itself who its organisers are.
P rule(const CreateClub&)          { return P(member_in_person, action, here()).needs(clubs).not_if_muted(); }
P rule(const ListClubs&)           { return P(anyone,           work,   here()).needs(clubs); }
P rule(const AskClub&)             { return P(anyone,           work,   here()).needs(clubs); }
P rule(const AskSeason&)           { return P(anyone,           work,   here()).needs(clubs); }
P rule(const ChangeClub& r)        { return P(member_in_person, action, here()).needs(clubs)
                                              .not_if_muted(r.name || r.notice); }
P rule(const JoinClub&)            { return P(member_in_person, action, here()).needs(clubs); }
P rule(const LeaveClub&)           { return P(member_in_person, work,   here()).needs(clubs); }
P rule(const DeleteClub&)          { return P(member_in_person, work,   here()).needs(clubs); }
P rule(const SetClubRole&)         { return P(member_in_person, work,   here()).needs(clubs); }
P rule(const EndSeries&)           { return P(member_in_person, work,   here()).needs(clubs); }
P rule(const SetSeason& r)         { return P(member_in_person, work,   here()).needs(clubs)
                                              .not_if_muted(r.name.has_value()); }
P rule(const DeleteSeason&)        { return P(member_in_person, work,   here()).needs(clubs); }

// clang-format on
// NOLINTEND(readability-named-parameter, modernize-return-braced-init-list)

Objection unless_in_role(Role role, const OnlinePlayer& player) {
  const Player& profile = player.profile;
  if (role == newcomer) return why::second_hello();
  if (role == administrator && !player.standing.is_admin) return why::administrators_only();
  if ((role == member || role == member_in_person) && !profile.member) return why::members_only();
  if (role == rated_player && !profile.member) return why::rated_for_members();
  if ((role == person || role == member_in_person) && profile.is_bot()) return why::not_for_bots();
  if (role == guest && profile.member) return why::members_keep_names();
  return std::nullopt;
}

}  // namespace

RequestPolicy policy_of(const Request& request) {
  return std::visit([](const auto& body) { return rule(body); }, request);
}

Objection RequestPolicy::unless_permitted(const OnlinePlayer& player, const Site& site) const {
  if (auto refusal = unless_in_role(role, player)) return refusal;
  if (is_speech && player.standing.is_muted) return why::muted();
  for (const Feature feature : features) {
    if (auto refusal = site.unless_on(feature)) return refusal;
  }
  return std::nullopt;
}

}  // namespace othello::runtime
