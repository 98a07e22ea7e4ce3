#include "server/push/crypto.hpp"

#include <array>
#include <stdexcept>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>
#include <openssl/core_names.h>
#include <openssl/ec.h>
#include <openssl/evp.h>
#include <openssl/kdf.h>
#include <openssl/param_build.h>
#include <sodium.h>

namespace othello::push {
namespace {

using namespace std::string_literals;

constexpr int scalar_size = 32;
constexpr std::size_t point_size = 65;

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

void check(bool worked) {
  if (!worked) throw std::runtime_error("OpenSSL has failed");
}

template <class T>
Owned<T> own(T* object, void (*release)(T*)) {
  check(object != nullptr);
  return {object, release};
}

// NOLINTBEGIN(cppcoreguidelines-pro-type-reinterpret-cast): C takes bytes as unsigned
const unsigned char* bytes_in(std::string_view text) {
  return reinterpret_cast<const unsigned char*>(text.data());
}
unsigned char* room_in(std::string& text) {
  return reinterpret_cast<unsigned char*>(text.data());
}
// NOLINTEND(cppcoreguidelines-pro-type-reinterpret-cast)

int length_of(std::string_view text) {
  return static_cast<int>(text.size());
}

/// Null if the point is not on the curve.
EVP_PKEY* key_from(std::string_view point, const BIGNUM* secret) {
  const auto builder = own(OSSL_PARAM_BLD_new(), OSSL_PARAM_BLD_free);
  check(OSSL_PARAM_BLD_push_utf8_string(builder.get(), OSSL_PKEY_PARAM_GROUP_NAME, "P-256", 0) == 1);
  check(OSSL_PARAM_BLD_push_octet_string(builder.get(), OSSL_PKEY_PARAM_PUB_KEY, point.data(),
                                         point.size()) == 1);
  check(secret == nullptr || OSSL_PARAM_BLD_push_BN(builder.get(), OSSL_PKEY_PARAM_PRIV_KEY, secret) == 1);
  const auto parameters = own(OSSL_PARAM_BLD_to_param(builder.get()), OSSL_PARAM_free);
  const auto context = own(EVP_PKEY_CTX_new_from_name(nullptr, "EC", nullptr), EVP_PKEY_CTX_free);
  check(EVP_PKEY_fromdata_init(context.get()) == 1);
  EVP_PKEY* key = nullptr;
  EVP_PKEY_fromdata(context.get(), &key, secret != nullptr ? EVP_PKEY_KEYPAIR : EVP_PKEY_PUBLIC_KEY,
                    parameters.get());
  return key;
}

std::string hkdf(std::string_view secret, std::string_view salt, std::string_view info, std::size_t size) {
  const auto context = own(EVP_PKEY_CTX_new_id(EVP_PKEY_HKDF, nullptr), EVP_PKEY_CTX_free);
  std::string derived(size, '\0');
  check(EVP_PKEY_derive_init(context.get()) == 1 &&
        EVP_PKEY_CTX_set_hkdf_md(context.get(), EVP_sha256()) == 1 &&
        EVP_PKEY_CTX_set1_hkdf_key(context.get(), bytes_in(secret), length_of(secret)) == 1 &&
        EVP_PKEY_CTX_set1_hkdf_salt(context.get(), bytes_in(salt), length_of(salt)) == 1 &&
        EVP_PKEY_CTX_add1_hkdf_info(context.get(), bytes_in(info), length_of(info)) == 1 &&
        EVP_PKEY_derive(context.get(), room_in(derived), &size) == 1);
  return derived;
}

/// AES-128-GCM, with the tag at the end.
std::string seal(std::string_view text, std::string_view key, std::string_view nonce) {
  constexpr int tag_size = 16;
  const auto context = own(EVP_CIPHER_CTX_new(), EVP_CIPHER_CTX_free);
  std::string sealed(text.size() + tag_size, '\0');
  int written = 0;
  check(EVP_EncryptInit_ex(context.get(), EVP_aes_128_gcm(), nullptr, bytes_in(key), bytes_in(nonce)) == 1 &&
        EVP_EncryptUpdate(context.get(), room_in(sealed), &written, bytes_in(text), length_of(text)) == 1 &&
        EVP_EncryptFinal_ex(context.get(), room_in(sealed) + written, &written) == 1 &&
        EVP_CIPHER_CTX_ctrl(context.get(), EVP_CTRL_GCM_GET_TAG, tag_size, &sealed[text.size()]) == 1);
  return sealed;
}

}  // namespace

std::string base64url_of(std::string_view bytes) {
  constexpr int variant = sodium_base64_VARIANT_URLSAFE_NO_PADDING;
  std::string text(sodium_base64_encoded_len(bytes.size(), variant), '\0');
  return sodium_bin2base64(text.data(), text.size(), bytes_in(bytes), bytes.size(), variant);
}

std::optional<std::string> from_base64url(std::string_view text) {
  std::string bytes(text.size(), '\0');
  std::size_t size = 0;
  if (sodium_base642bin(room_in(bytes), bytes.size(), text.data(), text.size(), "=", &size, nullptr,
                        sodium_base64_VARIANT_URLSAFE_NO_PADDING) != 0)
    return std::nullopt;
  bytes.resize(size);
  return bytes;
}

Key::Key(EVP_PKEY* key) : key_(own(key, EVP_PKEY_free)) {}

Key Key::fresh() {
  return Key(EVP_PKEY_Q_keygen(nullptr, nullptr, "EC", "P-256"));
}

Key Key::from_secret(std::string_view scalar) {
  const auto secret = own(BN_bin2bn(bytes_in(scalar), length_of(scalar), nullptr), BN_clear_free);
  const auto curve = own(EC_GROUP_new_by_curve_name(NID_X9_62_prime256v1), EC_GROUP_free);
  const auto product = own(EC_POINT_new(curve.get()), EC_POINT_free);
  std::string point(point_size, '\0');
  check(EC_POINT_mul(curve.get(), product.get(), secret.get(), nullptr, nullptr, nullptr) == 1 &&
        EC_POINT_point2oct(curve.get(), product.get(), POINT_CONVERSION_UNCOMPRESSED, room_in(point),
                           point.size(), nullptr) == point_size);
  return Key(key_from(point, secret.get()));
}

std::optional<Key> Key::from_point(std::string_view point) {
  EVP_PKEY* key = point.size() == point_size && point.front() == POINT_CONVERSION_UNCOMPRESSED
                      ? key_from(point, nullptr)
                      : nullptr;
  return key != nullptr ? std::optional(Key(key)) : std::nullopt;
}

std::string Key::point() const {
  std::string point(point_size, '\0');
  std::size_t size = 0;
  check(EVP_PKEY_get_octet_string_param(key_.get(), OSSL_PKEY_PARAM_ENCODED_PUBLIC_KEY, room_in(point),
                                        point.size(), &size) == 1 &&
        size == point_size);
  return point;
}

std::string Key::shared_with(const Key& peer) const {
  const auto context = own(EVP_PKEY_CTX_new(key_.get(), nullptr), EVP_PKEY_CTX_free);
  std::string secret(scalar_size, '\0');
  std::size_t size = secret.size();
  check(EVP_PKEY_derive_init(context.get()) == 1 &&
        EVP_PKEY_derive_set_peer(context.get(), peer.key_.get()) == 1 &&
        EVP_PKEY_derive(context.get(), room_in(secret), &size) == 1);
  return secret;
}

std::string Key::sign(std::string_view text) const {
  const auto context = own(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  std::string der(EVP_PKEY_get_size(key_.get()), '\0');
  std::size_t size = der.size();
  check(EVP_DigestSignInit(context.get(), nullptr, EVP_sha256(), nullptr, key_.get()) == 1 &&
        EVP_DigestSign(context.get(), room_in(der), &size, bytes_in(text), text.size()) == 1);
  const unsigned char* rest = bytes_in(der);
  const auto pair = own(d2i_ECDSA_SIG(nullptr, &rest, static_cast<std::int64_t>(size)), ECDSA_SIG_free);
  std::string signature(std::size_t{2} * scalar_size, '\0');
  check(BN_bn2binpad(ECDSA_SIG_get0_r(pair.get()), room_in(signature), scalar_size) == scalar_size &&
        BN_bn2binpad(ECDSA_SIG_get0_s(pair.get()), room_in(signature) + scalar_size, scalar_size) ==
            scalar_size);
  return signature;
}

Key signing_key_of(const accounts::SiteKey& site_key) {
  std::string scalar =
      hkdf(std::string(site_key.begin(), site_key.end()), "othello", "Web Push signing key", scalar_size);
  // Without its top bit, it is below the curve's order.
  scalar.front() = static_cast<char>(static_cast<unsigned char>(scalar.front()) & 0x7FU);
  return Key::from_secret(scalar);
}

std::string fresh_salt() {
  std::string salt(16, '\0');
  randombytes_buf(salt.data(), salt.size());
  return salt;
}

std::string encrypt(std::string_view text, const Key& browser, std::string_view auth, const Key& sender,
                    std::string_view salt) {
  const std::string secret =
      hkdf(sender.shared_with(browser), auth, "WebPush: info\0"s + browser.point() + sender.point(), 32);
  const std::string key = hkdf(secret, salt, "Content-Encoding: aes128gcm\0"s, 16);
  const std::string nonce = hkdf(secret, salt, "Content-Encoding: nonce\0"s, 12);
  // The header gives a record size of 4096 and the key's length. A 2 ends the last record.
  return std::string(salt) + "\x00\x00\x10\x00\x41"s + sender.point() +
         seal(std::string(text) + '\x02', key, nonce);
}

std::string authorization(const Key& signer, const std::string& origin, const std::string& contact,
                          std::chrono::sys_seconds expires) {
  const nlohmann::json claims{{"aud", origin}, {"exp", expires.time_since_epoch().count()}, {"sub", contact}};
  const std::string token =
      base64url_of(R"({"typ":"JWT","alg":"ES256"})") + "." + base64url_of(claims.dump());
  return fmt::format("vapid t={}.{}, k={}", token, base64url_of(signer.sign(token)),
                     base64url_of(signer.point()));
}

/// In hexadecimal, since Mozilla's service asks for letters and digits.
std::string topic_of(std::string_view tag, std::string_view auth) {
  const std::string digest = hkdf(auth, "othello", tag, 16);
  return fmt::format("{:02x}", fmt::join(bytes_in(digest), bytes_in(digest) + digest.size(), ""));
}

}  // namespace othello::push
