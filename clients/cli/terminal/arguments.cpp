#include "clients/cli/terminal/arguments.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <regex>

#include <boost/url/parse.hpp>
#include <fmt/format.h>

#include "engine/text/ascii.hpp"
#include "engine/text/unicode.hpp"
#include "protocol/time_zone.hpp"

namespace othello::cli {
namespace {

namespace urls = boost::urls;

std::optional<protocol::Millis> duration_of(std::string_view text, double millis_a_unit) {
  double units = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), units, std::chars_format::fixed);
  if (error != std::errc{} || end != text.end() || !std::isfinite(units) || units < 0 || units > 1e6)
    return std::nullopt;
  return protocol::Millis(std::llround(units * millis_a_unit));
}

/// A number and its unit, from a second up to `longest`.
std::optional<protocol::Millis> span_in(std::string_view time, protocol::Millis longest) {
  for (const auto& [letter, unit] : time_units) {
    const auto span = time.ends_with(letter) ? duration_of(trimmed(time.substr(0, time.size() - 1)),
                                                           static_cast<double>(unit.count()))
                                             : std::nullopt;
    if (span && *span >= std::chrono::seconds(1) && *span <= longest) return span;
  }
  return std::nullopt;
}

protocol::TimeControl time_for_each_move(std::string_view given, std::string_view time) {
  if (const auto span = span_in(time, std::chrono::days(14))) return {*span, std::nullopt, true};
  throw UsageError(
      fmt::format("a time for each move is from 1s/move to 14d/move, in s, m, h or d; not {}", quote(given)));
}

}  // namespace

Address Address::parse(std::string_view text) {
  const std::string given = lower_case(trimmed(text));
  const bool has_scheme = given.find("://") != std::string::npos;
  const std::string full = has_scheme ? given : "http://" + given;
  const auto url = urls::parse_uri(full);
  const auto scheme = url ? url->scheme_id() : urls::scheme::none;
  const bool is_plain = scheme == urls::scheme::http || scheme == urls::scheme::ws;
  const bool is_tls = scheme == urls::scheme::https || scheme == urls::scheme::wss;
  if ((!is_plain && !is_tls) || url->encoded_host().empty() || url->has_userinfo() ||
      (url->has_port() && url->port_number() == 0)) {
    throw UsageError(
        fmt::format("{} is not a server's address, such as host:8080 or https://host", quote(text)));
  }

  Address address{.is_secure = is_tls, .host = printable(url->host_address()), .port = is_tls ? 443 : 80};
  if (url->has_port()) {
    address.port = url->port_number();
  } else if (!has_scheme) {
    const bool is_local = url->host_type() != urls::host_type::name ||
                          address.host.find('.') == std::string::npos || address.host.ends_with(".local") ||
                          address.host.ends_with(".lan");
    address.port = is_local ? Address{}.port : 443;
  }
  if (!has_scheme) address.is_secure = address.port == 443;
  return address;
}

std::string Address::authority() const {
  const std::string name = host.find(':') == std::string::npos ? host : "[" + host + "]";
  return port == (is_secure ? 443 : 80) ? name : fmt::format("{}:{}", name, port);
}

bool Address::is_loopback() const {
  const bool is_numeric = host.find_first_not_of("0123456789.") == std::string::npos;
  return host == "localhost" || host == "::1" || host == "0.0.0.0" ||
         (is_numeric && host.starts_with("127."));
}

template <class Code>
InviteTo<Code> InviteTo<Code>::parse(std::string_view text) {
  constexpr bool is_game = std::is_same_v<Code, protocol::GameCode>;
  constexpr bool is_tournament = std::is_same_v<Code, protocol::TournamentCode>;
  constexpr std::string_view other_kind = is_tournament ? "tournament" : "club";
  constexpr std::string_view kind = is_game ? "game" : other_kind;
  std::string_view code = trimmed(text);
  if (is_game && code.find("/t/") != std::string_view::npos)
    throw std::runtime_error(
        "that is a tournament's link: use othello tournament play, or othello tournament watch");
  InviteTo invite;
  if (const auto path = code.find(fmt::format("/{}/", kind.front())); path != std::string_view::npos) {
    invite.server = Address::parse(code.substr(0, path));
    code.remove_prefix(path + 3);
    // Messaging apps add queries, and sentences full stops.
    code = code.substr(0, code.find_first_of("/?#.,)>"));
  }
  std::string digits(code);
  std::erase_if(digits, [](char letter) { return letter == '-' || letter == ' '; });
  const auto parsed = Code::parse(digits);
  if (!parsed) {
    throw std::runtime_error(fmt::format(
        "there is no {} {}: give its code of 8 letters and digits, or its link", kind, quote(code)));
  }
  invite.code = *parsed;
  return invite;
}

