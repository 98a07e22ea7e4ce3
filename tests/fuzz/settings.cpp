#include <fstream>

#include <unistd.h>

#include "server/app/site_files.hpp"
#include "server/app/sources.hpp"
#include "tests/fuzz/fuzz.hpp"

namespace {

using namespace othello::app;

/// With ` for the end of a line.
void read_as_page(std::string text) {
  std::ranges::replace(text, '`', '\n');
  namespace fs = std::filesystem;
  const fs::path folder = fs::temp_directory_path() / fmt::format("othello-fuzz-{}", ::getpid());
  fs::create_directory(folder);
  std::ofstream(folder / "rules.md") << text;
  Settings settings;
  settings.site_pages = folder;
  try {
    const auto page = read_site_files(settings).pages.at(0);
    require(page.html.find("<script") == std::string::npos);
    write(page);
  } catch (const BadSetting& fault) {
    require(std::string_view(fault.what()).find("rules.md") != std::string_view::npos);
  }
  fs::remove_all(folder);
}

}  // namespace

/// As one of the operator's pages, and as any setting's value. The TOML around it is toml++'s to parse.
void fuzz(std::string_view input) {
  const std::string value(input);
  read_as_page(value);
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
