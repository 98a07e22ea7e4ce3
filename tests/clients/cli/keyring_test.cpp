#include "clients/cli/connection/keyring.hpp"

#include <fstream>

#include <gtest/gtest.h>

#include "tests/support/scratch.hpp"

namespace othello::cli {
namespace {

using protocol::PlayerId;

TEST(Keyring, KeepsTokensApartByServerAndNameAndInsideItsFolder) {
  const testing::Scratch folder;
  const auto keyring = [&](const char* server, const char* name) {
    return Keyring(folder / "state", Address::parse(server), name);
  };
  keyring("localhost:8080", "../../Ann").add({Persona::first, PlayerId(1), "old"});
  keyring("127.0.0.1:8080", "../../Ann").add({Persona::first, PlayerId(2), "new"});

  const std::vector<Key> keys = keyring("localhost:8080", "../../Ann").keys(Persona::first);
  ASSERT_EQ(keys.size(), 2U);
  EXPECT_EQ(keys[0].token, "new");
  EXPECT_TRUE(keyring("localhost:8080", "../../Ann").keys(Persona::second).empty());
  EXPECT_TRUE(keyring("localhost:8081", "../../Ann").keys().empty());
  EXPECT_TRUE(keyring("localhost:8080", "").keys().empty());
  EXPECT_EQ(std::filesystem::status(folder / "state/localhost_8080/name-..%2F..%2FAnn").permissions(),
            std::filesystem::perms::owner_read | std::filesystem::perms::owner_write);
}

TEST(Keyring, NeverGivesPlainHttpATokenThatCameOverHttps) {
  const testing::Scratch folder;
  const auto keyring = [&](const char* server) { return Keyring(folder.path(), Address::parse(server), ""); };
  keyring("https://example.org:8000").add({Persona::first, PlayerId(1), "secret", /*is_member=*/true});
  EXPECT_TRUE(keyring("http://example.org:8000").keys().empty());
  keyring("http://example.org:8000").forget_members();
  EXPECT_EQ(keyring("https://example.org:8000").current().token, "secret");

  // As version 1.0 wrote them.
  for (const char* place : {"example.org_443", "example.org_9000"}) {
    std::filesystem::create_directories(folder / place);
    std::ofstream(folder / place / "guest") << "\n1 000000000001 old member\n";
  }
  EXPECT_TRUE(keyring("http://example.org:443").keys().empty());
  EXPECT_TRUE(keyring("https://example.org").current().is_member);
  EXPECT_EQ(keyring("http://example.org:9000").current().token, "old");
  keyring("https://example.org:9000").confirm("old");
  EXPECT_TRUE(keyring("http://example.org:9000").keys().empty());
  EXPECT_EQ(keyring("https://example.org:9000").keys().size(), 1U);
}

TEST(Keyring, ChoosesTheSeatThatATerminalMeans) {
  const std::vector<Key> keys{{Persona::first, PlayerId(1), "a"}, {Persona::second, PlayerId(2), "b"}};
  const auto seat = [](int player, bool connected) {
    return std::optional(protocol::Seat{{PlayerId(player), ""}, connected});
  };
  const auto choice = [&](std::optional<protocol::Seat> black, std::optional<protocol::Seat> white) {
    protocol::GameDocument game{{.players = {black, white}}, {}};
    if (black && white) game.state = {.status = protocol::Status::playing, .turn = Color::white};
    const SeatChoice chosen = choose_seat(keys, game);
    return chosen.key ? chosen.key->token
                      : std::string(chosen.persona == Persona::first ? "first" : "second");
  };
  EXPECT_EQ(choice(seat(9, true), {}), "first");
  EXPECT_EQ(choice(seat(1, true), {}), "second");
  EXPECT_EQ(choice(seat(1, false), {}), "a");
  EXPECT_EQ(choice(seat(1, true), seat(9, true)), "a");
  EXPECT_EQ(choice(seat(1, false), seat(2, true)), "a");
  EXPECT_EQ(choice(seat(1, false), seat(2, false)), "b");
}

}  // namespace
}  // namespace othello::cli
