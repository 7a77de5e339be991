#include "sensors/AllowedGround.h"

#include "base/Parallel.h"
#include "geo/CellOutline.h"
#include "geo/Rasterise.h"
#include "geo/RegionAlgebra.h"
#include "sensors/Coverage.h"
#include "sensors/Planner.h"
#include "terrain/Slope.h"

namespace tilth {
namespace {

/// One rule, and what it alone leaves of the field.
struct GroundRule {
    std::string name;
    Region leaves;
};

/// A hair's breadth by which every rule is kept, so that a sensor on an edge is still inside after rounding
/// and reprojection.
double hairFor(const SensorPlan& plan, const Region& field) {
    return std::clamp(
        1e-3 * std::min(field.area() / field.perimeter(), plan.radius > 0 ? plan.radius : INFINITY), 3e-6,
        0.02);
}

/// For outlines that only turn at right angles, and a distance well under their shortest edge.
Region insetRightAngled(Region region, double distance) {
    for (Polygon& part : region.parts)
        for (Ring& ring : part) {
            const Ring before = ring;
            for (size_t index = 0; index < ring.size(); ++index) {
                const Point across = glm::sign(before[(index + 1) % ring.size()] -
                                               before[(index + ring.size() - 1) % ring.size()]);
                ring[index] += Point(-across.y, across.x) * distance;
            }
        }
    return region;
}

/// The ground under `extent` whose cells all pass. A vast grid is judged in blocks, which pass only as a
/// whole.
Region groundWhere(const Ground& ground, const Extent& extent, double hair,
                   const std::function<bool(int, int)>& cellPasses) {
    constexpr int mostBlocks = 1024;
    const GridShape& shape = ground.shape();
    const glm::ivec2 last(shape.columns - 1, shape.rows - 1);
    const glm::ivec2 first(glm::clamp(glm::floor(shape.sampleAt({extent.min.x, extent.max.y})), glm::dvec2(0),
                                      glm::dvec2(last)));
    const glm::ivec2 end(
        glm::clamp(glm::ceil(shape.sampleAt({extent.max.x, extent.min.y})), glm::dvec2(0), glm::dvec2(last)));
    const int block = std::max(end.x - first.x, end.y - first.y) / (mostBlocks + 1) + 1;
    const glm::ivec2 count = (end - first + block - 1) / block;
    Grid<std::uint8_t> passes(count.x, count.y, 1);
    parallelFor(count.y, [&](int y) {
        for (int row = first.y + y * block; row < std::min(first.y + (y + 1) * block, end.y); ++row)
            for (int column = first.x; column < end.x; ++column)
                if (!cellPasses(column, row))
                    passes((column - first.x) / block, y) = 0;
    });
    Region outline = outlineOfCells(std::move(passes), [&](int x, int y) {
        const glm::ivec2 sample = glm::min(first + glm::ivec2(x, y) * block, end);
        return shape.pointAt(sample.x, sample.y);
    });
    return insetRightAngled(std::move(outline), std::min(hair, shape.cellWidth() / 4));
}

/// The cells of a grid over the extent whose corners and middle are all heard.
Region heardWithin(const Extent& extent, const std::function<bool(Point)>& isHeard) {
    constexpr int cells = 96;
    const auto at = [&](double x, double y) {
        return Point(extent.min.x, extent.max.y) + extent.size() * Point(x, -y) / double(cells);
    };
    Grid<std::uint8_t> corners(cells + 1, cells + 1);
    Grid<std::uint8_t> passes(cells, cells);
    parallelFor(cells + 1, [&](int y) {
        for (int x = 0; x <= cells; ++x)
            corners(x, y) = isHeard(at(x, y));
    });
    parallelFor(cells, [&](int y) {
        for (int x = 0; x < cells; ++x)
            passes(x, y) = corners(x, y) && corners(x + 1, y) && corners(x, y + 1) && corners(x + 1, y + 1) &&
                           isHeard(at(x + 0.5, y + 0.5));
    });
    return outlineOfCells(std::move(passes), [&](int x, int y) { return at(x, y); });
}

std::vector<GroundRule> groundRules(const SensorPlan& plan, const Region& field, const Ground& ground,
                                    const std::vector<Region>& exclusions) {
    const Heights& heights = ground.surface();
    const GridShape& shape = ground.shape();
    const auto isGround = [&](int x, int y) {
        return !std::isnan(heights(x, y) + heights(x + 1, y) + heights(x, y + 1) + heights(x + 1, y + 1));
    };
    const double hair = hairFor(plan, field);
    const Region inside = insetRegion(field, hair);
    std::vector<GroundRule> rules{
        {"so narrow a field", inside},
        {"the lack of ground under part of the field",
         intersectionOf(inside, ground.voids() > 0 ? groundWhere(ground, field.extent(), hair, isGround)
                                                   : Region::rectangle(shape.extent().grown(-hair)))}};
    if (plan.setback > 0)
        rules.push_back(
            {fmt::format("the setback of {:g} m", plan.setback), insetRegion(field, plan.setback + hair)});
    if (!exclusions.empty())
        rules.push_back({fmt::format("the exclusion zone{}{}", exclusions.size() == 1 ? "" : "s",
                                     plan.setback > 0 ? " with the setback" : ""),
                         differenceOf(inside, outsetRegion(unionOf(exclusions), plan.setback + hair))});
    if (plan.maxSlope < 90) {
        // Both by the cell's own triangles and by the slope map at its corners, so that either way of
        // checking agrees.
        const auto isGentle = [&, steepest = std::tan(glm::radians(plan.maxSlope))](int x, int y) {
            for (int corner = 0; corner < 4; ++corner) {
                const glm::ivec2 at(x + (corner & 1), y + (corner >> 1));
                const glm::dvec2 rise((heights(x + 1, at.y) - heights(x, at.y)) / shape.cellWidth(),
                                      (heights(at.x, y + 1) - heights(at.x, y)) / shape.cellDepth());
                if (glm::length(rise) > steepest ||
                    glm::length(gradientAt(heights, shape, at.x, at.y)) > steepest)
                    return false;
            }
            return true;
        };
        rules.push_back({fmt::format("the maximum slope of {:g} degrees", plan.maxSlope),
                         intersectionOf(inside, groundWhere(ground, field.extent(), hair, isGentle))});
    }
    return rules;
}

/// The coverage if a sensor stood on every allowed point. Points close together along the edge, and some
/// within, reach as far to within 0.04% of the radius.
double reachablePercent(const RegionIndex& field, const Region& allowed, Sites sites, double radius) {
    allowed.forEachRing([&](const Ring& ring) {
        forEachEdge(ring, [&](Point from, Point to) {
            const int steps = 1 + int(20 * glm::distance(from, to) / radius);
            for (int step = 0; step < steps; ++step)
                sites.push_back(Segment{from, to}.at(double(step) / steps));
        });
    });
    if (!allowed.empty()) {
        const glm::ivec2 size(allowed.extent().size() / radius + 1.0);
        const PixelFrame frame{allowed.extent(), size.x, size.y};
        forEachSpan(frame, allowed, [&](int row, int first, int end) {
            for (int column = first; column < end; ++column)
                sites.push_back(frame.centreOf(column, row));
        });
    }
    return sites.empty() ? 0 : measureCoverage(field, sites, radius).percent;
}

/// The rules that are to blame on their own, or else all that take something away.
std::string blamed(const std::vector<GroundRule>& rules,
                   const std::function<bool(const Region&)>& isTooLittle) {
    std::vector<std::string> alone;
    std::vector<std::string> together;
    for (const GroundRule& rule : rules)
        if (rule.leaves.area() < rules.front().leaves.area() * (1 - 1e-9))
            (isTooLittle(rule.leaves) ? alone : together).push_back(rule.name);
    if (alone.empty() && together.empty())
        return rules.front().name;
    return fmt::format("{}", fmt::join(alone.empty() ? together : alone, " and "));
}

} // namespace

Result<PlanProblem> poseProblem(const SensorPlan& plan, Region field, const Ground& ground,
                                const std::vector<Region>& exclusions, Sites kept,
                                const std::function<bool(Point)>& isHeard) {
    std::vector<GroundRule> rules = groundRules(plan, field, ground, exclusions);
    if (isHeard)
        rules.push_back({fmt::format("the radio margin of {:g} dB", plan.minMargin),
                         intersectionOf(rules.front().leaves, heardWithin(field.extent(), isHeard))});
    Region allowed = rules[1].leaves;
    for (size_t index = 2; index < rules.size(); ++index)
        allowed = intersectionOf(allowed, rules[index].leaves);
    PlanProblem problem{plan, RegionIndex(std::move(field)), RegionIndex(allowed), std::move(kept)};

    const bool needsRoom = plan.goal == Goal::Coverage || plan.count > std::ssize(problem.kept);
    if (allowed.empty() && needsRoom)
        return fail("with {} there is nowhere for a sensor to stand", blamed(rules, &Region::empty));
    if (plan.goal == Goal::Count)
        return problem;
    TILTH_CHECK(checkRadius(problem));
    const auto reachWith = [&](const Region& room) {
        return reachablePercent(problem.field, room, problem.kept, plan.radius);
    };
    if (const double reach = reachWith(allowed); reach < plan.coverage)
        return fail("with {}, sensors of radius {:g} m can cover at most {} of the field, not {:g}%",
                    blamed(rules, [&](const Region& room) { return reachWith(room) < plan.coverage; }),
                    plan.radius, formatCoverage(reach), plan.coverage);
    return problem;
}

} // namespace tilth
