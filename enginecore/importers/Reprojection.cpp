#include "importers/Reprojection.h"

#include "base/Parallel.h"

namespace tilth {
namespace {

constexpr double allowedScaleError = 1e-3;

Result<Extent> extentIn(std::string_view to, std::string_view from, const Extent& extent) {
    TILTH_TRY(const CrsTransform transform, CrsTransform::between(from, to));
    if (const auto mapped = mapExtent(extent, transform))
        return *mapped;
    return fail("it spans too much of the earth for one flat map, or its coordinate system is wrong");
}

SceneFrame frameAround(const Extent& extent, const std::optional<Crs>& crs) {
    return {{crs ? crs->definition : "", extent.centre().x, extent.centre().y},
            extent.size() * (crs ? crs->metresPerUnit : 1)};
}

} // namespace

Result<bool> isTrueToGround(const Crs& crs, const Extent& extent) {
    if (crs.geographic)
        return false;
    TILTH_TRY(const double error, scaleError(crs, extent));
    return error <= allowedScaleError;
}

Result<SceneFrame> chooseSceneFrame(const std::optional<Crs>& crs, const Extent& extent, bool preferUtm,
                                    Warnings& warnings) {
    TILTH_TRY(const bool usable, crs ? isTrueToGround(*crs, extent) : true);
    if (usable)
        return frameAround(extent, crs);
    TILTH_TRY(const Extent middle, extentIn(wgs84, crs->definition, {extent.centre(), extent.centre()}));
    if (preferUtm) {
        const Crs zone = Crs::utm(middle.centre());
        if (const Result<Extent> inZone = extentIn(zone.definition, crs->definition, extent))
            if (const Result<bool> trueThere = isTrueToGround(zone, *inZone); trueThere && *trueThere)
                return frameAround(*inZone, zone);
    }
    const Crs local = Crs::centredOn(middle.centre());
    TILTH_TRY(const Extent projected, extentIn(local.definition, crs->definition, extent));
    TILTH_TRY(const double error, scaleError(local, projected));
    if (error > allowedScaleError)
        warnings.push_back(fmt::format(
            "the area is too wide to be flat: lengths at its edges are {:.1f}% too long", 100 * error));
    return frameAround(projected, local);
}

Result<> forEachSourcePlace(const GridShape& shape, const Georeference& scene, std::string_view sourceCrs,
                            const GridPlacement& source, const Job& job,
                            const std::function<void(int, int, glm::dvec2)>& visit) {
    // Projections bend so slowly that exact places about every kilometre, and lines between them, are good to
    // centimetres.
    const int step = std::clamp(int(1000 / std::max(shape.cellWidth(), shape.cellDepth())), 4, 32);
    TILTH_TRY(const PointMap toSource, mapFromScene(scene, sourceCrs));
    const bool wraps = !sourceCrs.empty() && Crs::parse(sourceCrs)->geographic;
    Grid<glm::dvec2> exact(shape.columns / step + 2, shape.rows / step + 2);
    for (int y = 0; y < exact.rows() && !job.stopped(); ++y)
        for (int x = 0; x < exact.columns(); ++x) {
            Point point = toSource(shape.pointAt(x * step, y * step)).value_or(Point(NAN));
            if (wraps) // A grid's longitudes may run on past 180.
                point.x -= 360 * std::round((point.x - source.corner.x) / 360);
            exact(x, y) = source.toGrid(point) - 0.5;
        }
    return parallelFor(shape.rows, job, [&](int row) {
        const int y = row / step;
        const double down = double(row % step) / step;
        for (int column = 0; column < shape.columns; ++column) {
            const int x = column / step;
            visit(column, row,
                  glm::mix(glm::mix(exact(x, y), exact(x, y + 1), down),
                           glm::mix(exact(x + 1, y), exact(x + 1, y + 1), down),
                           double(column % step) / step));
        }
    });
}

Result<Window> windowOver(const Extent& extent, const Georeference& scene, std::string_view sourceCrs,
                          const GridPlacement& source, const Window& whole) {
    TILTH_TRY(const PointMap toSource, mapFromScene(scene, sourceCrs));
    const auto inSource = mapExtent(extent, toSource);
    const Extent cells = inSource ? *mapExtent(*inSource, [&](Point point) { return source.toGrid(point); })
                                  : Extent{Point(-1), Point(-1)};
    const glm::dvec2 size(whole.columns, whole.rows);
    const glm::ivec2 first(glm::clamp(glm::floor(cells.min), glm::dvec2(0), size));
    const glm::ivec2 span = glm::ivec2(glm::clamp(glm::ceil(cells.max), glm::dvec2(0), size)) - first;
    if (std::min(span.x, span.y) < 1)
        return fail("it misses the terrain; the likely cause is another coordinate system");
    return Window{first.x, first.y, span.x, span.y};
}

Result<> checkOverlap(const Extent& extent, const PointMap& map, const Extent& target, std::string_view what,
                      std::string_view crsFlag) {
    const auto lands = [&](const Extent& candidate) {
        const auto mapped = mapExtent(candidate, map);
        return mapped && mapped->overlaps(target);
    };
    if (lands(extent))
        return {};
    if (lands({{extent.min.y, extent.min.x}, {extent.max.y, extent.max.x}}))
        return fail("{} would miss the terrain, and would lie on it with the axes swapped: longitude or "
                    "easting must come first",
                    what);
    return fail("{} would miss the terrain, near {:.8g}, {:.8g}. The likely cause is another coordinate "
                "system, which {} corrects, or swapped axes",
                what, extent.centre().x, extent.centre().y, crsFlag);
}

} // namespace tilth
