#pragma once

#include "io/table/Columns.h"

namespace tilth {

struct TimeStamp {
    Date date;
    double hour = 0; ///< Up to 24, which ends that date.

    double hours() const { return 24.0 * double(date.time_since_epoch().count()) + hour; }
};

/// Each row's time, from a column of dates or those of the year and the day, and any of the time. Fails if
/// the order of day and month is needed and not known.
Result<std::vector<TimeStamp>> stampsIn(const TableColumns& columns);

/// The order of day and month, if any of its dates shows it or none depends on it. Call stampsIn() first.
DateOrder orderShownIn(const TableColumns& columns);

} // namespace tilth
