#include "protocol/documents.hpp"
#include "tests/fuzz/fuzz.hpp"

void fuzz(std::string_view input) {
  using namespace othello::protocol;
  read_game_document(input);
  std::optional<ServerMessage> message;
  try {
    message = read_server_message(input);
  } catch (const std::runtime_error&) {
    return;
  }
  if (message) require(write(read_server_message(write(*message)).value()) == write(*message));
}
