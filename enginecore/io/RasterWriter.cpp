#include "io/RasterWriter.h"

#include "io/Gdal.h"
#include "io/OutputSet.h"

#include <bit>
#include <cstring>
#include <fstream>

namespace tilth {
namespace {

template <class T>
Result<> writeSamples(const Path& file, const Grid<T>& grid) {
    static_assert(std::endian::native == std::endian::little);
    return writeBytes(file,
                      {reinterpret_cast<const char*>(grid.values().data()), grid.values().size_bytes()});
}

} // namespace

Result<> writeAsc(const Path& file, const Grid<float>& values, const RasterPlace& place, const Job& job) {
    const Point southWest = place.placement.toCrs({0, values.rows()});
    const double nodata = place.nodata.value_or(-9999);
    std::ofstream out(file, std::ios::binary);
    out << fmt::format("ncols {}\nnrows {}\nxllcorner {}\nyllcorner {}\ncellsize {}\nNODATA_value {}\n",
                       values.columns(), values.rows(), southWest.x, southWest.y, place.placement.perColumn.x,
                       nodata);
    for (int row = 0; row < values.rows() && out && !job.stopped(); ++row) {
        std::string line;
        for (const float value : values.row(row))
            fmt::format_to(std::back_inserter(line), "{} ", std::isnan(value) ? float(nodata) : value);
        line.back() = '\n';
        out << line;
        job.report(double(row) / values.rows());
    }
    out.close();
    return out ? job.proceed() : fail("{}", std::strerror(errno));
}

std::string prjText(const std::string& crs) {
    const GdalScope gdal;
    const std::string wkt = wktIn("WKT1_ESRI", OGRSpatialReference(crs.c_str()));
    return wkt.empty() ? crs : wkt;
}

Result<> writeRaw(const Path& file, const Grid<std::uint16_t>& grey) {
    return writeSamples(file, grey);
}

Result<> writeRaw(const Path& file, const Grid<float>& values) {
    return writeSamples(file, values);
}

} // namespace tilth
