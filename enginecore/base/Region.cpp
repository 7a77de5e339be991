#include "base/Region.h"

#include "base/Text.h"

#include <algorithm>

namespace tilth {
namespace {

Result<Ring> parseRing(std::string_view text) {
    constexpr double farthest = 1e9;
    Ring ring;
    for (const std::string_view pair : split(text, ',')) {
        const auto numbers = words(pair);
        const auto east = numbers.size() == 2 ? parseNumber(numbers[0]) : std::nullopt;
        const auto north = east ? parseNumber(numbers[1]) : std::nullopt;
        if (!north || std::abs(*east) > farthest || std::abs(*north) > farthest)
            return fail("'{:.40}' is not a point; write east and north in metres, such as 10 -2.5", pair);
        ring.emplace_back(*east, *north);
    }
    if (ring.size() > 1 && ring.front() == ring.back())
        ring.pop_back();
    if (ring.size() < 3)
        return fail("a ring needs at least three points");
    return ring;
}

} // namespace

Region Region::rectangle(const Extent& extent) {
    const Ring ring{extent.min, {extent.max.x, extent.min.y}, extent.max, {extent.min.x, extent.max.y}};
    return {{Polygon{ring}}};
}

double Region::area() const {
    double sum = 0;
    forEachRing([&](const Ring& ring) { sum += signedArea(ring); });
    return sum;
}

double Region::perimeter() const {
    double sum = 0;
    forEachRing(
        [&](const Ring& ring) { forEachEdge(ring, [&](Point a, Point b) { sum += glm::distance(a, b); }); });
    return sum;
}

int Region::holes() const {
    int count = 0;
    for (const Polygon& part : parts)
        count += int(part.size()) - 1;
    return count;
}

Extent Region::extent() const {
    Extent all;
    forEachRing([&](const Ring& ring) {
        for (const Point point : ring)
            all.add(point);
    });
    return all;
}

void Region::orient() {
    for (Polygon& part : parts)
        for (size_t index = 0; index < part.size(); ++index)
            if (signedArea(part[index]) * (index == 0 ? 1 : -1) < 0)
                std::ranges::reverse(part[index]);
}

double signedArea(const Ring& ring) {
    double twice = 0;
    forEachEdge(ring, [&](Point a, Point b) { twice += cross(a - ring[0], b - ring[0]); });
    return twice / 2;
}

Point nearestOnSegment(Point point, Point from, Point to) {
    const Point along = to - from;
    const double length = squaredLength(along);
    return length == 0 ? from : from + along * std::clamp(glm::dot(point - from, along) / length, 0.0, 1.0);
}

Result<Region> parseRegion(std::string_view text) {
    const size_t start = std::min(text.find('('), text.size());
    const std::string type = lowerCase(trim(text.substr(0, start)));
    Region region;
    if (start == text.size() && (type.empty() || type.ends_with("polygon empty")))
        return region;
    const Error malformed = fail("expected an outline such as POLYGON((0 0, 100 0, 100 100, 0 0))");
    if (type != "polygon" && type != "multipolygon")
        return malformed;

    const int ringDepth = type == "polygon" ? 2 : 3;
    int depth = 0;
    size_t opened = 0;
    for (size_t at = start; at < text.size(); ++at) {
        if (text[at] == '(') {
            opened = at + 1;
            if (++depth == ringDepth - 1)
                region.parts.emplace_back();
        } else if (text[at] == ')' && depth-- == ringDepth) {
            TILTH_TRY(Ring ring, parseRing(text.substr(opened, at - opened)));
            region.parts.back().push_back(std::move(ring));
        }
        if (depth < 0 || depth > ringDepth)
            return malformed;
    }
    if (depth != 0 || region.empty() || std::ranges::any_of(region.parts, &Polygon::empty))
        return malformed;
    region.orient();
    return region;
}

std::string formatRegion(const Region& region) {
    if (region.empty())
        return "MULTIPOLYGON EMPTY";
    std::vector<std::string> parts;
    for (const Polygon& part : region.parts) {
        std::vector<std::string> rings;
        for (const Ring& ring : part) {
            std::string points;
            for (size_t index = 0; index <= ring.size(); ++index) {
                const Point point = ring[index % ring.size()];
                points += fmt::format("{}{} {}", index == 0 ? "" : ", ", formatNumber(point.x),
                                      formatNumber(point.y));
            }
            rings.push_back(fmt::format("({})", points));
        }
        parts.push_back(fmt::format("({})", fmt::join(rings, ", ")));
    }
    return fmt::format("MULTIPOLYGON({})", fmt::join(parts, ", "));
}

} // namespace tilth
