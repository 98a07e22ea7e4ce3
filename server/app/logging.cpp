#include "server/app/logging.hpp"

#include <nlohmann/json.hpp>
#include <spdlog/pattern_formatter.h>
#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>

#include "engine/text/unicode.hpp"

namespace othello::app {
namespace {

/// The message on one line, whatever it quotes; as a JSON string if asked.
class SafeMessage final : public spdlog::custom_flag_formatter {
 public:
  explicit SafeMessage(bool as_json) : as_json_(as_json) {}

  void format(const spdlog::details::log_msg& entry, const std::tm& /*time*/,
              spdlog::memory_buf_t& out) override {
    std::string text = printable({entry.payload.data(), entry.payload.size()});
    if (as_json_) text = nlohmann::json(text).dump();
    out.append(text.data(), text.data() + text.size());
  }

  std::unique_ptr<custom_flag_formatter> clone() const override {
    return std::make_unique<SafeMessage>(as_json_);
  }

 private:
  bool as_json_;
};

}  // namespace

void start_logging(const Settings& settings) {
  auto formatter = std::make_unique<spdlog::pattern_formatter>(spdlog::pattern_time_type::utc);
  formatter->add_flag<SafeMessage>('*', settings.json_logs);
  formatter->set_pattern(settings.json_logs ? R"({"time":"%Y-%m-%dT%H:%M:%S.%eZ","level":"%l","message":%*})"
                                            : "%Y-%m-%dT%H:%M:%S.%eZ %^%l%$ %*");
  const auto logger = spdlog::stderr_color_mt("othello");
  logger->set_formatter(std::move(formatter));
  logger->set_level(settings.log_level);
  spdlog::set_default_logger(logger);
}

}  // namespace othello::app
