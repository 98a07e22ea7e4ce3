#pragma once

#include <chrono>

#include "protocol/client_message.hpp"
#include "server/model/game/room.hpp"

namespace othello::core {

/// Every limit. Each is a setting, and docs/server.md says what happens when it is reached.
struct Limits {
  game::Policy game;

  // Sizes and waits.
  int message_bytes = 16 * 1024;
  int message_depth = protocol::default_depth;
  int http_header_bytes = 32 * 1024;
  int http_body_bytes = 1024;
  int import_bytes = 4 * 1024 * 1024;
  int imports = 16;
  int send_queue_bytes = 1024 * 1024;
  int queued_requests = 8192;
  int queued_commits = 65'536;
  int reviews = 400;
  int queued_hashes = 256;
  int connections = 50'000;
  std::chrono::seconds handshake{10};
  std::chrono::seconds idle{75};
  std::chrono::seconds import_time{120};
  std::chrono::seconds hello{30};
  std::chrono::seconds silence{40};
  std::chrono::seconds challenge{300};
  std::chrono::seconds deepening{300};
  std::chrono::days unopened_review{180};
  std::chrono::days report{180};

  // Rates and counts for one connection, player or address. 0 is no limit.
  int requests_per_second = 100;
  int actions_per_minute = 30;
  int wrong_codes_per_minute = 30;
  int followed_games = 500;
  int games_per_player = 200;
  int unplayed_games_per_hour = 1000;
  int analyses_per_player = 4;
  int connections_per_address = 1000;
  int send_queue_bytes_per_address = 16 * 1024 * 1024;
  /// A first visit takes some 30 requests, and a class of 100 may come in the same second.
  int http_requests_per_second = 500;
  int new_players_per_hour = 2000;
  int new_members_per_hour = 200;
  int wrong_passwords_per_name_per_hour = 10;
  int wrong_passwords_per_hour = 300;
  int bots_per_member = 10;
  int challenges_per_player = 10;
  int tournaments_per_member = 20;
  int studies_per_member = 200;
  int reports_per_hour = 30;

  void lift_rates() {
    requests_per_second = actions_per_minute = wrong_codes_per_minute = followed_games = games_per_player = 0;
    analyses_per_player = connections_per_address = http_requests_per_second = new_players_per_hour = 0;
    new_members_per_hour = wrong_passwords_per_name_per_hour = wrong_passwords_per_hour = 0;
    bots_per_member = challenges_per_player = tournaments_per_member = unplayed_games_per_hour = 0;
    send_queue_bytes_per_address = studies_per_member = reports_per_hour = 0;
  }

  /// How much one address may have of something of which the server has `total`: half, so that the others
  /// never go without. There is no such limit where addresses are not counted.
  int share_of_an_address(int total) const { return connections_per_address > 0 ? (total + 1) / 2 : 0; }
};

/// Whether `count` things leave no room for another under `limit`.
inline bool is_at(int limit, std::size_t count) {
  return limit > 0 && count >= static_cast<std::size_t>(limit);
}

}  // namespace othello::core
