#pragma once

#include "base/Grid.h"

#include <memory>

namespace tilth {

/// A grid cut into immutable tiles. Copies share them, so a change costs only the tiles that it touches, and
/// a tile's address tells whether it changed.
template <class T>
class TiledGrid {
public:
    using Tile = std::shared_ptr<const Grid<T>>;
    static constexpr int tileShift = 8;
    static constexpr int tileSide = 1 << tileShift;

    TiledGrid() = default;
    /// Every tile must be set before values are read.
    TiledGrid(int columns, int rows)
        : columns_(columns),
          rows_(rows),
          tiles_((columns + tileSide - 1) / tileSide, (rows + tileSide - 1) / tileSide) {}

    explicit TiledGrid(const Grid<T>& grid) : TiledGrid(grid.columns(), grid.rows()) {
        for (int index = 0; index < tileCount(); ++index) {
            const Window window = tileWindow(index);
            Grid<T> values(window.columns, window.rows);
            values.paste(grid, window, 0, 0);
            setTile(index, std::move(values));
        }
    }

    int columns() const { return columns_; }
    int rows() const { return rows_; }
    Window whole() const { return {0, 0, columns_, rows_}; }
    size_t bytes() const { return size_t(columns_) * rows_ * sizeof(T); }

    int tileCount() const { return int(tiles_.values().size()); }
    const Tile& tile(int index) const { return tiles_.values()[index]; }
    /// Different tiles may be set from different threads.
    void setTile(int index, Grid<T> values) {
        tiles_.values()[index] = std::make_shared<const Grid<T>>(std::move(values));
    }
    void shareTile(int index, const TiledGrid& other) { tiles_.values()[index] = other.tile(index); }

    Window tileWindow(int index) const {
        return Window{index % tiles_.columns() * tileSide, index / tiles_.columns() * tileSide, tileSide,
                      tileSide}
            .within(whole());
    }

    /// Calls `visit(index)` for each tile under `window`, which must lie within the grid.
    template <class Visit>
    void forTilesUnder(const Window& window, Visit visit) const {
        for (int y = window.row >> tileShift; y <= (window.endRow() - 1) >> tileShift; ++y)
            for (int x = window.column >> tileShift; x <= (window.endColumn() - 1) >> tileShift; ++x)
                visit(y * tiles_.columns() + x);
    }

    T operator()(int column, int row) const { return *run(column, row); }

    /// The values from a place to the end of its tile's row.
    const T* run(int column, int row) const {
        return &(*tiles_(column >> tileShift, row >> tileShift))(column & (tileSide - 1),
                                                                 row & (tileSide - 1));
    }

    Grid<T> read(const Window& window) const {
        Grid<T> values(window.columns, window.rows);
        forTilesUnder(window, [&](int index) {
            const Window own = tileWindow(index);
            const Window part = own.within(window);
            values.paste(*tile(index),
                         {part.column - own.column, part.row - own.row, part.columns, part.rows},
                         part.column - window.column, part.row - window.row);
        });
        return values;
    }

private:
    int columns_ = 0;
    int rows_ = 0;
    Grid<Tile> tiles_;
};

} // namespace tilth
