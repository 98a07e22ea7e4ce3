#pragma once

#include <optional>
#include <string>
#include <vector>

#include "protocol/server_message.hpp"

/// The bodies of the HTTP API.
namespace othello::protocol {

struct GameDocument {
  Room room;
  State state;

  static void fields(auto& self, auto&& field) {
    field("room", self.room);
    field("state", self.state);
  }
};

struct HistoryDocument {
  struct Moment {
    Board board;
    std::optional<Color> passed;
    std::optional<std::string> opening;

    static void fields(auto& self, auto&& field) {
      field("board", self.board);
      field("passed", self.passed);
      field("opening", self.opening);
    }
  };

  struct Ply {
    Placement placement;
    Moment after;

    static void fields(auto& self, auto&& field) {
      for_each_field(self.placement, field);
      Moment::fields(self.after, field);
    }
  };

  GameCode game;
  Moment start;
  std::vector<Ply> plies;

  static void fields(auto& self, auto&& field) {
    field("game", self.game);
    field("start", self.start);
    field("plies", self.plies);
  }
};

/// Tolerant, like `read_server_message`; gives nothing for anything else.
std::optional<GameDocument> read_game_document(std::string_view json);

std::string write(const GameDocument& document);
std::string write(const HistoryDocument& document);

}  // namespace othello::protocol
