#include "sensors/Zoning.h"

#include "geo/CellOutline.h"
#include "geo/RegionAlgebra.h"

#include <queue>

namespace tilth {

namespace {

/// A class for every cell of the samples' grid. Those without a sample take after the nearest that has one.
class ClassMap {
public:
    ClassMap(const Region& field, const FieldSamples& samples, const FuzzyClasses& classes)
        : frame_(samples.frame),
          count_(classes.centres.rows()),
          labels_(frame_.columns, frame_.rows, -1),
          inside_(frame_.columns, frame_.rows),
          shares_(count_, frame_.columns * frame_.rows) {
        forEachSpan(frame_, field,
                    [&](int row, int first, int end) { std::fill_n(&inside_(first, row), end - first, 1); });
        for (int sample = 0; sample < samples.size(); ++sample)
            classes.memberships(samples, sample, shares_.row(indexOf(samples.cells[sample])));
        for (int pass = 0; pass < 3; ++pass)
            smooth();
        for (const glm::ivec2 cell : samples.cells) {
            const auto shares = shares_.row(indexOf(cell));
            label(indexOf(cell)) = int(std::ranges::max_element(shares) - shares.begin());
        }
        spread();
    }

    /// Small patches go to their neighbours, but a class's largest grows instead.
    void tidy(double leastArea) {
        const auto least = size_t(1.1 * leastArea / (frame_.pixelSize().x * frame_.pixelSize().y)) + 1;
        for (int round = 0; round < 6; ++round) {
            std::vector<bool> seen(count_);
            std::vector<bool> isKept(labels_.values().size());
            std::vector<std::vector<int>> lacking;
            bool isTidy = true;
            for (std::vector<int>& patch : patches()) {
                const int own = label(patch[0]);
                const bool isLargest = !seen[own];
                seen[own] = true;
                isTidy = isTidy && patch.size() >= least;
                for (const int at : patch)
                    if (patch.size() >= least || isLargest)
                        isKept[at] = isLargest && patch.size() < 2 * least;
                    else
                        label(at) = -1;
                if (isLargest && patch.size() < least)
                    lacking.push_back(std::move(patch));
            }
            for (const std::vector<int>& patch : lacking)
                grow(patch, least, isKept);
            for (size_t at = 0; at < isKept.size(); ++at)
                labels_.values()[at] = inside_.values()[at] ? labels_.values()[at] : -1;
            spread();
            if (isTidy)
                break;
        }
    }

    /// Of this class and all after it.
    Region outlineFrom(int first) const {
        return outlineOfCells(labels_.map([&](int own) { return std::uint8_t(own >= first); }),
                              [&](int column, int row) {
                                  return roundedToMicrometres(frame_.centreOf(column, row) +
                                                              frame_.pixelSize() * Point(-0.5, 0.5));
                              });
    }

private:
    int indexOf(glm::ivec2 cell) const { return cell.y * frame_.columns + cell.x; }
    int& label(int at) { return labels_.values()[at]; }

    template <class Visit>
    void forNeighbours(int at, Visit visit) const {
        const glm::ivec2 cell(at % frame_.columns, at / frame_.columns);
        for (const glm::ivec2 next : {cell + glm::ivec2(1, 0), cell - glm::ivec2(1, 0),
                                      cell + glm::ivec2(0, 1), cell - glm::ivec2(0, 1)})
            if (next.x >= 0 && next.y >= 0 && next.x < frame_.columns && next.y < frame_.rows)
                visit(indexOf(next));
    }

    void smooth() {
        const Grid<double> before = shares_;
        for (int at = 0; at < shares_.rows(); ++at)
            forNeighbours(at, [&](int next) {
                for (int own = 0; own < count_; ++own)
                    shares_(own, at) += before(own, next);
            });
    }

