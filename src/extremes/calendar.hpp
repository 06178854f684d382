#pragma once

#include <cstdint>
#include <string>

namespace wasserfit::detail {

inline constexpr double seconds_a_day = 86'400;
inline constexpr double seconds_a_year = 365.2425 * seconds_a_day;
/// Times are held to years of four digits, on either side of year 0.
inline constexpr int latest_year = 9999;

/// Whether it lies within those years.
bool is_time(double time);

/// Months are counted from January of year 0.
std::int64_t month_of(double time);
double start_of_month(std::int64_t month);
std::int64_t year_of_month(std::int64_t month);
/// Such as "October", for a month from 1 to 12.
std::string month_name(unsigned month);

}  // namespace wasserfit::detail
