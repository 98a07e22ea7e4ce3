#include "clients/cli/commands/actions.hpp"
#include "clients/cli/play/input.hpp"
#include "clients/cli/terminal/arguments.hpp"
#include "engine/text/unicode.hpp"
#include "protocol/roster.hpp"
#include "protocol/text.hpp"
#include "server/cluster/nats_addresses.hpp"
#include "server/model/accounts/secrets.hpp"
#include "server/model/accounts/transfers.hpp"
#include "server/model/library/filed_game.hpp"
#include "server/net/address.hpp"
#include "server/push/endpoint.hpp"
#include "tests/fuzz/fuzz.hpp"

namespace {

/// Whether `read` took the input. Only the exceptions that mean "refused" are caught.
bool accepts(auto read) {
  try {
    read();
    return true;
  } catch (const std::runtime_error&) {
    return false;
  } catch (const othello::protocol::Refusal&) {
    return false;
  }
}

}  // namespace

/// Every parser of one short line: names, codes, tokens, positions, addresses, and what is typed to the
/// client.
void fuzz(std::string_view input) {
  using namespace othello;
  using protocol::clean_name;
  if (const auto position = Position::parse(input)) require(position->text() == input);
  if (const auto code = protocol::GameCode::parse(input))
    require(protocol::GameCode::parse(code->text()) == code);
  if (accepts([&] { clean_name(input); }))
    require(clean_name(clean_name(input)) == printable(clean_name(input)));
  require(!accounts::verify_token({}, input));
  accounts::credential_in({}, input);
  accounts::code_digest(input);
  accepts([&] { protocol::name_key(protocol::clean_password(input, "password")); });
  std::string lines(input);
  std::ranges::replace(lines, '`', '\n');
  write(protocol::read_roster(lines));
  write(protocol::read_roster(lines, {.name = "b", .rating = "1", .has_header = true}));
  cluster::nats_addresses(input);
  push::HostPattern::parse(input);

  if (const auto network = net::Network::parse(input)) require(network->contains(network->base));
  if (const auto endpoint = net::Endpoint::parse(input)) require(!endpoint->host.empty());
  std::ignore = accounts::Transfers().redeem(input, {});
  library::words_of(input);
  require(input.starts_with(cut_to(input, 3)));

  accepts([&] { cli::Address::parse(input); });
  accepts([&] { cli::Invite::parse(input); });
  accepts([&] { cli::TournamentInvite::parse(input); });
  accepts([&] { cli::ClubInvite::parse(input); });
  accepts([&] { cli::key_in_link(input); });
  accepts([&] { cli::parse_clock(input); });
  accepts([&] { cli::parse_term(input); });
  accepts([&] { cli::parse_score(input); });
  accepts([&] { cli::parse_start(input, "Europe/Paris", {}); });
  accepts([&] { cli::games_of_years(std::string(input)); });
  accepts([&] { cli::throw_refusal({400, std::string(input)}); });
  cli::Command::parse(input).request({});
}
