#include "server/app/appoint.hpp"

#include <stdexcept>
#include <string>

#include <fmt/format.h>

#include "protocol/text.hpp"
#include "server/app/amend.hpp"
#include "server/app/system.hpp"
#include "server/services/accounts/moderation.hpp"

namespace othello::app {

std::string appoint(const Settings& settings, const std::string& name) try {
  if (settings.in_memory)
    throw std::runtime_error("a server that runs --in-memory can have no administrator");
  SystemRandom random;
  const std::string password = accounts::random_code([&] { return random.next(); });
  const services::Application application{
      .player = {protocol::PlayerId(random.next()), protocol::clean_name(name)},
      .password_hash = accounts::hash_password(password, {}),
      .now = SystemTime().now().wall};
  const std::string remark = new_site_remark(settings);
  accounts::Account account;
  const auto amend = [&](ports::Tables& tables) {
    const auto appointed = services::appoint(tables, application);
    if (!appointed) throw std::runtime_error(appointed.error().message);
    account = *appointed;
    tables.accounts->note_change(account.id);
  };
  open_to_amend(settings, store::Lock::exclusive_commits)(amend);

  return fmt::format(
      "{}{} is {} administrator. Log in with this password, and then change it:\n{}\n", remark, account.name,
      account.id == application.player.id ? "a new member and an" : "signed out everywhere, and is an",
      password);
} catch (const protocol::Refusal& refusal) {
  throw std::runtime_error(refusal.message);
}

}  // namespace othello::app
