#include "protocol/client_message.hpp"

#include "engine/text/unicode.hpp"
#include "protocol/reader.hpp"

namespace othello::protocol {
namespace {

using Json = nlohmann::json;

/// Parsing allocates for every level, so a message of nothing but brackets is turned away before it.
bool nests_too_deep(std::string_view json, int deepest) {
  int depth = 0;
  bool in_string = false;
  for (std::size_t index = 0; index < json.size() && depth <= deepest; ++index) {
    const char letter = json[index];
    if (letter == '"') {
      in_string = !in_string;
    } else if (in_string) {
      if (letter == '\\') ++index;
    } else if (letter == '[' || letter == '{') {
      ++depth;
    } else if (letter == ']' || letter == '}') {
      --depth;
    }
  }
  return depth > deepest;
}

/// Comes before the other fields, which another version may name differently.
void check_protocol(const Json& hello) {
  const auto asked = hello.find("protocol");
  if (asked != hello.end() && asked->is_number_integer() && *asked != version) {
    throw why::unsupported_protocol(version, asked->dump());
  }
}

Request read_request(const Json& json) {
  const auto type = json.find("type");
  require(type != json.end() && type->is_string(), why::no_type);
  const auto& name = type->get_ref<const std::string&>();
  if (name == Hello::type) check_protocol(json);
  auto request = Reader<true>::message<Request>(json, name);
  if (!request) throw why::unknown_type(name);
  return std::move(*request);
}

Omittable<GameCode> game_named_in(const Json& json) {
  const auto game = json.find("game");
  if (game == json.end() || !game->is_string()) return {};
  return GameCode::parse(game->get_ref<const std::string&>());
}

}  // namespace

std::variant<ClientMessage, Unreadable> read_client_message(std::string_view json, int deepest) {
  Json tree;
  Omittable<RequestId> id;
  try {
    if (nests_too_deep(json, deepest)) {
      throw why::too_deep(deepest);
    }
    // The parser would take a NUL for the end of the text.
    const bool has_nul = json.find('\0') != std::string_view::npos;
    if (!has_nul) tree = Json::parse(json, nullptr, /*allow_exceptions=*/false);
    require(!has_nul && !tree.is_discarded(), why::not_json);
    require(tree.is_object(), why::not_an_object);
    if (const auto given = tree.find("id"); given != tree.end() && !given->is_null()) {
      RequestId read;
      Reader<true>::value(*given, "id", read);
      id = std::move(read);
    }
    Request request = read_request(tree);
    return ClientMessage{std::move(request), std::move(id)};
  } catch (const Refusal& refusal) {
    return Unreadable{refusal, std::move(id), game_named_in(tree)};
  }
}

}  // namespace othello::protocol
