#include "clients/cli/terminal/style.hpp"

#include <algorithm>
#include <cstdlib>
#include <stdexcept>

#include <fmt/chrono.h>
#include <fmt/format.h>
#include <langinfo.h>
#include <unistd.h>

#include "clients/cli/terminal/arguments.hpp"
#include "engine/text/unicode.hpp"

namespace othello::cli {
namespace {

std::string_view variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

}  // namespace

bool is_smart_terminal() {
  return isatty(STDOUT_FILENO) == 1 && !variable("TERM").empty() && variable("TERM") != "dumb";
}

Style Style::detect() {
  return {.has_color = is_smart_terminal() && variable("NO_COLOR").empty(),
          .is_utf8 = std::string_view(nl_langinfo(CODESET)) == "UTF-8"};
}

std::string Style::safe(std::string_view text) const {
  std::string shown = printable(text);
  if (is_utf8) return shown;
  // One question mark for each character outside ASCII.
  std::erase_if(shown, [](unsigned char byte) { return (byte & 0xC0U) == 0x80; });
  std::ranges::replace_if(shown, [](unsigned char byte) { return byte >= 0x80; }, '?');
  return shown;
}

std::string Style::painted(std::string_view codes, std::string_view text) const {
  return has_color ? fmt::format("\x1b[{}m{}\x1b[0m", codes, text) : std::string(text);
}

std::tm local_time(protocol::Millis since_epoch) {
  const std::time_t seconds = std::chrono::floor<std::chrono::seconds>(since_epoch).count();
  std::tm time{};
  if (::localtime_r(&seconds, &time) == nullptr) throw std::range_error("the server gave an impossible date");
  return time;
}

std::string date_text(protocol::Millis since_epoch) {
  return fmt::format("{:%a %Y-%m-%d %H:%M %Z}", local_time(since_epoch));
}

std::string until_text(const std::optional<protocol::Millis>& end) {
  return end ? " until " + date_text(*end) : "";
}

std::string tally_text(const protocol::Tally& tally) {
  return fmt::format("{} won, {} drawn, {} lost", tally.wins, tally.draws, tally.losses);
}

std::string span_text(protocol::Millis span) {
  const auto minutes = std::chrono::floor<std::chrono::minutes>(span + std::chrono::seconds(1)).count();
  const auto hours = minutes / 60;
  if (hours >= 24) return fmt::format("{}d {}h", hours / 24, hours % 24);
  return hours > 0 ? fmt::format("{}h {}m", hours, minutes % 60) : fmt::format("{}m", minutes);
}

std::string clock_text(protocol::Millis left) {
  if (left > std::chrono::days(1)) return span_text(left);
  const auto millis = std::max<std::int64_t>(left.count(), 0);
  const auto seconds = millis / 1000;
  if (seconds < 10) return fmt::format("0:{:02}.{}", seconds, millis % 1000 / 100);
  if (seconds < 3600) return fmt::format("{}:{:02}", seconds / 60, seconds % 60);
  return fmt::format("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
}

std::string time_control_text(const std::optional<protocol::TimeControl>& control) {
  if (!control) return "untimed";
  if (control->is_per_move()) {
    for (const auto& [letter, unit] : time_units) {
      if (control->initial % unit == protocol::Millis{})
        return fmt::format("{}{}/move", control->initial / unit, letter);
    }
    return fmt::format("{}s/move", std::chrono::duration<double>(control->initial).count());
  }
  const std::chrono::duration<double, std::ratio<60>> minutes = control->initial;
  const std::chrono::duration<double> seconds = control->increment.value_or(protocol::Millis{});
  return fmt::format("{:.4g}+{:.4g}", minutes.count(), seconds.count());
}

std::string Style::nameplate(const protocol::Player& player, bool with_slow_rating) const {
  if (!player.member) return safe(player.name);
  return fmt::format("@{} ({}{})", safe(player.name), player.is_bot() ? "bot, " : "",
                     rating_text(player.member->in_pool(with_slow_rating)));
}

std::string rating_text(const protocol::Membership& member) {
  return fmt::format("{}{}", member.rating, member.is_provisional ? "?" : "");
}

std::string terms_text(const protocol::Terms& terms) {
  return fmt::format("{}{}, {} moves first{}", time_control_text(terms.clock),
                     terms.is_rated ? ", rated" : "", title(terms.first),
                     terms.is_balanced ? ", balanced opening" : "");
}

}  // namespace othello::cli
