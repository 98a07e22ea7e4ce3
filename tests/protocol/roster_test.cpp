#include "protocol/roster.hpp"

#include <string>
#include <string_view>

#include <gtest/gtest.h>

#include "engine/text/table.hpp"

namespace othello::testing {
namespace {

std::string read(std::string_view bytes) try {
  std::string text;
  for (const auto& [name, rating] : protocol::read_roster(bytes).entrants)
    text += name + (rating ? "=" + std::to_string(*rating) : "") + "|";
  return text;
} catch (const protocol::Refusal& refusal) {
  return refusal.message;
}

TEST(Roster, ReadsLikeACleanOneHoweverItWasSaved) {
  for (const std::string_view file : {
           "Name,Rating\nZoë Li,1650\nBo O'Neil,\n",
           "\xEF\xBB\xBF\"Name\";\"Club\";\"Elo\"\r\n\"Zoë Li\";\"A; \"\"B\"\"\nC\";1650,0\r\n;;\r\nBo "
           "O'Neil;;unrated",
           "sep=;\rRating;Player\r1.650;Zo\xEB\xA0Li\r;Bo O'Neil\r",
           "Club night, 25 December\n\nNo.\tLast name\tFirst name\tRating\n1\tLi\tZoë\t1,650\n2\tO'Neil\t Bo "
           "\t\n",
           "Timestamp,Your name,Rating\n2026/12/25 9:30,Zoe\u0308  Li,1650\n2026/12/25 9:31,Bo O'Neil,-\n",
           "```\nName,Rating\nZoë Li,１６５０\nBo O'Neil,\nTotal,1650\n```\n",
           "1,Zoë,Li,1650,zoe@example.org\n2,Bo,O'Neil\n",
       }) {
    EXPECT_EQ(read(file), "Zoë Li=1650|Bo O'Neil|") << file;
  }
  EXPECT_EQ(read(std::string_view("\xff\xfeZ\0\xeb\0\r\0\n\0@\0B\0", 14)), "Zë|@B|");
  EXPECT_EQ(read("\"Li, Zoë\"\nBo\n"), "Li, Zoë|Bo|");
}

TEST(Roster, NamesTheLineAtFault) {
  EXPECT_EQ(read("Name\nAnn\n\nANN\n"),
            R"(line 4 of the roster: "ANN" is on line 2 too; tell the two apart)");
  EXPECT_EQ(read("Name,Rating\n,1500\n"), "line 2 of the roster: it has no name");
  EXPECT_EQ(read("Name,Rating\nAnn,15x0\n"), R"(line 2 of the roster: "15x0" is not a rating)");
  EXPECT_EQ(read("Ann\n\"Bo\nCy\n"), "line 2 of the roster: a quote is never closed");
  EXPECT_EQ(read("Name\n"), "the roster names nobody");
  EXPECT_EQ(read("PK\3\4"), "that is a workbook: save it as CSV first");
  EXPECT_EQ(read(std::string(protocol::largest_roster + 1, 'a')), "the roster is larger than 1 MiB");
  std::string crowd;
  for (int number = 0; number < 513; ++number) crowd += "P" + std::to_string(number) + "\n";
  EXPECT_EQ(read(crowd), "line 513 of the roster: a tournament takes 512 players at most");
}

TEST(Csv, NamesStayTextAndReadBack) {
  for (const std::string name : {"=1+1", "+1", "-x", "007", "1-2", "TRUE", "Mar 1", "＝A1", "'t Hart"}) {
    EXPECT_EQ(text_cell(name), "\"'" + name + "\"");
    EXPECT_EQ(read("Name\n" + text_cell(name)), name + "|");
  }
  for (const std::string name : {"Ann", "May", "Guest 1234", "井上", "Mark 2"})
    EXPECT_EQ(text_cell(name), '"' + name + '"');
  EXPECT_EQ(text_cell("a\";=1"), R"("a"";'=1")");
  EXPECT_EQ(read("'t Hart"), "'t Hart|");
}

}  // namespace
}  // namespace othello::testing
