#include "clients/cli/connection/habits.hpp"

#include <fstream>

#include <fmt/format.h>
#include <unistd.h>

#include "clients/cli/connection/keyring.hpp"
#include "protocol/text.hpp"

namespace othello::cli {
namespace {

std::string line_in(const std::filesystem::path& file) {
  std::string line;
  std::getline(std::ifstream(file), line);
  return line;
}

/// In one step, since another terminal may be reading it.
void replace_line(const std::filesystem::path& file, const std::string& line) {
  if (line_in(file) == line) return;
  const std::string draft = fmt::format("{}.{}", file.string(), ::getpid());
  std::error_code ignored;
  std::ofstream stream(draft);
  std::filesystem::permissions(
      draft, std::filesystem::perms::owner_read | std::filesystem::perms::owner_write, ignored);
  if (stream << line << '\n' << std::flush) std::filesystem::rename(draft, file, ignored);
  std::filesystem::remove(draft, ignored);
}

}  // namespace

std::optional<Address> Habits::server(bool also_linked) const try {
  if (folder_.empty()) return std::nullopt;
  return Address::parse(line_in(folder_ / (also_linked ? "server-last" : "server-chosen")));
} catch (const UsageError&) {
  return std::nullopt;
}

std::string Habits::name_at(const Address& server) const try {
  return folder_.empty() ? ""
                         : protocol::clean_name(line_in(Keyring::folder_for(folder_, server) / "last-name"));
} catch (const protocol::Refusal&) {
  return "";
}

void Habits::note_server(const Address& server, bool is_linked) const {
  std::error_code ignored;
  if (folder_.empty()) return;
  std::filesystem::create_directories(folder_, ignored);
  replace_line(folder_ / "server-last", server.url());
  if (!is_linked) replace_line(folder_ / "server-chosen", server.url());
}

void Habits::note_name(const Address& server, const std::string& name) const {
  if (!folder_.empty()) replace_line(Keyring::folder_for(folder_, server) / "last-name", name);
}

}  // namespace othello::cli
