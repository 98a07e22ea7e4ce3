#include "protocol/client_message.hpp"

#include "protocol/server_message.hpp"
#include "tests/fuzz/fuzz.hpp"

/// What is accepted survives writing and reading again, and what is refused gets an error that can be read.
void fuzz(std::string_view input) {
  using namespace othello::protocol;
  const auto read = read_client_message(input);
  if (const auto* fault = std::get_if<Unreadable>(&read)) {
    require(read_server_message(write(Error::of(fault->refusal, fault->game, fault->id))).has_value());
    return;
  }
  const std::string written = write(std::get<ClientMessage>(read));
  require(write(std::get<ClientMessage>(read_client_message(written))) == written);
}
