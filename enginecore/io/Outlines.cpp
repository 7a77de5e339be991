#include "base/Text.h"
#include "io/Boundaries.h"

// From lines to areas: people walk or draw a boundary as a path, and keep fences as pieces.
namespace tilth {

namespace {

struct Chain {
    Ring points;
    size_t owner; ///< Among the shapes.

    double gap() const { return glm::distance(points.front(), points.back()); }
    Point end(bool isLast) const { return isLast ? points.back() : points.front(); }
};

/// Within a shape, two ends meet if they are nearer to each other than to their lines' own other ends.
/// Between shapes they must all but touch.
void joinEnds(std::vector<Chain>& chains, std::vector<Boundary>& shapes) {
    struct Meeting {
        double distance = INFINITY;
        size_t other = 0;
        bool atOwnLast = false;
        bool atOtherLast = false;
    };
    // What touches is joined first, so that no wider gap takes an end from it.
    for (const bool mustTouch : {true, false})
        for (size_t own = 0; own < chains.size();) {
            Chain& chain = chains[own];
            Meeting best;
            for (size_t other = own + 1; chain.gap() > 0 && other < chains.size(); ++other)
                for (int ends = 0; ends < 4; ++ends) {
                    const double distance = glm::distance(chain.end(ends & 1), chains[other].end(ends & 2));
                    const double shorter = std::min(chain.gap(), chains[other].gap());
                    if (distance < best.distance &&
                        distance <
                            (mustTouch || chains[other].owner != chain.owner ? 0.01 * shorter : shorter))
                        best = {distance, other, (ends & 1) != 0, (ends & 2) != 0};
                }
            if (std::isinf(best.distance)) {
                ++own;
                continue;
            }
            Ring& more = chains[best.other].points;
            if (!best.atOwnLast)
                std::ranges::reverse(chain.points);
            if (best.atOtherLast)
                std::ranges::reverse(more);
            chain.points.insert(chain.points.end(), more.begin() + int(best.distance == 0), more.end());
            if (!mustTouch)
                shapes[chain.owner].remarks.emplace_back(
                    "its lines do not all meet, so the gaps between them are bridged");
            chains.erase(chains.begin() + std::ptrdiff_t(best.other));
        }
}

double lengthOfLine(const Ring& points) {
    double length = 0;
    for (size_t at = 1; at < points.size(); ++at)
        length += glm::distance(points[at - 1], points[at]);
    return length;
}

/// Where three lines end, joining them two by two may give the wrong paddock.
bool hasForks(const std::vector<Chain>& chains) {
    std::map<std::pair<double, double>, int> ends;
    for (const Chain& chain : chains)
        for (const bool isLast : {false, true})
            if (chain.gap() > 0 && ++ends[{chain.end(isLast).x, chain.end(isLast).y}] > 2)
                return true;
    return false;
}

} // namespace

bool liesWithin(const Ring& inner, const Ring& outer) {
    return std::ranges::all_of(inner, [&](Point point) {
        bool isInside = false;
        forEachEdge(outer, [&](Point from, Point to) {
            isInside ^= (from.y > point.y) != (to.y > point.y) &&
                        point.x < std::lerp(from.x, to.x, (point.y - from.y) / (to.y - from.y));
        });
        return isInside;
    });
}

std::vector<Boundary> areasAmong(std::vector<Boundary> shapes) {
    const auto isBare = [](const Boundary& shape) { return shape.region.empty(); };
    const bool closesLines = std::ranges::all_of(shapes, isBare);
    std::vector<Chain> chains;
    for (size_t owner = 0; owner < shapes.size(); ++owner)
        for (Ring& line : std::exchange(shapes[owner].lines, {}))
            if (closesLines && line.size() > 1)
                chains.push_back({std::move(line), owner});
    const bool isForked = hasForks(chains);
    joinEnds(chains, shapes);

    // The largest first, so that each finds what holds it.
    std::ranges::stable_sort(chains, std::greater(),
                             [](const Chain& chain) { return std::abs(Region{{{chain.points}}}.area()); });
    std::vector<std::pair<size_t, size_t>> outlines; // Each as its shape and its part.
    for (const Chain& chain : chains) {
        const auto holder = std::ranges::find_if(outlines, [&](const auto& outline) {
            const Polygon& part = shapes[outline.first].region.parts[outline.second];
            return liesWithin(chain.points, part[0]) &&
                   std::none_of(part.begin() + 1, part.end(),
                                [&](const Ring& hole) { return liesWithin(chain.points, hole); });
        });
        const bool isHole = holder != outlines.end();
        const double openness = chain.gap() / lengthOfLine(chain.points);
        Boundary& shape = shapes[isHole ? holder->first : chain.owner];
        if (isHole && openness > 0.25) {
            shape.remarks.emplace_back("an open line within it is left out");
            continue;
        }
        if (isHole && holder->first != chain.owner)
            shape.remarks.push_back(fmt::format("line {} within it is taken for a hole",
                                                shapes[chain.owner].name.empty() ? shapes[chain.owner].id
                                                                                 : shapes[chain.owner].name));
        if (openness > 0.25)
            shape.remarks.emplace_back(
                "its line ends far from where it began, and is closed straight across");
        if (isForked)
            shape.remarks.emplace_back(
                "three or more of its lines meet in one place, so it may not be the paddock that you mean");
        shape.addRing(chain.points, false);
        if (!isHole) {
            outlines.emplace_back(chain.owner, shape.region.parts.size() - 1);
            continue;
        }
        shape.region.parts[holder->second].push_back(std::move(shape.region.parts.back()[0]));
        shape.region.parts.pop_back();
    }
    std::erase_if(shapes, isBare);
    return shapes;
}

} // namespace tilth
