#include "server/model/accounts/transfers.hpp"

namespace othello::accounts {

std::string Transfers::issue(const Credential& issuer, std::uint64_t random, Instant now) {
  revoke(issuer.player.id);
  while (pending_.contains(TransferCode(random))) ++random;
  const TransferCode code(random);
  pending_[code] = {issuer, now + lifetime};
  by_player_[issuer.player.id] = code;
  return code.text().insert(4, "-");
}

Outcome<Credential> Transfers::redeem(std::string_view code, Instant now) {
  std::string digits(code);
  std::erase_if(digits, [](char letter) { return letter == '-' || letter == ' '; });
  const auto parsed = TransferCode::parse(digits);
  const auto found = parsed ? pending_.find(*parsed) : pending_.end();
  if (found == pending_.end() || now >= found->second.expires) return why::bad_transfer_code();
  Credential issuer = found->second.issuer;
  revoke(issuer.player.id);
  return issuer;
}

bool Transfers::revoke(protocol::PlayerId player) {
  const auto found = by_player_.find(player);
  if (found == by_player_.end()) return false;
  pending_.erase(found->second);
  by_player_.erase(found);
  return true;
}

void Transfers::forget_expired(Instant now) {
  std::erase_if(pending_, [&](const auto& entry) {
    if (now < entry.second.expires) return false;
    by_player_.erase(entry.second.issuer.player.id);
    return true;
  });
}

}  // namespace othello::accounts
