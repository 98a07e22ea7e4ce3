#include "server/app/settings.hpp"

#include <algorithm>
#include <iterator>
#include <sstream>

#include <boost/url/parse.hpp>
#include <fmt/format.h>

#include "engine/text/ascii.hpp"
#include "protocol/text.hpp"

namespace othello::app {
namespace {

using core::Limits;
using Text = const std::string&;

template <class T>
T need(const std::optional<T>& value, const char* expected) {
  if (!value) throw BadSetting(expected);
  return *value;
}

template <class T>
T one_of(Text value, const std::vector<std::pair<std::string_view, T>>& choices, const char* expected) {
  for (const auto& [word, choice] : choices) {
    if (word == lower_case(value)) return choice;
  }
  throw BadSetting(expected);
}

bool is_on(Text value) {
  return one_of<bool>(value,
                      {{"true", true},
                       {"1", true},
                       {"yes", true},
                       {"on", true},
                       {"false", false},
                       {"0", false},
                       {"no", false},
                       {"off", false}},
                      "true or false");
}

net::Endpoint endpoint(Text value) {
  return need(net::Endpoint::parse(value), "HOST:PORT, such as 0.0.0.0:8080 or [::1]:8080");
}

std::string site_url(Text value) {
  const auto url = boost::urls::parse_absolute_uri(value);
  const bool is_web = url && (url->scheme_id() == boost::urls::scheme::http ||
                              url->scheme_id() == boost::urls::scheme::https);
  if (!is_web || url->encoded_host().empty() || url->has_userinfo() || url->has_query() ||
      url->encoded_path().size() > 1) {
    throw BadSetting("an http or https address without a path, such as https://othello.example.org");
  }
  return std::string(url->encoded_origin());
}

std::vector<std::string> items_in(std::string value) {
  std::ranges::replace(value, ',', ' ');
  std::istringstream words(value);
  return {std::istream_iterator<std::string>(words), {}};
}

std::vector<net::Network> networks(Text value) {
  std::vector<net::Network> list;
  for (Text item : items_in(value))
    list.push_back(need(net::Network::parse(item), "addresses or ranges, such as 127.0.0.1,10.0.0.0/8"));
  return list;
}

std::vector<std::string> origins(Text value) {
  std::vector<std::string> list;
  for (Text item : items_in(value)) {
    if (item != "*" && item.find('*') != std::string::npos) throw BadSetting("whole addresses, or * alone");
    list.push_back(item == "*" ? item : site_url(item));
  }
  return list;
}

std::vector<push::HostPattern> push_hosts(Text value) {
  std::vector<push::HostPattern> list;
  for (Text item : items_in(value))
    list.push_back(
        need(push::HostPattern::parse(item), "hosts, such as push.example.org,*.example.net:8443"));
  return list;
}

int whole_number(Text value, int least, int most) {
  const auto number = number_in<int>(value);
  if (!number || *number < least || *number > most)
    throw BadSetting(fmt::format("a whole number from {} to {}", least, most));
  return *number;
}

void set_site_name(Settings& settings, Text value) try {
  settings.site.name = protocol::clean_title(value);
} catch (const protocol::Refusal&) {
  throw BadSetting("1 to 60 characters of UTF-8, on one line");
}

void set_site_notice(Settings& settings, Text value) try {
  settings.site.notice.reset();
  if (std::string notice = protocol::clean_notice(value); !notice.empty())
    settings.site.notice = std::move(notice);
} catch (const protocol::Refusal&) {
  throw BadSetting("up to 1,000 characters of UTF-8, on up to 20 lines");
}

void set_log_level(Settings& settings, Text value) {
  namespace level = spdlog::level;
  settings.log_level = one_of<level::level_enum>(value,
                                                 {{"debug", level::debug},
                                                  {"info", level::info},
                                                  {"warn", level::warn},
                                                  {"warning", level::warn},
                                                  {"error", level::err}},
                                                 "debug, info, warn or error");
}

std::vector<Setting> general_settings() {
  return {
      {"listen", "HOST:PORT", "Where to listen (127.0.0.1:8080); 0.0.0.0 lets other computers in", false,
       [](Settings& s, Text value) { s.net.listen = endpoint(value); }},
      {"data", "DIR", "Where games are kept (~/.local/share/othello)", false,
       [](Settings& s, Text value) {
         s.data = need(value.empty() ? std::nullopt : std::optional(value), "a folder");
       }},
      {"database", "URL", "Keep everything in PostgreSQL instead: postgres://user@host/name", false,
       [](Settings& s, Text value) {
         if (!value.starts_with("postgres://") && !value.starts_with("postgresql://"))
           throw BadSetting("an address such as postgres://user@host/name");
         s.database = value;
       },
       /*is_secret=*/true},
      {"nats", "URL", "With --database, be one node of a cluster: nats://host:4222", false,
       [](Settings& s, Text value) {
         if (!value.starts_with("nats://") && !value.starts_with("tls://"))
           throw BadSetting("an address such as nats://host:4222 or tls://host:4222, or several with commas");
         s.nats.urls = value;
       },
       /*is_secret=*/true},
      {"nats-ca-file", "FILE", "For tls://, the authority to trust in place of the system's", false,
       [](Settings& s, Text value) { s.nats.ca_file = value; }},
      {"nats-cert-file", "FILE", "For tls://, this node's certificate, if NATS asks for one", false,
       [](Settings& s, Text value) { s.nats.cert_file = value; }},
      {"nats-key-file", "FILE", "The key of that certificate", false,
       [](Settings& s, Text value) { s.nats.key_file = value; }},
      {"in-memory", "", "Keep games in memory only, and lose them on exit", false,
       [](Settings& s, Text value) { s.in_memory = is_on(value); }},
      {"backups", "DIR", "Where the daily backups go (backups, in the data folder)", false,
       [](Settings& s, Text value) { s.backups = value; }},
      {"backups-kept", "N", "How many daily backups are kept (7)", false,
       [](Settings& s, Text value) { s.backups_kept = whole_number(value, 1, 10'000); }},
      {"no-backups", "", "Switch the daily backups off, and the one before an upgrade", false,
       [](Settings& s, Text value) { s.has_backups = !is_on(value); }},
      {"site-name", "TEXT", "What the site is called (Othello)", false, set_site_name},
      {"site-logo", "FILE", "An SVG, PNG, JPEG or WebP picture, shown beside that name", false,
       [](Settings& s, Text value) { s.site_logo = value; }},
      {"site-notice", "TEXT", "Shown to every visitor", false, set_site_notice},
      {"site-pages", "DIR", "Your own pages, such as imprint.md, linked in the footer", false,
       [](Settings& s, Text value) { s.site_pages = value; }},
      {"first", "{white,black}", "Who moves first unless a game says; white by default", false,
       [](Settings& s, Text value) {
         s.site.first =
             one_of<Color>(value, {{"white", Color::white}, {"black", Color::black}}, "white or black");
       }},
      {"public-url", "URL", "The site's address, for invite links; a public name needs it", false,
       [](Settings& s, Text value) { s.site.url = site_url(value); }},
      {"allowed-origins", "LIST", "Other sites whose pages may use this server, or * for all", false,
       [](Settings& s, Text value) { s.net.allowed_origins = origins(value); }},
      {"trusted-proxies", "LIST", "Addresses or ranges whose X-Forwarded-For is believed", false,
       [](Settings& s, Text value) { s.net.trusted_proxies = networks(value); }},
      {"no-chat", "", "Switch chat off", false, [](Settings& s, Text value) { s.site.chat = !is_on(value); }},
      {"no-lobby", "", "Switch the lobby, public games and quick pairing off", false,
       [](Settings& s, Text value) { s.site.lobby = !is_on(value); }},
      {"no-review", "", "Switch reviews, move values and puzzles off", false,
       [](Settings& s, Text value) { s.site.review = !is_on(value); }},
      {"no-computer", "", "Switch games against the computer off", false,
       [](Settings& s, Text value) { s.site.computer = !is_on(value); }},
      {"no-tournaments", "", "Switch new tournaments and arenas, the bots' league and clubs off", false,
       [](Settings& s, Text value) { s.site.tournaments = !is_on(value); }},
      {"no-clubs", "", "Switch clubs off", false,
       [](Settings& s, Text value) { s.site.clubs = !is_on(value); }},
      {"no-study", "", "Switch the explorer, studies, puzzles, drills and statistics off", false,
       [](Settings& s, Text value) { s.site.study = !is_on(value); }},
      {"no-push", "", "Switch notifications off", false,
       [](Settings& s, Text value) { s.has_push = !is_on(value); }},
      {"push-hosts", "LIST", "Push services to accept besides the browsers' own", false,
       [](Settings& s, Text value) { s.push_hosts = push_hosts(value); }},
      {"openings", "FILE", "Balanced openings to use in place of the engine's own", false,
       [](Settings& s, Text value) { s.openings = value; }},
      {"search-threads", "N", "For the computer and for reviews (half of the processors, up to 8)", false,
       [](Settings& s, Text value) { s.search_threads = whole_number(value, 1, 256); }},
      {"metrics", "HOST:PORT", "Serve Prometheus metrics there, at /metrics", false,
       [](Settings& s, Text value) { s.net.metrics = endpoint(value); }},
      {"log-level", "{debug,info,warn,error}", "How much to log; info by default", false, set_log_level},
      {"log-format", "{text,json}", "How to log; text by default", false,
       [](Settings& s, Text value) {
         s.json_logs = one_of<bool>(value, {{"text", false}, {"json", true}}, "text or json");
       }},
      {"no-rate-limits", "", "Lift the rates and counts per connection, player and address", true,
       [](Settings& s, Text value) { s.no_rate_limits = is_on(value); }},
  };
}

int count_of(int number) {
  return number;
}

int count_of(auto duration) {
  return static_cast<int>(duration.count());
}

template <class Owner>
Owner& part_of(Limits& limits) {
  if constexpr (std::is_same_v<Owner, Limits>) {
    return limits;
  } else {
    return limits.game;
  }
}

/// A whole number from `least` up. The help shows the default that `Limits` gives it.
template <class Value, class Owner>
Setting limit(const char* name, Value Owner::* member, int least, const char* help) {
  // Small enough that no duration in these units overflows the clock's nanoseconds.
  constexpr int most = std::is_same_v<Value, int> ? 1'000'000'000 : 100'000;
  Limits defaults;
  return {name, "N", fmt::format("{} ({})", help, count_of(part_of<Owner>(defaults).*member)), true,
          [member, least](Settings& settings, Text value) {
            part_of<Owner>(settings.limits).*member = Value(whole_number(value, least, most));
          }};
}

std::vector<Setting> limit_settings() {
  using game::Policy;
  return {
      limit("away-seconds", &Policy::away, 1,
            "Absence on one's turn before the opponent may claim a timed game"),
      limit("first-move-seconds", &Policy::first_move, 1, "Before a game from quick pairing is aborted"),
      limit("challenge-seconds", &Limits::challenge, 1,
            "Before a challenge expires, unless it is to a slow game"),
      limit("unjoined-days", &Policy::unjoined, 1, "Before a game that nobody joined expires"),
      limit("deserted-days", &Policy::deserted, 1, "Without a move before a game that both left expires"),
      limit("chat-days", &Policy::chat, 1, "After a game's end before its chat is deleted"),
      limit("unplayed-days", &Policy::unplayed, 1, "Before a game that ended unplayed is deleted"),
      limit("deepen-seconds", &Limits::deepening, 1,
            "The longest that one request deepens a position's values"),
      limit("review-days", &Limits::unopened_review, 1, "Before a review that nobody opens is deleted"),
      limit("report-days", &Limits::report, 1, "Before a player's report is deleted"),
      limit("max-offers", &Policy::offers, 1, "Unaccepted offers of one kind, for a player in a game"),
      limit("max-message-bytes", &Limits::message_bytes, 512, "Of a WebSocket message"),
      limit("max-message-depth", &Limits::message_depth, 2, "Levels of nested JSON in a message"),
      limit("max-http-header-bytes", &Limits::http_header_bytes, 512,
            "Of an HTTP request's line and headers"),
      limit("max-http-body-bytes", &Limits::http_body_bytes, 0, "Of an HTTP request's body"),
      limit("max-import-bytes", &Limits::import_bytes, 0, "Of a file of games to import"),
      limit("max-imports", &Limits::imports, 1,
            "Memory for files being imported, in files of the largest size"),
      limit("max-send-queue-bytes", &Limits::send_queue_bytes, 4096,
            "Held for a connection that is not reading"),
      limit("max-queued-requests", &Limits::queued_requests, 2, "Waiting for one game or tournament"),
      limit("max-queued-commits", &Limits::queued_commits, 1, "Changes waiting to be stored"),
      limit("max-reviews", &Limits::reviews, 1, "Games being reviewed, or waiting for it"),
      limit("max-queued-hashes", &Limits::queued_hashes, 1, "Passwords waiting to be checked"),
      limit("max-connections", &Limits::connections, 1, "In all"),
      limit("handshake-seconds", &Limits::handshake, 1, "To send a whole HTTP request"),
      limit("idle-seconds", &Limits::idle, 1, "Between HTTP requests; keep it above a load balancer's"),
      limit("import-seconds", &Limits::import_time, 1, "To send a file of games"),
      limit("hello-seconds", &Limits::hello, 1, "To say hello"),
      limit("silence-seconds", &Limits::silence, 2, "Without a message or an answer to a ping"),
      limit("requests-per-second", &Limits::requests_per_second, 0, "Of a player, legal moves aside"),
      limit("actions-per-minute", &Limits::actions_per_minute, 0,
            "Chat lines, renames, challenges, new bots and the like, of a player"),
      limit("wrong-codes-per-minute", &Limits::wrong_codes_per_minute, 0,
            "Wrong codes and tokens of a player"),
      limit("max-followed-games", &Limits::followed_games, 0, "Of a connection"),
      limit("max-games-per-player", &Limits::games_per_player, 0, "Unfinished games"),
      limit("unplayed-games-per-hour", &Limits::unplayed_games_per_hour, 0,
            "Ended by a player before both have moved"),
      limit("max-analyses-per-player", &Limits::analyses_per_player, 0, "Reviews and evaluations waited for"),
      limit("max-connections-per-address", &Limits::connections_per_address, 0, "An IPv6 /64 is one address"),
      limit("max-send-queue-bytes-per-address", &Limits::send_queue_bytes_per_address, 0,
            "Held for all its connections that are not reading"),
      limit("http-requests-per-second", &Limits::http_requests_per_second, 0,
            "Of an address, for each of pages, the API, handshakes and health checks"),
      limit("new-players-per-hour", &Limits::new_players_per_hour, 0, "Of an address"),
      limit("new-members-per-hour", &Limits::new_members_per_hour, 0, "Registrations tried from an address"),
      limit("wrong-passwords-per-name-per-hour", &Limits::wrong_passwords_per_name_per_hour, 0,
            "From one address"),
      limit("wrong-passwords-per-hour", &Limits::wrong_passwords_per_hour, 0,
            "From one address, for all names"),
      limit("reports-per-hour", &Limits::reports_per_hour, 0, "Made from an address"),
      limit("max-tournaments-per-member", &Limits::tournaments_per_member, 0, "Directed and unfinished"),
      limit("max-studies-per-member", &Limits::studies_per_member, 0, "Saved from the analysis board"),
      limit("max-bots-per-member", &Limits::bots_per_member, 0, "Bot accounts"),
      limit("max-challenges-per-player", &Limits::challenges_per_player, 0, "Made and still open"),
  };
}

}  // namespace

const std::vector<Setting>& all_settings() {
  static const std::vector<Setting> settings = [] {
    std::vector<Setting> all = general_settings();
    std::ranges::move(limit_settings(), std::back_inserter(all));
    return all;
  }();
  return settings;
}

}  // namespace othello::app
