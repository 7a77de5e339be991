#include "io/table/WeatherReader.h"

#include "base/Limits.h"
#include "base/Parameter.h"
#include "base/Text.h"
#include "io/table/WeatherUnits.h"

#include <map>
#include <numeric>
#include <set>

namespace tilth {
namespace {

enum class Gathering { Highest, Lowest, Mean, Sum };
using Series = std::vector<double>; ///< By day, with NaN for a gap.

class WeatherGatherer {
public:
    WeatherGatherer(const TableColumns& columns, std::vector<TimeStamp> stamps, const SkyByDate& sky,
                    Warnings& warnings)
        : columns_(columns), stamps_(std::move(stamps)), sky_(sky), warnings_(warnings) {}

    Result<StationWeather> gather() {
        TILTH_CHECK(findDays());
        TILTH_CHECK(chooseColumns());
        TILTH_CHECK(settleWeatherUnits(columns_, stamps_, sky_, warnings_));
        const char* highs = columns_.find("tmax") ? "tmax" : "temperature";
        const char* lows = columns_.find("tmin") ? "tmin" : "temperature";
        TILTH_CHECK(take(&DayWeather::high, highs, Gathering::Highest, {-90, 60}));
        TILTH_CHECK(take(&DayWeather::low, lows, Gathering::Lowest, {-90, 60}));
        TILTH_CHECK(take(&DayWeather::rain, "rain", Gathering::Sum, {0, 2000}));
        TILTH_CHECK(take(&DayWeather::irrigation, "irrigation", Gathering::Sum, {0, 2000}));
        TILTH_CHECK(take(&DayWeather::wind, "wind", Gathering::Mean, {0, 80}));
        TILTH_CHECK(takeHumidity());
        TILTH_CHECK(takeRadiation());
        TILTH_CHECK(fillGaps());
        checkDays();
        if (const auto wind = columns_.find("wind")) {
            const double height = heightIn(columns_[*wind].heading).value_or(columns_.dialect().windHeight);
            weather_.windHeight = Range{0.2, 100}.contains(height) ? std::optional(height) : std::nullopt;
        }
        nameUnknownColumns();
        return weather_;
    }

private:
    void warn(const std::string& what) {
        if (std::string warning = fmt::format("{}: {}", columns_.table().name(), what);
            std::ranges::count(warnings_, warning) == 0)
            warnings_.push_back(std::move(warning));
    }

    /// Such as "2021-04-03, 2021-05-01 to 2021-05-09".
    std::string spansOf(const std::set<size_t>& days) const {
        std::vector<std::string> spans;
        for (const size_t day : days)
            if (day == 0 || !days.contains(day - 1))
                spans.push_back(formatDate(weather_.dateOf(day)));
            else if (!days.contains(day + 1))
                spans.back() += " to " + formatDate(weather_.dateOf(day));
        return someOf(spans, 8);
    }

    bool isDaily() const { return rowsPerDay_ < 1.5; }
    bool isEnough(double rows) const { return rows >= 0.8 * rowsPerDay_; }

    Result<> findDays() {
        std::set<double> times;
        for (const TimeStamp& stamp : stamps_)
            times.insert(stamp.hours());
        std::vector<double> steps(times.size());
        std::adjacent_difference(times.begin(), times.end(), steps.begin());
        std::sort(steps.begin() + 1, steps.end());
        rowsPerDay_ = steps.size() > 1 ? std::max(24 / steps[(steps.size() + 1) / 2], 1.0) : 1;
        rowsPerDay_ = isDaily() ? 1 : rowsPerDay_;
        if (steps.size() > 3 && steps[1] >= 6 * 24)
            return fail("{}: its rows are {:.0f} days apart or more, and a season needs each day; if the day "
                        "and the month are swapped, give --date-order",
                        columns_.table().name(), steps[1] / 24);
        if (columns_.dialect().stampsClose) {
            for (TimeStamp& stamp : stamps_)
                stamp.date -= std::chrono::days(isDaily() ? stamp.hour < 12 : stamp.hour == 0);
            if (isDaily() && stamps_[0].hour < 12)
                warn("the logger stamps a day when it is over, so each row is taken for the day before");
        }

        std::map<Date, double> counts;
        for (const TimeStamp& stamp : stamps_)
            ++counts[stamp.date];
        for (const bool atEnd : {false, true})
            if (const auto day = atEnd ? std::prev(counts.end()) : counts.begin(); !isEnough(day->second)) {
                if (counts.size() == 1)
                    return fail("{}: it holds no whole day", columns_.table().name());
                warn(fmt::format("{} is left out, since it has only {:.0f} of a day's {:.0f} rows",
                                 formatDate(day->first), day->second, rowsPerDay_));
                counts.erase(day);
            }
        const Date first = weather_.start = counts.begin()->first;
        const Date last = counts.rbegin()->first;
        if ((last - first).count() >= limits::weatherDays)
            return fail("{}: it runs from {} to {}, which is beyond the limit of 200 years",
                        columns_.table().name(), formatDate(first), formatDate(last));
        weather_.days.assign((last - first).count() + 1, {.rain = NAN, .irrigation = NAN});
        return {};
    }

