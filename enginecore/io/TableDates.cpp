#include "io/TableDates.h"

#include "base/Text.h"

namespace tilth {

namespace {

Result<std::vector<Date>> datesFromText(const Table& table, int column, DateOrder order) {
    std::vector<Date> dates(table.rows());
    for (size_t row = 0; row < dates.size(); ++row) {
        TILTH_TRY(dates[row], parseDate(table.text(row, column), order).at(table.placeOf(row)));
    }
    return dates;
}

Result<Date> dateFromParts(const Table& table, size_t row, int yearColumn, std::optional<int> monthColumn,
                           int dayColumn) {
    TILTH_TRY(const double year, table.number(row, yearColumn));
    TILTH_TRY(const double month, monthColumn ? table.number(row, *monthColumn) : 1.0);
    TILTH_TRY(const double day, table.number(row, dayColumn));
    if (monthColumn)
        return makeDate(year, month, day).at(table.placeOf(row));
    TILTH_TRY(const Date last, makeDate(year, 12, 31).at(table.placeOf(row)));
    if (day < 1 || day > dayOfYear(last))
        return fail("{} has no day {}", formatNumber(year), formatNumber(day)).at(table.placeOf(row));
    return last + std::chrono::days(int(day) - dayOfYear(last));
}

} // namespace

Result<std::vector<Date>> datesIn(const Table& table, DateOrder order) {
    const auto column = [&](std::initializer_list<std::string_view> names) { return table.column(names); };
    const auto year = column({"year", "yr", "yyyy"});
    const auto ordinal = column({"doy", "dayofyear", "yday", "julianday", "jday"});
    const auto month = ordinal ? std::nullopt : column({"month", "mo", "mon", "mm"});
    if (const auto day = ordinal ? ordinal : column({"day", "dy", "dd"}); year && day) {
        std::vector<Date> dates(table.rows());
        for (size_t row = 0; row < dates.size(); ++row) {
            TILTH_TRY(dates[row], dateFromParts(table, row, *year, month, *day));
        }
        return dates;
    }

    const auto whole = table.column(std::span(datedHeadings).first(8));
    if (!whole)
        return fail("{}: there is no column Date, and no Year with DOY", table.placeOf(0));
    if (order != DateOrder::Unknown)
        return datesFromText(table, *whole, order);
    auto dayFirst = datesFromText(table, *whole, DateOrder::DayFirst);
    const auto monthFirst = datesFromText(table, *whole, DateOrder::MonthFirst);
    if (dayFirst && monthFirst && *dayFirst != *monthFirst)
        return fail("{}: dates such as {} may have the day or the month first; say which with --date-order "
                    "dmy or mdy",
                    table.placeOf(0), table.text(0, *whole));
    if (dayFirst || monthFirst)
        return dayFirst ? dayFirst : monthFirst;
    // The order that gets further has the truer complaint.
    for (size_t row = 0; row < table.rows(); ++row)
        if (const bool fitsDayFirst(parseDate(table.text(row, *whole), DateOrder::DayFirst));
            fitsDayFirst != bool(parseDate(table.text(row, *whole), DateOrder::MonthFirst)))
            return fitsDayFirst ? dayFirst : monthFirst;
    return dayFirst;
}

} // namespace tilth
