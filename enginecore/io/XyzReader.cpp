// Tables of points, on a grid or surveyed. GDAL reads only the first, and only when they are sorted.

#include "base/Text.h"
#include "geo/Crs.h"
#include "io/Gdal.h"
#include "io/PointGrid.h"
#include "io/RasterReader.h"
#include "io/table/PointTable.h"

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

/// Nothing if the points lie on no grid, or only happen to, as rounded ones do.
Result<std::optional<RasterSource>> asRegularGrid(const std::vector<glm::dvec3>& points,
                                                  RasterHeader header) {
    const auto axisOf = [&](int axis) {
        std::vector<double> values(points.size());
        std::ranges::transform(points, values.begin(), [=](const glm::dvec3& point) { return point[axis]; });
        return GridAxis::through(std::move(values));
    };
    const auto across = axisOf(0);
    const auto along = axisOf(1);
    constexpr double sparsest = 50; // Cells per point.
    if (!across || !along || across->count * along->count > sparsest * double(points.size()))
        return std::optional<RasterSource>();
    TILTH_CHECK(checkRasterSize(across->count, along->count));

    Grid<float> values(int(across->count), int(along->count), NAN);
    Grid<std::uint8_t> isGiven(values.columns() + 1, values.rows() + 1);
    const glm::dvec3* repeated = nullptr;
    for (const glm::dvec3& point : points) {
        const glm::ivec2 at(across->indexOf(point.x), values.rows() - 1 - along->indexOf(point.y));
        repeated =
            !std::isnan(values(at.x, at.y)) && values(at.x, at.y) != float(point.z) ? &point : repeated;
        values(at.x, at.y) = float(point.z);
        isGiven(at.x, at.y) = 1;
    }
    size_t neighbours = 0;
    for (int y = 0; y < values.rows(); ++y)
        for (int x = 0; x < values.columns(); ++x)
            neighbours += isGiven(x, y) && isGiven(x + 1, y) && isGiven(x, y + 1);
    if (4 * points.size() < 3 * values.values().size() && 3 * neighbours < points.size())
        return std::optional<RasterSource>();
    if (repeated)
        return fail("the point {}, {} is given twice, with different heights", repeated->x, repeated->y);
    header.placement = {{across->first - across->step / 2, along->first + (along->count - 0.5) * along->step},
                        {across->step, 0},
                        {0, -along->step}};
    return std::optional(RasterSource::inMemory(std::move(header), std::move(values)));
}

/// Whether the first of four or more columns only numbers the rows, as no coordinate on a grid does.
bool startsWithCount(const Table& table) {
    const Result<double> first = table.number(0, 0);
    for (size_t row = 0; row < table.rows(); ++row)
        if (const Result<double> number = table.number(row, 0); !number || *number != *first + double(row))
            return false;
    return table.columns() > 3;
}

/// What has no known heading comes in the order x, y, z. Gives whether the order of x and y was such a guess.
bool assignByOrder(const TableColumns& columns) {
    const bool isGuess =
        std::ranges::none_of(words("lon lat easting northing east north coordinates"),
                             [&](std::string_view role) { return columns.find(role).has_value(); });
    const int first =
        startsWithCount(columns.table()) || (columns.table().columns() > 3 && columns[0].preview.empty()) ? 1
                                                                                                          : 0;
    for (int index = first; isGuess && index < first + 2; ++index)
        if (!columns[index].role)
            columns[index].role = findRole(index == first ? "easting" : "northing");
    return isGuess && first > 0;
}

} // namespace

Result<RasterSource> openXyzRaster(const Path& file, const PointOptions& options, Warnings& warnings) {
    Result<Table> table = Table::ofNumbers(file);
    const std::optional<Error> ofNumbers = table ? std::nullopt : std::optional(table.error());
    Result<TableColumns> columns =
        table ? TableColumns::of(*std::move(table), TableKind::Points, options.tables, warnings)
              : TableColumns::read(file, TableKind::Points, options.tables, warnings);
    if (!columns)
        return ofNumbers.value_or(columns.error());
    if (assignByOrder(*columns))
        warnings.push_back(
            fmt::format("{}: its columns are taken as name, easting, northing, elevation; if the northing "
                        "comes first, give --column 'easting={}' --column 'northing={}'",
                        file.string(), (*columns)[2].heading, (*columns)[1].heading));
    TILTH_TRY(const PlaceColumns places, PlaceColumns::of(*columns, false));
    columns->drop("id");
    const int z = columns->find("elevation").value_or(std::max(places.x, places.y) + 1);
    if (z >= columns->table().columns())
        return fail(
            "{}: its headings, {}, do not tell which column has the heights; give --column elevation=HEADING",
            file.string(), columns->listOfHeadings());
    Column& heights = (*columns)[z];
    heights.role = findRole("elevation");

    std::vector<glm::dvec3> points(columns->table().rows());
    for (size_t row = 0; row < points.size(); ++row) {
        TILTH_TRY(const Point place, places.at(*columns, row));
        TILTH_TRY(const double height,
                  columns->table().isMissing(row, z) ? Result<double>(NAN) : columns->table().number(row, z));
        points[row] = {place, height};
    }
    RasterHeader header{.format = "XYZ",
                        .crs = crsFromPrjBeside(file),
                        .heightUnit = heights.basis == Column::Basis::Assumed ? "" : heights.unit.name};
    TILTH_TRY(const std::optional<RasterSource> regular, asRegularGrid(points, header).at(file.string()));
    if (regular)
        return *regular;

    // A height that stands for none would be spread over its neighbours.
    if (const auto blank = std::erase_if(points, [&](const glm::dvec3& point) {
            return !(std::abs(point.z) < 99'999) || point.z == -9999 || point.z == options.nodata;
        }))
        warnings.push_back(fmt::format("{}: {} left out, for having no height", file.string(),
                                       counted(std::int64_t(blank), "point")));
    header.format = "survey points";
    if (header.crs.empty() && places.frame == PointFrame::Named)
        header.crs = wgs84;
    const PointStream stream = [&](const PointSink& take) {
        take(points, {});
        return Result<>();
    };
    return gridPoints(stream, header, options, warnings).at(file.string());
}

} // namespace tilth
