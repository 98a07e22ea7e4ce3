#pragma once

#include "server/core/store_tasks.hpp"

namespace othello::runtime {

/// What administrators do. Each change is logged with who made it.
class Administration {
 public:
  struct Services {
    const protocol::Site& site;
    Sessions& sessions;
    AccountSync& account_sync;
    StoreTasks& store;
  };

  explicit Administration(const Services& services) : with_(services) {}

  void handle(const protocol::FindPlayers& request, const Caller& caller, Moment now);
  void handle(const protocol::Moderate& request, const Caller& caller, Moment now);
  void handle(const protocol::ResetPassword& request, const Caller& caller, Moment now);
  void handle(const protocol::SetAccess& request, const Caller& caller, Moment now);
  void handle(const protocol::CreateInvitation& request, const Caller& caller, Moment now);

 private:
  Services with_;
};

}  // namespace othello::runtime
