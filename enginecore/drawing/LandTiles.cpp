#include "drawing/LandTiles.h"

#include "base/Parallel.h"

#include <glm/gtc/matrix_transform.hpp>
#include <ranges>

namespace tilth {

namespace {

constexpr int tileCells = 32;

} // namespace

void LandTiles::choose(Tile tile, glm::dvec3 eye, std::vector<Tile>& chosen) const {
    const GridShape& home = land_.home().shape();
    const Point size = Point(home.width, home.depth) / double(1 << tile.level);
    const Point northWest = home.pointAt(0, 0) + size * Point(tile.column, -tile.row);
    const double across = glm::distance(
        toMap(eye), glm::clamp(toMap(eye), northWest - Point(0, size.y), northWest + Point(size.x, 0)));
    if (across > land_.settings().reach)
        return;
    const double distance = std::hypot(across, std::max(eye.y - land_.home().range().max, 0.0));
    if ((tileCells << tile.level) + 1 >= std::max(home.columns, home.rows) ||
        distance > 1.5 * std::min(size.x, size.y))
        chosen.push_back(tile);
    else
        for (int part = 0; part < 4; ++part)
            choose({tile.level + 1, 2 * tile.column + part % 2, 2 * tile.row + part / 2}, eye, chosen);
}

Object LandTiles::meshOf(Tile tile) const {
    const GridShape shape =
        land_.home().shape().resampled((tileCells << tile.level) + 1, (tileCells << tile.level) + 1);
    const Window window =
        Window{tile.column * tileCells, tile.row * tileCells, tileCells + 1, tileCells + 1}.grown(1);
    const Grid<float> heights = land_.heights(shape, window);
    const Point origin = shape.pointAt(window.column, window.row);
    const Range range = land_.home().range();
    Mesh mesh;
    // The outermost vertices hang below the rim, to hide the cracks beside a coarser tile.
    for (int row = 0; row < window.rows; ++row)
        for (int column = 0; column < window.columns; ++column) {
            const int x = std::clamp(column, 1, tileCells + 1);
            const int y = std::clamp(row, 1, tileCells + 1);
            const glm::dvec3 normal =
                glm::normalize(glm::dvec3((heights(x - 1, y) - heights(x + 1, y)) / shape.cellWidth(), 2,
                                          (heights(x, y - 1) - heights(x, y + 1)) / shape.cellDepth()));
            const glm::dvec3 hang =
                glm::dvec3(column - x, 0, row - y) * 0.5 - glm::dvec3(0, x != column || y != row, 0);
            const Colour colour = ramp_.colourAt(
                std::clamp((heights(x, y) - range.min) / std::max(range.span(), 1e-9), 0.0, 1.0),
                glm::degrees(std::acos(normal.y)));
            const auto at = std::uint32_t(mesh.vertices.size());
            mesh.vertices.push_back(
                {toWorld(shape.pointAt(window.column + x, window.row + y) - origin, heights(x, y)) +
                     hang * (2 * shape.cellWidth()),
                 normal,
                 {},
                 colour});
            if (row + 1 < window.rows && column + 1 < window.columns)
                mesh.indices.insert(mesh.indices.end(), {at, at + window.columns + 1, at + 1, at,
                                                         at + window.columns, at + window.columns + 1});
        }
    const Surface surface{mesh.indices.size()};
    return {std::make_shared<const Model>(std::move(mesh), std::vector{surface}, false),
            glm::translate(glm::dmat4(1), toWorld(origin, 0))};
}

std::shared_ptr<const Objects> LandTiles::around(glm::dvec3 eye) const {
    constexpr int mostRings = 8;
    const GridShape& home = land_.home().shape();
    const glm::ivec2 middle = glm::clamp(glm::floor(home.resampled(2, 2).sampleAt(toMap(eye))), -1e4, 1e4);
    std::vector<Tile> chosen;
    for (int row = middle.y - mostRings; row <= middle.y + mostRings; ++row)
        for (int column = middle.x - mostRings; column <= middle.x + mostRings; ++column)
            if (row != 0 || column != 0)
                choose({0, column, row}, eye, chosen);
    std::ranges::sort(chosen);
    const std::scoped_lock lock(kept_->turn);
    if (kept_->all && std::ranges::equal(chosen, kept_->tiles | std::views::keys))
        return kept_->all;
    std::vector<Object> objects(chosen.size());
    parallelFor(int(chosen.size()), [&](int index) {
        const auto known = kept_->tiles.find(chosen[index]);
        objects[index] = known == kept_->tiles.end() ? meshOf(chosen[index]) : known->second;
    });
    kept_->tiles.clear();
    for (size_t index = 0; index < chosen.size(); ++index)
        kept_->tiles[chosen[index]] = objects[index];
    return kept_->all = std::make_shared<const Objects>(std::move(objects), Objects::Role::Land);
}

} // namespace tilth
