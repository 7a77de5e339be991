#include "terrain/Profile.h"

namespace tilth {

Profile Profile::between(const Ground& ground, Point from, Point to) {
    const GridShape& shape = ground.shape();
    const glm::dvec2 start = shape.sampleAt(from);
    const glm::dvec2 end = shape.sampleAt(to);
    // Triangle edges lie where the column, the row or their difference is a whole number.
    std::vector<double> shares{0, 1};
    const double most = std::max(shape.columns, shape.rows);
    for (const auto& [first, last] :
         {std::pair{start.x, end.x}, {start.y, end.y}, {start.x - start.y, end.x - end.y}})
        for (auto line = int(std::clamp(std::floor(std::min(first, last)) + 1, -most, most));
             line < std::min(std::max(first, last), most); ++line)
            shares.push_back((line - first) / (last - first));
    std::ranges::sort(shares);

    Profile profile{.mapLength = glm::distance(from, to)};
    for (const double share : shares) {
        const Station station{share * profile.mapLength,
                              ground.heightAt(glm::mix(from, to, share)).value_or(NAN)};
        if (const double rise =
                profile.stations.empty() ? NAN : station.height - profile.stations.back().height;
            !std::isnan(rise)) {
            profile.surfaceLength += std::hypot(station.distance - profile.stations.back().distance, rise);
            (rise > 0 ? profile.climb : profile.descent) += std::abs(rise);
        }
        profile.stations.push_back(station);
    }
    return profile;
}

} // namespace tilth
