#pragma once

#include <memory>
#include <string>
#include <vector>

#include "server/model/accounts/guest_token.hpp"
#include "server/ports/notifier.hpp"
#include "server/ports/workers.hpp"
#include "server/push/endpoint.hpp"

namespace othello::push {

struct Options {
  /// Besides the browsers' own push services.
  std::vector<HostPattern> hosts;
  /// A mailto: or https: address of the operator's.
  std::string contact;
};

/// What browsers subscribe with, in base64url.
std::string public_key_of(const accounts::SiteKey& site_key);

/// It encrypts and sends on a thread for each push service. Destroying it drops what is under way.
std::unique_ptr<ports::Notifier> web_push(Options options, const accounts::SiteKey& site_key,
                                          ports::Post post);

}  // namespace othello::push
