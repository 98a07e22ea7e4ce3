#include "server/model/accounts/guest_token.hpp"

#include <algorithm>
#include <cstring>
#include <vector>

#include <sodium.h>

namespace othello::accounts {
namespace {

// A token is the prefix, then in base64url: the MAC, and what it signs (the id as text, then the name).
constexpr std::string_view prefix = "g1.";
constexpr int base64 = sodium_base64_VARIANT_URLSAFE_NO_PADDING;
constexpr std::size_t mac_size = crypto_auth_BYTES;
constexpr std::size_t id_size = 12;

static_assert(sizeof(SiteKey) == crypto_auth_KEYBYTES);

}  // namespace

std::string sign_token(const SiteKey& key, const protocol::Player& guest) {
  const std::string claim = guest.id.text() + guest.name;
  std::vector<unsigned char> bytes(mac_size + claim.size());
  std::ranges::copy(claim, bytes.begin() + mac_size);
  crypto_auth(bytes.data(), &bytes[mac_size], claim.size(), key.data());

  std::string text(sodium_base64_encoded_len(bytes.size(), base64), '\0');
  sodium_bin2base64(text.data(), text.size(), bytes.data(), bytes.size(), base64);
  text.resize(std::strlen(text.c_str()));
  return std::string(prefix) + text;
}

std::optional<protocol::Player> verify_token(const SiteKey& key, std::string_view token) {
  if (!token.starts_with(prefix)) return std::nullopt;
  token.remove_prefix(prefix.size());

  std::array<unsigned char, 256> bytes{};
  std::size_t size = 0;
  if (sodium_base642bin(bytes.data(), bytes.size(), token.data(), token.size(), nullptr, &size, nullptr,
                        base64) != 0 ||
      size <= mac_size + id_size ||
      crypto_auth_verify(bytes.data(), &bytes[mac_size], size - mac_size, key.data()) != 0) {
    return std::nullopt;
  }
  const std::string claim(bytes.begin() + mac_size, bytes.begin() + size);
  const auto id = protocol::PlayerId::parse(claim.substr(0, id_size));
  if (!id) return std::nullopt;
  return protocol::Player{*id, claim.substr(id_size)};
}

}  // namespace othello::accounts
