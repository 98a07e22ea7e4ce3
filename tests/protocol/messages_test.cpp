#include <fstream>
#include <set>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "protocol/client_message.hpp"
#include "protocol/server_message.hpp"

namespace othello::protocol {
namespace {

using ::testing::HasSubstr;

Unreadable refused(const std::string& json) {
  return std::get<Unreadable>(read_client_message(json));
}

template <class Kind>
Kind read(const std::string& json) {
  return std::get<Kind>(std::get<ClientMessage>(read_client_message(json)).request);
}

TEST(Requests, CodesAndSquaresAreReadInEitherCase) {
  const auto move = read<Move>(R"({"type":"move","game":"7kq2m9xd","square":"E3","version":4})");
  EXPECT_EQ(move.game.text(), "7KQ2M9XD");
  EXPECT_EQ(move.square.text(), "e3");
  EXPECT_EQ(move.version, 4);
  EXPECT_EQ(read<Join>(R"({"type":"join","game":"oOiIlL01"})").game.text(), "00111101");
}

TEST(Requests, NullMeansLeftOut) {
  const auto create = read<Create>(R"({"type":"create","clock":null,"position":null,"id":null})");
  EXPECT_FALSE(create.wanted.clock || create.position);
}

TEST(Requests, EachFaultIsNamed) {
  const std::string board = Game().board().text();
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "not valid JSON"},
      {R"({"type":"ping")", "not valid JSON"},
      {std::string(R"({"type":"ping"})") + '\0' + "x", "not valid JSON"},
      {R"({"type":"ping","id":1e999})", "not valid JSON"},
      {"[]", "JSON object"},
      {std::string(5000, '['), "nested"},
      {"{}", "type"},
      {R"({"type":7})", "type"},
      {R"({"type":"dance"})", "\"dance\""},
      {R"({"type":"ping","id":1.5})", "\"id\""},
      {R"({"type":"ping","id":")" + std::string(129, 'x') + "\"}", "\"id\""},
      {R"({"type":"hello"})", "\"protocol\""},
      {R"({"type":"hello","protocol":"1"})", "\"protocol\""},
      {R"({"type":"hello","protocol":1,"token":"a","transfer":"b"})", "not both"},
      {R"({"type":"move","game":"7KQ2M9XD","sqare":"e3"})", "\"sqare\""},
      {R"({"type":"move","game":"7KQ2M9XD"})", "\"square\""},
      {R"({"type":"move","game":"7KQ2M9XD","square":"pass"})", "passes are automatic"},
      {R"({"type":"move","game":"7KQ2M9XD","square":"e3","version":-1})", "\"version\""},
      {R"({"type":"move","game":"7KQ2M9XD","square":"e3","version":18446744073709551615})", "\"version\""},
      {R"({"type":"join","game":12345678})", "\"game\""},
      {R"({"type":"create","color":"green"})", "black, white, random"},
      {R"({"type":"create","public":1})", "\"public\""},
      {R"({"type":"create","clock":{"initial_ms":999}})", "initial_ms"},
      {R"({"type":"create","clock":{"initial_ms":9223372036854775807}})", "initial_ms"},
      {R"({"type":"create","clock":{"initial_ms":1000,"increment_ms":9223372036854775807}})", "increment_ms"},
      {R"({"type":"create","clock":{"initial_ms":1000,"id":2}})", "clock has no field \"id\""},
      {R"({"type":"create","first":"black","position":")" + board + " X\"}", "not both"},
      {R"({"type":"create","position":")" + std::string(64, 'X') + " O\"}", "already over"},
      {R"({"type":"create","computer":9})", "computer"},
      {R"({"type":"create","computer":0})", "computer"},
      {R"({"type":"review"})", "moves"},
      {R"({"type":"review","moves":"f5d"})", "squares joined"},
      {R"({"type":"review","moves":"e3f3a1"})", "move 3"},
      {R"({"type":"list_games","limit":0})", "\"limit\""},
  };
  for (const auto& [json, cause] : cases) {
    const Refusal refusal = refused(json).refusal;
    EXPECT_EQ(refusal.code, ErrorCode::bad_message) << json;
    EXPECT_THAT(refusal.message, HasSubstr(cause)) << json;
  }
}

