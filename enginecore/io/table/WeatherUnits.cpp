#include "io/table/WeatherUnits.h"

#include "base/Text.h"

namespace tilth {

namespace {

/// NaN for none.
double quantileOf(std::vector<double> values, double share) {
    std::erase_if(values, [](double value) { return std::isnan(value); });
    std::ranges::sort(values);
    return values.empty() ? NAN : values[size_t(std::lround(share * double(values.size() - 1)))];
}

Unit temperatureUnit(std::string_view name) {
    return *parseUnit(name, Dimension::Temperature);
}

/// How a column of temperatures stands to the extremes of climates under that much sun.
class Warmth {
public:
    Warmth(const TableColumns& columns, int column, const std::vector<TimeStamp>& stamps,
           const SkyByDate& sky) {
        constexpr std::chrono::days lag(30); // Of the seasons behind the sun.
        for (size_t row = 0; row < stamps.size(); row += stamps.size() / 2000 + 1)
            if (const Result<double> value = columns.number(row, column))
                samples_.emplace_back(*value, sky(stamps[row].date - lag).radiation);
    }

    /// Degrees by which the usual day is warmer than in the warmest such place.
    double tooWarmBy(const Unit& unit) const {
        return middleOf([&](glm::dvec2 sample) { return unit.of(sample.x) - std::min(15 + sample.y, 50.0); });
    }
    bool suits(const Unit& unit) const {
        return tooWarmBy(unit) <= 0 &&
               middleOf([&](glm::dvec2 sample) { return unit.of(sample.x) - (1.3 * sample.y - 47); }) > 0;
    }

private:
    template <class Measure>
    double middleOf(Measure measure) const {
        std::vector<double> values(samples_.size());
        std::ranges::transform(samples_, values.begin(), measure);
        return quantileOf(values, 0.5);
    }

