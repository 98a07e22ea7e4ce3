#pragma once

#include <string>

#include "server/core/store_tasks.hpp"

namespace othello::runtime {

/// What players do to their own accounts and bots.
class AccountService {
 public:
  struct Services {
    const Limits& limits;
    Random& random;
    StoreTasks& store;
  };

  explicit AccountService(const Services& services) : with_(services) {}

  void handle(const protocol::ChangePassword& request, const Caller& caller, Moment now);
  void handle(const protocol::LogOut& request, const Caller& caller, Moment now);
  void handle(const protocol::DeleteAccount& request, const Caller& caller, Moment now);
  void handle(const protocol::HideChat& request, const Caller& caller, Moment now);
  void handle(const protocol::ListBots& request, const Caller& caller, Moment now);
  void handle(const protocol::CreateBot& request, const Caller& caller, Moment now);
  void handle(const protocol::RenewBotToken& request, const Caller& caller, Moment now);
  void handle(const protocol::DeleteBot& request, const Caller& caller, Moment now);

 private:
  void issue(const std::string& token, StoreTasks::Amendment work, const Caller& caller, Moment now);

  Services with_;
};

}  // namespace othello::runtime
