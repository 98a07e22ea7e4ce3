#include "engine/records/dates.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <optional>
#include <vector>

#include <fmt/chrono.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/records/fields.hpp"
#include "engine/records/vocabulary.hpp"
#include "engine/text/ascii.hpp"
#include "engine/text/unicode.hpp"

namespace othello::records {
namespace {

constexpr auto month_names = std::to_array<std::string_view>({
    "january janvier januar janner enero",
    "february fevrier februar febrero",
    "march mars marz maerz mrz marzo",
    "april avril abril",
    "may mai mayo",
    "june juin juni junio",
    "july juillet juli julio",
    "august aout agosto",
    "september septembre septiembre",
    "october octobre oktober octubre",
    "november novembre noviembre",
    "december decembre dezember diciembre",
});

/// 0 unless `word` begins the names of just one month.
int month_called(std::string_view word) {
  int found = 0;
  for (int month = 1; month <= 12 && word.size() >= 3; ++month) {
    for (std::string_view names = month_names.at(month - 1); !names.empty();) {
      if (!take_until(names, ' ').starts_with(word)) continue;
      if (found != 0 && found != month) return 0;
      found = month;
    }
  }
  return found;
}

/// What stands in a date before any time of day.
struct DateParts {
  std::vector<int> numbers;
  int named_month = 0;
  std::string_view time;
};

DateParts parts_of(std::string_view text) {
  DateParts parts;
  // The year before a Japanese era's first.
  int era = 0;
  while (!text.empty() && parts.numbers.size() + (parts.named_month > 0 ? 1 : 0) < 4) {
    const std::string_view digits = leading(text, is_digit);
    const std::string_view word = leading_word(text);
    if (!digits.empty() && (text.substr(digits.size()).starts_with(':') || parts.numbers.size() == 3)) break;
    const int number = number_in<int>(digits).value_or(0);
    if (digits.size() == 8 && parts.numbers.empty()) {
      parts.numbers = {number / 10000, number / 100 % 100, number % 100};
    } else if (!digits.empty()) {
      parts.numbers.push_back(number + std::exchange(era, 0));
    }
    if (word == "令和" || word == "平成") era = word == "令和" ? 2018 : 1988;
    // The last one counts, since a weekday comes first, and "mar." is one too.
    if (const int month = month_called(word)) parts.named_month = month;
    text.remove_prefix(std::max({digits.size(), word.size(), std::size_t{1}}));
  }
  parts.time = text;
  return parts;
}

/// The year, month and day, as far as they are given; nothing where that is not certain.
std::vector<int> in_order(const DateParts& parts) {
  std::vector<int> date = parts.numbers;
  const auto is_year = [](int number) { return number >= 1000 && number <= 9999; };
  if (date.empty() || (!is_year(date.front()) && !is_year(date.back()))) return {};
  const bool ends_with_year = !is_year(date.front());
  if (ends_with_year) std::ranges::reverse(date);
  if (parts.named_month > 0 && date.size() < 3) {
    date.insert(date.begin() + 1, parts.named_month);
  } else if (ends_with_year && date.size() == 3) {
    if (date[1] != date[2] && std::max(date[1], date[2]) <= 12) return {};
    std::sort(date.begin() + 1, date.end());
  }
  while (date.back() == 0) date.pop_back();
  const auto part = [&](std::size_t index) { return index < date.size() ? std::min(date[index], 99) : 1; };
  return (std::chrono::year(date[0]) / part(1) / part(2)).ok() ? date : std::vector<int>();
}

/// Of "9:30:00.5 utc"; empty for the time of any other zone.
std::string utc_time_in(std::string_view text) {
  const std::string_view clock = text.substr(0, text.find_first_not_of("0123456789:"));
  const std::string_view zone = after_any(text.substr(clock.size()), " .0123456789");
  const bool is_utc = zone == "utc" || zone == "gmt" || zone == "z" || zone == "+00:00" || zone == "+0000";
  const auto time = read_duration(std::string(clock) + (std::ranges::count(clock, ':') == 1 ? ":0" : ""));
  if (!time || *time >= std::chrono::days(1) || !is_utc) return {};
  return fmt::format("{:0>8}", duration_text(*time));
}

}  // namespace

void read_date(Record& record, std::string_view text) {
  const std::string plain = without_case_or_accents(plain_text(trimmed(text)));
  if (after_any(plain, "?.-0").empty()) return;
  if (const auto seconds = number_in<std::time_t>(plain); seconds >= 100'000'000 && plain.size() <= 10)
    return set_time(record, seconds.value_or(0));
  const DateParts parts = parts_of(plain);
  const std::vector<int> date = in_order(parts);
  record.date = date.empty() ? clean_text(text) : fmt::format("{:02}", fmt::join(date, "-"));
  if (date.size() == 3) record.utc_time = utc_time_in(parts.time);
}

void read_utc_time(Record& record, const std::string& text) {
  if (record.date.size() == 10 && !text.empty()) record.utc_time = utc_time_in(text + " utc");
}

void set_time(Record& record, std::time_t unix_seconds) {
  const std::tm time = fmt::gmtime(unix_seconds);
  record.date = fmt::format("{:%Y-%m-%d}", time);
  record.utc_time = fmt::format("{:%H:%M:%S}", time);
}

std::string dotted_date(const Record& record) {
  std::string date = record.date;
  if (leading(date, is_digit).size() == 4) std::ranges::replace(date, '-', '.');
  return date;
}

}  // namespace othello::records
