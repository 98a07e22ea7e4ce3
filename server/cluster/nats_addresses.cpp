#include "server/cluster/nats_addresses.hpp"

#include <algorithm>

#include <boost/url/pct_string_view.hpp>

#include "engine/text/ascii.hpp"

namespace othello::cluster {
namespace {

/// Text with a stray % was not meant as encoded.
std::string login_part(std::string_view text) {
  const auto encoded = boost::urls::make_pct_string_view(text);
  return encoded ? encoded->decode() : std::string(text);
}

}  // namespace

std::vector<NatsAddress> nats_addresses(std::string_view list) {
  constexpr auto npos = std::string_view::npos;
  std::vector<NatsAddress> addresses;
  while (!(list = after_any(list, " ,")).empty()) {
    NatsAddress& address = addresses.emplace_back();
    if (const std::size_t scheme = leading(list, is_letter).size(); list.substr(scheme).starts_with("://")) {
      address.server = list.substr(0, scheme + 3);
      list.remove_prefix(scheme + 3);
    }
    const std::size_t next = std::min(
        {list.find(",nats://"), list.find(", nats://"), list.find(",tls://"), list.find(", tls://")});
    if (const std::size_t at = list.substr(0, next).rfind('@'); at != npos) {
      std::string_view login = list.substr(0, at);
      const bool has_password = is_any_of(login, ':');
      address.user = login_part(take_until(login, ':'));
      if (has_password) address.password = login_part(login);
      list.remove_prefix(at + 1);
    }
    address.server += trimmed(take_until(list, ','));
  }
  return addresses;
}

}  // namespace othello::cluster
