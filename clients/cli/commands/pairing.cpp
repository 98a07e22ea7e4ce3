// The subcommands that wait for an opponent.

#include <algorithm>
#include <array>
#include <functional>
#include <iostream>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <poll.h>
#include <termios.h>
#include <unistd.h>

#include "clients/cli/commands/actions.hpp"
#include "clients/cli/connection/patience.hpp"
#include "engine/text/unicode.hpp"
#include "protocol/text.hpp"

namespace othello::cli {

namespace {

using protocol::ChallengeStatus;
using Instant = std::chrono::steady_clock::time_point;

/// Stays connected until the server seats the player, and then plays that game.
class Wait {
 public:
  /// `request` is sent on each connection, since the server drops it with the last.
  Wait(const Invocation& how, protocol::Request request)
      : how_(how), request_(std::move(request)), client_(signed_in(how.identity)) {}

  /// `on_message` returns a request to send, if any.
  void run(const std::function<std::optional<protocol::Request>(const Incoming&)>& on_message) {
    catch_interrupts();
    client_->send(request_);
    while (!entry_) {
      if (was_interrupted()) return give_up();
      try {
        listen(on_message);
      } catch (const LinkError& loss) {
        reconnect(loss);
      }
    }
    play(how_, std::move(client_), *entry_);
  }

  /// From now on, Enter gives up waiting and makes this game instead.
  void offer(const protocol::Create& game) {
    if (!std::exchange(offer_, game)) tcflush(STDIN_FILENO, TCIFLUSH);
  }
  /// A game follows the end of a seek at once, or else not at all.
  void set_seeking(bool is_seeking) {
    gives_up_at_ = is_seeking ? Instant::max() : std::chrono::steady_clock::now() + std::chrono::seconds(20);
  }
  /// Sent on Ctrl-C, since the server lets a challenge outlast its connection for some seconds.
  void set_withdrawal(protocol::Request request) { withdrawal_ = std::move(request); }

  void take_slow_game() { takes_slow_game_ = true; }
  protocol::PlayerId self() const { return client_->welcome().player.id; }

 private:
  void listen(const std::function<std::optional<protocol::Request>(const Incoming&)>& on_message) {
    while (const auto incoming = client_->receive()) {
      if (how_.as_json && incoming->as<protocol::Ok>() == nullptr)
        std::cout << printable(incoming->json) << '\n' << std::flush;
      if (const auto* error = incoming->as<protocol::Error>()) throw Refused(*error);
      if (take_start(*incoming)) return;
      if (const auto request = on_message(*incoming)) client_->send(*request);
    }
    if (std::chrono::steady_clock::now() > gives_up_at_)
      throw std::runtime_error("your seek was replaced or cancelled elsewhere");
    std::array<pollfd, 2> sources{
        {{client_->descriptor(), POLLIN, 0}, {offer_ ? STDIN_FILENO : -1, POLLIN, 0}}};
    ::poll(sources.data(), sources.size(), 500);
    if (sources[1].revents == 0) return;
    tcflush(STDIN_FILENO, TCIFLUSH);
    entry_ = offer_;
    client_->ask(protocol::CancelSeek{}, [this](const Incoming& incoming) { take_start(incoming); });
  }

  void give_up() {
    if (withdrawal_) client_->ask(*withdrawal_);
    throw std::runtime_error("interrupted");
  }

  bool take_start(const Incoming& incoming) {
    const auto* started = incoming.as<protocol::GameStarted>();
    // A slow game can start at any time, and need not be the one that is waited for.
    if (started == nullptr || (started->slow && !takes_slow_game_)) return false;
    entry_ = protocol::Join{{started->game}};
    return true;
  }

  void reconnect(const LinkError& loss) {
    const std::vector<protocol::GameCode> known = client_->welcome().games;
    client_ = signed_in_after(how_, loss);
    for (const protocol::GameCode code : client_->welcome().games) {
      if (std::ranges::count(known, code) > 0) continue;
      const auto game = look_up(how_.identity, code);
      if (!game || !game->room.settings.is_slow() || takes_slow_game_) entry_ = protocol::Join{{code}};
    }
    if (!entry_) client_->send(request_);
  }

