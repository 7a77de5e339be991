#include "spatial/Bsp.h"

#include "spatial/Volumes.h"

#include <numeric>
#include <tuple>

namespace tilth {

Facet clipped(const Facet& facet, glm::dvec4 plane) {
    Facet kept;
    for (size_t index = 0; index < facet.size(); ++index) {
        const glm::dvec3 from = facet[index];
        const glm::dvec3 to = facet[(index + 1) % facet.size()];
        const double fromInside = glm::dot(plane, glm::dvec4(from, 1));
        const double toInside = glm::dot(plane, glm::dvec4(to, 1));
        if (fromInside >= 0)
            kept.push_back(from);
        if ((fromInside >= 0) != (toInside >= 0))
            kept.push_back(glm::mix(from, to, fromInside / (fromInside - toInside)));
    }
    return kept;
}

double areaOf(const Facet& facet) {
    glm::dvec3 twice(0);
    for (size_t index = 2; index < facet.size(); ++index)
        twice += glm::cross(facet[index - 1] - facet[0], facet[index] - facet[0]);
    return glm::length(twice) / 2;
}

Box TurnedBox::bounds(double margin) const {
    return OrientedBox(Box{-half - margin, half + margin}, frame).bounds();
}

BspTree::BspTree(std::vector<TurnedBox> boxes) : boxes_(std::move(boxes)) {
    std::vector<size_t> all(boxes_.size());
    std::iota(all.begin(), all.end(), 0);
    addCut(std::move(all));
}

size_t BspTree::addCut(std::vector<size_t> among) {
    const size_t own = cuts_.size();
    cuts_.emplace_back();
    // Of the walls of a few of them, the one that leaves the fewest on its fuller side.
    std::array<std::vector<size_t>, 2> best;
    size_t fewest = among.size();
    for (size_t sample = 0; sample < among.size(); sample += among.size() / 7 + 1)
        for (int wall = 0; wall < 6; ++wall) {
            const TurnedBox& cutter = boxes_[among[sample]];
            const glm::dvec3 normal = cutter.frame[wall / 2] * (wall % 2 == 0 ? -1.0 : 1.0);
            const glm::dvec4 plane(normal,
                                   -glm::dot(normal, glm::dvec3(cutter.frame[3])) - cutter.half[wall / 2]);
            std::array<std::vector<size_t>, 2> sides;
            for (const size_t index : among) {
                const double middle = glm::dot(plane, boxes_[index].frame[3]);
                const double reach =
                    glm::dot(glm::abs(normal * glm::dmat3(boxes_[index].frame)), boxes_[index].half) - 1e-9;
                if (middle - reach < 0)
                    sides[0].push_back(index);
                if (middle + reach > 0)
                    sides[1].push_back(index);
            }
            if (const size_t most = std::max(sides[0].size(), sides[1].size());
                most < fewest && 4 * most <= 3 * among.size())
                std::tie(fewest, best, cuts_[own].plane) = std::tuple(most, std::move(sides), plane);
        }
    if (fewest == among.size()) {
        cuts_[own].boxes = std::move(among);
        return own;
    }
    const std::array sides{addCut(std::move(best[0])), addCut(std::move(best[1]))};
    cuts_[own].sides = sides;
    return own;
}

std::optional<size_t> BspTree::boxAt(glm::dvec3 point) const {
    if (cuts_.empty())
        return std::nullopt;
    const Cut* cut = cuts_.data();
    while (cut->sides[0] != 0)
        cut = &cuts_[cut->sides[glm::dot(cut->plane, glm::dvec4(point, 1)) > 0]];
    const auto found =
        std::ranges::find_if(cut->boxes, [&](size_t index) { return boxes_[index].holds(point); });
    return found == cut->boxes.end() ? std::nullopt : std::optional(*found);
}

} // namespace tilth
