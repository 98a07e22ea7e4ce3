// Nothing here opens a socket.

#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "server/push/crypto.hpp"
#include "server/push/endpoint.hpp"

namespace othello::push {
namespace {

std::string bytes_of(std::string_view text) {
  return from_base64url(text).value();
}

/// The service, or the reason for the refusal.
std::string verdict(const std::string& url, const std::vector<std::string>& hosts = {}) {
  std::vector<HostPattern> allowed;
  allowed.reserve(hosts.size());
  for (const std::string& host : hosts) allowed.push_back(HostPattern::parse(host).value());
  const auto endpoint = endpoint_of(url, allowed);
  return endpoint ? endpoint->service : endpoint.error().reason;
}

TEST(PushEncryption, GivesTheExampleOfRfc8291) {
  const std::string body = bytes_of(
      "DGv6ra1nlYgDCS1FRnbzlwAAEABBBP4z9KsN6nGRTbVYI_"
      "c7VJSPQTBtkgcy27mlmlMoZIIgDll6e3vCYLocInmYWAmS6TlzAC8wEqKK6PBru3"
      "jl7A_yl95bQpu6cVPTpK4Mqgkf1CXztLVBSt2Ks3oZwbuwXPXLWyouBWLVWGNWQexSgSxsj_Qulcy4a-fN");
  const auto browser = Key::from_point(
      bytes_of("BCVxsr7N_eNgVRqvHtD0zTZsEc6-VV-JvLexhqUzORcxaOzi6-AYWXvTBHm4bjyPjs7Vd8pZGH6SRpkNtoIAiw4"));
  const Key sender = Key::from_secret(bytes_of("yfWPiYE-n46HLnH0KqZOF1fJJU3MYrct3AELtAQ-oRw"));
  EXPECT_EQ(encrypt("When I grow up, I want to be a watermelon", browser.value(),
                    bytes_of("BTBZMqHH6r4Tts7J_aSIgg"), sender, body.substr(0, 16)),
            body);
}

TEST(PushEncryption, TakesOnlyPointsOnTheCurve) {
  std::string point = Key::fresh().point();
  EXPECT_TRUE(Key::from_point(point));
  EXPECT_FALSE(Key::from_point(point.substr(0, 33)));
  point.back() = static_cast<char>(point.back() + 1);
  EXPECT_FALSE(Key::from_point(point));
  EXPECT_FALSE(Key::from_point(""));
}

/// Every subscription of every site depends on it.
TEST(PushEncryption, TheSigningKeyOfASiteNeverChanges) {
  EXPECT_EQ(base64url_of(signing_key_of({1, 2, 3}).point()),
            "BPie8irVNhzLhjNMEqSNtRTF8BOuDlyoSZoUYJW4DjPPOAZXi-aJMtNENIODJ07qDdfAvOLfZEmExGVLKdlEVcU");
}

TEST(PushGuard, TakesTheBrowsersServices) {
  EXPECT_EQ(verdict("https://fcm.googleapis.com/fcm/send/a:b"), "fcm.googleapis.com:443");
  EXPECT_EQ(verdict("HTTPS://Updates.Push.Services.Mozilla.com:443/wpush/v2/a"),
            "updates.push.services.mozilla.com:443");
  EXPECT_EQ(verdict("https://web.push.apple.com/a"), "*.push.apple.com:443");
  const auto windows = endpoint_of("https://wns2-par02p.notify.windows.com/w/?token=a%2bb", {});
  ASSERT_TRUE(windows);
  EXPECT_EQ(windows->target, "/w/?token=a%2bb");
  EXPECT_EQ(windows->authority, "wns2-par02p.notify.windows.com");
}

TEST(PushGuard, RefusesEveryOtherHost) {
  for (const char* host :
       {"localhost", "127.0.0.1", "[::1]", "2130706433", "10.0.0.1", "example.org", "googleapis.com",
        "fcm.googleapis.com.example.org", "xfcm.googleapis.com", "a.fcm.googleapis.com", "push.apple.com",
        "evilpush.apple.com", "fcm.googleapis.com:8443", "example.org/fcm.googleapis.com",
        "example.org?.push.apple.com"})
    EXPECT_EQ(verdict(std::string("https://") + host + "/a"), "push_host_refused") << host;
}

TEST(PushGuard, RefusesWhatCouldBeReadInTwoWays) {
  for (const std::string& url : std::vector<std::string>{
           "", "http://fcm.googleapis.com/a", "wss://fcm.googleapis.com/a", "//fcm.googleapis.com/a",
           "https:fcm.googleapis.com", "https://fcm.googleapis.com@example.org/",
           "https://a@fcm.googleapis.com/", "https://example.org#.push.apple.com",
           "https://example.org\\.push.apple.com/", "https://example.org%00.push.apple.com/",
           "https://example.org%2f.push.apple.com/", "https://.push.apple.com/",
           "https://fcm.googleapis.com./", "https://fcm.googleapis.com:65979/",
           "https://fcm.googleapis.com/a\r\nHost: b", "https://fcm.googleapis.com/a b",
           "https://fcm.googleapis.com/" + std::string(2048, 'a')})
    EXPECT_EQ(verdict(url), "bad_push_endpoint") << url;
}

TEST(PushGuard, TheOperatorAddsHosts) {
  const std::vector<std::string> hosts{"Push.example.org", "*.example.net:8443", "[::1]"};
  EXPECT_EQ(verdict("https://push.example.org:444/a", hosts), "push.example.org:444");
  EXPECT_EQ(verdict("https://a.example.net:8443", hosts), "*.example.net:8443");
  EXPECT_EQ(verdict("https://[::1]:5/", hosts), "[::1]:5");
  EXPECT_EQ(verdict("https://a.example.net/", hosts), "push_host_refused");
  EXPECT_EQ(verdict("https://a.push.example.org/", hosts), "push_host_refused");
  for (const char* wrong :
       {"*", "*.", "*example.org", "https://example.org", "example.org/a", "a@example.org", "example.org:0"})
    EXPECT_FALSE(HostPattern::parse(wrong)) << wrong;
}

}  // namespace
}  // namespace othello::push
