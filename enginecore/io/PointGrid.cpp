#include "io/PointGrid.h"

#include "base/Parallel.h"
#include "base/Text.h"
#include "geo/Crs.h"
#include "geo/Delaunay.h"

namespace tilth {

namespace {

constexpr size_t mostToTriangulate = 200'000;

/// The mean of the points that are nearest to one sample: columns and rows from it, and the height.
struct Bin {
    glm::vec3 mean{};
    float count = 0;
};

/// From the least-squares plane through the means within `reach` samples. NaN unless the sample has points,
/// or they surround it.
float fittedHeight(const Grid<Bin>& bins, int x, int y, int reach) {
    const Bin& own = bins(x, y);
    glm::dvec3 sum(0);
    glm::dmat3 products(0);
    int count = 0;
    int sides = 0;
    const Window near = Window{x, y, 1, 1}.grown(reach).within(bins.whole());
    for (int row = near.row; row < near.endRow(); ++row)
        for (int column = near.column; column < near.endColumn(); ++column)
            if (const Bin& bin = bins(column, row); bin.count > 0) {
                const glm::dvec3 point = glm::dvec3(bin.mean) + glm::dvec3(column - x, row - y, 0);
                sum += point;
                products += glm::outerProduct(point, point);
                sides |= int(column < x) | int(column > x) << 1 | int(row < y) << 2 | int(row > y) << 3;
                ++count;
            }
    const glm::dvec3 middle = sum / double(std::max(count, 1));
    const glm::dmat3 spread = products - glm::outerProduct(sum, middle);
    const bool isFirm = glm::determinant(glm::dmat2(spread)) > 0.1;
    if (own.count == 0 && (!isFirm || sides != 15))
        return NAN;
    const glm::dvec2 slope =
        isFirm ? glm::inverse(glm::dmat2(spread)) * glm::dvec2(spread[2]) : glm::dvec2(0);
    const glm::dvec3 anchor = own.count > 0 ? glm::dvec3(own.mean) : middle;
    return float(anchor.z - glm::dot(slope, glm::dvec2(anchor)));
}

/// Gives each void within the points' hull the height of the triangle over it. The points are in columns and
/// rows.
void spanWithTriangles(const std::vector<glm::dvec3>& points, Grid<float>& heights) {
    const std::vector<Point> sites(points.begin(), points.end());
    for (const glm::ivec3 triangle : delaunayTriangles(sites)) {
        const std::array corners{sites[triangle.x], sites[triangle.y], sites[triangle.z]};
        const glm::dvec3 levels(points[triangle.x].z, points[triangle.y].z, points[triangle.z].z);
        const double area = cross(corners[1] - corners[0], corners[2] - corners[0]);
        const glm::ivec2 first =
            glm::max(glm::ceil(glm::min(glm::min(corners[0], corners[1]), corners[2]) - 1e-6), 0.0);
        const glm::ivec2 last =
            glm::min(glm::floor(glm::max(glm::max(corners[0], corners[1]), corners[2]) + 1e-6),
                     glm::dvec2(heights.columns() - 1, heights.rows() - 1));
        for (int y = first.y; y <= last.y && area > 1e-9; ++y)
            for (int x = first.x; x <= last.x; ++x) {
                if (!std::isnan(heights(x, y)))
                    continue;
                glm::dvec3 shares;
                for (int corner = 0; corner < 3; ++corner)
                    shares[corner] = cross(corners[(corner + 1) % 3] - Point(x, y),
                                           corners[(corner + 2) % 3] - Point(x, y)) /
                                     area;
                if (std::min({shares.x, shares.y, shares.z}) > -1e-6)
                    heights(x, y) = float(glm::dot(shares, levels));
            }
    }
}

std::vector<glm::dvec3> samplesRoundVoids(const Grid<float>& heights) {
    std::vector<glm::dvec3> rim;
    for (int y = 0; y < heights.rows(); ++y)
        for (int x = 0; x < heights.columns(); ++x)
            if (!std::isnan(heights(x, y)) &&
                std::isnan(heights.clamped(x - 1, y) + heights.clamped(x + 1, y) + heights.clamped(x, y - 1) +
                           heights.clamped(x, y + 1)))
                rim.emplace_back(x, y, heights(x, y));
    return rim;
}

/// Metres in one unit of each axis.
Result<glm::dvec2> metresPerUnitOf(const std::string& system, const Extent& extent) {
    TILTH_TRY(const Crs crs, system.empty() ? Crs{} : Crs::parse(system));
    if (!crs.geographic)
        return glm::dvec2(crs.metresPerUnit);
    if (!fitsDegrees(extent))
        return fail("its coordinates are too large for the degrees of {}; give the right --crs", crs.label());
    const Point middle = extent.centre();
    return glm::dvec2(geodesicDistance(middle, middle + Point(1e-4, 0)),
                      geodesicDistance(middle, middle + Point(0, 1e-4))) /
           1e-4;
}

class PointGridder {
public:
    PointGridder(const PointStream& stream, const Job& job) : stream_(stream), job_(job) {}

    Extent extent;
    size_t count = 0;
    bool hasCanopy = false;

