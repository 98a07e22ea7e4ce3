#include "server/net/metrics.hpp"

#include <chrono>
#include <cstdint>
#include <utility>
#include <vector>

#include <prometheus/histogram.h>
#include <prometheus/metric_family.h>
#include <prometheus/text_serializer.h>

#include "server/runtime/services.hpp"

namespace othello::net {
namespace {

using prometheus::ClientMetric;
using prometheus::MetricFamily;
using prometheus::MetricType;

std::vector<double> buckets() {
  return {0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5};
}

double seconds(ports::Duration duration) {
  return std::chrono::duration<double>(duration).count();
}

/// The serialiser reads the member that its family's type names.
ClientMetric sample(std::uint64_t value) {
  ClientMetric metric;
  metric.counter.value = metric.gauge.value = static_cast<double>(value);
  return metric;
}

}  // namespace

struct Metrics::Histograms {
  prometheus::Histogram commit{buckets()};
  prometheus::Histogram loop_delay{buckets()};
};

Metrics::Metrics(runtime::Runtime& runtime, std::function<std::int64_t()> last_backup)
    : runtime_(runtime), last_backup_(std::move(last_backup)), histograms_(std::make_unique<Histograms>()) {
  runtime_.statistics().on_commit = [this](ports::Duration time) {
    histograms_->commit.Observe(seconds(time));
  };
}

Metrics::~Metrics() {
  runtime_.statistics().on_commit = nullptr;
}

void Metrics::observe_loop_delay(ports::Duration delay) {
  histograms_->loop_delay.Observe(seconds(delay));
}

void Metrics::collect(std::size_t connections, const std::function<void(std::string)>& done) const {
  if (!runtime_.is_ready()) return done(text(connections, core::unavailable()));
  runtime_.services().site.census(
      [this, connections, done](const Outcome<Census>& census, core::Moment /*now*/) {
        done(text(connections, census));
      });
}

std::string Metrics::text(std::size_t connections, const Outcome<Census>& census) const {
  const core::Statistics& counted = runtime_.statistics();
  std::vector<ClientMetric> refusals;
  for (std::size_t code = 0; code < static_cast<std::size_t>(protocol::ErrorCode::other); ++code) {
    refusals.push_back(sample(counted.refusals[code]));
    refusals.back().label.push_back({"code", std::string(word(static_cast<protocol::ErrorCode>(code)))});
  }

  std::vector<MetricFamily> families;
  const auto add = [&](const char* name, const char* help, MetricType type,
                       std::vector<ClientMetric> samples) {
    families.push_back({name, help, type, std::move(samples)});
  };
  const auto gauge = [&](const char* name, const char* help, std::uint64_t value) {
    add(name, help, MetricType::Gauge, {sample(value)});
  };
  const auto counter = [&](const char* name, const char* help, std::uint64_t value) {
    add(name, help, MetricType::Counter, {sample(value)});
  };
  ClientMetric build = sample(1);
  build.label.push_back({"version", OTHELLO_VERSION});
  add("othello_build_info", "Always 1, with the server's version.", MetricType::Gauge, {build});
  if (census) {
    gauge("othello_members", "Members of the whole site, without bots.", census->members);
    gauge("othello_open_reports", "Reports that wait for an administrator.", census->open_reports);
    gauge("othello_database_bytes", "The size of the database.", census->database_bytes);
  }
  if (last_backup_)
    gauge("othello_last_backup_timestamp_seconds", "When the newest good daily backup was made, or 0.",
          last_backup_());
  gauge("othello_ready", "1 while moves can be stored.", runtime_.is_ready() ? 1 : 0);
  gauge("othello_connections", "Open connections, HTTP and WebSocket.", connections);
  gauge("othello_players_online", "Players with a connection.", runtime_.players_online());
  gauge("othello_games_in_memory", "Games that are followed or whose clock is in use.",
        runtime_.games_in_memory());
  gauge("othello_shards", "Shards whose rooms this server runs, of 64.", runtime_.shards_held());
  gauge("othello_searches_waiting", "Computer moves and analyses that wait for a thread.",
        runtime_.searches_waiting());
  counter("othello_games_started_total", "Games that got their second player.", counted.games_started);
  counter("othello_games_ended_total", "Games finished or aborted.", counted.games_ended);
  counter("othello_moves_total", "Moves stored.", counted.moves);
  counter("othello_failed_commits_total", "Changes that could not be stored.", counted.failed_commits);
  counter("othello_pushes_total", "Notifications that a push service accepted.", counted.pushes_accepted);
  counter("othello_failed_pushes_total", "Tries to send one that failed or were refused.",
          counted.pushes_failed);
  add("othello_refusals_total", "WebSocket requests refused, by error code.", MetricType::Counter, refusals);
  add("othello_commit_seconds", "Time from deciding a change to its being stored.", MetricType::Histogram,
      {histograms_->commit.Collect()});
  add("othello_loop_delay_seconds", "How late the event loop runs its timer.", MetricType::Histogram,
      {histograms_->loop_delay.Collect()});
  return prometheus::TextSerializer().Serialize(families);
}

}  // namespace othello::net
