#include "server/runtime/identities.hpp"

#include <fmt/format.h>

namespace othello::runtime {

using protocol::ErrorCode;
using protocol::Player;

Identities::Identities(const Services& services)
    : with_(services), newcomers_(Rate::per_hour(services.limits.new_players_per_hour)) {}

void Identities::hello(const protocol::Hello& request, const Caller& caller, Moment now, const Done& done) {
  if (!request.token && !request.transfer) {
    greet_newcomer(request, caller);
    done(now);
    return;
  }
  const auto guest = request.token ? accounts::verify_token(with_.key, *request.token)
                                   : transfers_.redeem(request.transfer.value_or(""), now.instant);
  if (guest) {
    greet_again(*guest, request, caller, done);
    return;
  }
  caller.refuse({ErrorCode::bad_token, request.token ? "this server did not issue that token"
                                                     : "that transfer code is wrong, used or expired"});
  done(now);
}

void Identities::greet_newcomer(const protocol::Hello& request, const Caller& caller) {
  if (const auto wait = newcomers_.take(caller.session->origin.address, caller.arrival.instant)) {
    caller.refuse({ErrorCode::rate_limited, "too many new players from your address; reuse a token", wait});
    return;
  }
  const Player guest{
      PlayerId(with_.random.next()),
      request.name ? *request.name : fmt::format("Guest {}", 1000 + (with_.random.next() % 9000))};
  welcome(caller, guest, accounts::sign_token(with_.key, guest), {});
}

void Identities::greet_again(const Player& guest, const protocol::Hello& request, const Caller& caller,
                             const Done& done) {
  with_.players.load_player(guest.id, [=, this](const std::optional<StoredPlayer>& stored) {
    const Moment now = with_.watchdog.now();
    if (!stored) {
      caller.refuse(unavailable());
      done(now);
      return;
    }
    const std::string token = accounts::sign_token(with_.key, guest);
    const Player known{guest.id, stored->name.value_or(guest.name)};
    if (!request.name || *request.name == known.name) {
      welcome(caller, known, token, *stored);
      done(now);
      return;
    }
    const Player renamed{guest.id, *request.name};
    store_name(renamed, caller, now, [=, this, unfinished = stored->unfinished](bool is_stored, Moment then) {
      if (is_stored) welcome(caller, renamed, token, {renamed.name, unfinished});
      done(then);
    });
  });
}

void Identities::welcome(const Caller& caller, const Player& profile, const std::string& token,
                         const StoredPlayer& stored) {
  Session& session = *caller.session;
  if (session.peer == nullptr) return;
  OnlinePlayer& player = with_.sessions.identify(session, profile);
  player.is_stored |= stored.name.has_value();
  player.unfinished = {stored.unfinished.begin(), stored.unfinished.end()};

  protocol::Site site = with_.site;
  if (!site.url) site.url = session.origin.site_url;
  session.send(protocol::Welcome{
      .player = player.profile, .token = token, .games = stored.unfinished, .site = site, .id = caller.id});
}

void Identities::rename(const protocol::Rename& request, const Caller& caller, Moment now) {
  store_name({caller.player().profile.id, request.name}, caller, now,
             [caller](bool is_stored, Moment /*then*/) {
               if (is_stored) caller.acknowledge();
             });
}

void Identities::store_name(const Player& profile, const Caller& caller, Moment now,
                            std::function<void(bool, Moment)> done) {
  if (!with_.watchdog.can_commit()) {
    caller.refuse(unavailable());
    done(false, now);
    return;
  }
  auto committed = [this, profile, caller, done = std::move(done)](Committed outcome, Moment then) {
    if (outcome != Committed::stored) {
      caller.refuse(unavailable());
      done(false, then);
      return;
    }
    if (OnlinePlayer* player = with_.sessions.find(profile.id)) {
      player->profile = profile;
      player->is_stored = true;
      player->sessions.send(payload_of(protocol::Renamed{profile}), Urgency::prompt);
    }
    with_.rooms.rename(profile, then);
    done(true, then);
  };
  with_.watchdog.commit({.renamed = profile}, now.instant, std::move(committed));
}

void Identities::transfer(const Caller& caller) {
  std::string code = transfers_.issue(caller.player().profile, with_.random.next(), caller.arrival.instant);
  caller.session->send(protocol::TransferCode{std::move(code), accounts::Transfers::lifetime});
  caller.acknowledge();
}

void Identities::forget_expired(Instant now) {
  transfers_.forget_expired(now);
  newcomers_.forget_settled(now);
}

}  // namespace othello::runtime
