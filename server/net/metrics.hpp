#pragma once

#include <cstddef>
#include <memory>
#include <string>

#include "server/runtime/runtime.hpp"
#include "server/services/site/site_service.hpp"

namespace othello::net {

/// The server's figures in Prometheus's text format. Counts are read when scraped, so a move pays nothing.
class Metrics {
 public:
  /// `last_backup` gives seconds since 1970, and is null if the server makes none.
  Metrics(runtime::Runtime& runtime, std::function<std::int64_t()> last_backup);
  Metrics(const Metrics&) = delete;
  Metrics& operator=(const Metrics&) = delete;
  ~Metrics();

  void observe_loop_delay(ports::Duration delay);
  /// What only the store knows is left out while that is in trouble.
  void collect(std::size_t connections, const std::function<void(std::string)>& done) const;

 private:
  struct Histograms;
  using Census = services::SiteService::Census;

  std::string text(std::size_t connections, const Outcome<Census>& census) const;

  runtime::Runtime& runtime_;
  std::function<std::int64_t()> last_backup_;
  std::unique_ptr<Histograms> histograms_;
};

}  // namespace othello::net
