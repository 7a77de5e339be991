#pragma once

#include "base/Region.h"

#include <functional>
#include <span>

namespace tilth {

/// Pixels laid over part of the map, north row first.
struct PixelFrame {
    Extent extent;
    int columns = 0;
    int rows = 0;

    Point pixelSize() const { return extent.size() / Point(columns, rows); }
    Point centreOf(int column, int row) const {
        return {extent.min.x + (column + 0.5) * pixelSize().x, extent.max.y - (row + 0.5) * pixelSize().y};
    }
};

/// Gets a run of pixels in one row: from `first` up to but without `end`.
using SpanVisitor = std::function<void(int row, int first, int end)>;

/// Visits the pixels whose centres are inside, by the even-odd rule.
void forEachSpan(const PixelFrame& frame, const Region& region, const SpanVisitor& visit);
void forEachSpan(const PixelFrame& frame, Point centre, double radius, const SpanVisitor& visit);

} // namespace tilth