    bool hasNumbers(std::string_view role) const {
        const auto column = columns_.find(role);
        for (size_t row = 0; column && row < stamps_.size(); ++row)
            if (const Result<double> number = columns_.number(row, *column); !number || !std::isnan(*number))
                return true;
        return false;
    }

    /// Of those that tell the same thing, the user's or else the best.
    Result<> chooseColumns() {
        const bool hasExtremes = columns_.find("tmax") && columns_.find("tmin");
        if (!hasExtremes && (isDaily() || !columns_.find("temperature")))
            return fail("{}: it needs the day's highest and lowest temperature; name them with --column "
                        "tmax=HEADING and --column tmin=HEADING. Its headings are {}",
                        columns_.table().name(), columns_.listOfHeadings());
        columns_.drop(hasExtremes ? "temperature" : "");
        columns_.drop(columns_.dialect().radiationIsOfDaylight ? "" : "day-length");
        using Rivals = std::vector<std::string_view>;
        for (const Rivals& rivals : {Rivals{"dew-point", "vapour-pressure", "rhmax rhmin", "humidity"},
                                     Rivals{"radiation", "sunshine"}}) {
            const auto leader = [](std::string_view roles) { return words(roles).front(); };
            auto best = std::ranges::find_if(rivals, [&](std::string_view roles) {
                return columns_.find(leader(roles)) && columns_[*columns_.find(leader(roles))].isChosen;
            });
            if (best == rivals.end())
                best = std::ranges::find_if(
                    rivals, [&](std::string_view roles) { return hasNumbers(leader(roles)); });
            for (const std::string_view roles : rivals)
                columns_.drop(best != rivals.end() && roles == *best ? "" : roles);
        }
        if (!columns_.find("rain"))
            warn("there is no column for rain, such as Precip, so none falls; --column rain=HEADING names "
                 "one");
        return {};
    }

    struct Tally {
        double value = NAN;
        double rows = 0;

        void add(double more, Gathering gathering) {
            value = rows++ == 0                       ? more
                    : gathering == Gathering::Highest ? std::max(value, more)
                    : gathering == Gathering::Lowest  ? std::min(value, more)
                                                      : value + more;
        }
    };

    /// `possible` is for one row, in Tilth's unit.
    Result<std::vector<Tally>> talliesOf(int column, Gathering gathering, Range possible) {
        const Table& table = columns_.table();
        const Column& about = columns_[column];
        std::vector<Tally> tallies(weather_.days.size());
        std::map<double, double> seen; // By time.
        std::map<size_t, int> repeats;
        std::set<size_t> spoilt;
        std::vector<size_t> impossible;
        for (size_t row = 0; row < stamps_.size(); ++row) {
            TILTH_TRY(const double given, columns_.number(row, column));
            const double value = about.unit.of(given);
            const auto day = size_t((stamps_[row].date - weather_.start).count());
            if (day >= tallies.size() || std::isnan(value))
                continue;
            if (!possible.contains(value)) {
                impossible.push_back(row);
                spoilt.insert(day);
            } else if (const auto [earlier, isNew] =
                           seen.emplace(isDaily() ? double(day) : stamps_[row].hours(), value);
                       isNew) {
                tallies[day].add(value, gathering);
            } else if (std::abs(earlier->second - value) > 1e-3) {
                // Clocks that go back repeat an hour.
                if (isDaily() || ++repeats[day] > std::max(rowsPerDay_ / 24, 1.0))
                    return fail("{}: {} is here a second time, with another {}; Tilth needs the rows of one "
                                "station, each once",
                                table.placeOf(row), formatDate(stamps_[row].date),
                                lowerCase(about.role->label));
                tallies[day].add(value, gathering);
            }
        }
        if (impossible.empty())
            return tallies;
        if (seen.empty() || (impossible.size() > 1 && 4 * impossible.size() > seen.size()))
            return fail("{}: {} cannot be {} in {}, nor can {} more of its values; give its unit with {}",
                        table.placeOf(impossible[0]), about.heading, table.text(impossible[0], column),
                        about.unit.name, impossible.size() - 1, columns_.flagFor(column, "UNIT"));
        warn(fmt::format("{} cannot be {} (line {}), so it has a gap on {}", about.heading,
                         table.text(impossible[0], column), words(table.placeOf(impossible[0])).back(),
                         spansOf(spoilt)));
        return tallies;
    }

