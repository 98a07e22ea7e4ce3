#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "server/cluster/forwarder.hpp"
#include "server/cluster/reply_codec.hpp"

namespace othello::cluster {

/// Questions to a room or the hall from those who have no session: HTTP requests, reviews and `hello`.
class Inquiries {
 public:
  Inquiries(const runtime::Gateway& gateway, Links& links, const Routes& routes, Post post)
      : gateway_(gateway), links_(links), routes_(routes), post_(std::move(post)) {}

  /// As in `Neighbours`.
  void look(protocol::GameCode game, const runtime::Answer<runtime::Snapshot>& answer, Instant now);
  void look(protocol::TournamentCode code, const runtime::Answer<runtime::TournamentSnapshot>& answer,
            Instant now);
  void redeem(const std::string& transfer, const runtime::Answer<accounts::Credential>& answer, Instant now);
  void find_online(const std::vector<protocol::PlayerId>& players,
                   const runtime::Answer<std::set<protocol::PlayerId>>& answer, Instant now);

  void on_memo(NodeId node, const Inquiry& memo, Moment now);
  void on_memo(NodeId node, const Finding& memo, Moment now);
  void on_link_broken(NodeId node);
  void tick(Moment now);

 private:
  struct Asked {
    Inquiry inquiry;
    runtime::Answer<Words> answer;
    Instant since;
    /// Nothing while it waits for a route.
    std::optional<NodeId> node;
  };

  template <class T>
  void ask(Inquiry inquiry, const runtime::Answer<T>& answer, Instant now);
  template <class T>
  runtime::Answer<T> replier(NodeId node, std::uint64_t number);
  void reply(NodeId node, const Finding& finding);
  void send(Asked& asked);

  const runtime::Gateway& gateway_;
  Links& links_;
  const Routes& routes_;
  Post post_;
  std::uint64_t count_ = 0;
  std::map<std::uint64_t, Asked> asked_;
};

}  // namespace othello::cluster
