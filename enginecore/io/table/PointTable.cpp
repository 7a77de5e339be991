#include "io/table/PointTable.h"

#include "base/Text.h"
#include "geo/Crs.h"
#include "io/Attributes.h"
#include "io/table/Degrees.h"

namespace tilth {

namespace {

/// Undoes the apostrophe that keeps a spreadsheet from taking a name for a formula.
std::string nameInCell(std::string_view cell) {
    return asPlainText(cell.size() > 1 && cell[0] == '\'' && cell.find_first_of("=+-@") == 1 ? cell.substr(1)
                                                                                             : cell);
}

} // namespace

Result<PlaceColumns> PlaceColumns::of(const TableColumns& columns, bool prefersDegrees) {
    struct Way {
        std::string_view x;
        std::string_view y;
        PointFrame frame;
    };
    std::vector<Way> ways{{"lon", "lat", PointFrame::Named},
                          {"east", "north", PointFrame::Scene},
                          {"easting", "northing", PointFrame::Unnamed},
                          {"coordinates", "coordinates", PointFrame::Named}};
    if (!prefersDegrees)
        std::rotate(ways.begin(), ways.begin() + 1, ways.begin() + 3);
    const std::vector<Way> all = ways;
    std::erase_if(ways, [&](const Way& way) { return !columns.find(way.x) || !columns.find(way.y); });
    if (ways.empty())
        return fail("{}: the table needs headings that name lon and lat, or easting and northing; it has {}. "
                    "Name them with --column lon=HEADING and so on",
                    columns.table().name(), columns.listOfHeadings());
    const Way best = *std::ranges::max_element(
        ways, {}, [&](const Way& way) { return columns[*columns.find(way.x)].isChosen; });
    for (const Way& other : all)
        columns.drop(other.x == best.x ? "" : fmt::format("{} {}", other.x, other.y));
    return PlaceColumns{*columns.find(best.x), *columns.find(best.y), best.frame};
}

Result<Point> PlaceColumns::at(const TableColumns& columns, size_t row) const {
    const Table& table = columns.table();
    if (x == y) {
        const std::optional<Point> place = parseLonLat(table.text(row, x));
        return place ? Result<Point>(*place)
                     : fail("{}: {} '{:.50}' is not a latitude and a longitude", table.placeOf(row),
                            columns[x].heading, table.text(row, x));
    }
    TILTH_TRY(const double east, frame == PointFrame::Named ? columns.degrees(row, x) : table.number(row, x));
    TILTH_TRY(const double north,
              frame == PointFrame::Named ? columns.degrees(row, y) : table.number(row, y));
    return Point(east, north);
}

Result<WaypointSet> readWaypointTable(const Path& file, bool canUseDegrees, const TableOptions& options,
                                      Warnings& warnings) {
    TILTH_TRY(const TableColumns columns, TableColumns::read(file, TableKind::Points, options, warnings));
    std::vector<bool> isExtra;
    for (const Column& column : columns.all())
        isExtra.push_back(!column.role && !column.isAside);
    const bool startsWithName = isExtra[0];
    TILTH_TRY(const PlaceColumns places, PlaceColumns::of(columns, canUseDegrees));
    columns.drop("elevation");
    if (!columns.find("id") && startsWithName &&
        std::ranges::count(options.choices, findRole("id"), &ColumnChoice::role) == 0)
        columns[0].role = findRole("id");
    const auto names = columns.find("id");
    WaypointSet set{.frame = places.frame,
                    .crs = places.frame == PointFrame::Named ? std::string(wgs84) : ""};
    for (size_t row = 0; row < columns.table().rows(); ++row) {
        TILTH_TRY(const Point place, places.at(columns, row));
        set.points.push_back(
            {names && *names < columns.table().columns() ? nameInCell(columns.table().text(row, *names)) : "",
             place});
        Attributes attributes = Attributes::object();
        for (int index = 0; index < columns.table().columns(); ++index)
            if (const std::string_view text = columns.table().text(row, index);
                isExtra[index] && !columns[index].role && !text.empty())
                attributes[columns[index].heading] = nameInCell(text);
        if (const auto mast = columns.find("mast"); mast && !columns.table().isMissing(row, *mast)) {
            TILTH_TRY(const double height, columns.table().number(row, *mast));
            attributes["mast_m"] = columns[*mast].unit.of(height);
        }
        set.points.back().attributes = formatAttributes(attributes);
    }
    return set;
}

} // namespace tilth
