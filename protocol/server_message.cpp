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

Objection Site::unless_on(Feature feature) const {
  const auto unless = [](bool is_on, auto refusal) { return is_on ? Objection() : refusal(); };
  switch (feature) {
    case Feature::chat: return unless(chat, why::chat_off);
    case Feature::lobby: return unless(lobby, why::lobby_off);
    case Feature::review: return unless(review, why::reviews_off);
    case Feature::push: return unless(push_key.has_value(), why::push_off);
    case Feature::computer: return unless(computer, why::computer_off);
    case Feature::tournaments: return unless(tournaments, why::tournaments_off);
    case Feature::clubs: return unless(clubs, why::clubs_off);
    case Feature::study: return unless(study, why::study_off);
  }
  return std::nullopt;
}

}  // namespace othello::protocol