    std::vector<glm::dvec2> samples_; // As written, and the sun above the atmosphere.
};

/// The most that it has. Nothing if it shows none and is all zeros, which tells nothing.
std::optional<int> decimalsIn(const TableColumns& columns, std::optional<int> column) {
    std::optional<int> most;
    for (size_t row = 0; column && row < columns.table().rows(); ++row) {
        const std::string_view text = columns.table().text(row, *column);
        const size_t mark = text.find_first_of(".,");
        if (const Result<double> value = columns.number(row, *column);
            value && !std::isnan(*value) && (*value != 0 || mark != std::string_view::npos))
            most =
                std::max(most.value_or(0), mark == std::string_view::npos ? 0 : int(text.size() - mark - 1));
    }
    return most;
}

void assumeUnit(const TableColumns& columns, Dimension dimension, std::string_view unit) {
    for (Column& column : columns.all())
        if (column.role && column.role->dimension == dimension && column.basis == Column::Basis::Assumed)
            column.unit = *parseUnit(unit, dimension);
}

Result<> chooseSystem(const TableColumns& columns, int leading, const Warmth& warmth, Warnings& warnings) {
    std::vector<UnitSystem> systems = columns.dialect().systems;
    const auto keep = [&](const auto& fits) {
        if (std::ranges::any_of(systems, fits))
            std::erase_if(systems, std::not_fn(fits));
    };
    bool assumes = false;
    for (const Column& column : columns.all()) {
        const Dimension dimension = column.role ? column.role->dimension : Dimension::None;
        if (dimension != Dimension::Temperature && dimension != Dimension::Depth)
            continue;
        assumes = assumes || column.basis == Column::Basis::Assumed;
        if (column.basis != Column::Basis::Assumed)
            keep([&](const UnitSystem& system) {
                return parseUnit(dimension == Dimension::Depth ? system.rain : system.temperature, dimension)
                           ->name == column.unit.name;
            });
    }
    const std::optional<int> rainDecimals = decimalsIn(columns, columns.find("rain"));
    keep([&](const UnitSystem& system) {
        return decimalsIn(columns, leading) <= system.temperatureDecimals &&
               rainDecimals <= system.rainDecimals;
    });
    keep(
        [&](const UnitSystem& system) { return warmth.tooWarmBy(temperatureUnit(system.temperature)) <= 0; });
    keep([&](const UnitSystem& system) { return rainDecimals == system.rainDecimals; });
    keep([&](const UnitSystem& system) { return warmth.suits(temperatureUnit(system.temperature)); });
    if (systems.size() > 1 && assumes)
        return fail(
            "{}: {} does not write down its units, and these numbers suit more than one; give {} or {}",
            columns.table().name(), columns.dialect().name, columns.flagFor(leading, systems[0].temperature),
            columns.flagFor(leading, systems[1].temperature));
    assumeUnit(columns, Dimension::Temperature, systems[0].temperature);
    assumeUnit(columns, Dimension::Depth, systems[0].rain);
    assumeUnit(columns, Dimension::Speed, systems[0].wind);
    if (const auto rain = columns.find("rain"); assumes && columns[leading].unit.name != "°C")
        warnings.push_back(fmt::format(
            "{}: {} does not write down its units, so they are taken as {}{}; --column gives others",
            columns.table().name(), columns.dialect().name, columns[leading].unit.name,
            rain ? " and " + columns[*rain].unit.name : ""));
    return {};
}

Result<> checkHumidity(const TableColumns& columns) {
    for (int index = 0; index < std::ssize(columns.all()); ++index)
        if (const Column& column = columns[index];
            column.role && column.role->dimension == Dimension::Humidity &&
            column.basis != Column::Basis::Chosen && !column.preview.empty() &&
            column.unit.of(std::ranges::max(column.preview)) <= 1.05) {
            if (std::ranges::any_of(columns.all(), [](const Column& other) {
                    return other.role && other.unit.name == "fraction";
                }))
                assumeUnit(columns, Dimension::Humidity, "fraction");
            else
                return fail(
                    "{}: {} is never above 1, which no air is in percent; if it is a share of 1, give {}",
                    columns.table().name(), column.heading, columns.flagFor(index, "fraction"));
        }
    return {};
}

} // namespace

Result<> settleWeatherUnits(const TableColumns& columns, const std::vector<TimeStamp>& stamps,
                            const SkyByDate& sky, Warnings& warnings) {
    const int leading = columns.find("tmax").value_or(columns.find("temperature").value_or(0));
    const Warmth warmth(columns, leading, stamps, sky);
    const std::string& file = columns.table().name();
    if (!columns.dialect().systems.empty()) {
        TILTH_CHECK(chooseSystem(columns, leading, warmth, warnings));
    } else if (const auto stated = std::ranges::find_if(columns.all(),
                                                        [](const Column& column) {
                                                            return column.role &&
                                                                   column.role->dimension ==
                                                                       Dimension::Temperature &&
                                                                   column.basis != Column::Basis::Assumed;
                                                        });
               stated != columns.all().end()) {
        assumeUnit(columns, Dimension::Temperature, std::string(stated->unit.name));
        for (const char* role : {"rain", "wind"})
            if (const auto column = columns.find(role);
                column && stated->unit.name == "°F" && columns[*column].basis == Column::Basis::Assumed)
                warnings.push_back(fmt::format("{}: {} states no unit, and is taken as {} although it stands "
                                               "beside °F; if that is wrong, give {}",
                                               file, columns[*column].heading, columns[*column].unit.name,
                                               columns.flagFor(*column, *role == 'r' ? "in" : "mph")));
    }

    const Column& column = columns[leading];
    if (const double excess = warmth.tooWarmBy(column.unit);
        excess > 0 && column.basis != Column::Basis::Chosen) {
        const auto other = words("F 0.1C K");
        const auto likely = std::ranges::find_if(
            other, [&](std::string_view unit) { return warmth.suits(temperatureUnit(unit)); });
        const std::string message =
            fmt::format("{}: in {}, {} is too warm for this place and season; give its unit, such as {}, or "
                        "the right --latitude",
                        file, column.unit.name, column.heading,
                        columns.flagFor(leading, likely == other.end() ? "F" : *likely));
        if (excess > 10)
            return Error{message};
        warnings.push_back(message);
    }
    if (const auto wind = columns.find("wind"); wind && columns[*wind].basis == Column::Basis::Assumed) {
        const Column& about = columns[*wind];
        if (const double usual = about.unit.of(quantileOf({about.preview.begin(), about.preview.end()}, 0.5));
            usual > 7)
            warnings.push_back(fmt::format(
                "{}: {} is taken as {}, which makes {:.0f} m/s the usual wind; if that is wrong, give {}",
                file, about.heading, about.unit.name, usual, columns.flagFor(*wind, "km/h")));
    }
    return checkHumidity(columns);
}

Result<> checkRadiation(const TableColumns& columns, const WeatherRecord& record, const SkyByDate& sky,
                        Warnings& warnings) {
    const auto column = columns.find("radiation");
    std::vector<double> shares;
    for (size_t day = 0; column && day < record.days.size(); ++day)
        if (const double clear = 0.75 * sky(record.dateOf(day)).radiation;
            clear > 2 && !std::isnan(record.days[day].radiation))
            shares.push_back(record.days[day].radiation / clear);
    // Some days are bright in any fortnight, and few are brighter than a clear one.
    const double usual = quantileOf(shares, 0.5);
    if (shares.empty() || (usual < 1.4 && quantileOf(shares, 0.9) > 0.3))
        return {};
    const Column& about = columns[*column];
    const std::vector<Unit> units = unitsOf(Dimension::Radiation);
    const Unit& likely = *std::ranges::min_element(units, {}, [&](const Unit& unit) {
        return std::abs(std::log(std::max(usual, 1e-9) * unit.scale / about.unit.scale / 0.7));
    });
    const std::string message = fmt::format("{}: in {}, {} is {:.0f}% of a clear sky's on the usual day; "
                                            "give its unit, such as {}, or the right --latitude",
                                            columns.table().name(), about.unit.name, about.heading,
                                            100 * usual, columns.flagFor(*column, likely.name));
    if (about.basis != Column::Basis::Chosen && (shares.size() >= 7 || usual > 2))
        return Error{message};
    warnings.push_back(message);
    return {};
}

} // namespace tilth
