// Tables of points on a grid. GDAL reads them, but only when they are sorted.

#include "base/Text.h"
#include "io/Gdal.h"
#include "io/RasterReader.h"
#include "io/Table.h"

namespace tilth {
namespace {

/// The even steps that some coordinates lie on.
struct GridAxis {
    double first;
    double step;
    double count;

    static std::optional<GridAxis> through(std::vector<double> values) {
        std::ranges::sort(values);
        const double span = values.back() - values.front();
        values.erase(std::unique(values.begin(), values.end(),
                                 [&](double a, double b) { return b - a <= span * 1e-7; }),
                     values.end());
        if (values.size() < 2)
            return GridAxis{values.front(), 1, 1};
        std::vector<double> gaps;
        for (size_t index = 1; index < values.size(); ++index)
            gaps.push_back(values[index] - values[index - 1]);
        // Counting steps gap by gap keeps rounded coordinates from adding up to a wrong count.
        const double smallest = std::ranges::min(gaps);
        double steps = 0;
        for (const double gap : gaps)
            steps += std::round(gap / smallest);
        const GridAxis axis{values.front(), span / steps, steps + 1};
        const bool even = std::ranges::all_of(values, [&](double value) {
            return std::abs(std::remainder(value - axis.first, axis.step)) < 0.1 * axis.step;
        });
        return even ? std::optional(axis) : std::nullopt;
    }
    int indexOf(double value) const { return int(std::lround((value - first) / step)); }
};

Result<RasterSource> gridFromPoints(const std::vector<double>& xs, const std::vector<double>& ys,
                                    const std::vector<float>& zs, RasterHeader header) {
    const auto across = GridAxis::through(xs);
    const auto along = GridAxis::through(ys);
    constexpr double sparsest = 50; // Cells per point.
    if (!across || !along || across->count * along->count > sparsest * double(zs.size()))
        return fail("the points do not lie on a regular grid; grid them first, for example with gdal_grid");
    TILTH_CHECK(checkRasterSize(across->count, along->count));
    Grid<float> values(int(across->count), int(along->count), NAN);
    for (size_t index = 0; index < zs.size(); ++index) {
        float& value = values(across->indexOf(xs[index]), values.rows() - 1 - along->indexOf(ys[index]));
        if (!std::isnan(value) && value != zs[index])
            return fail("the point {}, {} is given twice, with different heights", xs[index], ys[index]);
        value = zs[index];
    }
    header.placement = {{across->first - across->step / 2, along->first + (along->count - 0.5) * along->step},
                        {across->step, 0},
                        {0, -along->step}};
    return RasterSource::inMemory(std::move(header), std::move(values));
}

/// Whether the first of four or more columns only numbers the rows, as no coordinate on a grid does.
bool startsWithCount(const Table& table) {
    const Result<double> first = table.number(0, 0);
    for (size_t row = 0; row < table.rows(); ++row)
        if (const Result<double> number = table.number(row, 0); !number || *number != *first + double(row))
            return false;
    return table.columns() > 3;
}

/// Of x, y and z. What has no known heading comes in that order.
Result<glm::ivec3> coordinateColumns(const Table& table) {
    const int first = startsWithCount(table) ? 1 : 0;
    const int x = table.column(eastingNames).value_or(table.column(longitudeNames).value_or(first));
    const int y = table.column(northingNames).value_or(table.column(latitudeNames).value_or(first + 1));
    const int z = table.column(heightNames).value_or(std::max(x, y) + 1);
    if (x == y || z == x || z == y || z >= table.columns())
        return fail("{}: its headings, {}, do not tell which columns to take; call them x, y and z",
                    table.file().string(), fmt::join(table.headings(), ", "));
    return glm::ivec3(x, y, z);
}

/// From a heading such as "z (ft)" or "elevation_m".
std::string heightUnitOf(const Table& table, int column) {
    if (column >= std::ssize(table.headings()))
        return {};
    const std::string unit = table.unitOf(column).first;
    return std::ranges::count(words("m cm ft feet ftus"), unit) > 0 ? unit : "";
}

} // namespace

Result<RasterSource> openXyzRaster(const Path& file) {
    TILTH_TRY(const Table table, Table::read(file, 3));
    TILTH_TRY(const glm::ivec3 columns, coordinateColumns(table));
    std::vector<double> xs(table.rows());
    std::vector<double> ys(table.rows());
    std::vector<float> zs(table.rows());
    for (size_t row = 0; row < table.rows(); ++row) {
        TILTH_TRY(xs[row], table.number(row, columns.x));
        TILTH_TRY(ys[row], table.number(row, columns.y));
        TILTH_TRY(zs[row],
                  table.isMissing(row, columns.z) ? Result<double>(NAN) : table.number(row, columns.z));
    }
    return gridFromPoints(
               xs, ys, zs,
               {.format = "XYZ", .crs = crsFromPrjBeside(file), .heightUnit = heightUnitOf(table, columns.z)})
        .at(file.string());
}

} // namespace tilth
