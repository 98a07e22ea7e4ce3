#include "clients/cli/connection/client.hpp"

#include <algorithm>
#include <iostream>

#include <fmt/format.h>
#include <poll.h>

#include "engine/text/unicode.hpp"

namespace othello::cli {

std::string in_plain_words(std::string message) {
  const auto end = message.find("\" must ");
  if (!message.starts_with('"') || end == std::string::npos || message.find('"', 1) != end) return message;
  std::replace(message.begin(), message.begin() + static_cast<std::ptrdiff_t>(end), '_', ' ');
  return "the " + message.erase(end, 1).substr(1);
}

Refused::Refused(const protocol::Error& error)
    : std::runtime_error(in_plain_words(printable(error.message))), code_(error.code) {}

std::optional<protocol::RequestId> reply_id(const protocol::ServerMessage& message) {
  return std::visit(
      [](const auto& body) -> std::optional<protocol::RequestId> {
        if constexpr (requires { body.id; }) {
          return body.id;
        } else {
          return std::nullopt;
        }
      },
      message);
}

void throw_refusal(const Page& page) {
  const auto message = page.body.starts_with('{') ? protocol::read_server_message(page.body) : std::nullopt;
  const auto* error = message ? std::get_if<protocol::Error>(&*message) : nullptr;
  if (error == nullptr)
    throw std::runtime_error(
        page.status == 421 ? unknown_name : fmt::format("the server answered with HTTP {}", page.status));
  if (error->code == protocol::ErrorCode::bad_token)
    throw std::runtime_error("this server is for members only: use othello login");
  throw Refused(*error);
}

std::optional<protocol::GameDocument> look_up(const Identity& identity, protocol::GameCode code) {
  const Page page =
      fetch(identity.destination, "/api/v1/games/" + code.text(), identity.keyring.current().token);
  if (page.status == 401 || page.status == 403) throw_refusal(page);
  return page.status == 200 ? protocol::read_game_document(page.body) : std::nullopt;
}

void throw_if_dismissed(const Incoming& incoming) {
  const auto* error = incoming.as<protocol::Error>();
  if (error != nullptr && error->reason == "left_the_club") throw std::runtime_error(error->message);
}

protocol::Hello hello_as(const std::string& name) {
  return name.empty() ? protocol::Hello{} : protocol::Hello{.name = name};
}

void Client::greet(const protocol::Hello& hello) {
  const Incoming reply = ask(hello);
  const auto* welcome = reply.message ? std::get_if<protocol::Welcome>(&*reply.message) : nullptr;
  if (welcome == nullptr) throw std::runtime_error("the server answered hello with something else");
  welcome_ = *welcome;
}

bool Client::resume(const std::vector<Key>& keys) {
  return std::ranges::any_of(keys, [this](const Key& key) {
    try {
      greet({.token = key.token});
      return true;
    } catch (const Refused& refusal) {
      if (refusal.code() != protocol::ErrorCode::bad_token) throw;
      // Going on as a guest would surprise a member.
      if (key.is_member) throw SignedOut();
      return false;
    }
  });
}

void Client::sign_in(const Identity& identity, Persona persona) {
  if (resume(identity.keyring.keys(persona))) {
    identity.keyring.confirm(welcome_.token);
    identity.on_signed_in();
    return;
  }
  // A member's second persona is a guest, who cannot have their name.
  enrol(identity, persona, hello_as(identity.keyring.current().is_member ? "" : identity.name));
}

void Client::enrol(const Identity& identity, Persona persona, const protocol::Hello& hello) {
  greet(hello);
  try {
    identity.keyring.add({persona, welcome_.player.id, welcome_.token, welcome_.player.member.has_value()});
  } catch (const std::runtime_error& failure) {
    std::cerr << "othello: your token cannot be saved, so you cannot resume after quitting: "
              << failure.what() << '\n';
  }
  identity.on_signed_in();
}

protocol::RequestId Client::send(protocol::Request request) {
  protocol::RequestId id{std::to_string(++requests_)};
  link_.send(protocol::write(protocol::ClientMessage{std::move(request), id}));
  return id;
}

std::optional<Incoming> Client::receive() {
  auto json = link_.receive();
  if (!json) return std::nullopt;
  auto message = protocol::read_server_message(*json);
  return Incoming{std::move(*json), std::move(message)};
}

Incoming Client::ask(protocol::Request request, const std::function<void(const Incoming&)>& before_reply,
                     std::chrono::seconds patience) {
  const protocol::RequestId id = send(std::move(request));
  const auto deadline = std::chrono::steady_clock::now() + patience;
  while (std::chrono::steady_clock::now() < deadline) {
    auto incoming = receive();
    if (!incoming) {
      pollfd socket{descriptor(), POLLIN, 0};
      ::poll(&socket, 1, 500);
    } else if (incoming->message && reply_id(*incoming->message) == id) {
      if (const auto* error = std::get_if<protocol::Error>(&*incoming->message)) throw Refused(*error);
      return std::move(*incoming);
    } else if (before_reply) {
      before_reply(*incoming);
    }
  }
  throw LinkError("the server does not answer");
}

}  // namespace othello::cli
