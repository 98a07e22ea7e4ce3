#include "protocol/roster.hpp"

#include <string>
#include <string_view>

#include <gtest/gtest.h>

#include "engine/text/table.hpp"

namespace othello::testing {
namespace {

std::string read(std::string_view bytes, const records::RosterChoices& choices = {}) {
  const protocol::Roster roster = protocol::read_roster(bytes, choices);
  std::string text = roster.problem ? roster.problem->message : "";
  for (const auto& [name, rating, details] : roster.entrants)
    text += name + (rating ? "=" + std::to_string(*rating) : "") + "|";
  return text;
}

TEST(Roster, ReadsLikeACleanOneHoweverItWasSaved) {
  // NOLINTBEGIN(bugprone-suspicious-missing-comma): long files span lines
  for (const std::string_view file : {
           "Name,Rating\nZoë Li,1650\nBo O'Neil,\n",
           "\xEF\xBB\xBF\"Name\";\"Club\";\"Elo\"\r\n\"Zoë Li\";\"A; \"\"B\"\"\nC\";1650,0\r\n;;\r\nBo "
           "O'Neil;;unrated",
           "sep=;\rRating;Player\r1.650;Zoë\u00A0Li\r;Bo O'Neil\r",
           "Club night, 25 December\n\nNo.\tLast name\tFirst name\tRating\n1\tLi\tZoë\t1,650\n2\tO'Neil\t Bo "
           "\t\n",
           "Timestamp,Your name,Rating\n2026/12/25 9:30,Zoe\u0308  Li,1650\n2026/12/25 9:31,Bo O'Neil,-\n",
           "```\nName,Rating\nZoë Li,１６５０\nBo O'Neil,\nTotal,1650\n```\n",
           "Classement;Nom;Prénom;Elo\n2;Li;Zoë;1650\n1;O'Neil;Bo;\n",
           "Rang;Nom et prénom;Classement\n1;Zoë Li;1 650\n2;Bo O'Neil;NC\n",
           "Nr.;Vereinsname;Name;Vorname;Wertungszahl\n1;Kiel;Li;Zoë;1.650,00\n2;Bonn;O'Neil;Bo;\n;Summe;;;1."
           "650,00\n",
           "Nombre,Apellidos,Club,Año de "
           "nacimiento,Elo\nZoë,Li,Vigo,1999,\"1,650.00\"\nBo,O'Neil,Lugo,2001,\n",
           "番号,氏名,フリガナ,所属,レーティング\n1,Zoë Li,ゾエ,横浜,1650\n2,Bo "
           "O'Neil,ボー,仙台,なし\n,合計,,,2名\n",
           "Who,Seed,Strength\nZoë Li,2,1650\nBo O'Neil,1,\n",
           "Timestamp,Email Address,Parent's name,What is your full name?,\"Your rating, if you have one\"\n"
           "2026/12/25 9:30 PM,z@example.org,Al Li,Zoë Li,1650\n2026/12/25 9:31 PM,b@example.org,Di "
           "O'Neil,Bo O'Neil,\n",
           "Zoë Li,2,1650\nBo O'Neil,1,\n",
           "Zoë Li,Kiel,990114,1650\nBo O'Neil,Bonn,990127,unrated\n",
           "Zoë Li 1650\nBo O'Neil\n",
           "Players\n1. Zoë Li (1650)\n2) Bo O'Neil\nTotal: 2 players\n",
           "Name Rating\n- Zoë Li、１６５０\n- Bo O'Neil\n",
           "| Player | Elo |\n|---|---|\n| Zoë Li | 1650 |\n| Bo O'Neil | |\n",
           "Name,Rating\nZoë Li,1650\nName,Rating\nBo O'Neil,\n",
           "No.,Name,Rating\n1,Zoë Li,1650\n2,Bo O'Neil,\n3,,\n",
           "Spring Open 2025\nZoë Li 1650 GBR\nBo O'Neil\n2 players\n",
           "1 Zoë Li (Elo 1650)\n2 Bo O'Neil\n",
           "1650 Zoë Li\nBo O'Neil\n",
           "Zoë, Li 1650\nBo, O'Neil\n",
           "Name,Rating\nZoë Li,1,650\nBo O'Neil,\nNombre de joueurs,2\n",
           "Name,Room,Rating\nZoë Li,1204,1650?\nBo O'Neil,1310,\n",
           "Rk  Name       Country  Rating\n1   Zoë Li     GBR      1650\n2   Bo O'Neil  IRL\n",
           ",Player,\nNo.,Name,Rating\n1,Zoë Li,1.650E+03\n2,Bo O'Neil,\n",
           "# Exported 2024\n# By the club\nZoë Li,1650\nBo O'Neil,\n",
           "1,Zoë,Li,1650,zoe@example.org\n2,Bo,O'Neil\n",
       }) {
    EXPECT_EQ(read(file), "Zoë Li=1650|Bo O'Neil|") << file;
  }
  // NOLINTEND(bugprone-suspicious-missing-comma)
  EXPECT_EQ(read(std::string_view("\xff\xfeZ\0\xeb\0\r\0\n\0@\0B\0", 14)), "Zë|@B|");
  EXPECT_EQ(read("\"Li, Zoë\"\nBo\n"), "Li, Zoë|Bo|");
}

TEST(Roster, TakesNoNameForAHeaderAndNoPartOfOneForARating) {
  EXPECT_EQ(read("Ann Lee\nGary Player\nStudent 7\nGuest 1234\nSpieler\n"),
            "Ann Lee|Gary Player|Student 7|Guest 1234|Spieler|");
  EXPECT_EQ(read("Gary Player,1500\nAnn Lee,1650\n"), "Gary Player=1500|Ann Lee=1650|");
  EXPECT_EQ(read("Ann Lee,unrated\nBo Ray,1650\n"), "Ann Lee|Bo Ray=1650|");
  EXPECT_EQ(read("Ann Lee\nBo Ray, 1650\n@cy 1500\n"), "Ann Lee|Bo Ray=1650|@cy=1500|");
  EXPECT_EQ(read("Ann Lee, 16S0\nBo Ray, 1500\n"), R"(line 1 of the roster: "16S0" is not a rating)");
  EXPECT_EQ(protocol::read_roster("Ann Lee, pending\nBo Ray, 1500\n").left_out.at(0).text,
            "Ann Lee, pending");
  EXPECT_EQ(read("Ann, Bo, Cy 1500"), "Ann|Bo|Cy=1500|");
  EXPECT_EQ(read("Robot 101\nRobot 102\n"), "Robot 101|Robot 102|");
  EXPECT_EQ(read("Name,Rating\nAnn,1\nBo,2\nCy,3\n"), "Ann|Bo|Cy|");
  EXPECT_EQ(read("Classement,Nom\n1,Ann\n1,Bo\n3,Cy\n"), "Ann|Bo|Cy|");
}

TEST(Roster, PutsAJapaneseFamilyNameFirst) {
  for (const char* file : {"First name,Last name\n葵,森川\nIda,Marsh\n", "姓,名\n森川,葵\nMarsh,Ida\n",
                           "氏名（姓）,氏名（名）\n森川,葵\nMarsh,Ida\n", "名前\n森川 葵\nIda Marsh\n"})
    EXPECT_EQ(read(file), "森川 葵|Ida Marsh|") << file;
  EXPECT_EQ(read("森川,葵,1820\n石塚,蓮,1655\n"), "森川 葵=1820|石塚 蓮=1655|");
}

TEST(Roster, ReadsTheFederationsList) {
  EXPECT_EQ(read("% Liste\n\npays = FRA\n 59001 BELMOR, Ana   %_<1810>\n 59004 DE VARN, Jo-Li % "
                 "new\npays=GBR\n100007 LEE, Ann %_<-35>\n"),
            "BELMOR, Ana=1810|DE VARN, Jo-Li|LEE, Ann|");
}

TEST(Roster, TakesIdsCountriesAndClubsWhichTellNamesakesApart) {
  using protocol::Registration;
  const auto details_in = [](const char* file) {
    std::vector<Registration> all;
    for (const protocol::RosterLine& line : protocol::read_roster(file).entrants)
      all.push_back(line.registration);
    return all;
  };
  EXPECT_EQ(details_in("pays = FRA\n 1 LI, Zoe\npays = CHN\n 2 LI, Zoe\n"),
            (std::vector<Registration>{{1, "FRA"}, {2, "CHN"}}));
  EXPECT_EQ(details_in("Nom;Prénom;Club;Pays\nLi;Zoë;Lyon;fra\nLi;Zoë;Nice;\n"),
            (std::vector<Registration>{{{}, "FRA", "Lyon", "Li", "Zoë"}, {{}, {}, "Nice", "Li", "Zoë"}}));
  EXPECT_EQ(details_in("Name,Country\nAnn Lee,France\n"), std::vector<Registration>(1));
  EXPECT_EQ(protocol::read_roster("Name,WOF id\nAnn,7\nBo,7\n").problem.value().reason, "roster_name_twice");
}

TEST(Roster, SaysWhatItTookAndWhatItLeftOut) {
  EXPECT_EQ(
      write(protocol::read_roster("Cup\n\nNo.,Name,Rating\n1,Ann,x\n,Total,\n")),
      R"({"entrants":[{"name":"Ann"}],"columns":[{"title":"No.","example":"1","use":"none"},)"
      R"({"title":"Name","example":"Ann","use":"name"},{"title":"Rating","example":"x","use":"rating"}],)"
      R"("header_line":3,"left_out":[{"line":1,"kind":"title","text":"Cup"},)"
      R"({"line":4,"kind":"no_rating","text":"x"},{"line":5,"kind":"total","text":"Total"}]})");
}

TEST(Roster, TakesTheDirectorsChoices) {
  const char* file = "Name,Nick,Rating,Blitz\nAnn Lee,Annie,1650,1500\nBo Ray,Bobo,1400,1700\n";
  for (const char* column : {"4", "d", "BLITZ"})
    EXPECT_EQ(read(file, {.rating = column}), "Ann Lee=1500|Bo Ray=1700|");
  EXPECT_EQ(read(file, {.name = "Nick", .family_name = "1", .rating = "none"}), "Annie Ann Lee|Bobo Bo Ray|");
  EXPECT_EQ(read(file, {.rating = "5"}), R"(the roster has no column "5")");
  EXPECT_EQ(read("Crew\nAnn\n", {.has_header = true}), "Ann|");
  EXPECT_EQ(read("Ann,pending\nBo,1500\n", {.has_header = false}), "Ann|Bo=1500|");
  EXPECT_EQ(read("Ann Lee 1650\n", {.rating = "none"}), "Ann Lee 1650|");
  EXPECT_EQ(read("Name\n\xc8\xe2\xe0\xed\n", {.encoding = "windows-1251"}), "Иван|");
}

TEST(Roster, NamesTheLineAtFault) {
  EXPECT_EQ(read("Name\nZo\xeb\n"),
            "line 2 of the roster: the text is not UTF-8: name the file's encoding, such as windows-1252 or "
            "shift_jis");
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
