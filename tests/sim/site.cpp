#include "tests/sim/site.hpp"

#include <chrono>
#include <cstdint>

namespace othello::sim {

Site::Site(Events& events, std::uint64_t seed, int nodes) : events_(events), common_(nodes > 1) {
  for (int node = 0; node < nodes; ++node) machines_.emplace_back(events, common_, seed + node);
}

void Site::cause_fault() {
  Machine& machine = any_machine();
  const Instant until = events_.now() + events_.between(10, 15'000);
  common_.calm_from = events_.now() + std::chrono::seconds(30);
  const auto count = [this](const char* fault) { ++common_.checkers.tally[fault]; };
  switch (events_.below(common_.is_cluster ? 10 : 4)) {
    case 0: machine.crash(); break;
    case 1: machine.stall(); break;
    case 2:
      count("full disk");
      machine.fail_storage(until);
      break;
    case 3: machine.hang_disk(); break;
    case 4: machine.stop(); break;
    case 5:
      count("node without NATS");
      machine.fail_bus(until);
      break;
    case 6:
      count("lossy NATS");
      common_.lossy_until = until;
      break;
    case 7:
      count("slow NATS");
      machine.delay_bus(until);
      break;
    case 8: take_service_down("no NATS", &Machine::fail_bus); break;
    default: take_service_down("no PostgreSQL", &Machine::fail_storage); break;
  }
}

void Site::black_out(Duration span) {
  ++common_.checkers.tally["blackout"];
  blacked_out_ += span;
  common_.down_until = events_.now() + span;
  common_.calm_from = common_.down_until + std::chrono::seconds(30);
  for (Machine& machine : machines_) machine.crash();
  common_.checkers.on_downtime({events_.now(), common_.down_until, Machine::away + std::chrono::seconds(30)});
}

void Site::skip(Millis span) {
  skipped_ += span;
  ports::Commit commit;
  commit.add([span](ports::Tables& tables) { tables.site->advance_time(tables.site->time() + span); });
  common_.database->commit(commit);
}

void Site::take_service_down(const char* name, void (Machine::*cut_off)(Instant)) {
  ++common_.checkers.tally[name];
  const Instant until = events_.now() + events_.between(10, 25'000);
  common_.checkers.on_outage({events_.now(), until});
  for (Machine& machine : machines_) (machine.*cut_off)(until);
}

}  // namespace othello::sim
