#include "geo/RegionAlgebra.h"

#include "base/Text.h"

#define GEOS_USE_ONLY_R_API
#include <geos_c.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <memory>
#include <numbers>

namespace tilth {
namespace {

/// GEOS wants one context per thread.
GEOSContextHandle_t geos() {
    thread_local const std::unique_ptr<GEOSContextHandle_HS, decltype(&GEOS_finish_r)> context(GEOS_init_r(),
                                                                                               GEOS_finish_r);
    return context.get();
}

struct DestroyGeometry {
    void operator()(GEOSGeometry* geometry) const { GEOSGeom_destroy_r(geos(), geometry); }
};
using Geometry = std::unique_ptr<GEOSGeometry, DestroyGeometry>;

GEOSGeometry* toGeos(Ring ring) {
    ring.push_back(ring.front());
    return GEOSGeom_createLinearRing_r(
        geos(), GEOSCoordSeq_copyFromBuffer_r(geos(), &ring.front().x, unsigned(ring.size()), 0, 0));
}

Geometry toGeos(const Region& region) {
    std::vector<GEOSGeometry*> parts;
    for (const Polygon& part : region.parts) {
        std::vector<GEOSGeometry*> holes;
        for (size_t index = 1; index < part.size(); ++index)
            holes.push_back(toGeos(part[index]));
        parts.push_back(
            GEOSGeom_createPolygon_r(geos(), toGeos(part.front()), holes.data(), unsigned(holes.size())));
    }
    return Geometry(
        GEOSGeom_createCollection_r(geos(), GEOS_MULTIPOLYGON, parts.data(), unsigned(parts.size())));
}

Ring ringFromGeos(const GEOSGeometry* geometry) {
    Ring ring(GEOSGetNumCoordinates_r(geos(), geometry));
    GEOSCoordSeq_copyToBuffer_r(geos(), GEOSGeom_getCoordSeq_r(geos(), geometry), &ring.front().x, 0, 0);
    ring.pop_back();
    return ring;
}

void collectPolygons(const GEOSGeometry* geometry, Region& region) {
    if (GEOSisEmpty_r(geos(), geometry))
        return;
    const int type = GEOSGeomTypeId_r(geos(), geometry);
    if (type == GEOS_POLYGON) {
        Polygon& part =
            region.parts.emplace_back(Polygon{ringFromGeos(GEOSGetExteriorRing_r(geos(), geometry))});
        for (int hole = 0; hole < GEOSGetNumInteriorRings_r(geos(), geometry); ++hole)
            part.push_back(ringFromGeos(GEOSGetInteriorRingN_r(geos(), geometry, hole)));
    } else if (type == GEOS_MULTIPOLYGON || type == GEOS_GEOMETRYCOLLECTION) {
        for (int index = 0; index < GEOSGetNumGeometries_r(geos(), geometry); ++index)
            collectPolygons(GEOSGetGeometryN_r(geos(), geometry, index), region);
    }
}

/// Takes ownership. GEOS gives null for any failure; with valid input, that leaves the lack of memory.
Region fromGeos(GEOSGeometry* geometry) {
    if (!geometry)
        throw std::bad_alloc();
    Region region;
    collectPolygons(Geometry(geometry).get(), region);
    region.orient();
    return region;
}

Region madeValid(const Region& region) {
    const Geometry geometry = toGeos(region);
    GEOSMakeValidParams* method = GEOSMakeValidParams_create_r(geos());
    GEOSMakeValidParams_setMethod_r(geos(), method, GEOS_MAKE_VALID_STRUCTURE);
    GEOSMakeValidParams_setKeepCollapsed_r(geos(), method, 0);
    GEOSGeometry* valid = GEOSMakeValidWithParams_r(geos(), geometry.get(), method);
    GEOSMakeValidParams_destroy_r(geos(), method);
    return fromGeos(valid);
}

/// GEOS gives up on an outline that crosses itself, be it by a rounding error, so then it gets mended ones.
Region overlayOf(decltype(&GEOSUnion_r) operation, const Region& a, const Region& b) {
    GEOSGeometry* result = operation(geos(), toGeos(a).get(), toGeos(b).get());
    return fromGeos(result ? result
                           : operation(geos(), toGeos(madeValid(a)).get(), toGeos(madeValid(b)).get()));
}

/// GEOS draws arcs as chords, and first drops dents of under 1% of the distance. Both would let the result
/// come a little too near, so the distance is raised to match.
Region buffered(const Geometry& geometry, double distance) {
    constexpr int chordsPerQuarter = 16;
    const double safe = distance * 1.01 / std::cos(std::numbers::pi / (2 * chordsPerQuarter));
    return fromGeos(GEOSBuffer_r(geos(), geometry.get(), safe, chordsPerQuarter));
}

bool isFinitePoint(Point point) {
    return std::isfinite(point.x) && std::isfinite(point.y);
}

} // namespace

Result<> checkRegion(const Region& region) {
    // GEOS cannot even hold these.
    for (const Polygon& part : region.parts)
        if (part.empty() || std::ranges::any_of(part, [](const Ring& ring) {
                return ring.size() < 3 || !std::ranges::all_of(ring, isFinitePoint);
            }))
            return fail("a ring needs at least three points, all of them finite");
    char* reason = nullptr;
    GEOSGeometry* location = nullptr;
    if (GEOSisValidDetail_r(geos(), toGeos(region).get(), 0, &reason, &location) == 1)
        return {};
    const Geometry place(location);
    Point point{};
    if (place) {
        GEOSGeomGetX_r(geos(), location, &point.x);
        GEOSGeomGetY_r(geos(), location, &point.y);
    }
    const std::string fault = lowerCase(reason ? reason : "it is not valid");
    GEOSFree_r(geos(), reason);
    return fail("{} at {:.2f}, {:.2f}",
                fault.ends_with("self-intersection") ? "the outline crosses itself" : fault, point.x,
                point.y);
}

Region repairRegion(Region region, std::vector<std::string>& faults) {
    size_t repeats = 0;
    size_t slivers = 0;
    size_t strays = 0;
    for (Polygon& part : region.parts) {
        for (Ring& ring : part) {
            strays += std::erase_if(ring, std::not_fn(isFinitePoint));
            const size_t before = ring.size();
            ring.erase(std::unique(ring.begin(), ring.end()), ring.end());
            if (ring.size() > 1 && ring.front() == ring.back())
                ring.pop_back();
            repeats += before - ring.size();
        }
        if (!part.empty() && part.front().size() < 3)
            part.resize(1);
        slivers += std::erase_if(part, [](const Ring& ring) { return ring.size() < 3; });
    }
    std::erase_if(region.parts, [](const Polygon& part) { return part.empty(); });
    if (strays > 0)
        faults.push_back(counted(std::int64_t(strays), "point") + " at no finite place");
    if (repeats > 0)
        faults.push_back(counted(std::int64_t(repeats), "repeated point"));
    if (slivers > 0)
        faults.push_back(counted(std::int64_t(slivers), "ring") + " of fewer than three points");
    region.orient();

    const Result<> valid = checkRegion(region);
    if (valid)
        return region;
    const size_t faultsSoFar = faults.size();
    for (const Polygon& part : region.parts)
        for (size_t index = 1; index < part.size(); ++index) {
            const Region outer{{{part.front()}}};
            const Region hole{{{part[index]}}};
            if (const double outside =
                    checkRegion(outer) && checkRegion(hole) ? differenceOf(hole, outer).area() : 0;
                outside > 0)
                faults.push_back(
                    fmt::format("a hole of {:.0f} m2 reaches {:.0f} m2 beyond the outer ring of {:.0f} m2",
                                -hole.area(), outside, outer.area()));
        }
    if (faults.size() == faultsSoFar)
        faults.push_back(valid.error().message);
    return madeValid(region);
}

Region unionOf(const std::vector<Region>& regions) {
    Region all;
    for (const Region& region : regions)
        all.parts.insert(all.parts.end(), region.parts.begin(), region.parts.end());
    GEOSGeometry* merged = GEOSUnaryUnion_r(geos(), toGeos(all).get());
    return merged ? fromGeos(merged) : madeValid(all); // Mending merges the parts too.
}

Region intersectionOf(const Region& a, const Region& b) {
    return overlayOf(GEOSIntersection_r, a, b);
}

Region differenceOf(const Region& a, const Region& b) {
    return overlayOf(GEOSDifference_r, a, b);
}

Region insetRegion(const Region& region, double distance) {
    return buffered(toGeos(region), -distance);
}

Region outsetRegion(const Region& region, double distance) {
    return buffered(toGeos(region), distance);
}

Region widenedLine(const std::vector<Point>& points, double width) {
    GEOSCoordSequence* line =
        GEOSCoordSeq_copyFromBuffer_r(geos(), &points.front().x, unsigned(points.size()), 0, 0);
    return buffered(Geometry(points.size() > 1 ? GEOSGeom_createLineString_r(geos(), line)
                                               : GEOSGeom_createPoint_r(geos(), line)),
                    width / 2);
}

} // namespace tilth
