#include "enginecore/Fixtures.h"

#include "commands/CommandLine.h"

#include <gdal_priv.h>

#include <numbers>
#include <sstream>

namespace tilth::test {

SharedGround groundFrom(const Grid<float>& heights, double cell) {
    return std::make_shared<const Ground>(Terrain{heights.columns(), heights.rows(), cell}.shape(),
                                          Heights(heights));
}

Grid<float> randomHeights(int columns, int rows, Random& random) {
    return Grid<float>(columns, rows).map([&](float) { return float(random.between(-5, 5)); });
}

Ring randomStar(Point centre, double inner, double outer, int corners, Random& random) {
    Ring ring;
    for (int corner = 0; corner < corners; ++corner) {
        const double angle = 2 * std::numbers::pi * corner / corners;
        ring.push_back(centre + random.between(inner, outer) * Point(std::cos(angle), std::sin(angle)));
    }
    return ring;
}

Region awkwardRegion(Random& random) {
    Region region{{{randomStar({0, 0}, 45, 100, 40, random), randomStar({0, 0}, 10, 30, 9, random)},
                   {randomStar({160, 20}, 15, 40, 11, random)}}};
    region.orient();
    return region;
}

bool containsByBruteForce(const Region& region, Point point) {
    bool inside = false;
    region.forEachRing([&](const Ring& ring) {
        forEachEdge(ring, [&](Point a, Point b) {
            if ((a.y > point.y) != (b.y > point.y) &&
                point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y))
                inside = !inside;
        });
    });
    return inside;
}

GdalRaster::GdalRaster(const std::string& file) {
    GDALAllRegister();
    const GDALDatasetUniquePtr dataset(GDALDataset::Open(file.c_str(), GDAL_OF_RASTER));
    if (!dataset)
        throw std::runtime_error("GDAL cannot open " + file);
    dataset->GetGeoTransform(transform.data());
    crs = dataset->GetProjectionRef();
    for (GDALRasterBand* band : dataset->GetBands()) {
        Grid<double>& values = bands.emplace_back(band->GetXSize(), band->GetYSize());
        if (band->RasterIO(GF_Read, 0, 0, values.columns(), values.rows(), values.values().data(),
                           values.columns(), values.rows(), GDT_Float64, 0, 0, nullptr) != CE_None)
            throw std::runtime_error("GDAL cannot read " + file);
        type = GDALGetDataTypeName(band->GetRasterDataType());
        int declared = 0;
        if (const double value = band->GetNoDataValue(&declared); declared)
            nodata = value;
    }
}

CommandTest::Run CommandTest::run(const std::vector<std::string>& words) {
    std::ostringstream out;
    std::ostringstream errors;
    const int status = runCommandLine(words, {out, errors});
    return {status, out.str(), errors.str()};
}

Json CommandTest::succeed(std::vector<std::string> words) {
    words.emplace_back("--json");
    const Run result = run(words);
    if (result.status != 0)
        throw std::runtime_error(result.errors);
    return Json::parse(result.out);
}

std::string CommandTest::refusal(const std::vector<std::string>& words) {
    const Run result = run(words);
    EXPECT_EQ(result.status, 1) << result.out << result.errors;
    return result.errors;
}

} // namespace tilth::test
