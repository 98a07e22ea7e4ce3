#include "server/net/address.hpp"

#include <vector>

#include <gtest/gtest.h>

namespace othello::net {
namespace {

Ip ip(const char* text) {
  return Ip::parse(text).value();
}

TEST(Addresses, AnIpv6NetworkCountsAsOneAddress) {
  EXPECT_EQ(ip("2001:db8:0:1::1").household(), ip("2001:db8:0:1:ffff::9").household());
  EXPECT_NE(ip("2001:db8:0:1::1").household(), ip("2001:db8:0:2::1").household());
  EXPECT_EQ(ip("::ffff:192.0.2.1").household(), ip("192.0.2.1").household());
  EXPECT_NE(ip("::ffff:192.0.2.1").household(), ip("::ffff:192.0.2.2").household());
}

TEST(Addresses, Ranges) {
  const Network range = Network::parse("172.16.0.0/12").value();
  EXPECT_TRUE(range.contains(ip("172.31.255.255")));
  EXPECT_FALSE(range.contains(ip("172.32.0.0")));
  EXPECT_FALSE(Network::parse("0.0.0.0/0").value().contains(ip("::1")));
  for (const char* text : {"", "10.0.0.0/33", "::/129", "10.0.0.0/", "10.0.0/8", "proxy", "10.0.0.0/-1"}) {
    EXPECT_FALSE(Network::parse(text)) << text;
  }
}

TEST(Addresses, OnlyATrustedProxyIsBelievedAndOnlyForItsOwnEntry) {
  const std::vector proxies{Network::parse("10.0.0.0/8").value()};
  const auto client = [&](const char* peer, const char* header) {
    return client_address(ip(peer), header, proxies).bytes;
  };
  EXPECT_EQ(client("192.0.2.1", "198.51.100.7"), ip("192.0.2.1").bytes);
  EXPECT_EQ(client("10.0.0.1", "203.0.113.9, 198.51.100.7"), ip("198.51.100.7").bytes);
  EXPECT_EQ(client("10.0.0.1", "203.0.113.9,2001:db8::1 , 10.0.0.2"), ip("2001:db8::1").bytes);
  EXPECT_EQ(client("10.0.0.1", "198.51.100.7, unknown"), ip("10.0.0.1").bytes);
  EXPECT_EQ(client("10.0.0.1", "198.51.100.7:50312, 10.0.0.2:443"), ip("198.51.100.7").bytes);
  for (const char* entry : {"[2001:db8::1]:50312", "[2001:db8::1]"})
    EXPECT_EQ(client("10.0.0.1", entry), ip("2001:db8::1").bytes);
  EXPECT_EQ(client("10.0.0.1", ""), ip("10.0.0.1").bytes);
}

TEST(Addresses, Endpoints) {
  for (const char* text : {"0.0.0.0:8080", "[::1]:0", "localhost:65535"})
    EXPECT_EQ(Endpoint::parse(text).value().text(), text);
  for (const char* text : {"8080", ":8080", "::1:8080", "host:", "host:65536", "host:-1", "http://host:80"}) {
    EXPECT_FALSE(Endpoint::parse(text)) << text;
  }
  EXPECT_TRUE(Endpoint::parse("[::1]:1").value().is_loopback());
  EXPECT_FALSE(Endpoint::parse("0.0.0.0:1").value().is_loopback());
}

}  // namespace
}  // namespace othello::net
