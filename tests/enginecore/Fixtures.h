#pragma once

#include "base/Random.h"
#include "commands/Command.h"
#include "support/Scratch.h"
#include "terrain/Ground.h"

#include <gmock/gmock.h>

namespace tilth::test {

using testing::AllOf;
using testing::HasSubstr;

SharedGround groundFrom(const Grid<float>& heights, double cell = 1);
Grid<float> randomHeights(int columns, int rows, Random& random);

/// A star-shaped ring with `corners` at random distances between the two radii.
Ring randomStar(Point centre, double inner, double outer, int corners, Random& random);
/// A concave part with a hole, and a second part; about 300 x 200.
Region awkwardRegion(Random& random);
/// By the even-odd rule over every edge.
bool containsByBruteForce(const Region& region, Point point);

/// A raster as GDAL reads it.
struct GdalRaster {
    std::vector<Grid<double>> bands;
    std::string type;
    std::array<double, 6> transform{};
    std::string crs;
    std::optional<double> nodata;

    explicit GdalRaster(const std::string& file);
};

/// Runs `tilth` in this process, on files in a folder of the test's own.
class CommandTest : public testing::Test {
protected:
    struct Run {
        int status;
        std::string out;
        std::string errors;
    };
    static Run run(const std::vector<std::string>& words);
    /// With --json; it must succeed.
    static Json succeed(std::vector<std::string> words);
    /// The message of a command that must fail as bad input.
    static std::string refusal(const std::vector<std::string>& words);

    Scratch scratch;
    std::string scene = scratch / "scene.xml";
};

} // namespace tilth::test
