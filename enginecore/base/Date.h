#pragma once

#include "base/Result.h"

#include <chrono>
#include <string_view>

namespace tilth {

using Date = std::chrono::sys_days;

/// Of dates such as 03/04/2021.
enum class DateOrder { Unknown, DayFirst, MonthFirst };

/// Takes 2021-04-03, 20210403, 3 Apr 2021, Apr 3, 2021, a spreadsheet's day number, and 03/04/2021 if the
/// order is given or only one can be meant. A time after it is ignored.
Result<Date> parseDate(std::string_view text, DateOrder order);
/// Fails for a day that the year or the month does not have.
Result<Date> makeDate(double year, double month, double day);
/// As 2021-04-03.
std::string formatDate(Date date);
/// From 1.
int dayOfYear(Date date);

} // namespace tilth
