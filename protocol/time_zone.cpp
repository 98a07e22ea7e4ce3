#include "protocol/time_zone.hpp"

#include <memory>

#include <unicode/basictz.h>
#include <unicode/strenum.h>

#include "protocol/icu.hpp"
#include "protocol/reasons.hpp"

namespace othello::protocol {
namespace {

std::unique_ptr<icu::TimeZone> zone_called(const std::string& name) {
  return std::unique_ptr<icu::TimeZone>(icu::TimeZone::createTimeZone(to_icu(name)));
}

}  // namespace

std::string clean_time_zone(std::string_view name) {
  const icu::UnicodeString wanted = to_icu(name);
  const std::unique_ptr<icu::StringEnumeration> zones(icu::TimeZone::createEnumeration(IcuStatus()));
  // ICU also has abbreviations, and takes BST for Bangladesh.
  for (const auto* zone = zones->snext(IcuStatus()); zone != nullptr; zone = zones->snext(IcuStatus())) {
    if (zone->caseCompare(wanted, U_FOLD_CASE_DEFAULT) == 0 && (zone->length() > 3 || *zone == u"UTC"))
      return from_icu(*zone);
  }
  throw why::unknown_time_zone(name);
}

std::string own_time_zone() try {
  icu::UnicodeString name;
  return clean_time_zone(
      from_icu(std::unique_ptr<icu::TimeZone>(icu::TimeZone::createDefault())->getID(name)));
} catch (const Refusal&) {
  return "UTC";
}

LocalTime local_time(UtcTime time, const std::string& zone) {
  std::int32_t standard = 0;
  std::int32_t summer = 0;
  zone_called(zone)->getOffset(static_cast<UDate>(time.time_since_epoch().count()), /*local=*/0, standard,
                               summer, IcuStatus());
  return LocalTime(time.time_since_epoch() + Millis(standard + summer));
}

UtcTime utc_time(LocalTime time, const std::string& zone) {
  std::int32_t standard = 0;
  std::int32_t summer = 0;
  dynamic_cast<const icu::BasicTimeZone&>(*zone_called(zone))
      .getOffsetFromLocal(static_cast<UDate>(time.time_since_epoch().count()), UCAL_TZ_LOCAL_FORMER,
                          UCAL_TZ_LOCAL_FORMER, standard, summer, IcuStatus());
  return UtcTime(time.time_since_epoch() - Millis(standard + summer));
}

}  // namespace othello::protocol
