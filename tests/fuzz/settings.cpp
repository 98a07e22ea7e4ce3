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
      require(std::string_view(fault.what()).starts_with("flag must be"));
    }
  }
}
