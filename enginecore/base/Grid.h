#pragma once

#include "base/Colour.h"

#include <algorithm>
#include <span>
#include <vector>

namespace tilth {

/// A rectangle of samples within a grid.
struct Window {
    int column = 0;
    int row = 0;
    int columns = 0;
    int rows = 0;

    int endColumn() const { return column + columns; }
    int endRow() const { return row + rows; }
    Window grown(int margin) const {
        return {column - margin, row - margin, columns + 2 * margin, rows + 2 * margin};
    }
    Window within(const Window& other) const {
        const int left = std::max(column, other.column);
        const int top = std::max(row, other.row);
        return {left, top, std::min(endColumn(), other.endColumn()) - left,
                std::min(endRow(), other.endRow()) - top};
    }
    bool operator==(const Window&) const = default;
};

/// Values in rows, north row first.
template <class T>
class Grid {
public:
    Grid() = default;
    Grid(int columns, int rows, const T& value = {})
        : columns_(columns), rows_(rows), values_(size_t(columns) * rows, value) {}

    int columns() const { return columns_; }
    int rows() const { return rows_; }
    Window whole() const { return {0, 0, columns_, rows_}; }
    size_t bytes() const { return values_.size() * sizeof(T); }

    T& operator()(int column, int row) { return values_[size_t(row) * columns_ + column]; }
    const T& operator()(int column, int row) const { return values_[size_t(row) * columns_ + column]; }
    /// The nearest value, for places that may lie outside.
    const T& clamped(int column, int row) const {
        return (*this)(std::clamp(column, 0, columns_ - 1), std::clamp(row, 0, rows_ - 1));
    }

    std::span<T> values() { return values_; }
    std::span<const T> values() const { return values_; }
    std::span<T> row(int index) { return values().subspan(size_t(index) * columns_, columns_); }
    std::span<const T> row(int index) const { return values().subspan(size_t(index) * columns_, columns_); }

    /// Copies `window` of `source` so that its first sample lands on (column, row).
    void paste(const Grid& source, const Window& window, int column, int row) {
        for (int y = 0; y < window.rows; ++y)
            std::copy_n(&source(window.column, window.row + y), window.columns, &(*this)(column, row + y));
    }

    void flipRows() {
        for (int y = 0; y < rows_ / 2; ++y)
            std::ranges::swap_ranges(row(y), row(rows_ - 1 - y));
    }

    template <class Convert>
    auto map(Convert convert) const {
        Grid<decltype(convert(T{}))> mapped(columns_, rows_);
        std::ranges::transform(values_, mapped.values().begin(), convert);
        return mapped;
    }

    bool operator==(const Grid&) const = default;

private:
    int columns_ = 0;
    int rows_ = 0;
    std::vector<T> values_;
};

using Image = Grid<Colour>;

} // namespace tilth
