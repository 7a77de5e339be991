// The part of Rivers that finds where they run.

#include "terrain/Drainage.h"
#include "terrain/LayerStack.h"
#include "terrain/Sampling.h"
#include "terrain/Water.h"
#include "terrain/rivers/Valleys.h"
#include "terrain/water/Streams.h"

#include <queue>
#include <ranges>

namespace tilth {
namespace {

class StreamFinder {
public:
    StreamFinder(const Rivers& rivers, const GridShape& survey, Grid<float> ground, float seaLevel)
        : rivers_(rivers),
          ground_(std::move(ground)),
          streams_{{}, survey, {survey.columns, survey.rows, seaLevel}},
          still_(streams_.stillLevels),
          ends_(ground_.map([&](float height) { return std::uint8_t(height < seaLevel); })) {}

    /// Streams cross a lake that is full, and end in one that is not.
    void addLake(const Basin& basin, const GridShape& own) {
        for (const glm::ivec2 sample : basin.samples) {
            const glm::ivec2 near = streams_.survey.sampleAt(own.pointAt(sample.x, sample.y)) + 0.5;
            const int spread = int(own.cellWidth() / streams_.survey.cellWidth()) + 1;
            const Window around = Window{near.x, near.y, 1, 1}.grown(spread).within(ground_.whole());
            for (int y = around.row; y < around.endRow(); ++y)
                for (int x = around.column; x < around.endColumn(); ++x) {
                    streams_.stillLevels(x, y) = std::max(streams_.stillLevels(x, y), basin.level);
                    if (ground_(x, y) < basin.level) {
                        still_(x, y) = basin.level;
                        ends_(x, y) |= basin.level < basin.outlet;
                    }
                }
        }
    }

    Streams find() && {
        gather();
        const std::vector<const Station*> donors = largestDonors();
        roundBends(donors);
        setLevels();
        easeSteps(donors);
        for (const Station& station : stations_)
            if (const Station& next = stations_[station.next];
                &next != &station && !(station.isStill && next.isStill))
                streams_.reaches.push_back({{station.place, next.place},
                                            {station.level, next.level},
                                            halfOf(station),
                                            depthOf(station)});
        return std::move(streams_);
    }

private:
    struct Station {
        int sample;
        size_t next; ///< It comes earlier, or is itself.
        float hectares;
        Point place;
        float level = INFINITY;
        bool isStill = false;
    };

    // Hydraulic geometry (Leopold and Maddock, 1953).
    float halfOf(const Station& station) const {
        return float(rivers_.width / 2) * std::sqrt(station.hectares / 100);
    }
    float depthOf(const Station& station) const {
        return float(rivers_.depth) * std::pow(station.hectares / 100, 0.3f);
    }

    /// Works inwards from the outlets, always by the lowest ground, so that a way out of a basin follows its
    /// valley and crosses its lowest pass. Gives the samples, each after its receiver.
    std::vector<int> route(std::vector<int>& receivers) const {
        const int columns = ground_.columns();
        using Entry = std::pair<float, int>;
        std::priority_queue<Entry, std::vector<Entry>, std::greater<>> front;
        for (int y = 0, at = 0; y < ground_.rows(); ++y)
            for (int x = 0; x < columns; ++x, ++at)
                if (!std::isnan(ground_(x, y)) &&
                    (ends_(x, y) || x == 0 || y == 0 || x == columns - 1 || y == ground_.rows() - 1 ||
                     std::ranges::any_of(eightNeighbours, [&](glm::ivec2 step) {
                         return std::isnan(ground_(x + step.x, y + step.y));
                     })))
                    front.emplace(ground_(x, y), receivers[at] = at);
        std::vector<int> order;
        while (!front.empty()) {
            const int at = order.emplace_back(front.top().second);
            front.pop();
            for (const glm::ivec2 step : eightNeighbours) {
                // Past a side it comes to the other, where all is an outlet or a void.
                const int other = at + step.y * columns + step.x;
                if (size_t(other) < receivers.size() && receivers[other] < 0 &&
                    !std::isnan(ground_.values()[other])) {
                    receivers[other] = at;
                    front.emplace(ground_.values()[other], other);
                }
            }
        }
        return order;
    }

