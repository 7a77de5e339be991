#include "io/Samples.h"

#include "base/Text.h"
#include "geo/Crs.h"
#include "io/OgrReader.h"
#include "io/table/PointTable.h"
#include "io/table/Sheets.h"

namespace tilth {

namespace {

Result<Samples> readSampleTable(const Path& file, const std::string& wanted, bool canUseDegrees,
                                const TableOptions& options, Warnings& warnings) {
    TILTH_TRY(const TableColumns columns, TableColumns::read(file, TableKind::Points, options, warnings));
    TILTH_TRY(const PlaceColumns places, PlaceColumns::of(columns, canUseDegrees));
    const Table& table = columns.table();
    std::vector<std::string> others;
    std::vector<int> matches;
    for (int index = 0; index < table.columns(); ++index) {
        const Column& column = columns[index];
        if (index != places.x && index != places.y)
            others.push_back(column.heading);
        if (wanted.empty() ? !column.role && !column.isAside && !column.preview.empty()
                           : column.heading == wanted || (!headingKey(wanted).empty() &&
                                                          headingKey(column.heading) == headingKey(wanted)))
            matches.insert(column.heading == wanted ? matches.begin() : matches.end(), index);
    }
    if (matches.empty() || (matches.size() > 1 && columns[matches[0]].heading != wanted))
        return Result<Samples>(noSuchColumn(wanted, others)).at(table.name());
    columns.drop("id elevation");
    const int chosen = matches[0];
    static const ColumnRole valueRole{"value", "Value"};
    columns[chosen].role = &valueRole;
    Samples samples{columns[chosen].heading, places.frame,
                    places.frame == PointFrame::Named ? std::string(wgs84) : ""};
    for (size_t row = 0; row < table.rows(); ++row) {
        if (table.isMissing(row, chosen) || table.isMissing(row, places.x) ||
            table.isMissing(row, places.y)) {
            ++samples.missing;
            continue;
        }
        TILTH_TRY(const Point place, places.at(columns, row));
        const Result<double> value = table.number(row, chosen);
        samples.add(place, value ? *value : NAN, table.text(row, chosen));
    }
    return samples;
}

} // namespace

void Samples::add(Point place, double value, std::string_view text) {
    if (!std::isnan(value) && value != -999 && value != -9999) {
        places.push_back(place);
        values.push_back(value);
        return;
    }
    ++missing;
    if (std::isnan(value) && !trim(text).empty() && texts++ == 0)
        firstText = asPlainText(text);
}

Error noSuchColumn(const std::string& wanted, const std::vector<std::string>& columns) {
    return fail("{}; name one after a colon. Its columns are: {}",
                wanted.empty() ? "it is not plain which column holds the values"
                               : fmt::format("it has no column '{:.60}'", wanted),
                fmt::join(columns, ", "));
}

Result<Samples> readSamples(const Path& file, const std::string& column, bool canUseDegrees,
                            const TableOptions& options, Warnings& warnings) {
    if (isTableFile(file))
        return readSampleTable(file, column, canUseDegrees, options, warnings);
    TILTH_TRY(const Package package, Package::open(file));
    const std::vector<Path> members = package.find([](const Path& member) {
        return std::ranges::count(words(".shp .gpkg .geojson .json .gml"), extensionOf(member)) > 0;
    });
    if (members.size() != 1)
        return fail("{}: it holds {} files of points or polygons, and a layer takes one", file.string(),
                    members.size());
    return readOgrSamples(package, members[0], column).at(package.placeOf(members[0]));
}

} // namespace tilth
