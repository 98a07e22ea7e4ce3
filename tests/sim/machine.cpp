#include "tests/sim/machine.hpp"

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <functional>
#include <string>
#include <utility>
#include <variant>

namespace othello::sim {

using namespace std::chrono_literals;
using Fate = testing::FakeStore::Fate;

Machine::Machine(Events& events, Common& common, std::uint64_t seed)
    : events_(events), common_(common), random_(seed) {
  store_.on_write = [this] { queue_write(); };
  store_.on_read = [this](ports::Lane lane) {
    const Millis delay = lane == ports::Lane::play ? events_.between(0, 5) : events_.between(0, 50);
    in_process(events_.now() + delay, [this, lane] {
      store_.finish_read(lane, events_.now() >= full_until_ || !events_.one_in(4));
    });
  };
  store_.holds = [this](ports::Lease lease) {
    const bool holds = common_.leases.holds(id_, lease);
    if (!holds) ++checkers_.tally["fenced"];
    return holds || common_.is_faulty;
  };
  workers_.on_work = [this] {
    in_process(events_.now() + events_.between(0, 60), [this] { workers_.finish(); });
  };
  background_.on_work = [this] {
    in_process(events_.now() + events_.between(0, 200), [this] { background_.finish(); });
  };
  notifier_.on_send = [this] {
    common_.slow.on_push(notifier_.under_way.back().push);
    in_process(events_.now() + (events_.one_in(10) ? 10s : events_.between(10, 300)),
               [this] { answer_push(); });
  };
  start();
}

void Machine::answer_push() {
  const bool fails = events_.now() < common_.calm_from && events_.one_in(3);
  const auto place = static_cast<std::ptrdiff_t>(events_.below(notifier_.under_way.size()));
  const ports::Push push =
      notifier_.finish({fails ? ports::Delivery::Status::failed : ports::Delivery::Status::accepted}, place);
  if (fails) {
    ++checkers_.tally["push failed"];
  } else {
    common_.slow.on_accepted(push);
  }
}

void Machine::start() {
  if (events_.now() < common_.down_until) return events_.at(common_.down_until, [this] { start(); });
  runtime::Runtime::Config config;
  config.limits.lift_rates();
  config.limits.game.away = away;
  config.hash_cost = testing::cheap_hashes;
  config.site.push_key = "a key";
  notifier_.under_way.clear();
  workers_.crash();
  background_.jobs.clear();
  if (common_.is_cluster) join_cluster();
  runtime::Node& node = node_ ? static_cast<runtime::Node&>(*node_) : alone_;
  runtime_.emplace(config, runtime::Runtime::Ports{events_.time(), random_, post_, store_, node, workers_,
                                                   background_, background_, background_, notifier_});
  tick();
}

void Machine::join_cluster() {
  id_ = cluster::NodeId(random_.next());
  common_.subscribers[id_] = this;
  ports_.on_publish = [this](cluster::NodeId to, const std::string& frame) { publish(to, frame); };
  ports_.on_renew = [this](const cluster::Renewal& renewal, const cluster::LeaseTable::Renewed& done) {
    in_process(events_.now() + events_.between(1, 20), [=, this] {
      const bool fails = events_.now() < full_until_;
      std::optional<cluster::Holding> holding;
      // The answer may be all that is lost.
      if (!fails || events_.one_in(20)) holding = common_.leases.renew(id_, renewal, events_.now());
      in_process(events_.now() + events_.between(0, 5), [=] { done(fails ? std::nullopt : holding); });
    });
  };
  node_.emplace(id_, events_.time(), ports_, ports_, post_);
}

void Machine::publish(cluster::NodeId to, const std::string& frame) {
  if (events_.now() < no_bus_until_ || (events_.now() < common_.lossy_until && events_.one_in(20))) return;
  last_frame_ = std::max(last_frame_, events_.now() + events_.between(0, 3));
  events_.at(last_frame_, [this, to, frame] {
    const auto subscriber = common_.subscribers.find(to);
    if (subscriber == common_.subscribers.end() || events_.now() < subscriber->second->no_bus_until_) return;
    Machine& other = *subscriber->second;
    other.in_process(events_.now(), [&other, frame] { other.ports_.receive(frame); });
  });
}

void Machine::tick() {
  if (is_stopping_) return;
  runtime_.value().tick();
  in_process(events_.now() + runtime::Runtime::tick_interval, [this] { tick(); });
}

void Machine::in_process(Instant when, std::function<void()> work) {
  events_.at(when, [this, life = life_, work = std::move(work)] {
    if (life != life_) return;
    if (is_stalled_) {
      backlog_.push_back(work);
    } else {
      work();
    }
  });
}

void Machine::queue_write() {
  last_write_ = std::max({last_write_, hung_until_, events_.now() + events_.between(1, 20)});
  const Instant noticed = events_.now() + core::OutageMonitor::longest_stall + 1ms;
  if (last_write_ > noticed) {
    checkers_.on_downtime({noticed, last_write_, 1s});
  }
  in_process(last_write_, [this] { finish_write(); });
}

void Machine::finish_write() {
  if (events_.now() >= full_until_ && events_.now() < common_.calm_from &&
      !store_.is_next_write_of_a_game() && events_.one_in(30)) {
    ++checkers_.tally["a step threw"];
    store_.finish_write(Fate::a_step_throws);
    return;
  }
  if (events_.now() >= full_until_) {
    store_.finish_write(common_.is_faulty && !common_.is_cluster && events_.one_in(200)
                            ? Fate::lost_but_reported_stored
                            : Fate::stored);
    return;
  }
  checkers_.on_downtime({events_.now(), full_until_, 10s});
  store_.finish_write(events_.one_in(2) ? Fate::lost : Fate::stored_but_reported_failed);
}

std::shared_ptr<Line> Machine::connect() {
  if (!runtime_ || is_stalled_ || is_stopping_) return nullptr;
  auto line = std::make_shared<Line>();
  line->machine = this;
  line->latency = events_.one_in(5) ? events_.between(100, 700) : events_.between(0, 40);
  line->on_send = [this, weak = std::weak_ptr(line)](const ports::Payload& payload) {
    deliver(weak.lock(), payload);
  };
  line->session = runtime_->open(*line, {});
  lines_[line->session->number] = line;
  return line;
}

void Machine::deliver(const std::shared_ptr<Line>& line, const ports::Payload& payload) {
  common_.fingerprint = common_.fingerprint * 31 + std::hash<std::string>{}(*payload);
  // Most messages go to several connections, and parsing is a third of a run's time.
  constexpr std::size_t most_parsed = 256;
  if (common_.parsed.size() > most_parsed) common_.parsed.clear();
  auto& message = common_.parsed[*payload];
  if (!message)
    message =
        std::make_shared<const protocol::ServerMessage>(protocol::read_server_message(*payload).value());
  checkers_.on_sent(*message, events_.now());
  line->ledger.on_sent(*message);
  line->last_down = std::max(line->last_down, events_.now() + line->latency + events_.between(0, 30));
  events_.at(line->last_down, [line, message] {
    if (!line->is_broken) line->on_message(*message);
  });
}

void Machine::send(const std::shared_ptr<Line>& line, const protocol::Request& request) {
  line->last_up = std::max(line->last_up, events_.now() + line->latency + events_.between(0, 30));
  in_process(line->last_up, [this, line, request] {
    if (line->session->peer == nullptr || is_stopping_) return;
    if (const auto* move = std::get_if<protocol::Move>(&request)) {
      checkers_.on_move_arrived(move->game, move->version.value(), events_.now());
    }
    runtime_.value().receive(line->session, protocol::write(protocol::ClientMessage{
                                                request, line->ledger.on_request(events_.now())}));
  });
}

void Machine::cut(const std::shared_ptr<Line>& line) {
  line->is_broken = true;
  ++checkers_.tally["disconnect"];
  in_process(events_.now() + events_.between(0, 8000), [this, line] {
    runtime_.value().close(*line->session);
    lines_.erase(line->session->number);
  });
}

void Machine::crash() {
  if (!runtime_) return;
  ++checkers_.tally["crash"];
  end();
}

void Machine::stop() {
  if (!runtime_ || std::exchange(is_stopping_, true)) return;
  in_process(events_.now(), [this] { wind_down(events_.now() + 1500ms); });
}

void Machine::wind_down(Instant deadline) {
  const bool is_done = runtime_.value().wind_down();
  if (is_done) ++checkers_.tally["hand-over"];
  in_process(events_.now() + 2ms,
             [=, this] { is_done || events_.now() >= deadline ? end() : wind_down(deadline); });
}

void Machine::end() {
  store_.crash(events_.below(store_.writes_waiting() + 1));
  runtime_.reset();
  node_.reset();
  // Only now, since destructors post jobs too.
  ++life_;
  common_.subscribers.erase(id_);
  // If the whole machine is gone, the database does not notice.
  if (common_.is_cluster && !events_.one_in(3)) common_.leases.dead.insert(id_);
  for (const auto& [number, line] : std::exchange(lines_, {})) line->is_broken = true;
  backlog_.clear();
  is_stalled_ = is_stopping_ = false;
  last_write_ = hung_until_ = {};
  checkers_.on_crash(events_.now());

  const Instant back = events_.now() + events_.between(100, 30'000);
  checkers_.on_downtime({events_.now(), back, away + 30s});
  events_.at(back, [this] { start(); });
}

void Machine::stall() {
  if (!runtime_ || is_stalled_) return;
  ++checkers_.tally["stall"];
  is_stalled_ = true;
  const Instant end = events_.now() + events_.between(1100, 15'000);
  checkers_.on_downtime({events_.now(), end, 1s});
  events_.at(end, [this, life = life_] {
    if (life != life_) return;
    is_stalled_ = false;
    for (const auto& work : std::exchange(backlog_, {})) {
      if (life == life_) work();
    }
  });
}

void Machine::hang_disk() {
  ++checkers_.tally["hung disk"];
  hung_until_ = std::max(hung_until_, events_.now() + events_.between(1200, 15'000));
}

}  // namespace othello::sim
