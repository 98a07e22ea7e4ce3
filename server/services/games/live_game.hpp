#pragma once

#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <variant>

#include "protocol/documents.hpp"
#include "server/model/game/chat.hpp"
#include "server/model/game/fault.hpp"
#include "server/model/game/room.hpp"
#include "server/services/interfaces.hpp"

namespace othello::services {

/// A game in memory with the connections that follow it. It remembers what they were last told, so `publish`
/// sends exactly what has changed, whatever changed it.
class LiveGame {
 public:
  /// Without `shows_chat`, lines that were stored before chat was switched off are kept back.
  LiveGame(const game::NamedRecord& stored, const game::Policy& policy, bool shows_chat, Moment now);

  game::Room& room() { return room_; }
  const game::Room& room() const { return room_; }
  const game::GameRecord& record() const { return room_.record(); }
  const ByColor<protocol::Player>& profiles() const { return profiles_; }
  game::NamedRecord stored() const { return {record(), profiles_, rating_changes_}; }
  /// Shows the player as they now are, if they have a seat.
  void set_profile(const protocol::Player& player);
  /// The same for seats and chat. Returns whether one of them has a seat.
  bool show(const std::unordered_map<protocol::PlayerId, protocol::Player>& players);
  /// Takes the names, ratings, vacations and chat as they are stored, but not the record.
  void refresh(const game::NamedRecord& stored);
  /// One of its players is deleted or banned.
  bool has_leaver() const { return has_leaver_; }
  void note_leaver() { has_leaver_ = true; }
  /// A move of the player on turn has been refused as illegal.
  void note_illegal_move(const std::string& why) { illegal_move_ = {record().version, why}; }
  /// What is wrong with that player, who is losing the game now, as far as the server can tell.
  std::optional<game::BotFault> fault_of(Color loser) const;

  /// Makes the caller a follower and answers with `joined`, `room`, `state` and any chat so far.
  void admit(const Caller& caller, std::optional<Color> color, bool is_visible, Moment now);
  /// The same without `joined` and chat. Whether it is looking is not known, so it counts as not.
  void readmit(Session& session, Moment now);
  /// With `lost_since`, the server has lost the connection, and a seat that it leaves empty is waited for.
  void dismiss(Session& session, Moment now, std::optional<Instant> lost_since = {});
  /// Call when a follower's `is_lapsed` has changed. The time from `since` is not charged to its seat.
  void on_lapse(const Session& session, Instant since, Moment now);
  std::vector<Session*> followers() const;
  /// All that the player on turn sent before then has arrived.
  Instant heard_from_mover() const;
  /// The player has just taken a seat, so their connections that were watching now follow as its holder.
  void promote(const OnlinePlayer& player, Moment now);
  void set_visible(const Session& session, bool is_visible);
  /// One of that seat's connections shows the game.
  bool is_looking(Color color) const;
  bool has_followers() const {
    return !seated_.black.empty() || !seated_.white.empty() || !spectators_.empty() || !strangers_.empty();
  }

  /// The line that the caller would add. A crowd shares one rate, since each line is stored.
  Outcome<protocol::ChatLine> line_of(const Caller& caller, const std::string& text, const Limits& limits);
  /// The step that stores such a line.
  std::function<void(Tables&)> step_for(const protocol::ChatLine& line, WallTime now) const;
  bool has_chat_lines() const { return !chat_.empty(); }
  /// Call once that is stored.
  void say(const protocol::ChatLine& line);

  void tell_players(const protocol::ServerMessage& message) const {
    for (const Color color : both_colors) seated_[color].send(payload_of(message), Urgency::prompt);
  }

  /// Has the next `publish` send `room` and `state` even if they seem the same.
  void repeat() { shown_ = {}; }
  /// Sends `room`, then `state`, each if it has changed; players get them first.
  void publish(Moment now) { publish(now, nullptr); }
  /// When there is next something to publish or to decide.
  std::optional<Instant> next_wake(Moment now) const;

  /// For anyone who has the code.
  protocol::GameDocument document(Moment now) const;

 private:
  struct RoomFacts {
    ByColor<std::optional<protocol::PlayerId>> players;
    ByColor<bool> present;
    protocol::StandingOffers offers;
    std::optional<Color> claimant;
    /// The game's version while a countdown runs, since that starts afresh with each turn.
    std::int64_t countdown_version = 0;
    std::optional<protocol::Pause> pause;
    std::optional<protocol::GameCode> rematch;
    std::optional<Color> aborted_by;
    ByColor<std::optional<SiteTime>> vacation_ends;

    bool operator==(const RoomFacts&) const = default;
  };

  struct Shown {
    std::optional<RoomFacts> room;
    std::size_t spectators = 0;
    std::int64_t version = 0;
    std::optional<Color> running;
    /// Of the mover's vacation, which moves the deadline.
    std::optional<SiteTime> vacation_end;
  };

  RoomFacts room_facts(SiteTime now) const;
  void publish_lines(const Session* newcomer);
  protocol::Room view(Moment now) const;
  protocol::ChatLine as_shown(protocol::ChatLine line) const;
  void follow(Session& session, Moment now);
  void publish(Moment now, const Session* newcomer);
  void send_to_all(const Payload& payload) const;

  game::Room room_;
  ByColor<protocol::Player> profiles_;
  ByColor<protocol::Player> told_apart_;
  bool has_leaver_;
  protocol::RatingChanges rating_changes_;
  game::ChatLog chat_;
  bool shows_chat_;
  ByColor<Followers> seated_;
  Followers spectators_;
  /// Those who came to a game after it was shielded (see `GameRecord::is_shielded`). They get its moves and
  /// result, and no more.
  Followers strangers_;
  /// The numbers of followers that have said that they do not show it.
  std::set<std::uint64_t> out_of_sight_;
  Allowance crowd_chat_;
  Shown shown_;
  ByColor<std::vector<game::ConditionalLine>> shown_lines_;
  Instant next_recount_;
  /// With the version in which it was tried.
  std::pair<std::int64_t, std::string> illegal_move_;
};

}  // namespace othello::services