  const Invocation& how_;
  protocol::Request request_;
  std::unique_ptr<Client> client_;
  bool takes_slow_game_ = false;
  Instant gives_up_at_ = Instant::max();
  std::optional<protocol::Create> offer_;
  std::optional<protocol::Request> withdrawal_;
  std::optional<protocol::Request> entry_;
};

}  // namespace

void seek(const Invocation& how, const protocol::Seek& request) {
  if (request.is_slow()) return play(how, signed_in(how.identity), request);
  Wait wait(how, request);
  protocol::Seeking before;
  wait.run([&](const Incoming& incoming) -> std::optional<protocol::Request> {
    const auto* news = incoming.as<protocol::Seeking>();
    if (news != nullptr) wait.set_seeking(news->terms.has_value());
    if (news == nullptr || !news->terms) return std::nullopt;
    if (!before.terms)
      how.tell(fmt::format("Looking for an opponent ({}). Ctrl-C stops.\n", terms_text(*news->terms)));
    if (news->computer && !before.computer) {
      const bool can_choose = isatty(STDIN_FILENO) == 1;
      if (can_choose)
        wait.offer({.wanted = {request.first, request.clock, request.balanced}, .computer = news->computer});
      how.tell(
          can_choose
              ? fmt::format("Nobody yet. Keep waiting, or press Enter to play the computer at level {}.\n",
                            *news->computer)
              : fmt::format("Nobody yet. To play the computer: {} new --computer {}\n", how.command(),
                            *news->computer));
    }
    before = *news;
    return std::nullopt;
  });
}

void challenge(const Invocation& how, const protocol::Challenge& request) {
  if (request.is_slow()) return leave_challenge(how, request);
  Wait wait(how, request);
  std::optional<protocol::ChallengeId> own;
  wait.run([&](const Incoming& incoming) -> std::optional<protocol::Request> {
    const auto* news = incoming.as<protocol::ChallengeNews>();
    if (news == nullptr || news->from.id != wait.self() || news->terms.is_slow() ||
        protocol::name_key(news->to.name) != protocol::name_key(request.name.value_or("")))
      return std::nullopt;
    if (news->status == ChallengeStatus::open) {
      own = news->challenge;
      wait.set_withdrawal(protocol::DeclineChallenge{news->challenge});
      how.tell(fmt::format("Waiting for {} to answer ({}). Ctrl-C withdraws.\n",
                           how.style.nameplate(news->to), terms_text(news->terms)));
    } else if (news->challenge == own && news->status != ChallengeStatus::accepted) {
      throw std::runtime_error(news->status == ChallengeStatus::expired
                                   ? "the challenge expired"
                                   : fmt::format("the challenge was {}", word(news->status)));
    }
    return std::nullopt;
  });
}

void accept_challenge(const Invocation& how, const std::string& name) {
  Wait wait(how, protocol::Ping{});
  bool has_accepted = false;
  bool has_told = false;
  wait.run([&](const Incoming& incoming) -> std::optional<protocol::Request> {
    if (incoming.as<protocol::Ok>() != nullptr && !has_accepted && !std::exchange(has_told, true))
      how.tell(name.empty()
                   ? "Waiting for a challenge. Ctrl-C stops.\n"
                   : fmt::format("Waiting for a challenge from {}. Ctrl-C stops.\n", how.style.safe(name)));
    const auto* news = incoming.as<protocol::ChallengeNews>();
    if (news == nullptr || news->status != ChallengeStatus::open || news->to.id != wait.self())
      return std::nullopt;
    const bool is_wanted = name.empty() || protocol::name_key(name) == protocol::name_key(news->from.name);
    how.tell(fmt::format("{} challenges you ({}).\n", how.style.nameplate(news->from, news->terms.is_slow()),
                         terms_text(news->terms)));
    if (!is_wanted || std::exchange(has_accepted, true)) return std::nullopt;
    if (news->terms.is_slow()) wait.take_slow_game();
    return protocol::AcceptChallenge{news->challenge};
  });
}

}  // namespace othello::cli
