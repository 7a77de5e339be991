#pragma once

#include "base/Region.h"
#include "io/Files.h"
#include "io/table/Columns.h"

#include <functional>

namespace tilth {

/// One field in a file of boundaries, as the file has it: not yet repaired, and in the file's coordinates.
struct Boundary {
    std::string id; ///< The OGR feature id, or the ISOXML id.
    std::string name;
    std::string crs; ///< Empty if the file names none.
    Region region;
    bool unclosed = false;
    std::vector<std::vector<Point>> lines; ///< A point is a line of one.
    std::vector<std::string> remarks;      ///< What was guessed in making it an area.
    std::string attributes;                ///< A JSON object, or nothing.

    /// Adds a ring as files give it, with its first point repeated. A hole goes to the last outer ring.
    void addRing(Ring ring, bool isHole);
};

/// Reads GeoJSON, Shapefile, GeoPackage, GML, KML, GPX, ISOXML task data and tables of corners, each also
/// zipped or gzipped. It finds at least one field, or fails.
Result<std::vector<Boundary>> readBoundaries(const Path& file, const TableOptions& tables = {});

/// The same files with all their features, where lines and points stay what they are.
Result<std::vector<Boundary>> readShapes(const Path& file);

/// The polygons. People also walk or draw a boundary as a path, so where there are none, the lines are joined
/// end to end and closed, and one within another is a hole.
std::vector<Boundary> areasAmong(std::vector<Boundary> shapes);

bool liesWithin(const Ring& inner, const Ring& outer);

/// Fetches a file that lies beside the one being read.
using SiblingReader = std::function<Result<std::string>(const std::string& name)>;

/// Messages do not name the file.
Result<std::vector<Boundary>> parseIsoxmlBoundaries(std::string_view taskData,
                                                    const SiblingReader& readSibling);

} // namespace tilth
