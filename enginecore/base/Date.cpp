#include "base/Date.h"

#include "base/Text.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace tilth {

namespace {

/// 0 if it names none.
int monthNamed(std::string_view word) {
    constexpr std::array<std::string_view, 12> names{"jan", "feb", "mar", "apr", "may", "jun",
                                                     "jul", "aug", "sep", "oct", "nov", "dec"};
    return int(std::ranges::find(names, word.substr(0, 3)) - names.begin() + 1) % 13;
}

double fullYear(std::string_view digits) {
    const double year = parseNumber(digits).value_or(NAN);
    return digits.size() > 2 ? year : year + (year < 69 ? 2000 : 1900);
}

} // namespace

Result<Date> makeDate(double year, double month, double day) {
    const auto fits = [](double number, double most) {
        return number >= 1 && number <= most && number == std::floor(number);
    };
    if (fits(year, 9999) && fits(month, 12) && fits(day, 31))
        if (const auto date = std::chrono::year(int(year)) / int(month) / int(day); date.ok())
            return Date(date);
    return fail("there is no day {} in month {} of {}", formatNumber(day), formatNumber(month),
                formatNumber(year));
}

Result<Date> parseDate(std::string_view text, DateOrder order) {
    // Loggers write millions of these.
    if (constexpr std::string_view usual = "0000-00-00 00:";
        (text.size() == 10 || text.size() > usual.size()) &&
        std::ranges::equal(text.substr(0, usual.size()), usual.substr(0, text.size()),
                           [](char letter, char wanted) {
                               return wanted == '0' ? letter >= '0' && letter <= '9'
                                                    : letter == wanted || (wanted == ' ' && letter == 'T');
                           }))
        return makeDate(*parseNumber(text.substr(0, 4)), *parseNumber(text.substr(5, 2)),
                        *parseNumber(text.substr(8, 2)));
    std::string lower = lowerCase(trim(text));
    if (const size_t colon = lower.find(':'); colon != std::string::npos)
        lower.resize(std::min(lower.find_last_of(" t", colon), colon));
    const auto number = parseNumber(lower);
    if (number && *number > 1e7)
        return makeDate(std::floor(*number / 1e4), std::fmod(std::floor(*number / 100), 100),
                        std::fmod(*number, 100));
    if (number && *number > 10'000 && *number < 100'000)
        return *makeDate(1899, 12, 30) + std::chrono::days(int(*number));

    const auto parts = words(lower, "-/., ");
    const auto numberAt = [&](size_t index) {
        return monthNamed(parts[index]) > 0 ? monthNamed(parts[index])
                                            : parseNumber(parts[index]).value_or(NAN);
    };
    if (parts.size() != 3 || std::isnan(numberAt(0) + numberAt(1) + numberAt(2)))
        return fail("'{:.30}' is not a date, such as 2021-04-03", text);
    if (parts[0].size() == 4 && monthNamed(parts[0]) == 0)
        return makeDate(numberAt(0), numberAt(1), numberAt(2));
    const Result<Date> dayFirst = makeDate(fullYear(parts[2]), numberAt(1), numberAt(0));
    const Result<Date> monthFirst = makeDate(fullYear(parts[2]), numberAt(0), numberAt(1));
    if (monthNamed(parts[0]) + monthNamed(parts[1]) > 0)
        return monthNamed(parts[0]) > 0 ? monthFirst : dayFirst;
    if (order != DateOrder::Unknown)
        return order == DateOrder::DayFirst ? dayFirst : monthFirst;
    if (dayFirst && monthFirst && *dayFirst != *monthFirst)
        return fail("'{:.30}' may have the day or the month first", text);
    return monthFirst ? monthFirst : dayFirst;
}

std::string formatDate(Date date) {
    const std::chrono::year_month_day parts(date);
    return fmt::format("{:04}-{:02}-{:02}", int(parts.year()), unsigned(parts.month()),
                       unsigned(parts.day()));
}

int dayOfYear(Date date) {
    return int((date - Date(std::chrono::year_month_day(date).year() / 1 / 1)).count()) + 1;
}

} // namespace tilth
