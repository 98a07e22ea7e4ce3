#pragma once

#include <cstdint>

#include "protocol/reasons.hpp"

namespace othello::protocol {

/// What an operator can switch off. Switching one off deletes nothing, and what is under way is played out.
enum class Feature : std::uint8_t { chat, lobby, review, push, computer, tournaments, clubs, study };

/// Which are on. Notifications are told by the site's key for them.
struct Features {
  bool chat = true;
  bool lobby = true;
  bool review = true;
  bool computer = true;
  bool tournaments = true;
  bool clubs = true;
  bool study = true;

  static void fields(auto& self, auto&& field) {
    field("chat", self.chat);
    field("lobby", self.lobby);
    field("review", self.review);
    field("computer", self.computer);
    field("tournaments", self.tournaments);
    field("clubs", self.clubs);
    field("study", self.study);
  }
};

}  // namespace othello::protocol
