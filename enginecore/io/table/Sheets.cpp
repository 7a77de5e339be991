#include "io/table/Sheets.h"

#include "base/Text.h"
#include "io/Gdal.h"
#include "io/Package.h"

#include <list>
#include <map>
#include <ogrsf_frmts.h>
#include <regex>

namespace tilth {

namespace {

bool isWorkbook(const Path& file) {
    return std::ranges::count(words(".xlsx .xlsm .xls .ods"), extensionOf(file)) > 0;
}

Result<std::vector<Sheet>> readWorkbook(const Path& file) {
    const GdalScope gdal;
    std::list<CPLConfigOptionSetter> everyCellAsText;
    for (const char* format : {"XLSX", "XLS", "ODS"}) {
        everyCellAsText.emplace_back(fmt::format("OGR_{}_HEADERS", format).c_str(), "DISABLE", false);
        everyCellAsText.emplace_back(fmt::format("OGR_{}_FIELD_TYPES", format).c_str(), "STRING", false);
    }
    constexpr std::array drivers{"XLSX", "XLS", "ODS", static_cast<const char*>(nullptr)};
    const GDALDatasetUniquePtr workbook(
        GDALDataset::Open(gdalName(file).c_str(), GDAL_OF_VECTOR, drivers.data()));
    if (!workbook)
        return fail("{}: this workbook is damaged, or has a password", file.string());
    std::vector<Sheet> sheets;
    for (OGRLayer* layer : workbook->GetLayers()) {
        Sheet sheet{"sheet " + asPlainText(layer->GetName())};
        for (const auto& row : *layer) {
            for (int column = 0; column < row->GetFieldCount(); ++column)
                sheet.text += fmt::format("\"{}\"\t", CPLString(row->GetFieldAsString(column))
                                                          .replaceAll('"', "\"\"")
                                                          .replaceAll('\n', ' ')
                                                          .c_str());
            sheet.text += '\n';
        }
        sheet.text = withPlainSigns(sheet.text);
        if (!sheet.text.empty())
            sheets.push_back(std::move(sheet));
    }
    return sheets;
}

/// GHCN-Daily's files by station have a line for each day and quantity. This gives them a row for each day,
/// without the values that failed NOAA's checks. Any other text stays as it is.
Sheet withRowsByDay(Sheet sheet) {
    static const std::regex ghcn(R"(^(ID,DATE,ELEMENT,[^\n]*\n)?[A-Z]{2}\w{9},\d{8},[A-Z0-9]{4},)");
    if (!std::regex_search(sheet.text.substr(0, 200), ghcn))
        return sheet;
    constexpr std::array<std::string_view, 4> elements{"TMAX", "TMIN", "PRCP", "AWND"};
    std::map<std::string_view, std::array<std::string_view, 4>> days; // By station and date.
    bool hasWind = false;
    for (const std::string_view line : words(sheet.text, "\r\n"))
        if (const auto element =
                std::ranges::find(elements, line.substr(std::min<size_t>(21, line.size()), 4));
            element != elements.end() && line.size() > 26) {
            const size_t end = line.find(',', 26);
            const size_t check = end == std::string_view::npos ? end : line.find(',', end + 1);
            const bool hasFailed =
                check < line.size() - 1 && line[check + 1] != ',' && line[check + 1] != ' ';
            days[line.substr(0, 20)][element - elements.begin()] = hasFailed ? "" : line.substr(26, end - 26);
            hasWind = hasWind || *element == "AWND";
        }
    Sheet rows{"sorted into days", fmt::format("STATION,DATE,TMAX (0.1 C),TMIN (0.1 C),PRCP (0.1 mm){}\n",
                                               hasWind ? ",AWND (0.1 m/s)" : "")};
    for (const auto& [day, values] : days)
        rows.text += fmt::format("{},{}\n", day, fmt::join(std::span(values).first(hasWind ? 4 : 3), ","));
    return rows;
}

} // namespace

bool isTableFile(const Path& file) {
    const std::string extension = extensionOf(file);
    return extension == ".gz"
               ? isTableFile(file.stem())
               : isWorkbook(file) || std::ranges::count(words(".csv .tsv .txt .dat"), extension) > 0;
}

Result<std::vector<Sheet>> readSheets(const Path& file) {
    TILTH_CHECK(readableSize(file));
    if (isWorkbook(file))
        return readWorkbook(file);
    std::vector<Sheet> sheets;
    if (!Package::isPacked(file)) {
        TILTH_TRY(std::string text, readText(file));
        sheets.push_back(withRowsByDay({"", std::move(text)}));
        return sheets;
    }
    TILTH_TRY(const Package package, Package::open(file));
    for (const Path& member :
         package.find([](const Path& name) { return isTableFile(name) && !isWorkbook(name); })) {
        TILTH_TRY(const std::string bytes, package.read(member).at(package.placeOf(member)));
        sheets.push_back(withRowsByDay({asPlainText(member.string()), withPlainSigns(toUtf8(bytes))}));
    }
    std::ranges::stable_sort(sheets, std::greater(), [](const Sheet& sheet) { return sheet.text.size(); });
    return sheets;
}

} // namespace tilth
