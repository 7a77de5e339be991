#include "scene/Curve3.h"

#include "base/Text.h"

#include <algorithm>

namespace tilth {

Result<std::vector<glm::dvec3>> parsePlaces(std::string_view text) {
    std::vector<glm::dvec3> places;
    for (const std::string_view word : words(text)) {
        const std::vector<std::string_view> parts = split(word, ',');
        if (parts.size() != 3 || !std::ranges::all_of(parts, [](std::string_view part) {
                return std::abs(parseNumber(part).value_or(NAN)) <= 1e9;
            }))
            return fail("'{:.40}' is not a point such as 2,0.5,-3", word);
        places.emplace_back(*parseNumber(parts[0]), *parseNumber(parts[1]), *parseNumber(parts[2]));
    }
    return places;
}

std::string formatPlaces(const std::vector<glm::dvec3>& places) {
    std::string text;
    for (const glm::dvec3& place : places)
        text += fmt::format("{}{},{},{}", text.empty() ? "" : " ", formatNumber(place.x),
                            formatNumber(place.y), formatNumber(place.z));
    return text;
}

std::vector<CurveStation> curveThrough(std::vector<glm::dvec3> points, bool isClosed) {
    points.erase(std::unique(points.begin(), points.end()), points.end());
    if (isClosed && points.size() > 1 && points.front() == points.back())
        points.pop_back();
    const size_t count = points.size();
    if (count < 2)
        return {};
    isClosed = isClosed && count > 2;
    const auto chord = [&](size_t from) { return points[(from + 1) % count] - points[from]; };
    // The slopes that make its bend continuous. Each sweep at least halves their error.
    std::vector<glm::dvec3> slopes(count, glm::dvec3(0));
    for (int sweep = 0; sweep < 50; ++sweep)
        for (size_t at = 0; at < count; ++at) {
            const size_t before = (at + count - 1) % count;
            const double back = isClosed || at > 0 ? 1 / glm::length(chord(before)) : 0;
            const double ahead = isClosed || at + 1 < count ? 1 / glm::length(chord(at)) : 0;
            slopes[at] = (back * (3 * back * chord(before) - slopes[before]) +
                          ahead * (3 * ahead * chord(at) - slopes[(at + 1) % count])) /
                         (2 * (back + ahead));
        }
    constexpr int pieces = 24;
    const size_t spans = isClosed ? count : count - 1;
    std::vector<CurveStation> curve;
    for (size_t span = 0; span < spans; ++span) {
        const glm::dvec3 first = slopes[span] * glm::length(chord(span));
        const glm::dvec3 last = slopes[(span + 1) % count] * glm::length(chord(span));
        const glm::dvec3 second = 3.0 * chord(span) - 2.0 * first - last;
        const glm::dvec3 third = first + last - 2.0 * chord(span);
        for (int piece = 0; piece < pieces + int(span + 1 == spans); ++piece) {
            const double t = double(piece) / pieces;
            const glm::dvec3 place = piece == pieces ? points[(span + 1) % count]
                                                     : points[span] + t * (first + t * (second + t * third));
            const glm::dvec3 velocity = first + t * (2.0 * second + 3 * t * third);
            const glm::dvec3 change = 2.0 * second + 6 * t * third;
            const double speed = glm::length(velocity) + 1e-30;
            const glm::dvec3 heading = velocity / speed;
            curve.push_back(
                {place, heading, (change - heading * glm::dot(change, heading)) / (speed * speed),
                 curve.empty() ? 0 : curve.back().along + glm::distance(curve.back().place, place)});
        }
    }
    return curve;
}

} // namespace tilth
