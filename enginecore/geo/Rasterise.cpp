#include "geo/Rasterise.h"

#include <algorithm>

namespace tilth {
namespace {

/// The first row whose centre is at or south of `north`.
int rowFrom(const PixelFrame& frame, double north) {
    return int(std::clamp(std::ceil((frame.extent.max.y - north) / frame.pixelSize().y - 0.5), 0.0,
                          double(frame.rows)));
}

void visitBetween(const PixelFrame& frame, int row, double west, double east, const SpanVisitor& visit) {
    const auto column = [&](double x) {
        return int(std::clamp(std::ceil((x - frame.extent.min.x) / frame.pixelSize().x - 0.5), 0.0,
                              double(frame.columns)));
    };
    if (column(west) < column(east))
        visit(row, column(west), column(east));
}

} // namespace

void forEachSpan(const PixelFrame& frame, const Region& region, const SpanVisitor& visit) {
    std::vector<std::vector<double>> crossings(frame.rows);
    region.forEachRing([&](const Ring& ring) {
        forEachEdge(ring, [&](Point from, Point to) {
            const int end = rowFrom(frame, std::min(from.y, to.y));
            for (int row = rowFrom(frame, std::max(from.y, to.y)); row < end; ++row)
                crossings[row].push_back(from.x + (to.x - from.x) * (frame.centreOf(0, row).y - from.y) /
                                                      (to.y - from.y));
        });
    });
    for (int row = 0; row < frame.rows; ++row) {
        std::ranges::sort(crossings[row]);
        for (size_t index = 0; index + 1 < crossings[row].size(); index += 2)
            visitBetween(frame, row, crossings[row][index], crossings[row][index + 1], visit);
    }
}

void forEachSpan(const PixelFrame& frame, Point centre, double radius, const SpanVisitor& visit) {
    const int end = rowFrom(frame, centre.y - radius);
    for (int row = rowFrom(frame, centre.y + radius); row < end; ++row) {
        const double offset = frame.centreOf(0, row).y - centre.y;
        const double half = std::sqrt(std::max(radius * radius - offset * offset, 0.0));
        visitBetween(frame, row, centre.x - half, centre.x + half, visit);
    }
}

} // namespace tilth
