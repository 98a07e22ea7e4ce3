#include "clients/cli/play/follower.hpp"

#include <fmt/format.h>

namespace othello::cli {
namespace {

using protocol::ErrorCode;
using protocol::Millis;
using Clock = std::chrono::steady_clock;

}  // namespace

Follower::Follower(Destination destination, std::unique_ptr<Client> client, const Incoming& joined,
                   Screen& screen)
    : destination_(std::move(destination)),
      client_(std::move(client)),
      screen_(screen),
      key_{.token = client_->welcome().token},
      muted_until_(client_->welcome().account.muted_until) {
  take(joined, Clock::now());
}

void Follower::work() {
  try {
    if (!client_ && back_off_.is_over()) reconnect();
    if (!client_) return;
    if (pending_ && !pending_->id && is_current_ && Clock::now() >= pending_->not_before) {
      pending_->id = client_->send(pending_->request);
    }
    while (const auto incoming = client_->receive()) take(*incoming, Clock::now());
  } catch (const LinkError& loss) {
    lose(loss.what());
  } catch (const Refused& refusal) {
    if (!passes_with_time(refusal.code())) throw;
    lose(refusal.what());
  }
}

void Follower::submit(protocol::Request request) {
  pending_ = {std::move(request)};
  work();
}

void Follower::take(const Incoming& incoming, Instant now) {
  screen_.show(incoming, now);
  if (!incoming.message) return;
  const protocol::ServerMessage& message = *incoming.message;

  if (const auto* joined = std::get_if<protocol::Joined>(&message)) {
    game_ = joined->game;
    is_playing_ = joined->color.has_value();
  } else if (const auto* state = std::get_if<protocol::State>(&message)) {
    is_current_ |= state->game == game_;
  } else if (const auto* room = std::get_if<protocol::Room>(&message)) {
    // One that was there from the start is an old game's, which the user did not ask for.
    if (room->game == game_ && room->rematch && screen_.view() != nullptr && !has_old_rematch_)
      switch_to(*room->rematch);
    if (room->game == game_ && screen_.view() == nullptr) has_old_rematch_ = room->rematch.has_value();
  } else if (const auto* news = std::get_if<protocol::AccountNews>(&message)) {
    muted_until_ = news->account.muted_until;
  } else if (const auto* error = std::get_if<protocol::Error>(&message)) {
    on_refusal(*error, now);
  } else if (pending_ && pending_->id && reply_id(message) == pending_->id) {
    if (const auto* hiding = std::get_if<protocol::HideChat>(&pending_->request))
      screen_.remark(hiding->hidden.value_or(true) ? "Your opponent's chat is hidden."
                                                   : "Your opponent's chat is shown.");
    if (std::holds_alternative<protocol::MakeReport>(pending_->request))
      screen_.remark("Your report has gone to the administrators, with this game and its chat.");
    pending_.reset();
  }
}

void Follower::on_refusal(const protocol::Error& error, Instant now) {
  if (!pending_ || !pending_->id || !error.id || *error.id != *pending_->id) throw Refused(error);
  if (passes_with_time(error.code)) {
    if (!pending_->is_repeat) screen_.remark(fmt::format("Not yet: {}. Trying again...", error.message));
    pending_ = {pending_->request, std::nullopt, now + error.retry_after.value_or(Millis(1000)),
                /*is_repeat=*/true};
    return;
  }
  // These mean that the first attempt went through after all.
  const bool was_done =
      pending_->is_repeat && (error.code == ErrorCode::stale_move || error.code == ErrorCode::game_over);
  const std::string until = error.reason == "muted" ? until_text(muted_until_) : "";
  if (!was_done) screen_.remark(fmt::format("Refused: {}{}.", error.message, until));
  pending_.reset();
}

void Follower::switch_to(protocol::GameCode rematch) {
  screen_.tell("\nThe rematch starts.\n");
  client_->send(protocol::Leave{{game_}});
  game_ = rematch;
  is_current_ = false;
  client_->send(entry());
}

protocol::Request Follower::entry() const {
  if (is_playing_) return protocol::Join{{game_}};
  return protocol::Watch{{game_}};
}

void Follower::reconnect() {
  auto client = std::make_unique<Client>(destination_);
  if (!client->resume({key_}))
    throw std::runtime_error("the server is back, but no longer knows you or this game");
  const Incoming joined = client->ask(entry());
  client_ = std::move(client);
  muted_until_ = client_->welcome().account.muted_until;
  back_off_ = {};
  screen_.remark("Reconnected.");
  take(joined, Clock::now());
}

void Follower::lose(const std::string& cause) {
  if (client_) screen_.remark(fmt::format("Disconnected: {}. Reconnecting...", cause));
  client_.reset();
  is_current_ = false;
  if (pending_) pending_ = {pending_->request, std::nullopt, {}, /*is_repeat=*/true};
  back_off_.fail();
}

}  // namespace othello::cli
