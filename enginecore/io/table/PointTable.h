#pragma once

#include "io/Waypoints.h"
#include "io/table/Columns.h"

namespace tilth {

/// The columns that hold a table's places, in one of the ways that it may give them.
struct PlaceColumns {
    int x = 0;
    int y = 0; ///< The same, if one column holds both.
    PointFrame frame = PointFrame::Unnamed;

    /// The user's choice, or else the best. The others are left unused.
    static Result<PlaceColumns> of(const TableColumns& columns, bool prefersDegrees);
    Result<Point> at(const TableColumns& columns, size_t row) const;
};

/// Of its columns, longitude and latitude win if they can be used.
Result<WaypointSet> readWaypointTable(const Path& file, bool canUseDegrees, const TableOptions& options,
                                      Warnings& warnings);

} // namespace tilth
