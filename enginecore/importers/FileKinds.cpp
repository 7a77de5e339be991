#include "importers/FileKinds.h"

#include "base/Text.h"
#include "io/Boundaries.h"
#include "io/ImageReader.h"
#include "io/Package.h"
#include "io/table/Sheets.h"

namespace tilth {

namespace {

bool endsIn(const Path& file, std::string_view extensions) {
    return std::ranges::count(words(extensions),
                              extensionOf(extensionOf(file) == ".gz" ? file.stem() : file)) > 0;
}

constexpr std::string_view shapeExtensions = ".geojson .json .shp .gpkg .kml .kmz .gml .gpx";
constexpr std::string_view gridExtensions =
    ".tif .tiff .img .nc .hgt .dt0 .dt1 .dt2 .asc .flt .bil .dem .las .laz .xyz";

bool archiveHolds(const Path& file, std::string_view extensions) {
    const Result<Package> package = extensionOf(file) == ".zip" ? Package::open(file) : Error{};
    return package && !package->find([&](const Path& member) { return endsIn(member, extensions); }).empty();
}

FileKind kindOfTable(const Path& file) {
    Warnings saidWhenRead;
    // That way only the first piece of a long file is taken apart.
    const Result<TableColumns> weather =
        TableColumns::read(file, TableKind::Weather, {.keepsDepths = true}, saidWhenRead);
    if (weather && (weather->find("tmax") || weather->find("rain") || weather->find("wind") ||
                    weather->find("radiation")))
        return FileKind::Weather;
    if (const auto readings =
            TableColumns::read(file, TableKind::Readings, {.keepsDepths = true}, saidWhenRead);
        readings && (readings->find("moisture") || readings->find("temperature") ||
                     readings->find("conductivity") || readings->find("quantity")))
        return FileKind::Readings;
    const Result<TableColumns> points = TableColumns::read(file, TableKind::Points, {}, saidWhenRead);
    if (!points)
        return weather || !Table::ofNumbers(file) ? FileKind::Weather : FileKind::Elevation;
    // So many places, each with a number that is no height, are a log such as a combine's.
    if (points->table().rows() > 300 && std::ranges::any_of(points->all(), [](const Column& column) {
            return !column.role && !column.preview.empty() &&
                   column.preview.front() != std::floor(column.preview.front()) &&
                   !column.heading.ends_with("_db") && column.heading != "depths_m";
        }))
        return FileKind::Layer;
    const auto name = points->find("id");
    const bool isNamed = name && (*points)[*name].preview.empty();
    return points->find("elevation") && !isNamed ? FileKind::Elevation
           : name                                ? FileKind::Sensors
                                                 : FileKind::Boundary;
}

/// A colour picture is a photo, unless its colours decode to heights.
FileKind kindOfRaster(const Path& file) {
    const Result<ImageSource> image = openImage(file);
    if (!image || (image->header.coding != Coding::Rgb && image->header.bands < 3) || endsIn(file, ".nc"))
        return FileKind::Elevation;
    const Window corner = Window{0, 0, 256, 256}.within(image->header.whole());
    const Result<Image> pixels = image->read(corner, {corner.columns, corner.rows}, {});
    const auto couldBeHeight = [](Colour c) { return c.red <= 2 || (c.red == c.green && c.green == c.blue); };
    return pixels && endsIn(file, ".png .bmp .webp") && std::ranges::all_of(pixels->values(), couldBeHeight)
               ? FileKind::Elevation
               : FileKind::Photo;
}

} // namespace

bool holdsTable(const Path& file) {
    return isTableFile(file) ||
           (archiveHolds(file, ".csv .tsv .txt .dat") && !archiveHolds(file, gridExtensions) &&
            !archiveHolds(file, shapeExtensions) && !readBoundaries(file));
}

FileKind kindOfFile(const Path& file) {
    std::error_code unreadable;
    const Result<std::string> start = readFile(file, 2);
    if (endsIn(file, ".shx .dbf .prj .cpg .tfw .pgw .jgw .j2w .ovr .xsd .gfs") ||
        file.string().ends_with(".aux.xml") || (endsIn(file, ".hdr") && start && *start != "#?"))
        return FileKind::Sidecar;
    if (holdsTable(file))
        return kindOfTable(file);
    if (archiveHolds(file, gridExtensions))
        return FileKind::Elevation;
    if (!endsIn(file, shapeExtensions) && !endsIn(file, ".zip .xml") && !is_directory(file, unreadable))
        return kindOfRaster(file);
    const Result<std::vector<Boundary>> shapes = readShapes(file);
    const bool hasOnlyPoints =
        shapes && std::ranges::all_of(*shapes, [](const Boundary& shape) {
            return shape.region.empty() &&
                   std::ranges::all_of(shape.lines, [](const Ring& line) { return line.size() == 1; });
        });
    return hasOnlyPoints ? FileKind::Sensors : FileKind::Boundary;
}

} // namespace tilth
