#include "engine/bridge/process.hpp"

#include <csignal>
#include <cstring>
#include <thread>
#include <tuple>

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
  bp::group group;
  bp::child process;

  explicit Child(const std::string& command)
      : process(
            bp::exe = "/bin/sh", bp::args = std::vector<std::string>{"-c", command}, (bp::std_in < input),
            (bp::std_out > output), group, without_secrets(),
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
    : setup_(setup), child_(std::make_unique<Child>(setup.command)), lines_(child_->output.native_source()) {
} catch (const std::system_error& failure) {
  throw EngineError(fmt::format("the engine cannot be started: {}", failure.code().message()));
}

Process::~Process() {
  child_->write("quit");
  child_->input.close();
  child_->exits_soon();
  std::error_code gone;
  child_->group.terminate(gone);
}

void Process::send(const std::string& line) {
  last_command_ = line;
  deadline_ = Clock::now() + setup_.timeout;
  if (!child_->write(line)) report_exit();
}

std::string Process::receive() try {
  for (auto next_glance = Clock::now() + glance; Clock::now() < deadline_;) {
    if (auto line = lines_.next(glance)) return *line;
    if (lines_.has_ended()) report_exit();
    if (Clock::now() < next_glance || !setup_.while_waiting) continue;
    setup_.while_waiting();
    next_glance = Clock::now() + glance;
  }
  throw EngineError(
      fmt::format("the engine did not answer {} within {} s", quote(last_command_), setup_.timeout.count()));
} catch (const std::length_error& flood) {
  throw EngineError(
      fmt::format("the engine's answer to {} cannot be read: {}", quote(last_command_), flood.what()));
}

void Process::report_exit() {
  std::string how = "stopped talking";
  if (child_->exits_soon()) {
    const int status = child_->process.native_exit_code();
    const int code = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    // These are the shell's.
    if (code == 126 || code == 127)
      throw EngineError(
          fmt::format("the engine cannot be started: check the command {}", quote(setup_.command)));
    const bool is_signal = code > 128 && code < 128 + SIGRTMIN;
    how = is_signal ? fmt::format("crashed ({})", ::strsignal(code - 128))
                    : fmt::format("exited with status {}", code);
  }
  throw EngineError(fmt::format("the engine {} before it answered {}", how, quote(last_command_)));
}

}  // namespace othello::bridge
