#pragma once

#include "commands/Console.h"
#include "enginecore/GeoFixtures.h"
#include "terrain/GridShape.h"

namespace tilth::test {

/// Commands on one scene, and its heights as GDAL reads them.
class LandTest : public ImportTest {
protected:
    /// As typed, without the scene's file.
    Json tilth(const std::string& line) {
        std::vector<std::string> given = must(splitWords(line));
        given.insert(given.begin() + 1, scene);
        return succeed(given);
    }
    Grid<double> exported(const std::string& flags = {}) {
        tilth(fmt::format("export {} {}", scratch / "land.tif", flags));
        return GdalRaster(scratch / "land.tif").bands[0];
    }
    Json landforms() { return tilth("info --landforms")["landforms"]; }

    static double reliefOf(const Grid<double>& heights) {
        return std::ranges::max(heights.values()) - std::ranges::min(heights.values());
    }
    /// Of `value(column, row)`.
    template <class Value>
    static double meanOver(const Window& window, Value value) {
        double sum = 0;
        for (int y = window.row; y < window.endRow(); ++y)
            for (int x = window.column; x < window.endColumn(); ++x)
                sum += value(x, y);
        return sum / window.columns / window.rows;
    }
    static double meanOf(const Grid<double>& values, const Window& window) {
        return meanOver(window, [&](int x, int y) { return values(x, y); });
    }
    /// At the samples of the first, with the second interpolated.
    static double meanDifference(const Grid<double>& first, const Grid<double>& second) {
        const glm::dvec2 scale = glm::dvec2(second.columns() - 1, second.rows() - 1) /
                                 glm::dvec2(first.columns() - 1, first.rows() - 1);
        return meanOver(first.whole(), [&](int x, int y) {
            const glm::dvec2 place = glm::dvec2(x, y) * scale;
            const glm::ivec2 cell = place;
            const auto along = [&](int row) {
                return std::lerp(second.clamped(cell.x, row), second.clamped(cell.x + 1, row),
                                 place.x - cell.x);
            };
            return std::abs(first(x, y) - std::lerp(along(cell.y), along(cell.y + 1), place.y - cell.y));
        });
    }
};

} // namespace tilth::test
