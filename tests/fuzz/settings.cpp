#include "server/app/sources.hpp"
#include "tests/fuzz/fuzz.hpp"

/// As any setting's value. The TOML around it is toml++'s to parse.
void fuzz(std::string_view input) {
  using namespace othello::app;
  const std::string value(input);
  for (const Setting& setting : all_settings()) {
    try {
      settle({{&setting, value, "flag"}}, {{"HOME", "/"}}, "");
    } catch (const BadSetting& fault) {
      const std::string_view why = fault.what();
      // The others are about two settings that do not go together.
      require(why.starts_with("flag must be") || why.find("--nats") != std::string_view::npos);
    }
  }
}
