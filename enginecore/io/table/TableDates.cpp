#include "io/table/TableDates.h"

#include "base/Text.h"

namespace tilth {

namespace {

/// As in 2022060314.
bool hasHourGluedOn(std::string_view text) {
    return (text.size() == 10 || text.size() == 12) &&
           text.find_first_not_of("0123456789") == std::string_view::npos;
}

/// From 14:30 or 2:30:00 PM anywhere in the text; nothing if it has no colon.
std::optional<double> clockIn(std::string_view text) {
    const size_t colon = text.find(':');
    if (colon == std::string_view::npos || colon == 0)
        return std::nullopt;
    const size_t start = text.find_last_not_of("0123456789", colon - 1) + 1;
    const double minutes =
        parseNumber(text.substr(colon + 1, 2)).value_or(0) +
        (text.substr(colon + 1).find(':') == 2 ? parseNumber(text.substr(colon + 4, 2)).value_or(0) / 60 : 0);
    double hour = parseNumber(text.substr(start, colon - start)).value_or(0);
    if (const std::string rest = lowerCase(text.substr(colon));
        rest.find("am") != std::string::npos || rest.find("pm") != std::string::npos)
        hour = std::fmod(hour, 12) + (rest.find("pm") != std::string::npos ? 12 : 0);
    return hour + minutes / 60;
}

double hourInDate(std::string_view text) {
    if (hasHourGluedOn(text))
        return *parseNumber(text.substr(8, 2)) + parseNumber(text.substr(10)).value_or(0) / 60;
    const double serial =
        parseNumber(text).value_or(0); // A spreadsheet's day number has the time as its fraction.
    return clockIn(text).value_or(std::round(1440 * (serial - std::floor(serial))) / 60);
}

/// A column of plain numbers holds hours, or hours and minutes as in 1430.
Result<> addTimes(const Table& table, int column, std::vector<TimeStamp>& stamps) {
    bool hasMinutes = false;
    for (size_t row = 0; row < stamps.size(); ++row)
        hasMinutes = hasMinutes || parseNumber(table.text(row, column)).value_or(0) > 24;
    for (size_t row = 0; row < stamps.size(); ++row) {
        const std::optional<double> clock = clockIn(table.text(row, column));
        TILTH_TRY(const double number, clock                          ? *clock
                                       : table.isMissing(row, column) ? 0
                                                                      : table.number(row, column));
        stamps[row].hour =
            !clock && hasMinutes ? std::floor(number / 100) + std::fmod(number, 100) / 60 : number;
    }
    return {};
}

Result<std::vector<Date>> datesFromText(const Table& table, int column, DateOrder order) {
    std::vector<Date> dates(table.rows());
    for (size_t row = 0; row < dates.size(); ++row) {
        const std::string_view text = table.text(row, column);
        TILTH_TRY(dates[row],
                  parseDate(hasHourGluedOn(text) ? text.substr(0, 8) : text, order).at(table.placeOf(row)));
    }
    return dates;
}

/// DSSAT writes the year and its day as 21182 or 2021182, which would pass for a spreadsheet's day number.
Result<std::vector<Date>> datesOfDssat(const Table& table, int column) {
    std::vector<Date> dates(table.rows());
    for (size_t row = 0; row < dates.size(); ++row) {
        TILTH_TRY(const double number, table.number(row, column));
        const double year = std::floor(number / 1000);
        TILTH_TRY(const Date first, makeDate(year + (year < 40    ? 2000
                                                     : year < 100 ? 1900
                                                                  : 0),
                                             1, 1)
                                        .at(table.placeOf(row)));
        dates[row] = first + std::chrono::days(int(std::fmod(number, 1000)) - 1);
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

Result<std::vector<Date>> datesIn(const TableColumns& columns) {
    const Table& table = columns.table();
    const DateOrder order =
        columns.options().order != DateOrder::Unknown ? columns.options().order : columns.dialect().order;
    const auto year = columns.find("year");
    const auto ordinal = columns.find("doy");
    const auto month = ordinal ? std::nullopt : columns.find("month");
    const bool isChosen = columns.find("date") && columns[*columns.find("date")].isChosen;
    if (const auto day = ordinal ? ordinal : columns.find("day"); year && day && !isChosen) {
        columns.drop(ordinal ? "date month day" : "date");
        std::vector<Date> dates(table.rows());
        for (size_t row = 0; row < dates.size(); ++row) {
            TILTH_TRY(dates[row], dateFromParts(table, row, *year, month, *day));
        }
        return dates;
    }
    // With nothing better, a column called Time or Day has the whole date.
    for (const char* role : {"time", "day"})
        if (const auto column = columns.find(role); column && !columns.find("date"))
            columns[*column].role = findRole("date");
    columns.drop("year month day doy");
    const auto whole = columns.find("date");
    if (!whole)
        return fail("{}: there is no column Date, and no Year with DOY; name one with --column date=HEADING",
                    table.placeOf(0));
    if (columns[*whole].heading == "@DATE")
        return datesOfDssat(table, *whole);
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

} // namespace

Result<std::vector<TimeStamp>> stampsIn(const TableColumns& columns) {
    TILTH_TRY(const std::vector<Date> dates, datesIn(columns));
    const auto whole = columns.find("date");
    std::vector<TimeStamp> stamps(dates.size());
    for (size_t row = 0; row < dates.size(); ++row)
        stamps[row] = {dates[row], whole ? hourInDate(columns.table().text(row, *whole)) : 0};
    if (const auto time = columns.find("time"))
        TILTH_CHECK(addTimes(columns.table(), *time, stamps));
    for (size_t row = 0; row < dates.size(); ++row)
        if (stamps[row].hour < 0 || stamps[row].hour > 24)
            return fail("{}: its time is not one of a day", columns.table().placeOf(row));
    return stamps;
}

DateOrder orderShownIn(const TableColumns& columns) {
    const auto whole = columns.find("date");
    for (size_t row = 0; whole && row < columns.table().rows(); ++row) {
        const Result<Date> dayFirst = parseDate(columns.table().text(row, *whole), DateOrder::DayFirst);
        const Result<Date> monthFirst = parseDate(columns.table().text(row, *whole), DateOrder::MonthFirst);
        if (bool(dayFirst) != bool(monthFirst))
            return dayFirst ? DateOrder::DayFirst : DateOrder::MonthFirst;
        if (const std::string text = dayFirst ? formatDate(*dayFirst) : "";
            dayFirst && *dayFirst == *monthFirst && text.substr(5, 2) != text.substr(8))
            return DateOrder::DayFirst;
    }
    return DateOrder::Unknown;
}

} // namespace tilth
