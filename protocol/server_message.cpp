#include "protocol/server_message.hpp"

#include <stdexcept>

#include "protocol/documents.hpp"
#include "protocol/reader.hpp"

namespace othello::protocol {

std::optional<ServerMessage> read_server_message(std::string_view json) {
  const auto tree = nlohmann::json::parse(json, nullptr, /*allow_exceptions=*/false);
  const auto type = tree.find("type");
  if (type == tree.end() || !type->is_string()) {
    throw std::runtime_error("the server sent something that is not an Othello message");
  }
  try {
    return Reader<false>::message<ServerMessage>(tree, type->get_ref<const std::string&>());
  } catch (const Refusal& fault) {
    throw std::runtime_error("the server sent a malformed message: " + fault.message);
  }
}

std::optional<GameDocument> read_game_document(std::string_view json) {
  try {
    GameDocument document;
    Reader<false>::object(nlohmann::json::parse(json, nullptr, /*allow_exceptions=*/false), "game", document);
    return document;
  } catch (const Refusal&) {
    return std::nullopt;
  }
}

}  // namespace othello::protocol
