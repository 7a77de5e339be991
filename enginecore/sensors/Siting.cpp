#include "sensors/Siting.h"

#include "base/Parallel.h"
#include "geo/CellOutline.h"
#include "geo/RegionAlgebra.h"
#include "sensors/Coverage.h"
#include "terrain/Slope.h"

namespace tilth {
namespace {

/// One rule, and what it alone leaves of the field.
struct SitingRule {
    std::string name;
    Region leaves;
};

/// The ground under `extent` whose cells all pass. A vast grid is judged in blocks, which pass only as a
/// whole.
Region groundWhere(const Ground& ground, const Extent& extent,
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
    return outlineOfCells(std::move(passes), [&](int x, int y) {
        const glm::ivec2 sample = glm::min(first + glm::ivec2(x, y) * block, end);
        return shape.pointAt(sample.x, sample.y);
    });
}

std::vector<SitingRule> sitingRules(const SensorPlan& plan, const Region& field, const Ground& ground,
                                    const std::vector<Region>& exclusions) {
    const Heights& heights = ground.surface();
    const GridShape& shape = ground.shape();
    const auto isGround = [&](int x, int y) {
        return !std::isnan(heights(x, y) + heights(x + 1, y) + heights(x, y + 1) + heights(x + 1, y + 1));
    };
    std::vector<SitingRule> rules{
        {"the lack of ground under part of the field",
         intersectionOf(field, ground.voids() > 0 ? groundWhere(ground, field.extent(), isGround)
                                                  : Region::rectangle(shape.extent()))}};
    if (plan.setback > 0)
        rules.push_back(
            {fmt::format("the setback of {:g} m", plan.setback), insetRegion(field, plan.setback)});
    if (!exclusions.empty())
        rules.push_back({exclusions.size() == 1 ? "the exclusion zone" : "the exclusion zones",
                         differenceOf(field, unionOf(exclusions))});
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
                         intersectionOf(field, groundWhere(ground, field.extent(), isGentle))});
    }
    return rules;
}

/// The coverage if a sensor stood on every allowed point.
double reachablePercent(const Region& field, const Region& allowed, const Sites& kept, double radius) {
    const double beyond = differenceOf(field, reachOf(allowed, kept, radius)).area() / field.area();
    return beyond < 1e-12 ? 100 : 100 * (1 - beyond);
}

/// The rules that are to blame on their own, or else all that take something away.
std::string blamed(const std::vector<SitingRule>& rules, const Region& field,
                   const std::function<bool(const Region&)>& isTooLittle) {
    std::vector<std::string> alone;
    std::vector<std::string> together;
    for (const SitingRule& rule : rules)
        if (rule.leaves.area() < field.area() * (1 - 1e-9))
            (isTooLittle(rule.leaves) ? alone : together).push_back(rule.name);
    if (alone.empty() && together.empty())
        return "so narrow a field";
    return fmt::format("{}", fmt::join(alone.empty() ? together : alone, " and "));
}

} // namespace

Result<PlanProblem> poseProblem(const SensorPlan& plan, Region field, const Ground& ground,
                                const std::vector<Region>& exclusions, Sites kept) {
    const std::vector<SitingRule> rules = sitingRules(plan, field, ground, exclusions);
    Region allowed = rules.front().leaves;
    for (size_t index = 1; index < rules.size(); ++index)
        allowed = intersectionOf(allowed, rules[index].leaves);
    // A hair's breadth more, so that a sensor on the edge is still inside after rounding and reprojection.
    allowed = insetRegion(allowed, std::clamp(1e-3 * std::min(field.area() / field.perimeter(),
                                                              plan.radius > 0 ? plan.radius : INFINITY),
                                              3e-6, 0.02));

    const bool needsRoom = plan.goal == Goal::Coverage || plan.count > std::ssize(kept);
    if (allowed.empty() && needsRoom)
        return fail("with {} there is nowhere for a sensor to stand", blamed(rules, field, &Region::empty));
    if (plan.goal == Goal::Coverage && plan.radius > 0) {
        const auto fallsShort = [&](const Region& room) {
            return reachablePercent(field, room, kept, plan.radius) < plan.coverage;
        };
        if (fallsShort(allowed))
            return fail("with {}, sensors of radius {:g} m can cover at most {} of the field, not {:g}%",
                        blamed(rules, field, fallsShort), plan.radius,
                        formatCoverage(reachablePercent(field, allowed, kept, plan.radius)), plan.coverage);
    }
    return PlanProblem{plan, RegionIndex(std::move(field)), RegionIndex(std::move(allowed)), std::move(kept)};
}

} // namespace tilth
