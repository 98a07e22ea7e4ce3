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

struct OpeningsDocument {
  struct Opening {
    std::string name;
    std::string moves;

    static void fields(auto& self, auto&& field) {
      field("name", self.name);
      field("moves", self.moves);
    }
  };

  std::vector<Opening> openings;

  static void fields(auto& self, auto&& field) { field("openings", self.openings); }
};

struct StudySummary {
  StudyCode study;
  std::string name;
  Player owner;
  bool is_shared = false;
  /// Counts the saves.
  int revision = 1;
  Millis updated_at{};

  static void fields(auto& self, auto&& field) {
    field("study", self.study);
    field("name", self.name);
    field("owner", self.owner);
    field("shared", self.is_shared);
    field("revision", self.revision);
    field("updated_at", self.updated_at);
  }
};

struct StudiesDocument {
  std::vector<StudySummary> studies;

  static void fields(auto& self, auto&& field) { field("studies", self.studies); }
};

struct SiteDocument : Features {
  struct Link {
    std::string page;
    std::string title;

    static void fields(auto& self, auto&& field) {
      field("page", self.page);
      field("title", self.title);
    }
  };

  std::string name;
  std::optional<std::string> notice;
  std::optional<std::string> logo;
  std::vector<Link> pages;

  static void fields(auto& self, auto&& field) {
    field("name", self.name);
    field("notice", self.notice);
    field("logo", self.logo);
    field("pages", self.pages);
    Features::fields(self, field);
  }
};

struct SitePageDocument : SiteDocument::Link {
  std::string html;

  static void fields(auto& self, auto&& field) {
    SiteDocument::Link::fields(self, field);
    field("html", self.html);
  }
};

/// Tolerant, like `read_server_message`; gives nothing for anything else.
std::optional<GameDocument> read_game_document(std::string_view json);

std::string write(const GameDocument& document);
std::string write(const HistoryDocument& document);
std::string write(const OpeningsDocument& document);
std::string write(const StudySummary& summary);
std::string write(const StudiesDocument& document);
std::string write(const SiteDocument& document);
std::string write(const SitePageDocument& document);

}  // namespace othello::protocol
