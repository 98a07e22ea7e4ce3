#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include <openssl/types.h>

#include "server/model/accounts/guest_token.hpp"

/// Bytes are held in strings. Failures of OpenSSL throw `std::runtime_error`.
namespace othello::push {

std::string base64url_of(std::string_view bytes);
/// It takes padding or none.
std::optional<std::string> from_base64url(std::string_view text);

/// A key on the curve P-256.
class Key {
 public:
  static Key fresh();
  static Key from_secret(std::string_view scalar);
  /// A public key, unless that is no uncompressed point on the curve.
  static std::optional<Key> from_point(std::string_view point);

  /// Uncompressed: 65 bytes.
  std::string point() const;
  /// ECDH.
  std::string shared_with(const Key& peer) const;
  /// ES256: r and s, 32 bytes each.
  std::string sign(std::string_view text) const;

 private:
  explicit Key(EVP_PKEY* key);

  std::shared_ptr<EVP_PKEY> key_;
};

/// The key by which push services know a site. Every subscription is bound to it, so this must never change.
Key signing_key_of(const accounts::SiteKey& site_key);

inline constexpr std::size_t auth_size = 16;
std::string fresh_salt();

/// The body of a push, by RFC 8291. `sender` and `salt` must be fresh for each.
std::string encrypt(std::string_view text, const Key& browser, std::string_view auth, const Key& sender,
                    std::string_view salt);

/// The Authorization header, by RFC 8292.
std::string authorization(const Key& signer, const std::string& origin, const std::string& contact,
                          std::chrono::sys_seconds expires);

/// The Topic header. A tag may hold a game's code, which is no business of the push service's.
std::string topic_of(std::string_view tag, std::string_view auth);

}  // namespace othello::push
