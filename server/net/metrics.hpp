#pragma once

#include <cstddef>
#include <memory>
#include <string>

#include "server/runtime/runtime.hpp"

namespace othello::net {

/// The server's figures in Prometheus's text format. Counts are read when scraped, so a move pays nothing.
class Metrics {
 public:
  explicit Metrics(runtime::Runtime& runtime);
  Metrics(const Metrics&) = delete;
  Metrics& operator=(const Metrics&) = delete;
  ~Metrics();

  void observe_loop_delay(ports::Duration delay);
  std::string text(std::size_t connections) const;

 private:
  struct Histograms;

  runtime::Runtime& runtime_;
  std::unique_ptr<Histograms> histograms_;
};

}  // namespace othello::net
