#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <variant>

#include "protocol/documents.hpp"
#include "server/model/game/chat.hpp"
#include "server/model/game/room.hpp"
#include "server/services/interfaces.hpp"

namespace othello::services {

/// A game in memory with the connections that follow it. It remembers what they were last told, so `publish`
/// sends exactly what has changed, whatever changed it.
class LiveGame {
 public:
  /// Without `shows_chat`, lines that were stored before chat was switched off are kept back.
  LiveGame(const game::NamedRecord& stored, const game::Policy& policy, bool shows_chat, Instant now);

  game::Room& room() { return room_; }
  const game::Room& room() const { return room_; }
  const game::GameRecord& record() const { return room_.record(); }
  const ByColor<protocol::Player>& profiles() const { return profiles_; }
  game::NamedRecord stored() const { return {record(), profiles_, rating_changes_}; }
  /// Shows the player as they now are, if they have a seat.
  void set_profile(const protocol::Player& player);
  /// The same for seats and chat. Returns whether one of them has a seat.
  bool show(const std::unordered_map<protocol::PlayerId, protocol::Player>& players);
  /// Takes the names, ratings and chat as they are stored, but not the record.
  void refresh(const game::NamedRecord& stored);
  /// One of its players is deleted or banned.
  bool has_leaver() const { return has_leaver_; }
  void note_leaver() { has_leaver_ = true; }

  /// Makes the caller a follower and answers with `joined`, `room`, `state` and any chat so far.
  void admit(const Caller& caller, std::optional<Color> color, Instant now);
  /// The same with only `room` and `state`.
  void readmit(Session& session, Instant now);
  /// With `lost_since`, the server has lost the connection, and a seat that it leaves empty is waited for.
  void dismiss(Session& session, Instant now, std::optional<Instant> lost_since = {});
  /// Call when a follower's `is_lapsed` has changed. The time from `since` is not charged to its seat.
  void on_lapse(const Session& session, Instant since, Instant now);
  std::vector<Session*> followers() const;
  /// All that the player on turn sent before then has arrived.
  Instant heard_from_mover() const;
  /// The player has just taken a seat, so their connections that were watching now follow as its holder.
  void promote(const OnlinePlayer& player, Instant now);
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
  void publish(Instant now) { publish(now, nullptr); }
  /// When there is next something to publish or to decide.
  std::optional<Instant> next_wake() const;

  /// For anyone who has the code.
  protocol::GameDocument document(Instant now) const;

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

    bool operator==(const RoomFacts&) const = default;
  };

  struct Shown {
    std::optional<RoomFacts> room;
    std::size_t spectators = 0;
    std::int64_t version = 0;
    std::optional<Color> running;
  };

  RoomFacts room_facts() const;
  protocol::Room view(Instant now) const;
  protocol::ChatLine as_shown(protocol::ChatLine line) const;
  void follow(Session& session, Instant now);
  void publish(Instant now, const Session* newcomer);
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
  Allowance crowd_chat_;
  Shown shown_;
  Instant next_recount_;
};

}  // namespace othello::services
