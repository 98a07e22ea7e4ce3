#include "protocol/server_message.hpp"

#include <stdexcept>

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

}  // namespace othello::protocol