    Result<> survey() {
        return stream_([&](std::span<const glm::dvec3> ground, std::span<const glm::dvec3> above) {
            for (const glm::dvec3& point : ground)
                extent.add(point);
            count += ground.size();
            hasCanopy = hasCanopy || !above.empty();
        });
    }

    Result<Grid<float>> heightsOn(const GridPlacement& placement, glm::ivec2 size) const {
        Grid<float> heights(size.x, size.y, NAN);
        {
            Grid<Bin> bins(size.x, size.y);
            std::vector<glm::dvec3> few;
            TILTH_CHECK(stream_([&](std::span<const glm::dvec3> ground, std::span<const glm::dvec3>) {
                for (const glm::dvec3& point : ground) {
                    const glm::dvec2 place = placement.toGrid(point) - 0.5;
                    const glm::ivec2 sample = glm::clamp(glm::ivec2(place + 0.5), glm::ivec2(0), size - 1);
                    Bin& bin = bins(sample.x, sample.y);
                    bin.mean += (glm::vec3(place - glm::dvec2(sample), point.z) - bin.mean) / ++bin.count;
                    if (count <= mostToTriangulate)
                        few.emplace_back(place, point.z);
                }
            }));
            spanWithTriangles(few, heights);
            TILTH_CHECK(parallelFor(size.y, job_.silent(), [&](int y) {
                for (int x = 0; x < size.x; ++x)
                    for (int reach = 1;
                         reach <= (few.empty() ? 3 : int(bins(x, y).count > 0)) && std::isnan(heights(x, y));
                         ++reach)
                        heights(x, y) =
                            few.empty() ? fittedHeight(bins, x, y, reach) : fittedHeight(bins, x, y, 3);
            }));
        }
        const std::vector<glm::dvec3> rim =
            count > mostToTriangulate ? samplesRoundVoids(heights) : std::vector<glm::dvec3>();
        if (rim.size() > 20 * mostToTriangulate)
            return fail("its points are too sparse for cells this small; give a larger --cell");
        spanWithTriangles(rim, heights);
        return heights;
    }

    Result<Grid<float>> canopyOver(const Grid<float>& heights, const GridPlacement& placement) const {
        Grid<float> canopy(heights.columns(), heights.rows());
        TILTH_CHECK(stream_([&](std::span<const glm::dvec3>, std::span<const glm::dvec3> above) {
            for (const glm::dvec3& point : above)
                if (const glm::dvec2 place = placement.toGrid(point);
                    place.x >= 0 && place.y >= 0 && place.x < canopy.columns() && place.y < canopy.rows()) {
                    float& highest = canopy(int(place.x), int(place.y));
                    highest = std::fmax(highest, float(point.z) - heights(int(place.x), int(place.y)));
                }
        }));
        return canopy;
    }

private:
    const PointStream& stream_;
    const Job& job_;
};

} // namespace

Result<RasterSource> gridPoints(const PointStream& stream, RasterHeader header, const PointOptions& options,
                                Warnings& warnings) {
    PointGridder gridder(stream, options.job);
    TILTH_CHECK(gridder.survey());
    const Extent& extent = gridder.extent;
    if (gridder.count < 3 || !(extent.size().x * extent.size().y > 0))
        return fail("it needs at least three points of the ground that are not in a line");
    if (!options.crs && header.crs.empty() && fitsDegrees(extent) && glm::length(extent.size()) < 1)
        return fail("the file names no coordinate system, and its coordinates look like degrees. Give --crs "
                    "EPSG:4326 if they are, or --crs local if they are metres");
    TILTH_TRY(const glm::dvec2 unit, metresPerUnitOf(options.crs.value_or(header.crs), extent));
    const glm::dvec2 metres = extent.size() * unit;

    // Triangles keep their shape in cells of half the spacing, and a mean needs a few points.
    const double spacing = std::sqrt(metres.x * metres.y / double(gridder.count));
    const double cell = options.cell.value_or(
        *parseNumber(fmt::format("{:.1g}", gridder.count > mostToTriangulate ? 2 * spacing : spacing / 2)));
    if (!options.cell)
        warnings.push_back(fmt::format(
            "{} points about {:.2g} m apart are gridded in cells of {:g} m; --cell gives another size",
            withThousands(std::int64_t(gridder.count)), spacing, cell));
    const glm::dvec2 size = glm::round(metres / cell) + 1.0;
    if (const Result<> fits = checkRasterSize(size.x, size.y); !fits)
        return fail("{}; give another --cell, and look for a point that lies far from the rest",
                    fits.error().message);
    const glm::dvec2 step = cell / unit;
    header.placement = {
        {extent.min.x - step.x / 2, extent.min.y + (size.y - 0.5) * step.y}, {step.x, 0}, {0, -step.y}};

    TILTH_TRY(Grid<float> heights, gridder.heightsOn(*header.placement, size));
    TILTH_TRY(Grid<float> canopy,
              gridder.hasCanopy ? gridder.canopyOver(heights, *header.placement) : Grid<float>());
    RasterSource source = RasterSource::inMemory(std::move(header), std::move(heights));
    if (gridder.hasCanopy)
        source.canopy = std::make_shared<const Grid<float>>(std::move(canopy));
    return source;
}

} // namespace tilth
