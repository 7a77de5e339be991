#include "sensors/Season.h"

#include "base/Random.h"
#include "geo/RegionIndex.h"
#include "terrain/Drainage.h"
#include "terrain/Slope.h"

#include <numbers>
#include <numeric>

namespace tilth {

namespace {

/// The cells of one soil and crop, and what happens to them today.
struct Planted {
    Soil soil;
    double depletion = soil.startDepletion;
    double irrigation = 0;
    double wanted = 0;
    double used = 0;
    int cells = 0;
    int counted = 0; ///< Those that are not in a void, nor beside their field.
};

/// The number of its patch from 1, or 0. It is negative just beside one, where the field's edge still reads
/// it.
Grid<int> patchesOn(const GridShape& shape, const std::vector<Season::Patch>& patches) {
    Grid<int> numbers(shape.columns, shape.rows);
    const double beside = std::hypot(shape.cellWidth(), shape.cellDepth());
    for (int number = 0; const Season::Patch& patch : patches) {
        const RegionIndex field(patch.outline);
        ++number;
        const Window near = shape.windowOver(field.extent().grown(beside)).within(shape.whole());
        for (int y = near.row; y < near.endRow(); ++y)
            for (int x = near.column; x < near.endColumn(); ++x)
                if (const Point point = shape.pointAt(x, y); field.contains(point))
                    numbers(x, y) = number;
                else if (numbers(x, y) == 0 && glm::distance(point, field.nearestOnBoundary(point)) < beside)
                    numbers(x, y) = -number;
    }
    // A field may be so small that it lies between the samples.
    for (int number = 1; number <= std::ssize(patches); ++number)
        if (std::ranges::count(numbers.values(), number) == 0)
            std::ranges::replace(numbers.values(), -number, number);
    return numbers;
}

/// The root zones of all cells, highest first, so that a day's runoff passes down in one sweep.
class RootZones {
public:
    RootZones(const Grid<float>& heights, const Flood& flood, const GridShape& shape,
              std::vector<Planted>& planted, const Grid<int>& patches, const Grid<glm::vec2>& leans,
              const Ground& ground)
        : planted_(planted), cells_(flood.order.size()), inflow_(cells_.size() + 1) {
        std::vector<int> rank(heights.values().size());
        for (size_t index = 0; index < cells_.size(); ++index)
            rank[flood.order[cells_.size() - 1 - index]] = int(index);
        const int outside = int(cells_.size());
        for (const int at : flood.order) {
            const int x = at % shape.columns;
            const int y = at / shape.columns;
            Planted& own = planted[std::abs(patches(x, y))];
            const Soil& soil = own.soil;
            Cell& cell = cells_[rank[at]] = {.sample = at,
                                             .lean = leans(x, y),
                                             .depletion = std::min(soil.startDepletion, soil.available()),
                                             .patch = std::abs(patches(x, y)),
                                             .counts = patches(x, y) >= 0 &&
                                                       ground.heightAt(shape.pointAt(x, y)).has_value()};
            ++own.cells;
            own.counted += cell.counts;
            glm::dvec2 drops(0);
            for (int axis = 0; axis < 2; ++axis) {
                cell.below[axis] = outside;
                for (const int step : {axis == 0 ? 1 : shape.columns, axis == 0 ? -1 : -shape.columns})
                    if (const double drop =
                            flood.outlet[at] ? 0
                                             : flood.surface.values()[at] - flood.surface.values()[at + step];
                        drop > drops[axis]) {
                        drops[axis] = drop;
                        cell.below[axis] = rank[at + step];
                    }
            }
            cell.firstShare = float(drops.x > 0 ? drops.x / (drops.x + drops.y) : 0);
            // On a slope of 30%, up to half of the water runs on.
            const double slope = glm::length(gradientAt(heights, shape, x, y));
            cell.sheds =
                flood.outlet[at] || drops.x + drops.y > 0 ? float(soil.runoff * slope / (slope + 0.3)) : 0;
        }
    }

