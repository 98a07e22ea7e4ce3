#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "server/services/accounts/account_service.hpp"

namespace othello::services {

/// Finds out who a connection is: `hello` in all its forms, and tokens in HTTP requests.
class SignIn final : public Service {
 public:
  struct Bearer {
    Account account;
    std::vector<GameCode> unfinished;
    /// Of a person who is a member.
    std::optional<protocol::Login> login;
  };

  SignIn(Core& core, const accounts::SiteKey& key, AccountSync& sync, Passwords& passwords,
         AccountService& accounts);

  /// `done` runs once the caller has been welcomed or refused, which may be before this returns.
  void hello(const protocol::Hello& request, const Caller& caller, Moment now,
             std::function<void(Moment)> done);
  /// Finds the bearer of `token`, if they are admitted to the site.
  void authenticate(const std::string& token, const Requester& requester, Moment now,
                    const Done<Bearer>& done, bool overlooks_ban = false);

 private:
  /// One `hello` on its way through the steps below.
  struct Attempt {
    protocol::Hello request;
    Caller caller;
    std::function<void(Moment)> done;
    /// The one that the welcome will hold.
    std::string token;
    protocol::Omittable<std::vector<std::string>> recovery_codes;

    void refuse(const Refusal& refusal, Moment now) const;
  };
  using Hello = std::shared_ptr<Attempt>;

  /// Goes on with `step` if the one before it has worked, and otherwise refuses.
  template <class T>
  Done<T> then(const Hello& hello, void (SignIn::*step)(const Hello&, const T&, Moment));

  // A new guest.
  void greet_newcomer(const Hello& hello, Moment now);
  // Registering.
  void apply(const Hello& hello, Moment now);
  void enrol_with(const Hello& hello, const std::string& password_hash, Moment now);
  // A password.
  void add_device(const Hello& hello, const Proof& proof, Moment now);
  // A recovery code.
  void check_code(const Hello& hello, Moment now);
  void hash_new_password(const Hello& hello, const Account& member, Moment now);
  void recover_with(const Hello& hello, const std::string& password_hash, Moment now);
  // A transfer code.
  void redeem(const Hello& hello, Moment now);
  void carry_over(const Hello& hello, const accounts::Credential& issuer, Moment now);
  // All but the first end like a `hello` with a token.
  void resume(const Hello& hello, Moment now);
  void resume_after(const Hello& hello, const Changed& changed, Moment now);
  void take_name(const Hello& hello, const Bearer& bearer, Moment now);
  void welcome(const Hello& hello, const Bearer& bearer, Moment now);

  /// Stores what makes the attempt's new token work, and goes on as with that token.
  void log_in(const Hello& hello, AccountSync::Amendment work, Moment now);
  void note_use(const Bearer& bearer, const std::string& digest, const Requester& requester, Moment now);

  accounts::SiteKey key_;
  AccountSync& sync_;
  Passwords& passwords_;
  AccountService& accounts_;
  AddressRate newcomers_;
  AddressRate enrolments_;
};

}  // namespace othello::services
