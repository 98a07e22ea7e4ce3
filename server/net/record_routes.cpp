#include "server/net/record_routes.hpp"

#include <memory>
#include <sstream>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "engine/records/reader.hpp"
#include "engine/records/writer.hpp"
#include "engine/text/ascii.hpp"
#include "engine/text/unicode.hpp"
#include "protocol/roster.hpp"
#include "server/model/game/export.hpp"
#include "server/model/tournament/view.hpp"
#include "server/net/routes.hpp"

namespace othello::net {
namespace {

using protocol::ErrorCode;
using protocol::Refusal;
using records::Format;

constexpr std::string_view json_lines = "application/x-ndjson";

struct Wish {
  std::optional<Format> format;
  bool is_standard = false;

  records::Style style() const { return {format.value_or(Format::json), is_standard}; }
};

Format format_of(std::string_view name) {
  if (const auto format = records::format_called(name)) return *format;
  throw why::unknown_format(name);
}

/// `to` names the format where the path has not.
Wish wish_of(std::string_view query, std::optional<Format> format) {
  Wish wish{format};
  for (const auto& [name, value] : parameters_of(query)) {
    if (name == "to" && !format) {
      wish.format = format_of(value);
    } else if (name != "orientation") {
      throw why::unknown_parameter(name);
    } else if (value == "standard" || value == "played") {
      wish.is_standard = value == "standard";
    } else {
      throw why::wrong_value("orientation", "played or standard");
    }
  }
  return wish;
}

std::string site_url(const runtime::Runtime& runtime, const Request& request) {
  return runtime.site().url.value_or("http://" + request.host.substr(0, 255));
}

Response attachment(std::string_view name, std::string_view extension, std::string_view content_type) {
  Response response = api_response({});
  response.content_type = content_type;
  response.headers.emplace_back("Content-Disposition",
                                fmt::format(R"(attachment; filename="othello-{}.{}")", name, extension));
  return response;
}

Response attachment(std::string_view name, Format format) {
  return attachment(name, extension_of(format),
                    format == Format::json ? json_lines : Response{}.content_type);
}

/// A tournament's games in the order of its rounds and boards, a page at a time.
class TournamentGames : public std::enable_shared_from_this<TournamentGames> {
 public:
  TournamentGames(runtime::GameExporter& archive, std::shared_ptr<const tournament::Tournament> state,
                  records::Style style, std::string site)
      : archive_(archive), state_(std::move(state)), style_(style), site_(std::move(site)) {}

  void next(const Response::TakePiece& take) {
    std::vector<protocol::GameCode> codes;
    while (codes.empty() && round_ < state_->rounds.size()) {
      const auto& boards = state_->rounds[round_].boards;
      for (; board_ < boards.size() && std::ssize(codes) < runtime::GameExporter::page_size; ++board_) {
        if (const auto& game = boards[board_].game) codes.push_back(*game);
      }
      if (!codes.empty()) break;
      ++round_;
      board_ = 0;
    }
    archive_.read(codes, [self = shared_from_this(), take](const auto& page) {
      const std::string text = page ? self->text_of(*page) : "";
      if (page && !page->empty() && text.empty()) {
        self->next(take);
      } else {
        take(page ? std::optional(text) : std::nullopt);
      }
    });
  }

 private:
  std::string text_of(const runtime::GameReader::Games& page) const {
    std::string text;
    for (const game::NamedRecord& stored : page) {
      records::Record record = game::export_of(stored, site_);
      if (!record.result) continue;
      record.event = fmt::format("{}, round {}", state_->name, round_ + 1);
      text += write(record, style_);
    }
    return text;
  }

  runtime::GameExporter& archive_;
  std::shared_ptr<const tournament::Tournament> state_;
  records::Style style_;
  std::string site_;
  std::size_t round_ = 0;
  std::size_t board_ = 0;
};

/// One request's reading, which one thread at a time takes a piece further.
class Import {
 public:
  Import(std::string_view bytes, const Wish& wish) : input_(std::string(bytes)), wish_(wish) {}

  /// Empty at the end.
  std::string next_lines() {
    constexpr std::size_t piece = std::size_t{32} * 1024;
    std::string lines;
    while (lines.size() < piece) {
      const auto entry = reader_.next();
      if (!entry) break;
      lines += std::visit([this](const auto& found) { return this->line(found); }, *entry);
    }
    return lines;
  }

