#include "server/model/accounts/secrets.hpp"

#include <array>
#include <cerrno>
#include <new>
#include <optional>
#include <string>
#include <string_view>

#include <sodium.h>

namespace othello::accounts {

namespace {

constexpr std::string_view member_prefix = "m1.";
using Half = protocol::Code<struct HalfTag, 8>;

}  // namespace

std::string hash_password(const std::string& password, HashCost cost) {
  std::array<char, crypto_pwhash_argon2id_STRBYTES> hash{};
  if (crypto_pwhash_argon2id_str(hash.data(), password.data(), password.size(), cost.passes, cost.bytes) != 0)
    throw std::bad_alloc();
  return hash.data();
}

bool is_password(const std::string& password, const std::string& hash) {
  errno = 0;
  if (crypto_pwhash_argon2id_str_verify(hash.c_str(), password.data(), password.size()) == 0) return true;
  if (errno == ENOMEM) throw std::bad_alloc();
  return false;
}

std::string random_code(const Dice& dice) {
  const std::string first = Half(dice()).text().insert(4, "-");
  return first + "-" + Half(dice()).text().insert(4, "-");
}

std::vector<std::string> recovery_codes(const Dice& dice) {
  std::vector<std::string> codes(10);
  for (std::string& code : codes) code = random_code(dice);
  return codes;
}

std::string code_digest(std::string_view code) {
  std::string digits(code);
  std::erase_if(digits, [](char letter) { return letter == '-' || letter == ' '; });
  const auto first = Half::parse(digits.substr(0, 8));
  const auto second = first ? Half::parse(digits.substr(8)) : std::nullopt;
  return first && second ? digest_of(first->text() + second->text()) : "";
}

std::string member_token(protocol::PlayerId member, const Dice& dice) {
  std::string token = std::string(member_prefix) + member.text() + ".";
  for (int part = 0; part < 4; ++part) token += Half(dice()).text();
  return token;
}

std::string digest_of(std::string_view token) {
  std::array<unsigned char, 20> digest{};
  crypto_generichash(digest.data(), digest.size(), reinterpret_cast<const unsigned char*>(token.data()),
                     token.size(), nullptr, 0);
  std::array<char, (2 * digest.size()) + 1> text{};
  return sodium_bin2hex(text.data(), text.size(), digest.data(), digest.size());
}

std::optional<Credential> credential_in(const SiteKey& key, std::string_view token) {
  if (token.starts_with(member_prefix)) {
    const auto id = protocol::PlayerId::parse(token.substr(member_prefix.size(), 12));
    return id ? std::optional(Credential{{*id}, digest_of(token)}) : std::nullopt;
  }
  const auto guest = verify_token(key, token);
  return guest ? std::optional(Credential{*guest}) : std::nullopt;
}

}  // namespace othello::accounts