TEST(Requests, AnotherProtocolIsNamedBeforeItsFields) {
  EXPECT_EQ(refused(R"({"type":"hello","protocol":2,"colour":1})").refusal.code,
            ErrorCode::unsupported_protocol);
}

TEST(Requests, ARefusalKeepsTheIdAndGame) {
  const Unreadable fault = refused(R"({"type":"move","game":"7kq2m9xd","square":"z9","id":"a\"b"})");
  const auto error = nlohmann::json::parse(write(Error::of(fault.refusal, fault.game, fault.id)));
  EXPECT_EQ(error["id"], "a\"b");
  EXPECT_EQ(error["game"], "7KQ2M9XD");
  EXPECT_FALSE(error.contains("retry_after_ms"));
}

TEST(Requests, BracketsInTextAreNotNesting) {
  const std::string text = "\\\"" + std::string(40, '[');
  EXPECT_EQ(read<Say>(R"({"type":"chat","game":"7KQ2M9XD","text":")" + text + "\"}").text, text.substr(1));
}

TEST(ServerMessages, TextStaysText) {
  const std::string text = "\"},\\ \n\x01 <b> é 日本," + std::string(2000, ',');
  const auto chat =
      nlohmann::json::parse(write(Chat{GameCode(1), {Channel::all, {PlayerId(2), "a,"}, text}}));
  EXPECT_EQ(chat["text"], text);
  EXPECT_EQ(chat["from"]["name"], "a,");
}

TEST(ServerMessages, ThatLackEveryFieldStillReadBack) {
  const auto check = [](std::string_view type) {
    const std::string written =
        write(read_server_message(R"({"type":")" + std::string(type) + "\"}").value());
    ASSERT_TRUE(nlohmann::json::accept(written)) << written;
    EXPECT_EQ(write(read_server_message(written).value()), written);
  };
  [&]<class... Kinds>(const std::variant<Kinds...>& /*tag*/) { (check(Kinds::type), ...); }(ServerMessage{});
}

TEST(ServerMessages, WhatANewerServerAddsIsTolerated) {
  EXPECT_FALSE(read_server_message(R"({"type":"fireworks"})"));
  const auto error = read_server_message(
      R"({"type":"error","code":"out_of_tea","reason":"new","args":{"of":[]},"message":"no","until":3})");
  EXPECT_EQ(std::get<Error>(error.value()).code, ErrorCode::other);
  // And what an older one lacks.
  EXPECT_EQ(
      std::get<Error>(read_server_message(R"({"type":"error","code":"game_over","message":"no"})").value())
          .reason,
      "");
  EXPECT_THROW(read_server_message(R"({"type":"joined","game":1})"), std::runtime_error);
  EXPECT_THROW(read_server_message("<html>"), std::runtime_error);
}

using Fields = std::map<std::string, std::set<std::string>>;

template <class... Kinds>
Fields fields_in_code(const std::variant<Kinds...>& /*tag*/, const std::set<std::string>& common) {
  Fields fields;
  const auto add = [&]<class Kind>(const Kind& message) {
    auto& names = fields[std::string(Kind::type)] = common;
    for_each_field(message, [&](const char* name, const auto& /*member*/) { names.insert(name); });
  };
  (add(Kinds{}), ...);
  return fields;
}

Fields fields_in_schema(const std::string& direction) {
  const auto schema = nlohmann::json::parse(std::ifstream("protocol/schema.json"));
  Fields fields;
  for (const auto& option : schema["$defs"][direction]["oneOf"]) {
    const auto& properties =
        schema[nlohmann::json::json_pointer(option["$ref"].get<std::string>().substr(1))]["properties"];
    for (const auto& property : properties.items())
      fields[properties["type"]["const"]].insert(property.key());
  }
  return fields;
}

TEST(Schema, HasExactlyTheMessagesAndFieldsOfTheCode) {
  EXPECT_EQ(fields_in_code(Request{}, {"type", "id"}), fields_in_schema("ClientMessage"));
  EXPECT_EQ(fields_in_code(ServerMessage{}, {"type"}), fields_in_schema("ServerMessage"));
}

}  // namespace
}  // namespace othello::protocol