template struct InviteTo<protocol::GameCode>;
template struct InviteTo<protocol::TournamentCode>;
template struct InviteTo<protocol::ClubCode>;

std::optional<protocol::LinkKey> key_in_link(std::string_view text) {
  const auto hash = text.find('#');
  if (hash == std::string_view::npos) return std::nullopt;
  const auto key = protocol::LinkKey::parse(trimmed(text.substr(hash + 1)));
  if (!key) throw std::runtime_error("that link is not whole: it ends with # and 12 letters and digits");
  return key;
}

protocol::Millis parse_start(std::string_view text, const std::string& zone,
                             std::chrono::system_clock::time_point now) {
  using namespace std::chrono;
  static const std::regex form(
      R"((?:(\d{4})-(\d\d?)-(\d\d?)[ T]+)?([01]?\d|2[0-3]):([0-5]\d)(?::([0-5]\d))?)");
  const std::string given(trimmed(text).substr(0, 40));
  std::smatch parts;
  const auto number = [&parts](int part) { return number_in<int>(parts.str(part)).value_or(0); };
  const bool is_read = std::regex_match(given, parts, form);
  const protocol::LocalTime here = protocol::local_time(floor<protocol::Millis>(now), zone);
  const bool has_date = is_read && parts[1].matched;
  const year_month_day date =
      has_date ? year(number(1)) / number(2) / number(3) : year_month_day(floor<days>(here));
  if (!is_read || !date.ok())
    throw UsageError(
        fmt::format("a start is a time such as 19:00 or \"2027-03-25 19:00\"; not {}", quote(text)));
  protocol::LocalTime start = local_days(date) + hours(number(4)) + minutes(number(5)) + seconds(number(6));
  if (!has_date && start <= here) start += days(1);
  if (start <= here) throw UsageError(fmt::format("{} has passed in {}", quote(given), zone));
  return protocol::utc_time(start, zone).time_since_epoch();
}

ByColor<int> parse_score(std::string_view text) {
  std::string_view white = text;
  const auto black_discs = number_in<int>(take_until(white, '-'));
  const auto white_discs = text.find('-') == std::string_view::npos
                               ? Square::count - std::clamp(black_discs.value_or(0), 0, Square::count)
                               : number_in<int>(white);
  const auto fits = [](std::optional<int> discs) { return discs && *discs >= 0 && *discs <= Square::count; };
  if (!fits(black_discs) || !fits(white_discs))
    throw UsageError(fmt::format("a score is Black's discs, as 40 or 40-24; not {}", quote(text)));
  return {black_discs.value_or(0), white_discs.value_or(0)};
}

protocol::Millis parse_term(std::string_view text) {
  if (const auto span = span_in(lower_case(trimmed(text)), std::chrono::days(3650))) return *span;
  throw UsageError(fmt::format("--for takes from 1s to 3650d, in s, m, h or d; not {}", quote(text)));
}

protocol::TimeControl parse_clock(std::string_view text) {
  const std::string lower = lower_case(trimmed(text));
  if (lower.ends_with("/move") || lower.ends_with('d'))
    return time_for_each_move(text, trimmed(std::string_view(lower).substr(0, lower.rfind("/move"))));
  const auto plus = text.find('+');
  const auto initial = duration_of(trimmed(text.substr(0, plus)), 60'000);
  const auto increment =
      duration_of(plus == std::string_view::npos ? "0" : trimmed(text.substr(plus + 1)), 1000);
  if (!initial && plus == std::string_view::npos && lower.size() > 1 &&
      number_in<int>(lower.substr(0, lower.size() - 1)) &&
      std::string_view("smh").find(lower.back()) != std::string_view::npos)
    throw UsageError(fmt::format(
        "write {}/move for that much for each move, or give minutes for the whole game, such as 5+3", lower));
  if (!initial || !increment) {
    throw UsageError(
        fmt::format("--clock takes minutes, plus seconds a move, such as 5+3, or a time for each move, such "
                    "as 3d/move; not {}",
                    quote(text)));
  }
  const protocol::TimeControl clock{*initial, *increment};
  try {
    clock.validate();
  } catch (const protocol::Refusal&) {
    throw UsageError("--clock takes from 1 second to 24 hours, plus up to 1 hour a move");
  }
  return clock;
}

}  // namespace othello::cli
