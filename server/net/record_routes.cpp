#include "server/net/record_routes.hpp"

#include <memory>
#include <sstream>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "engine/records/reader.hpp"
#include "engine/records/writer.hpp"
#include "engine/text/ascii.hpp"
#include "engine/text/unicode.hpp"
#include "server/game/export.hpp"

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
  throw Refusal{ErrorCode::bad_message,
                fmt::format("there is no format {}: use txt, ggf, pgn, sgf or json", quote(name))};
}

/// `to` names the format where the path has not.
Wish wish_of(std::string_view query, std::optional<Format> format) {
  Wish wish{format};
  for (const auto& [name, value] : parameters_of(query)) {
    if (name == "to" && !format) {
      wish.format = format_of(value);
    } else if (name != "orientation") {
      throw no_parameter(name);
    } else if (value == "standard" || value == "played") {
      wish.is_standard = value == "standard";
    } else {
      throw Refusal{ErrorCode::bad_message, R"("orientation" must be played or standard)"};
    }
  }
  return wish;
}

std::string site_url(const runtime::Runtime& runtime, const Request& request) {
  return runtime.site().url.value_or("http://" + request.host.substr(0, 255));
}

Response attachment(std::string_view name, Format format) {
  Response response = api_response({});
  response.content_type = format == Format::json ? json_lines : Response{}.content_type;
  response.headers.emplace_back("Content-Disposition", fmt::format(R"(attachment; filename="othello-{}.{}")",
                                                                   name, extension_of(format)));
  return response;
}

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

std::function<Response(const game::NamedRecord&)> game_download(const runtime::Runtime& runtime,
                                                                const Request& request,
                                                                std::string_view extension) {
  const records::Style style = wish_of(request.query, format_of(extension)).style();
  return [style, site = site_url(runtime, request)](const game::NamedRecord& stored) {
    Response response = attachment(stored.record.code.text(), style.format);
    response.body = write(game::export_of(stored, site), style);
    return response;
  };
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