    void gather() {
        const GridShape& shape = streams_.survey;
        std::vector<int> receivers(ground_.values().size(), -1);
        const std::vector<int> order = route(receivers);
        std::vector<int> cells(receivers.size(), 1);
        for (const int at : order | std::views::reverse)
            cells[receivers[at]] += receivers[at] == at ? 0 : cells[at];
        constexpr int fewestCells = 16;
        std::vector<size_t> numbers(receivers.size());
        for (const int at : order)
            if (const double hectares = cells[at] * shape.cellWidth() * shape.cellDepth() / 1e4;
                hectares >= rivers_.minArea && cells[at] >= fewestCells) {
                numbers[at] = stations_.size();
                const int row = at / shape.columns;
                stations_.push_back(
                    {at, numbers[receivers[at]], float(hectares), shape.pointAt(at % shape.columns, row)});
            }
    }

    std::vector<const Station*> largestDonors() const {
        std::vector<const Station*> donors(stations_.size());
        for (const Station& station : stations_)
            if (const Station*& largest = donors[station.next];
                &stations_[station.next] != &station && (!largest || station.hectares > largest->hectares))
                largest = &station;
        return donors;
    }

    /// The lowest ground so far is a flight of steps. Cutting their edges back gives a stream that falls all
    /// the way.
    void easeSteps(const std::vector<const Station*>& donors) {
        for (int pass = 0; pass < 24; ++pass)
            for (size_t index = 0; index < stations_.size(); ++index)
                if (Station& station = stations_[index];
                    donors[index] && !station.isStill && station.next != index)
                    station.level =
                        std::min(station.level, (donors[index]->level + stations_[station.next].level) / 2);
    }

    void roundBends(const std::vector<const Station*>& donors) {
        for (int pass = 0; pass < 3; ++pass)
            for (size_t index = 0; index < stations_.size(); ++index)
                if (Station& station = stations_[index]; donors[index] && station.next != index)
                    station.place =
                        (donors[index]->place + 2.0 * station.place + stations_[station.next].place) / 4.0;
    }

    /// A little under the ground, and never above what came before or under still water that comes after.
    void setLevels() {
        const GridShape& shape = streams_.survey;
        for (Station& station : stations_ | std::views::reverse) {
            const float own = ground_.values()[station.sample];
            const float there =
                sampleBilinear(ground_.values(), {shape.columns, shape.rows}, shape.sampleAt(station.place));
            station.isStill = own < still_.values()[station.sample];
            station.level = station.isStill
                                ? still_.values()[station.sample]
                                : std::min(station.level, std::min(own, there) - 0.4f * depthOf(station));
            stations_[station.next].level = std::min(stations_[station.next].level, station.level);
        }
        for (Station& station : stations_)
            station.level =
                std::max({station.level, stations_[station.next].level, still_.values()[station.sample]});
    }

    const Rivers& rivers_;
    Grid<float> ground_;
    Streams streams_;
    Grid<float> still_;
    Grid<std::uint8_t> ends_;
    std::vector<Station> stations_;
};

} // namespace

Result<std::shared_ptr<const Streams>> Rivers::streams(const LayerInput& input) const {
    const GridShape survey = surveyOf(input.shape, 512);
    return input.stack->surveyed<Streams>(
        input, survey, input.recipe.digest(), [&](Grid<float> ground) -> Result<Streams> {
            float sea = -INFINITY;
            for (const LayerRecipe& part : input.recipe.parts)
                sea = part.settings.as<Water>() ? float(part.settings.as<Water>()->level) : sea;
            StreamFinder finder(*this, survey, std::move(ground), sea);
            // On the terrain's own samples, where their levels are reported.
            const GridShape own = input.stack->recipe().terrain.shape().thinnedTo(Drainage::mostCells);
            for (const LayerRecipe& part : input.recipe.parts)
                if (const auto* lake = part.settings.as<Lake>()) {
                    TILTH_TRY(const Heights heights,
                              input.stack->heights(input.level, own, input.job.silent()));
                    finder.addLake(Basin::of(*lake, heights, own, sea), own);
                }
            return std::move(finder).find();
        });
}

} // namespace tilth