 private:
  std::string line(const records::Record& record) const {
    const std::string json = write(record, {Format::json, wish_.is_standard});
    return fmt::format(
        R"({{"number":{},"game":{}{}}})"
        "\n",
        reader_.game(), trimmed(json),
        wish_.format ? R"(,"text":)" + nlohmann::json(write(record, wish_.style())).dump() : "");
  }

  static std::string line(const records::Problem& problem) {
    const auto given = [](int number) { return number > 0 ? std::to_string(number) : "null"; };
    return fmt::format(R"({{"number":{},"problem":{{"line":{},"move":{},"message":{}}}}})"
                       "\n",
                       given(problem.game), given(problem.line), given(problem.move),
                       nlohmann::json(printable(problem.text())).dump());
  }

  std::istringstream input_;
  records::Reader reader_{input_};
  Wish wish_;
};

}  // namespace

/// From the store, since a room does not hear of a director's correction.
void game_download(runtime::Runtime& runtime, protocol::GameCode code, const Request& request,
                   std::string_view extension, const std::function<void(const Response&)>& respond) {
  const records::Style style = wish_of(request.query, format_of(extension)).style();
  runtime.archive().read({code}, [=, site = site_url(runtime, request)](const auto& found) {
    if (!found || found->empty()) {
      respond(refusal_response(found ? why::no_such_game(code.text()) : runtime::unavailable()));
      return;
    }
    Response response = attachment(code.text(), style.format);
    response.body = write(game::export_of(found->front(), site), style);
    respond(response);
  });
}

Response archive_download(runtime::Runtime& runtime, protocol::PlayerId player, const Request& request,
                          std::string_view extension) {
  struct Download {
    protocol::PlayerId player;
    records::Style style;
    std::string site;
    std::optional<runtime::Bookmark> before;
  };
  const auto download = std::make_shared<Download>(
      Download{player, wish_of(request.query, format_of(extension)).style(), site_url(runtime, request)});

  Response response = attachment("games", download->style.format);
  response.stream = [&runtime, download](const Response::TakePiece& take) {
    runtime.archive().read(download->player, download->before, [download, take](const auto& page) {
      if (!page) {
        take(std::nullopt);
        return;
      }
      std::string text;
      for (const game::NamedRecord& stored : *page) {
        text += write(game::export_of(stored, download->site), download->style);
        download->before = runtime::Bookmark::of(stored.record);
      }
      take(std::move(text));
    });
  };
  return response;
}

std::function<Response(const runtime::TournamentSnapshot&)> tournament_download(runtime::Runtime& runtime,
                                                                                const Request& request,
                                                                                std::string_view extension) {
  if (extension == "csv") {
    return [](const runtime::TournamentSnapshot& found) {
      Response response = attachment(found.state->code.text(), "csv", "text/csv; charset=utf-8");
      response.body = csv_of(*found.state, found.profiles);
      return response;
    };
  }
  const records::Style style = wish_of(request.query, format_of(extension)).style();
  return [&runtime, style, site = site_url(runtime, request)](const runtime::TournamentSnapshot& found) {
    Response response = attachment(found.state->code.text(), style.format);
    response.stream = [games =
                           std::make_shared<TournamentGames>(runtime.archive(), found.state, style, site)](
                          const Response::TakePiece& take) { games->next(take); };
    return response;
  };
}

void import_roster(const Request& request, const Offload& offload,
                   const std::function<void(const Response&)>& respond) {
  const auto fault = std::make_shared<Objection>();
  const auto read = [fault, bytes = std::string(request.body)] {
    try {
      return write(protocol::read_roster(bytes));
    } catch (const Refusal& refusal) {
      *fault = refusal;
      return std::string();
    }
  };
  offload(read, [fault, respond](std::string json) {
    const Objection& refusal = *fault;
    respond(refusal ? refusal_response(*refusal) : api_response(std::move(json)));
  });
}

Response import_games(const Request& request, const Offload& offload) {
  const auto import = std::make_shared<Import>(request.body, wish_of(request.query, std::nullopt));
  Response response = api_response({});
  response.content_type = json_lines;
  response.stream = [import, offload](const Response::TakePiece& take) {
    offload([import] { return import->next_lines(); }, take);
  };
  return response;
}

}  // namespace othello::net
