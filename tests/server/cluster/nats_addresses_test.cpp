#include "server/cluster/nats_addresses.hpp"

#include <gmock/gmock.h>

namespace othello::cluster {
namespace {

using ::testing::ElementsAre;

TEST(NatsAddresses, SplitAtCommasThatAreNoPasswords) {
  EXPECT_THAT(nats_addresses("nats://a:4222, nats://b:4222,c:1"),
              ElementsAre(NatsAddress{"nats://a:4222"}, NatsAddress{"nats://b:4222"}, NatsAddress{"c:1"}));
  EXPECT_THAT(nats_addresses("nats://u:p,q@a:1,nats://u:p,q@b:1"),
              ElementsAre(NatsAddress{"nats://a:1", "u", "p,q"}, NatsAddress{"nats://b:1", "u", "p,q"}));
}

TEST(NatsAddresses, DecodeTheirLogin) {
  EXPECT_THAT(nats_addresses("nats://u%3A:p%40%2Cq@[::1]:1"),
              ElementsAre(NatsAddress{"nats://[::1]:1", "u:", "p@,q"}));
  EXPECT_THAT(nats_addresses("nats://u:1@0:0%/@a"), ElementsAre(NatsAddress{"nats://a", "u", "1@0:0%/"}));
  EXPECT_THAT(nats_addresses("nats://token@a"), ElementsAre(NatsAddress{"nats://a", "token"}));
}

}  // namespace
}  // namespace othello::cluster