    Result<Series> seriesOf(std::string_view role, Gathering gathering, Range possible) {
        Series series(weather_.days.size(), NAN);
        const auto column = columns_.find(role);
        if (!column)
            return series;
        TILTH_TRY(const std::vector<Tally> tallies, talliesOf(*column, gathering, possible));
        const bool isWater = columns_[*column].role->dimension == Dimension::Depth;
        const bool isRate = columns_[*column].unit.isRate;
        std::set<size_t> partial;
        for (size_t day = 0; day < series.size(); ++day) {
            const auto [value, rows] = tallies[day];
            if (isWater && rows > 0) // What was not recorded did not fall.
                series[day] = isRate ? value / rowsPerDay_ : value;
            else if (isEnough(rows))
                series[day] = gathering < Gathering::Mean
                                  ? value
                                  : value / rows * (gathering == Gathering::Sum && !isRate ? rowsPerDay_ : 1);
            if (role == "rain" && rows > 0 && rows < 0.95 * rowsPerDay_)
                partial.insert(day);
        }
        if (!partial.empty())
            warn(fmt::format("some rows of rain are missing on {}, and are taken as 0", spansOf(partial)));
        return series;
    }

    Result<> take(float DayWeather::* member, std::string_view role, Gathering gathering, Range possible) {
        TILTH_TRY(const Series series, seriesOf(role, gathering, possible));
        for (size_t day = 0; day < series.size(); ++day)
            weather_.days[day].*member = float(series[day]);
        if (columns_.find(role))
            taken_.emplace_back(member, member == &DayWeather::high  ? "highest temperature"
                                        : member == &DayWeather::low ? "lowest temperature"
                                                                     : lowerCase(findRole(role)->label));
        return {};
    }

    Result<> takeHumidity() {
        if (columns_.find("vapour-pressure")) {
            TILTH_CHECK(take(&DayWeather::dewPoint, "vapour-pressure", Gathering::Mean, {1e-4, 8}));
            for (DayWeather& day : weather_.days) // FAO-56's equation 14, turned round.
                day.dewPoint = 237.3f / (17.27f / std::log(day.dewPoint / 0.6108f) - 1);
            return {};
        }
        TILTH_CHECK(take(&DayWeather::dewPoint, "dew-point", Gathering::Mean, {-90, 45}));
        const bool isOne = columns_.find("humidity").has_value();
        TILTH_CHECK(
            take(&DayWeather::highHumidity, isOne ? "humidity" : "rhmax", Gathering::Highest, {0, 105}));
        return take(&DayWeather::lowHumidity, isOne ? "humidity" : "rhmin", Gathering::Lowest, {0, 105});
    }

    Result<> takeRadiation() {
        if (columns_.find("sunshine")) {
            TILTH_CHECK(take(&DayWeather::radiation, "sunshine", Gathering::Sum, {0, 24}));
            for (size_t day = 0; day < weather_.days.size(); ++day) { // Ångström's formula, as in FAO-56.
                const DaySky sky = sky_(weather_.dateOf(day));
                float& value = weather_.days[day].radiation;
                value = float(sky.radiation * (0.25 + 0.5 * std::min(value / std::max(sky.hours, 0.1), 1.0)));
            }
            return {};
        }
        const auto column = columns_.find("radiation");
        // The whole column is judged first, since its unit is the likelier fault.
        TILTH_CHECK(take(&DayWeather::radiation, "radiation", Gathering::Sum,
                         {isDaily() ? 0.0 : -3.0, isDaily() ? 1e12 : 1e6}));
        TILTH_TRY(const Series hours, seriesOf("day-length", Gathering::Mean, {0, 24}));
        for (size_t day = 0;
             column && columns_[*column].unit.isRate && columns_.find("day-length") && day < hours.size();
             ++day)
            weather_.days[day].radiation *= float(hours[day] / 24);
        TILTH_CHECK(checkRadiation(columns_, weather_, sky_, warnings_));
        std::set<size_t> spoilt;
        for (size_t day = 0; day < weather_.days.size(); ++day)
            if (float& value = weather_.days[day].radiation; value > 50) {
                value = NAN;
                spoilt.insert(day);
            }
        if (!spoilt.empty())
            warn(fmt::format("{} is more than the sun gives, so it has a gap on {}",
                             columns_[*column].heading, spansOf(spoilt)));
        return {};
    }