    /// Through the field first, so that a class does not leap a gap.
    void spread() {
        for (const bool staysInside : {true, false}) {
            std::vector<int> front;
            for (int at = 0; at < shares_.rows(); ++at)
                if (label(at) >= 0)
                    front.push_back(at);
            for (size_t done = 0; done < front.size(); ++done)
                forNeighbours(front[done], [&](int next) {
                    if (label(next) < 0 && (inside_.values()[next] || !staysInside)) {
                        label(next) = label(front[done]);
                        front.push_back(next);
                    }
                });
        }
    }

    /// Within the field, the largest first.
    std::vector<std::vector<int>> patches() {
        std::vector<std::vector<int>> all;
        Grid<std::uint8_t> open = inside_;
        for (int start = 0; start < shares_.rows(); ++start)
            if (std::exchange(open.values()[start], 0)) {
                std::vector<int>& patch = all.emplace_back(1, start);
                for (size_t done = 0; done < patch.size(); ++done)
                    forNeighbours(patch[done], [&](int next) {
                        if (label(next) == label(start) && std::exchange(open.values()[next], 0))
                            patch.push_back(next);
                    });
            }
        std::ranges::stable_sort(all, std::greater(), &std::vector<int>::size);
        return all;
    }

    /// Into the neighbours that are most like it, and among equals the nearest.
    void grow(const std::vector<int>& patch, size_t wanted, std::vector<bool>& isKept) {
        const int own = label(patch[0]);
        std::priority_queue<std::tuple<double, int, int>> edge;
        int offered = 0;
        const auto offer = [&](int next) { edge.emplace(shares_(own, next), --offered, next); };
        for (const int at : patch)
            forNeighbours(at, offer);
        for (size_t size = patch.size(); size < wanted && !edge.empty();) {
            const int at = std::get<2>(edge.top());
            edge.pop();
            if (isKept[at] || !inside_.values()[at])
                continue;
            isKept[at] = true;
            label(at) = own;
            ++size;
            forNeighbours(at, offer);
        }
    }

    PixelFrame frame_;
    int count_;
    Grid<int> labels_;
    Grid<std::uint8_t> inside_;
    Grid<double> shares_; // A row for each cell.
};

/// The field's edge cuts slivers off. Each goes to the zone that it borders most. False if none could.
bool absorbSliver(std::vector<Region>& zones, double leastArea) {
    for (Region& zone : zones)
        for (size_t part = 0; part < zone.parts.size(); ++part) {
            const Region sliver{{zone.parts[part]}};
            if (sliver.area() >= leastArea)
                continue;
            const Region around = outsetRegion(sliver, 0.01);
            Region* taker = nullptr;
            double longest = 1e-3;
            for (Region& other : zones)
                if (const double shared =
                        &other == &zone || other.empty() ? 0 : intersectionOf(around, other).area();
                    shared > longest)
                    std::tie(longest, taker) = std::pair(shared, &other);
            if (!taker)
                continue;
            zone.parts.erase(zone.parts.begin() + std::ptrdiff_t(part));
            *taker = unionOf({*taker, sliver});
            return true;
        }
    return false;
}

} // namespace

std::vector<Region> zonesFrom(const Region& field, const FieldSamples& samples, const FuzzyClasses& classes,
                              double leastArea) {
    ClassMap map(field, samples, classes);
    map.tidy(leastArea);
    std::vector<Region> zones;
    Region rest = field;
    for (int next = 1; next < classes.centres.rows(); ++next) {
        const Region later = map.outlineFrom(next);
        zones.push_back(differenceOf(rest, later));
        rest = intersectionOf(rest, later);
    }
    zones.push_back(rest);
    for (int most = 1000; most > 0 && absorbSliver(zones, leastArea);)
        --most;
    // Rounding leaves specks along shared edges.
    for (Region& zone : zones)
        std::erase_if(zone.parts, [](const Polygon& part) { return Region{{part}}.area() < 1e-3; });
    return zones;
}

} // namespace tilth
