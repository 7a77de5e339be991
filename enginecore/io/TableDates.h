#pragma once

#include "base/Date.h"
#include "io/Table.h"

namespace tilth {

/// Each row's date, from a column of dates, or those of the year and the day. Fails if `order` is needed and
/// not given.
Result<std::vector<Date>> datesIn(const Table& table, DateOrder order);

/// Headings that mark the row of headings in a table with dates.
constexpr std::array<std::string_view, 11> datedHeadings{
    "date", "datum", "datetime", "timestamp", "time", "fecha", "yyyymmdd", "day", "year", "yr", "doy"};

} // namespace tilth
