#include <gmock/gmock.h>

#include "server/app/sources.hpp"
#include "tests/support/scratch.hpp"

namespace othello::app {
namespace {

using ::testing::HasSubstr;

class TheSettings : public ::testing::Test {
 protected:
  Settings read(const std::string& text, Environment environment = {},
                const std::vector<Given>& flags = {}) const {
    testing::save(folder / "othello.toml", text);
    environment.emplace("HOME", "/home/ann");
    return settle(flags, environment, folder / "othello.toml");
  }

  std::string fault(const std::string& text, const Environment& environment = {}) const {
    return testing::failure_of<BadSetting>([&] { read(text, environment); });
  }

  testing::Scratch folder;
};

TEST_F(TheSettings, NeedNothing) {
  const Settings settings = read("");
  EXPECT_EQ(settings.net.listen.text(), "127.0.0.1:8080");
  EXPECT_EQ(settings.data, "/home/ann/.local/share/othello");
  EXPECT_EQ(read("", {{"XDG_DATA_HOME", "/games"}}).data, "/games/othello");
}

TEST_F(TheSettings, FlagsBeatVariablesWhichBeatTheFile) {
  const Setting& listen = *std::ranges::find(all_settings(), "listen", &Setting::name);
  const Settings settings =
      read("listen = 'a:1'\nno-chat = true\nmax_offers = 7\nfirst = 'black'",
           {{"OTHELLO_LISTEN", "b:2"}, {"OTHELLO_NO_CHAT", "false"}, {"OTHELLO_FIRST", ""}},
           {{&listen, "c:3", "--listen"}});
  EXPECT_EQ(settings.net.listen.text(), "c:3");
  EXPECT_TRUE(settings.site.chat);
  EXPECT_EQ(settings.limits.game.offers, 7);
  EXPECT_EQ(settings.site.first, Color::black);
}

TEST_F(TheSettings, FilesSavedOnWindowsReadLikeAnyOther) {
  const std::string text = "first = \"Black\"\r\n# note\r\n\r\ntrusted-proxies = [\"::1\", \"10.0.0.0/8\"]";
  std::string utf16 = "\xff\xfe";
  for (const char letter : text) utf16 += {letter, '\0'};
  for (const std::string& saved : {text, "\xef\xbb\xbf" + text, utf16}) {
    const Settings settings = read(saved, {{"OTHELLO_MAX_OFFERS", "4\r"}});
    EXPECT_EQ(settings.site.first, Color::black);
    EXPECT_EQ(settings.net.trusted_proxies.size(), 2U);
    EXPECT_EQ(settings.limits.game.offers, 4);
  }
  EXPECT_THAT(fault(R"(data = "C:\games")"), HasSubstr("single quotes"));
}

TEST_F(TheSettings, EveryFaultIsNamedWithItsPlace) {
  EXPECT_THAT(fault("\nlsiten = 'a:1'"),
              HasSubstr("line 2: there is no setting \"lsiten\"; did you mean listen?"));
  EXPECT_THAT(fault("chat = false"), HasSubstr("did you mean no-chat?"));
  EXPECT_THAT(fault("[server]\nfirst = 'black'"), HasSubstr("no [section]"));
  EXPECT_THAT(fault("first = 'red'"), HasSubstr("line 1: first must be white or black, not \"red\""));
  EXPECT_THAT(fault("first = black"), HasSubstr("line 1"));
  EXPECT_THAT(fault("max-offers = 1.5"), HasSubstr("max-offers must be"));
  EXPECT_THAT(fault("max-offers = 0"), HasSubstr("from 1 to"));
  EXPECT_THAT(fault("max-offers = 1\nmax_offers = 2"), HasSubstr("twice"));
  EXPECT_THAT(fault("public-url = 'https://club.example/othello'"), HasSubstr("without a path"));
  EXPECT_THAT(fault(std::string(70'000, '#')), HasSubstr("64 KiB"));
  EXPECT_THAT(fault("", {{"OTHELLO_LOGLEVEL", "info"}}), HasSubstr("did you mean OTHELLO_LOG_LEVEL?"));
  EXPECT_THAT(fault("", {{"OTHELLO_PORT", "80"}}), HasSubstr("no setting OTHELLO_PORT"));
  EXPECT_THAT(fault("", {{"OTHELLO_LISTEN", "80"}}), HasSubstr("OTHELLO_LISTEN must be HOST:PORT"));
  EXPECT_THAT(testing::failure_of([&] { from_file(folder.path()); }), HasSubstr("cannot read"));
}

TEST_F(TheSettings, OtherProgramsVariablesAreLeftAlone) {
  EXPECT_EQ(fault("", {{"OTHELLO_SERVER", "x"},
                       {"OTHELLO_PORT", "tcp://192.0.2.1:80"},
                       {"OTHELLO_SERVICE_HOST", "x"},
                       {"OTHELLO_PORT_80_TCP_PORT", "80"}}),
            "nothing thrown");
}

TEST_F(TheSettings, AreAllInTheManual) {
  const std::string manual = testing::contents_of("docs/server.md");
  for (const Setting& setting : all_settings())
    EXPECT_NE(manual.find("`" + setting.name + "`"), std::string::npos) << setting.name;
}

}  // namespace
}  // namespace othello::app
