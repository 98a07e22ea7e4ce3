#include "clients/cli/connection/keyring.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <system_error>

#include <boost/url/pct_string_view.hpp>
#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

namespace othello::cli {
namespace {

namespace fs = std::filesystem;

/// Each key that is tried in vain counts against the server's limit on wrong tokens.
constexpr std::size_t most_tried = 8;

std::string file_name(std::string_view text) {
  std::string name;
  for (const char letter : text) {
    const bool is_special = letter == '/' || letter == '%' || letter == '\\' || letter == ':';
    name += is_special ? fmt::format("%{:02X}", static_cast<int>(letter)) : std::string(1, letter);
  }
  return name;
}

}  // namespace

Keyring::Keyring(const fs::path& state_folder, const Address& server, const std::string& name)
    : scheme_(server.is_secure ? "https" : "http"), has_tls_port_(server.port % 1000 == 443) {
  if (state_folder.empty()) return;
  file_ = folder_for(state_folder, server) / (name.empty() ? "guest" : "name-" + file_name(name));
}

fs::path Keyring::folder_for(const fs::path& state_folder, const Address& server) {
  return state_folder /
         fmt::format("{}_{}", server.is_loopback() ? "localhost" : file_name(server.host), server.port);
}

std::vector<std::string> Keyring::names_at(const fs::path& state_folder, const Address& server) {
  constexpr std::string_view prefix = "name-";
  std::vector<std::string> names;
  std::error_code missing;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_for(state_folder, server), missing)) {
    const std::string file = entry.path().filename();
    const auto encoded = boost::urls::make_pct_string_view(file);
    if (file == "guest") names.emplace_back();
    // Those that end so are the keyrings of `othello bot`.
    if (encoded && file.starts_with(prefix) && !file.ends_with("%2Fbot"))
      names.push_back(encoded->decode().substr(prefix.size()));
  }
  std::ranges::sort(names);
  return names;
}

fs::path Keyring::default_folder() {
  for (const auto& [variable, below] :
       {std::pair{"XDG_STATE_HOME", "othello"}, {"HOME", ".local/state/othello"}}) {
    const char* folder = std::getenv(variable);
    if (folder != nullptr && *folder == '/') return fs::path(folder) / below;
  }
  return {};
}

std::vector<Keyring::Line> Keyring::lines() const {
  std::vector<Line> lines;
  std::ifstream file(file_);
  for (std::string text; std::getline(file, text);) {
    std::istringstream words(text);
    int persona = 0;
    std::string player;
    Line line;
    words >> persona >> player >> line.key.token;
    for (std::string word; words >> word;) {
      line.key.is_member |= word == "member";
      if (word.starts_with("http")) line.scheme = word;
    }
    const auto id = protocol::PlayerId::parse(player);
    const bool is_ascii =
        std::ranges::all_of(line.key.token, [](char letter) { return letter > ' ' && letter <= '~'; });
    if (!id || line.key.token.empty() || !is_ascii) continue;
    line.key.persona = persona == 2 ? Persona::second : Persona::first;
    line.key.player = *id;
    std::erase_if(lines, [&](const Line& older) { return older.key.token == line.key.token; });
    lines.push_back(std::move(line));
  }
  return lines;
}

/// A line of 1.0.0 names no scheme. It may be an HTTPS site's, if the port suggests so.
bool Keyring::is_for_here(const Line& line) const {
  return line.scheme.empty() ? scheme_ == "https" || !has_tls_port_ : line.scheme == scheme_;
}

std::vector<Key> Keyring::keys() const {
  if (is_given()) return {{.token = given_, .is_member = true}};
  std::vector<Key> keys;
  for (const Line& line : lines()) {
    if (is_for_here(line)) keys.push_back(line.key);
  }
  std::ranges::reverse(keys);
  return keys;
}

std::vector<Key> Keyring::keys(Persona persona) const {
  std::vector<Key> found = keys();
  std::erase_if(found, [persona](const Key& key) { return key.persona != persona; });
  found.resize(std::min(found.size(), most_tried));
  return found;
}

Key Keyring::current() const {
  const std::vector<Key> found = keys(Persona::first);
  return found.empty() ? Key{} : found.front();
}

void Keyring::forget_members() const {
  if (is_given()) return;
  Keyring rest = *this;
  rest.file_ += ".new";
  fs::remove(rest.file_);
  for (const Line& line : lines()) {
    if (!line.key.is_member || !is_for_here(line)) rest.append(line);
  }
  if (fs::exists(rest.file_)) return fs::rename(rest.file_, file_);
  fs::remove(file_);
}

void Keyring::add(const Key& key) const {
  append({key, scheme_});
}

void Keyring::confirm(const std::string& token) const try {
  if (scheme_ != "https") return;
  for (const Line& line : lines()) {
    if (line.key.token == token && line.scheme.empty()) add(line.key);
  }
} catch (const std::runtime_error&) {  // NOLINT(bugprone-empty-catch): a file that is read-only still serves
}

void Keyring::append(const Line& entry) const {
  const Key& key = entry.key;
  if (file_.empty()) throw std::runtime_error("HOME is not set");
  if (fs::create_directories(file_.parent_path())) fs::permissions(file_.parent_path(), fs::perms::owner_all);
  // It starts on a fresh line even if an editor or a full disk left the last one open.
  const std::string line =
      fmt::format("\n{} {} {}{} {}\n", key.persona == Persona::second ? 2 : 1, key.player.text(), key.token,
                  key.is_member ? " member" : "", entry.scheme);
  const int file = ::open(file_.c_str(), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
  const bool is_saved =
      file >= 0 && ::write(file, line.data(), line.size()) == std::ssize(line) && ::fsync(file) == 0;
  const int error = errno;
  if (file >= 0) ::close(file);
  if (!is_saved) throw std::system_error(error, std::generic_category(), file_.string());
}

SeatChoice choose_seat(const std::vector<Key>& keys, const protocol::GameDocument& game) {
  std::optional<Key> connected;
  // With both seats one's own and empty, the first terminal to come back gets the side on turn.
  const Color turn = game.state.turn.value_or(Color::white);
  for (const Color color : {turn, opponent(turn)}) {
    const auto& seat = game.room.players[color];
    const auto key = seat ? std::ranges::find(keys, seat->id, &Key::player) : keys.end();
    if (!seat || key == keys.end()) continue;
    if (!seat->connected) return {key->persona, *key};
    if (!connected) connected = *key;
  }
  if (!connected) return {};
  if (game.state.status != protocol::Status::waiting) return {connected->persona, connected};
  return {connected->persona == Persona::first ? Persona::second : Persona::first, std::nullopt};
}

}  // namespace othello::cli