    /// Fills in the day's drainage and each patch's use and depletion, and writes the moisture.
    void advance(Season::Day& day, glm::dvec2 sunGain, Grid<std::uint16_t>& moisture) {
        struct Rates {
            double available;
            double perStress;
            double perMillimetre;
            double full;
            double water;
            double wanted;
            glm::dvec2 sums{};
        };
        std::vector<Rates> rates;
        rates.reserve(planted_.size());
        for (const Planted& own : planted_)
            rates.push_back({own.soil.available(), 1 / (own.soil.available() * (1 - own.soil.easyShare)),
                             65535 / (1000 * own.soil.roots), 65535 * own.soil.capacity + 0.5,
                             day.rain + own.irrigation, own.wanted});
        const bool isWet = std::ranges::max(rates, {}, &Rates::water).water > 0;
        for (size_t index = 0; index < cells_.size(); ++index) {
            Cell& cell = cells_[index];
            auto& [available, perStress, perMillimetre, full, water, wanted, sums] = rates[cell.patch];
            const double arriving = isWet ? water + std::exchange(inflow_[index], 0) : 0;
            const double sun = std::max(1 + sunGain.x * cell.lean.x + sunGain.y * cell.lean.y, 0.3);
            const double used =
                std::min(std::min((available - cell.depletion) * perStress, 1.0) * wanted * sun,
                         available - cell.depletion);
            const double shed = arriving * cell.sheds;
            const double balance = cell.depletion + used - (arriving - shed);
            cell.depletion = std::max(balance, 0.0);
            // Of what a full root zone cannot hold, the same share moves on, and the rest sinks.
            const double passed = shed + (cell.depletion - balance) * cell.sheds;
            if (isWet) {
                inflow_[cell.below[0]] += passed * cell.firstShare;
                inflow_[cell.below[1]] += passed * (1.0 - cell.firstShare);
            }
            sums += glm::dvec2(used, cell.depletion) * double(cell.counts);
            day.drained += (cell.depletion - balance + shed - passed);
            moisture.values()[cell.sample] = std::uint16_t(full - cell.depletion * perMillimetre);
        }
        day.drained = (day.drained + std::exchange(inflow_.back(), 0)) / double(cells_.size());
        for (size_t patch = 0; patch < rates.size(); ++patch) {
            planted_[patch].used = rates[patch].sums.x / std::max(planted_[patch].counted, 1);
            planted_[patch].depletion = rates[patch].sums.y / std::max(planted_[patch].counted, 1);
        }
    }

private:
    struct Cell {
        int sample;
        std::array<int, 2> below;
        float firstShare;
        float sheds;
        glm::vec2 lean;
        double depletion;
        int patch;
        bool counts;
    };
    std::vector<Planted>& planted_;
    std::vector<Cell> cells_;
    std::vector<double> inflow_; // The last is what leaves the grid.
};

/// The share of evaporation that follows direct sun, for each unit of a normal's northward and upward parts.
glm::dvec2 sunGainOn(const Weather& site, Date date) {
    constexpr double direct = 0.6;
    const glm::dvec2 sun = daySunshine(site.latitude, dayOfYear(date));
    return direct * glm::dvec2(std::clamp(sun.x / std::max(sun.y, 0.01), -4.0, 4.0), 1);
}

/// Conduction down a column. It is linear, so three columns serve every slope.
std::vector<glm::dvec3> warmthAt(double depth, const WeatherRecord& record, const Weather& site) {
    constexpr double layer = 0.1;
    constexpr double dampingDepth = 1.9;
    constexpr int stepsPerDay = 8;
    constexpr double rate =
        std::numbers::pi / 365.25 * dampingDepth * dampingDepth / (layer * layer * stepsPerDay);
    std::vector<glm::dvec3> surface(record.days.size());
    for (size_t day = 0; day < surface.size(); ++day) {
        const DayWeather& weather = record.days[day];
        surface[day] = {(weather.high + weather.low) / 2,
                        sunGainOn(site, record.dateOf(day)) * double(weather.high - weather.low) / 2.0};
    }
    // A whole first year is run again and again beforehand, so that the depths start in step with it.
    const size_t year = std::min<size_t>(surface.size(), 365);
    const size_t lead = year >= 360 ? 10 * year : 0;
    std::vector column(
        80, std::accumulate(surface.begin(), surface.begin() + std::ptrdiff_t(year), glm::dvec3(0)) /
                double(year));
    std::vector<glm::dvec3> read(surface.size());
    for (size_t tick = 0; tick < lead + surface.size(); ++tick) {
        const size_t day = tick < lead ? tick % year : tick - lead;
        for (int step = 0; step < stepsPerDay; ++step) {
            glm::dvec3 above = column[0] = surface[day];
            for (size_t at = 1; at < column.size(); ++at)
                column[at] += rate * (std::exchange(above, column[at]) +
                                      column[std::min(at + 1, column.size() - 1)] - 2.0 * column[at]);
        }
        read[day] = glm::mix(column[size_t(depth / layer)], column[size_t(depth / layer) + 1],
                             std::fmod(depth / layer, 1));
    }
    return read;
}

template <class T>
auto bilinearIn(const Grid<T>& grid, glm::dvec2 place) {
    place = glm::clamp(place, glm::dvec2(0), glm::dvec2(grid.columns() - 1, grid.rows() - 1));
    const glm::ivec2 cell(place);
    const glm::vec2 share = place - glm::dvec2(cell);
    const auto along = [&](int y) {
        return grid.clamped(cell.x, y) * (1 - share.x) + grid.clamped(cell.x + 1, y) * share.x;
    };
    return along(cell.y) * (1 - share.y) + along(cell.y + 1) * share.y;
}

} // namespace

Result<Season> Season::simulate(const Ground& ground, const Soil& soil, const Weather& weather,
                                const Job& job, const std::function<void(const Season&)>& afterDay,
                                const std::vector<Patch>& patches) {
    constexpr size_t mostKept = 32'000'000;
    const WeatherRecord record = weather.record();
    Season season;
    season.soil = soil.resolved();
    season.site = weather;
    season.start = record.start;
    season.method = suitsPenmanMonteith(record.days.front()) ? "Penman-Monteith" : "Hargreaves";
    const GridShape shape = season.shape = ground.shape().thinnedTo(soil.cells);

    Grid<float> heights(shape.columns, shape.rows);
    forSamples(shape, shape.whole(), heights,
               [&](float& height, Point point) { height = float(ground.heightNear(point)); });
    season.leans_ = {shape.columns, shape.rows};
    for (int y = 0; y < shape.rows; ++y)
        for (int x = 0; x < shape.columns; ++x) {
            const glm::dvec3 normal = normalOf(gradientAt(heights, shape, x, y));
            season.leans_(x, y) = {normal.y, normal.z - 1};
        }
    TILTH_TRY(const Flood flood, Flood::of(heights, -INFINITY, job));
    std::vector<Planted> planted{{season.soil}};
    season.moisture = {season.soil.wilting, season.soil.capacity};
    for (const Patch& patch : patches) {
        planted.push_back({patch.soil});
        season.moisture = {std::min(season.moisture.min, patch.soil.wilting),
                           std::max(season.moisture.max, patch.soil.capacity)};
    }
    season.patchTotals.assign(patches.size(), {});
    RootZones zones(heights, flood, shape, planted, patchesOn(shape, patches), season.leans_, ground);
    const double cells = std::transform_reduce(planted.begin(), planted.end(), 0.0, std::plus(),
                                               [](const Planted& own) { return own.cells; });
    const std::vector<glm::dvec3> warmth = warmthAt(soil.depth, record, weather);
    season.newest_ = {shape.columns, shape.rows};
    season.stride_ = record.days.size() * heights.values().size() / mostKept + 1;

    for (size_t index = 0; index < record.days.size(); ++index) {
        TILTH_CHECK(job.proceed());
        job.report(double(index) / double(record.days.size()));
        const DayWeather& today = record.days[index];
        const int ordinal = dayOfYear(record.dateOf(index));
        Day day{
            .referenceEt = referenceEt(today, ordinal, weather), .rain = today.rain, .warmth = warmth[index]};
        for (Planted& own : planted) {
            const bool thirsts = own.soil.stressFactor(own.depletion) < 1 &&
                                 (ordinal - own.soil.sowing + 365) % 365 < own.soil.seasonDays;
            own.irrigation = today.irrigation + (thirsts ? soil.irrigation : 0);
            own.wanted = day.referenceEt * own.soil.cropFactor(ordinal);
        }
        zones.advance(day, sunGainOn(weather, record.dateOf(index)), season.newest_);
        for (const Planted& own : planted) {
            day.irrigation += own.irrigation * (own.cells / cells);
            day.used += own.used * (own.cells / cells);
            day.depletion += own.depletion * (own.cells / cells);
        }
        for (size_t patch = 1; Day & total : season.patchTotals) {
            const Planted& own = planted[patch++];
            total.irrigation += own.irrigation;
            total.used += own.used;
            total.depletion = std::max(total.depletion, own.depletion);
        }
        season.days.push_back(day);
        if (index % season.stride_ == 0)
            season.maps_.push_back(season.newest_);
        if (afterDay)
            afterDay(season);
    }
    return season;
}

Season::Reading Season::truthAt(size_t day, Point place) const {
    const glm::dvec2 sample = shape.sampleAt(place);
    return {bilinearIn(day + 1 == days.size() ? newest_ : maps_[day / stride_], sample) / 65535.0,
            glm::dot(days[day].warmth, glm::dvec3(1, bilinearIn(leans_, sample)))};
}

Season::Reading Season::reading(size_t day, std::string_view sensor, Point place) const {
    day -= day % soil.interval;
    Random random(Hash().add(sensor).add(day).add(soil.seed).value());
    const double size = std::sqrt(-2 * std::log(1 - random.unit())); // Box and Muller.
    const double angle = 2 * std::numbers::pi * random.unit();
    const Reading truth = truthAt(day, place);
    return {std::max(truth.moisture + soil.noise * size * std::cos(angle), 0.0),
            truth.temperature + soil.temperatureNoise * size * std::sin(angle)};
}

} // namespace tilth
