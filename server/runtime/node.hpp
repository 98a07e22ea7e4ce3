#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <set>
#include <stdexcept>
#include <string>
#include <vector>

#include "server/core/cluster.hpp"
#include "server/runtime/policy.hpp"

namespace othello::runtime {

class Gateway;

/// This server's place in its cluster: what the runtime needs of it, beyond what the services do.
class Node : public Cluster {
 public:
  /// The runtime calls it once it is built.
  virtual void attach(Gateway& gateway) = 0;
  virtual void tick(Moment now) = 0;
  virtual bool is_ready(Instant now) const = 0;
  /// Hands all shards over. Call it until it returns true.
  virtual bool leave(Moment now) = 0;

  /// Returns false if the request is to be handled here and now.
  virtual bool forward(const protocol::Request& request, Runs runs, const Caller& caller) = 0;
  virtual void on_welcome(const std::shared_ptr<Session>& session) = 0;
};

/// The cluster of one. It has every shard for good, so nothing is ever sent or asked of another node.
class SingleNode final : public Node {
 public:
  ShardSet shards_at_start() const override { return ShardSet().set(); }
  /// Only `othello-server admin` changes accounts behind its back.
  Millis account_poll_interval() const override { return std::chrono::seconds(10); }
  std::optional<Instant> keep_watch(Moment /*now*/) override { return std::nullopt; }
  bool is_serving() const override { return true; }
  bool is_ready(Instant /*now*/) const override { return true; }
  bool leave(Moment /*now*/) override { return true; }
  bool forward(const protocol::Request& /*request*/, Runs /*runs*/, const Caller& /*caller*/) override {
    return false;
  }

  void attach(Gateway& /*gateway*/) override {}
  void tick(Moment /*now*/) override {}
  void on_welcome(const std::shared_ptr<Session>& /*session*/) override {}
  void on_changed(const OnlinePlayer& /*player*/) override {}
  void on_close(const Session& /*session*/) override {}
  void spread(const GameNotice& /*notice*/) override {}
  void spread_rating(const protocol::Player& /*player*/) override {}

  void pass_on(GameCode /*game*/, const std::optional<Adjudication>& /*ruling*/) override { never(); }
  void look(GameCode /*game*/, Done<GameSnapshot> /*done*/, Moment /*now*/) override { never(); }
  void look(TournamentCode /*code*/, Done<TournamentSnapshot> /*done*/, Moment /*now*/) override { never(); }
  void redeem(const std::string& /*transfer*/, Done<accounts::Credential> /*done*/, Moment /*now*/) override {
    never();
  }
  void find_online(const std::vector<PlayerId>& /*players*/, Done<std::set<PlayerId>> /*done*/,
                   Moment /*now*/) override {
    never();
  }

 private:
  [[noreturn]] static void never() {
    throw std::logic_error("a single node was asked for a shard that it does not hold");
  }
};

}  // namespace othello::runtime
