#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <utility>

#include "server/services/interfaces.hpp"

namespace othello::services {

/// A caller who waits for the engine. Their `place` counts the request against their limit.
struct Asker : Caller {
  /// They have cancelled, or gone.
  std::shared_ptr<const bool> has_given_up;
};

/// Admits the requests for reviews and evaluations, and remembers which have been cancelled on their way to
/// the engine.
class Askers {
 public:
  enum class Kind : std::uint8_t { review, evaluation };

  Askers(Core& core, const EngineGuard& guard) : core_(core), guard_(guard) {}

  /// Counts the request against its player, or else refuses it.
  std::optional<Asker> admit(const Caller& caller, Kind kind);
  /// Calls `next` unless the engine must not help with the game, or the asker has given up. Then it answers.
  void vet(const Asker& asker, const Game& game, Moment now, const std::function<void(Moment)>& next) const {
    guard_.vet(asker, game, 0, now, unless_refused(asker, next));
  }
  void vet(const Asker& asker, const Position& position, Moment now,
           const std::function<void(Moment)>& next) const {
    guard_.vet(asker, position, now, unless_refused(asker, next));
  }
  /// For all that the session has asked so far. Returns false if it has asked nothing since it last did.
  bool give_up(const Session& session, Kind kind);

 private:
  static EngineGuard::Verdict unless_refused(const Asker& asker, const std::function<void(Moment)>& next);

  Core& core_;
  const EngineGuard& guard_;
  Places<PlayerId> places_;
  std::map<std::pair<const Session*, Kind>, std::shared_ptr<bool>> flags_;
};

}  // namespace othello::services