    /// Water is taken as none, and all else is interpolated.
    Result<> fillGaps() {
        std::vector<DayWeather>& days = weather_.days;
        for (const auto& [member, what] : taken_) {
            std::vector<size_t> known;
            std::set<size_t> missing;
            for (size_t day = 0; day < days.size(); ++day)
                std::isnan(days[day].*member) ? void(missing.insert(day)) : known.push_back(day);
            if (known.empty() && (member == &DayWeather::high || member == &DayWeather::low))
                return fail("{}: no day has its {}", columns_.table().name(), what);
            const bool isWater = member == &DayWeather::rain || member == &DayWeather::irrigation;
            for (const size_t day : isWater || known.empty() ? std::set<size_t>() : missing) {
                const auto next = std::ranges::lower_bound(known, day);
                const size_t after = next == known.end() ? known.back() : *next;
                const size_t before = next == known.begin() ? after : next[-1];
                days[day].*member =
                    std::lerp(days[before].*member, days[after].*member,
                              after > before ? float(day - before) / float(after - before) : 0);
            }
            if (!missing.empty() && member != &DayWeather::irrigation)
                warn(fmt::format("the {} is missing on {}, and {}", what, spansOf(missing),
                                 isWater         ? "is taken as 0"
                                 : known.empty() ? "is not used"
                                                 : "is interpolated"));
        }
        for (DayWeather& day : days)
            for (float* water : {&day.rain, &day.irrigation})
                *water = std::isnan(*water) ? 0 : *water;
        return {};
    }

    void checkDays() {
        std::vector<DayWeather>& days = weather_.days;
        std::set<size_t> swapped;
        for (size_t day = 0; day < days.size(); ++day)
            if (days[day].low > days[day].high) {
                std::swap(days[day].low, days[day].high);
                swapped.insert(day);
            }
        if (!swapped.empty())
            warn(fmt::format("the lowest temperature is above the highest on {}; they are swapped",
                             spansOf(swapped)));
        if (days.size() >= 10 && std::ranges::is_sorted(days, {}, &DayWeather::rain) &&
            days[days.size() / 2].rain > 0 && days.back().rain > days.front().rain)
            warn("its rain never falls from one day to the next, so it may be a running total, which Tilth "
                 "does not undo");
    }

    /// One of them may be what the season lacks.
    void nameUnknownColumns() {
        const DayWeather& day = weather_.days.front();
        std::vector<std::string> unknown;
        for (const Column& column : columns_.all())
            if (!column.role && !column.isAside && !column.preview.empty())
                unknown.push_back(column.heading);
        if (!unknown.empty() && (std::isnan(day.radiation + day.wind) ||
                                 (std::isnan(day.dewPoint) && std::isnan(day.highHumidity))))
            warn(fmt::format("these columns are not used: {}. If one is radiation, humidity or wind, say so "
                             "with --column ROLE=HEADING:UNIT",
                             someOf(unknown, 20)));
    }

    const TableColumns& columns_;
    std::vector<TimeStamp> stamps_;
    const SkyByDate& sky_;
    Warnings& warnings_;
    double rowsPerDay_ = 1;
    StationWeather weather_;
    std::vector<std::pair<float DayWeather::*, std::string>> taken_;
};

} // namespace

Result<StationWeather> readWeather(const Path& file, const TableOptions& options, const SkyByDate& sky,
                                   Warnings& warnings) {
    TILTH_TRY(const TableColumns columns, TableColumns::read(file, TableKind::Weather, options, warnings));
    TILTH_TRY(std::vector<TimeStamp> stamps, stampsIn(columns));
    return WeatherGatherer(columns, std::move(stamps), sky, warnings).gather();
}

} // namespace tilth
