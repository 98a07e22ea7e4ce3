#include "clients/cli/terminal/arguments.hpp"

#include <gtest/gtest.h>

namespace othello::cli {
namespace {

using namespace std::chrono_literals;

TEST(Arguments, AServerIsWhateverPeoplePaste) {
  const std::vector<std::pair<const char*, const char*>> cases{
      {"192.0.2.5:9000", "http://192.0.2.5:9000"},
      {"192.0.2.5", "http://192.0.2.5:8080"},
      {"laptop.local", "http://laptop.local:8080"},
      {"[::1]:81", "http://[::1]:81"},
      {"club.example", "https://club.example"},
      {"club.example:443", "https://club.example"},
      {" HTTP://Club.Example/ ", "http://club.example"},
      {"ws://localhost:8080/ws", "http://localhost:8080"},
      {"wss://club.example:8443/ws", "https://club.example:8443"},
      {"https://club.example/g/7KQ2M9XD", "https://club.example"},
  };
  for (const auto& [pasted, url] : cases) EXPECT_EQ(Address::parse(pasted).url(), url);
  for (const char* text :
       {"", "ftp://host", "host:port", "host:0", "host:70000", "a b", "http://ann:secret@host"}) {
    EXPECT_THROW(Address::parse(text), UsageError) << text;
  }
}

TEST(Arguments, AnInviteIsACodeOrALink) {
  for (const char* text : {"7kq2m9xd", " 7KQ2-M9XD\n"}) {
    EXPECT_EQ(Invite::parse(text).code.text(), "7KQ2M9XD");
    EXPECT_FALSE(Invite::parse(text).server);
  }
  for (const char* text : {"https://club.example/g/7KQ2M9XD", "club.example/g/7kq2m9xd/",
                           "https://club.example/g/7KQ2M9XD?from=chat", "https://club.example/g/7KQ2M9XD."}) {
    EXPECT_EQ(Invite::parse(text).code.text(), "7KQ2M9XD");
    EXPECT_EQ(Invite::parse(text).server.value().url(), "https://club.example");
  }
  EXPECT_THROW(Invite::parse("7KQ2"), std::runtime_error);
}

TEST(Arguments, OrATimeForEachMove) {
  for (const auto& [text, time] : {std::pair<const char*, protocol::Millis>{"3d/move", 72h},
                                   {" 3D ", 72h},
                                   {"1.5h/move", 90min},
                                   {"30 s/move", 30s}})
    EXPECT_EQ(parse_clock(text), (protocol::TimeControl{time, {}, true})) << text;
  for (const char* text : {"3/move", "15d/move", "0s/move", "/move", "d", "3d/move+1", "3w/move", "3h"})
    EXPECT_THROW(parse_clock(text), UsageError) << text;
}

TEST(Arguments, AClockIsMinutesPlusSeconds) {
  EXPECT_EQ(parse_clock("5+3").initial, 5min);
  EXPECT_EQ(parse_clock("5 + 3").increment, 3s);
  EXPECT_EQ(parse_clock("0.5").initial, 30s);
  for (const char* text : {"", "5+", "+3", "five", "-1+0", "0+5", "5+3+1", "nan", "1e9", "2000"}) {
    EXPECT_THROW(parse_clock(text), UsageError) << text;
  }
}

TEST(Arguments, AStartIsReadByTheClocksOfItsZone) {
  using namespace std::chrono;
  const auto now = sys_days(2027y / March / 27) + 20h;
  const auto after_now = [&](std::string_view text) {
    return parse_start(text, "Europe/Paris", now) - now.time_since_epoch();
  };
  EXPECT_EQ(after_now("21:30"), 30min);
  EXPECT_EQ(after_now("19:00"), 21h) << "tomorrow, in summer time";
  EXPECT_EQ(after_now(" 2027-03-29T9:05 "), 35h + 5min);
  for (const char* text : {"", "19", "24:00", "2027-02-30 19:00", "2027-03-27 19:00", "2027-04-01", "7pm"})
    EXPECT_THROW(after_now(text), UsageError) << text;
}

}  // namespace
}  // namespace othello::cli
