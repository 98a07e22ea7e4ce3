#include "engine/bridge/process.hpp"

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <thread>
#include <tuple>
#include <utility>

#include <boost/version.hpp>
#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>

#define BOOST_PROCESS_USE_STD_FS
#if BOOST_VERSION >= 108600
#include <boost/process/v1/args.hpp>
#include <boost/process/v1/child.hpp>
#include <boost/process/v1/env.hpp>
#include <boost/process/v1/exe.hpp>
#include <boost/process/v1/extend.hpp>
#include <boost/process/v1/group.hpp>
#include <boost/process/v1/io.hpp>
namespace bp = boost::process::v1;
#else
#include <boost/process/args.hpp>
#include <boost/process/child.hpp>
#include <boost/process/env.hpp>
#include <boost/process/exe.hpp>
#include <boost/process/extend.hpp>
#include <boost/process/group.hpp>
#include <boost/process/io.hpp>
namespace bp = boost::process;
#endif

#include "engine/text/unicode.hpp"

namespace othello::bridge {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr Millis glance = 100ms;
constexpr Millis time_to_start = 2s;

/// A socket that the engine inherited would stay open after we close it.
void prepare_child() {
  constexpr int most_descriptors = 1024;
  for (int descriptor = STDERR_FILENO + 1; descriptor < most_descriptors; ++descriptor)
    ::fcntl(descriptor, F_SETFD, FD_CLOEXEC);
  std::ignore = std::signal(SIGPIPE, SIG_DFL);
}

/// An engine is someone else's program, and these variables hold a player's or a server's secrets.
bp::environment without_secrets() {
  bp::environment variables = boost::this_process::environment();
  for (const char* name : {"OTHELLO_TOKEN", "OTHELLO_DATABASE", "OTHELLO_NATS", "PGPASSWORD"})
    variables.erase(name);
  return variables;
}

}  // namespace

struct Process::Child {
  bp::pipe input;
  bp::pipe output;
  bp::pipe errors;
  bp::group group;
  bp::child process;

  explicit Child(const std::string& command)
      : process(
            bp::exe = "/bin/sh", bp::args = std::vector<std::string>{"-c", command}, (bp::std_in < input),
            (bp::std_out > output), (bp::std_err > errors), group, without_secrets(),
            bp::extend::on_exec_setup = [](auto& /*executor*/) { prepare_child(); }) {
    // An engine that does not read must not block us.
    ::fcntl(input.native_sink(), F_SETFL, O_NONBLOCK);
    std::ignore = std::signal(SIGPIPE, SIG_IGN);
  }

  bool write(const std::string& line) const {
    return ::write(input.native_sink(), (line + "\n").c_str(), line.size() + 1) == std::ssize(line) + 1;
  }

  bool exits_soon() {
    std::error_code unknown;
    for (int wait = 0; wait < 100 && process.running(unknown); ++wait) std::this_thread::sleep_for(5ms);
    return !process.running(unknown);
  }
};

Process::Process(const EngineSetup& setup) try
    : setup_(setup),
      child_(std::make_unique<Child>(setup.command)),
      lines_(child_->output.native_source()),
      log_(child_->errors.native_source(), setup.on_log) {
} catch (const std::system_error& failure) {
  throw EngineError(Fault::crash, fmt::format("the engine cannot be started: {}", failure.code().message()));
}

Process::~Process() {
  // CodinGame's programs loop for ever, and would only fail or spin at the end of their input.
  if (setup_.protocol != Protocol::codingame) {
    child_->write("quit");
    child_->input.close();
    child_->exits_soon();
  }
  std::error_code gone;
  child_->group.terminate(gone);
  child_->process.wait(gone);
  log_.flush();
}

void Process::send(const std::string& line) {
  send(line, quote(line));
}

void Process::send(const std::string& lines, std::string topic) {
  topic_ = std::move(topic);
  asked_at_ = Clock::now();
  next_glance_ = asked_at_ + glance;
  is_overdue_ = false;
  allowed_ = has_answered_ ? setup_.timeout : std::max(setup_.timeout, time_to_start);
  if (!child_->write(lines)) report_exit();
}

std::string Process::receive() {
  while (!is_overdue_) {
    // One more look follows the deadline, so that an answer is not late because we were busy.
    const auto left = std::chrono::ceil<Millis>(asked_at_ + allowed_ - Clock::now());
    is_overdue_ = left <= 0ms;
    if (setup_.while_waiting && Clock::now() >= next_glance_) {
      setup_.while_waiting();
      next_glance_ = Clock::now() + glance;
    }
    log_.drain();
    if (auto line = next_line()) {
      has_answered_ = true;
      return *line;
    }
    if (lines_.has_ended()) report_exit();
    std::array<pollfd, 2> pipes{
        {{child_->output.native_source(), POLLIN, 0}, {log_.descriptor(), POLLIN, 0}}};
    ::poll(pipes.data(), pipes.size(), static_cast<int>(std::clamp(left, 0ms, glance).count()));
  }
  throw EngineError(Fault::time, fmt::format("the engine did not answer {} within {:g} s", topic_,
                                             std::chrono::duration<double>(allowed_).count()));
}

std::optional<std::string> Process::unasked() {
  // A flood of empty lines is left to the time limit.
  for (int skipped = 0; skipped < 100; ++skipped) {
    if (auto line = next_line(); !line || !line->empty()) return line;
  }
  return std::nullopt;
}

void Process::expect_running() {
  if (child_->exits_soon()) report_exit();
}

std::optional<std::string> Process::next_line() try {
  return lines_.next(0ms);
} catch (const std::length_error& flood) {
  throw EngineError(Fault::illegal_move, fmt::format("the engine's output cannot be read: {}", flood.what()));
}

void Process::report_exit() {
  std::string how = "stopped talking";
  const bool has_exited = child_->exits_soon();
  log_.flush();
  if (has_exited) {
    const int status = child_->process.native_exit_code();
    const int code = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    // These are the shell's.
    if (code == 126 || code == 127)
      throw EngineError(Fault::crash, fmt::format("the engine cannot be started: check the command {}",
                                                  quote(setup_.command)));
    const bool is_signal = code > 128 && code < 128 + SIGRTMIN;
    how = is_signal ? fmt::format("crashed ({})", ::strsignal(code - 128))
                    : fmt::format("exited with status {}", code);
  }
  throw EngineError(Fault::crash, topic_.empty()
                                      ? fmt::format("the engine {} as it started", how)
                                      : fmt::format("the engine {} before it answered {}", how, topic_));
}

}  // namespace othello::bridge
