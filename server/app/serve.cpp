#include "server/app/serve.hpp"

#include <cstdlib>
#include <iostream>
#include <thread>

#include <malloc.h>
#include <spdlog/spdlog.h>
#include <sys/resource.h>

#include "engine/text/usage.hpp"
#include "server/app/amend.hpp"
#include "server/app/openings.hpp"
#include "server/app/system.hpp"
#include "server/cluster/nats_bus.hpp"
#include "server/cluster/node.hpp"
#include "server/cluster/postgres_leases.hpp"
#include "server/push/web_push.hpp"
#include "server/store/postgres/postgres_store.hpp"
#include "server/store/sql/threaded_store.hpp"
#include "server/store/sqlite/daily_backups.hpp"
#include "server/store/sqlite/sqlite_store.hpp"
#include "server/workers/search_pool.hpp"

namespace othello::app {
namespace {

namespace fs = std::filesystem;

/// Raises the limit on descriptors as far as allowed, and keeps connections from using up the database's.
void fit_to_descriptors(core::Limits& limits) {
  rlimit files{};
  if (getrlimit(RLIMIT_NOFILE, &files) != 0) return;
  const rlimit raised{files.rlim_max, files.rlim_max};
  if (setrlimit(RLIMIT_NOFILE, &raised) == 0) files = raised;
  const rlim_t room = files.rlim_cur - std::min<rlim_t>(192, files.rlim_cur / 2);
  if (room >= static_cast<rlim_t>(limits.connections)) return;
  limits.connections = static_cast<int>(room);
  spdlog::info("the limit on open files leaves room for {} connections", room);
}

/// While a password's hash maps its 64 MiB, the kernel lets no other thread grow or shrink the heap. With
/// room to spare, the event loop seldom has to, and does not stand still for a tenth of a second.
void pad_heap() {
#ifdef __GLIBC__
  constexpr int pad = 16 * 1024 * 1024;
  mallopt(M_TOP_PAD, pad);
  mallopt(M_TRIM_THRESHOLD, 2 * pad);
#endif
}

std::unique_ptr<store::Database> open_database(const Settings& settings, std::optional<store::NodeId> node) {
  if (!settings.database.empty()) return store::open_postgres(settings.database, node);
  if (const std::string remark = prepare_upgrade(settings); !remark.empty()) spdlog::info("{}", remark);
  return settings.in_memory ? store::open_in_memory() : store::open_sqlite(settings.data);
}

struct ClusterParts {
  ClusterParts(const Settings& settings, const accounts::SiteKey& key, store::NodeId self,
               const ports::Time& time, const ports::Post& post)
      : bus(cluster::open_nats(settings.nats, key, self, post)),
        leases(cluster::open_postgres_leases(settings.database, self, post)),
        node(self, time, *bus, *leases, post) {}

  std::unique_ptr<cluster::Bus> bus;
  std::unique_ptr<cluster::LeaseTable> leases;
  cluster::ClusterNode node;
};

/// Push services want one. A site without an HTTPS address has subscribers only on its own machine.
std::string push_contact(const Settings& settings) {
  const std::string url = settings.site.url.value_or("");
  return url.starts_with("https://") ? url : "mailto:othello@example.org";
}

/// The command that starts a game here: the client beside this program, in a form that a shell takes.
std::string client_command(const net::Endpoint& endpoint) {
  std::error_code error;
  const fs::path client = fs::read_symlink("/proc/self/exe", error).replace_filename("othello");
  const bool is_installed = client.parent_path() == "/usr/bin" || client.parent_path() == "/usr/local/bin";
  const std::string command =
      is_installed || !fs::exists(client, error) ? "othello" : shell_word(client.string());
  const bool is_default = endpoint.text() == net::Server::Options{}.listen.text();
  return command + (is_default ? "" : " --server " + endpoint.url()) + " new";
}

void announce(const net::Server& server, const Settings& settings) {
  const net::Endpoint endpoint = server.endpoint();
  std::string text = fmt::format("Othello is listening on {}\n\n", endpoint.url());
  text += fmt::format("  Play in a browser:   {}\n", settings.site.url.value_or(endpoint.from_here().url()));
  text += fmt::format("  Play in a terminal:  {}\n", client_command(endpoint.from_here()));
  if (const auto url = server.local_network_url(); url && !settings.site.url) {
    text += fmt::format("  On this network:     {}\n", *url);
  }
  if (const auto metrics = server.metrics_endpoint())
    text += fmt::format("  Metrics:             {}/metrics\n", metrics->url());
  if (endpoint.is_loopback() && !settings.site.url) {
    text +=
        fmt::format("\nOnly this computer can connect. To let others in, start with --listen 0.0.0.0:{}\n",
                    endpoint.port);
  }
  std::cout << text << '\n' << std::flush;
}

/// Everything that anyone has seen is already stored, so a disk that hangs need not hold up the exit.
void exit_in_time() {
  // It keeps the logger, since it may wake while the process is tearing that down.
  std::thread([logger = spdlog::default_logger()] {
    std::this_thread::sleep_for(std::chrono::milliseconds(4500));
    logger->warn("storage did not close in time; the next start recovers it");
    std::_Exit(0);
  }).detach();
}

}  // namespace

void serve(Settings settings) {
  auto openings = settings.openings.empty() ? std::vector<Game>() : openings_in(settings.openings);
  fit_to_descriptors(settings.limits);
  pad_heap();
  net::Server server(settings.net);
  const ports::Post post = [&server](std::function<void()> job) { server.post(std::move(job)); };
  const SystemTime time;
  SystemRandom random;
  const auto self = settings.nats.urls.empty() ? std::nullopt : std::optional(store::NodeId(random.next()));
  const auto store = store::threaded_store(open_database(settings, self), post);
  accounts::SiteKey key{};
  store->read_now([&key](const ports::Tables& tables) { key = tables.site->key(); });
  runtime::SingleNode alone;
  std::optional<ClusterParts> cluster;
  if (self) cluster.emplace(settings, key, *self, time, post);
  runtime::Node& node = cluster ? static_cast<runtime::Node&>(cluster->node) : alone;

  workers::SearchPool searching(settings.search_threads, post);
  // Each hash of a password takes 64 MiB.
  workers::ThreadPool hashing(2, post);
  workers::ThreadPool pairing(1, post);
  workers::ThreadPool importing(1, post);
  if (settings.has_push) settings.site.push_key = push::public_key_of(key);
  const auto notifier = push::web_push({settings.push_hosts, push_contact(settings)}, key, post);
  runtime::Runtime runtime(
      {settings.limits, settings.site, key, std::move(openings)},
      {time, random, post, *store, node, searching, hashing, pairing, importing, *notifier});
  if (self) {
    spdlog::info("games are kept in PostgreSQL; this is node {} of a cluster", self->text());
  } else if (settings.in_memory) {
    spdlog::warn("games are kept in memory only, and are lost when the server stops");
  } else {
    spdlog::info("games are kept in {}; timed games resumed: {} (slow games need no resuming)",
                 settings.database.empty() ? settings.data.string() : "PostgreSQL",
                 runtime.games_in_memory());
  }
  net::Server::Hooks hooks{exit_in_time};
  std::optional<store::DailyBackups> backups;
  if (settings.has_backups && !settings.in_memory && settings.database.empty()) {
    const auto& daily = backups.emplace(
        settings.data, settings.backups.empty() ? settings.data / "backups" : settings.backups,
        settings.backups_kept);
    hooks.last_backup = [&daily] { return daily.last(); };
  }
  announce(server, settings);
  server.run(runtime, hooks);
}

}  // namespace othello::app
