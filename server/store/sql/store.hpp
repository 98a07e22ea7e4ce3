#pragma once

#include <functional>

#include "server/model/accounts/guest_token.hpp"
#include "server/ports/store.hpp"

namespace othello::store {

/// Queues a job on the event loop. It is called from any thread.
using Post = std::function<void(std::function<void()>)>;

/// An open database of any kind.
class Store {
 public:
  virtual ~Store() = default;
  virtual runtime::Stores stores() = 0;
  virtual const accounts::SiteKey& site_key() const = 0;
};

}  // namespace othello::store
