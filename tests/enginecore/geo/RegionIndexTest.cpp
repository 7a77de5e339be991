#include "base/Parallel.h"
#include "enginecore/Fixtures.h"
#include "geo/Crs.h"
#include "geo/Integrals.h"
#include "geo/Rasterise.h"
#include "geo/RegionAlgebra.h"
#include "geo/Voronoi.h"

namespace tilth::test {

TEST(RegionIndex, ContainsAndNearestEqualBruteForce) {
    Random random(7);
    for (int shape = 0; shape < 10; ++shape) {
        const RegionIndex index(awkwardRegion(random));
        for (int trial = 0; trial < 200; ++trial) {
            const Point point{random.between(-120, 220), random.between(-120, 120)};
            EXPECT_EQ(index.contains(point), containsByBruteForce(index.region(), point));
            double nearest = INFINITY;
            index.region().forEachRing([&](const Ring& ring) {
                forEachEdge(ring, [&](Point a, Point b) {
                    nearest = std::min(nearest, glm::distance(point, nearestOnSegment(point, a, b)));
                });
            });
            EXPECT_NEAR(glm::distance(point, index.nearestOnBoundary(point)), nearest, 1e-12);
        }
    }
}

TEST(Voronoi, ClippedCellsTileTheRegion) {
    Random random(8);
    for (const int count : {1, 2, 3, 10, 300}) {
        const RegionIndex index(awkwardRegion(random));
        std::vector<Point> sites(count);
        for (Point& site : sites)
            site = {random.between(-120, 220), random.between(-120, 120)};
        sites.push_back(sites.front());
        const Voronoi voronoi(sites);
        ClippedCell cell(index);
        double area = 0;
        for (int site = 0; site <= count; ++site) {
            cell.load(voronoi, site);
            area += massOf(cell.rings()).area;
        }
        EXPECT_NEAR(area, index.area(), 1e-7);
    }
}

TEST(Voronoi, ASiteThatIsNotFiniteHasNoCell) {
    const std::vector<Point> sites{{0, 0}, {NAN, 1}, {4, 0}, {2, INFINITY}, {0, 4}};
    const Voronoi voronoi(sites);
    EXPECT_THAT(voronoi.pairs(), testing::ElementsAre(std::pair(0, 2), std::pair(0, 4), std::pair(2, 4)));
    EXPECT_EQ(voronoi.nearest({0, 3}, 1), 4);
    EXPECT_EQ(Voronoi(std::span(sites).subspan(1, 1)).nearest({}, 0), 0);
}

TEST(RegionAlgebra, AnOutlineThatGeosRefusesIsNotTakenForNothing) {
    const Region crossed{{Polygon{Ring{{0, 0}, {10, 10}, {10, 0}, {0, 10}}}}};
    const Region west = Region::rectangle({{-1, -1}, {4, 11}});
    EXPECT_DOUBLE_EQ(intersectionOf(crossed, west).area(), 24);
    EXPECT_DOUBLE_EQ(differenceOf(crossed, west).area(), 26);
    EXPECT_DOUBLE_EQ(unionOf({crossed, west}).area(), 86);
}

TEST(RegionAlgebra, RingsThatGeosCannotHoldAreRefusedOrRepaired) {
    const Region stray{{Polygon{Ring{{NAN, 0}, {0, 0}, {4, 0}, {0, 4}}}}};
    for (const Region& region : {stray, Region{{Polygon{Ring{}}}}, Region{{Polygon{Ring{{1, 1}}}}}})
        EXPECT_THAT(messageOf(checkRegion(region)), HasSubstr("three points"));
    std::vector<std::string> faults;
    EXPECT_EQ(repairRegion(stray, faults).area(), 8);
    EXPECT_THAT(faults, testing::ElementsAre("1 point at no finite place"));
}

TEST(Crs, HeightsOverAGeoidKeepTheirUnit) {
    const Crs crs =
        must(Crs::parse("+proj=utm +zone=11 +datum=NAD83 +geoidgrids=g2012a_conus.gtx +vunits=ft"));
    EXPECT_EQ(crs.metresPerHeightUnit, 0.3048);
    EXPECT_EQ(crs.metresPerUnit, 1);
}

TEST(Crs, ThreadsMayShareATransform) {
    // PROJ picks one of several operations for each point of this pair, and remembers which.
    const CrsTransform transform = must(CrsTransform::between("EPSG:4230", wgs84));
    const auto placeOf = [&](int index) { return transform({index % 29 - 8.0, index % 23 + 37.0}); };
    std::vector<std::optional<Point>> places(20'000);
    parallelFor(int(places.size()), [&](int index) { places[index] = placeOf(index); });
    for (int index = 0; index < std::ssize(places); ++index)
        ASSERT_TRUE(places[index] && places[index] == placeOf(index)) << index;
}

TEST(Integrals, OverhangDerivativesEqualFiniteDifferences) {
    Random random(9);
    for (int trial = 0; trial < 30; ++trial) {
        const Polygon rings = awkwardRegion(random).parts.front();
        const Point centre{random.between(-60, 60), random.between(-60, 60)};
        const double radius = random.between(20, 90);
        const double step = 1e-4;
        const auto slope = [&](Point move, double grow) {
            return (overhangOf(rings, centre + move, radius + grow).area -
                    overhangOf(rings, centre - move, radius - grow).area) /
                   (2 * step);
        };
        const Overhang overhang = overhangOf(rings, centre, radius);
        EXPECT_NEAR(overhang.byCentre.x, slope({step, 0}, 0), 1e-3);
        EXPECT_NEAR(overhang.byCentre.y, slope({0, step}, 0), 1e-3);
        EXPECT_NEAR(overhang.byRadius, slope({}, step), 1e-3);
    }
}

TEST(Rasterise, FillsThePixelsWhoseCentresAreInside) {
    Random random(10);
    const Region region = awkwardRegion(random);
    const PixelFrame frame{{{-80, -70}, {190, 110}}, 97, 61};
    Grid<int> filled(frame.columns, frame.rows);
    forEachSpan(frame, region,
                [&](int row, int first, int end) { std::fill_n(&filled(first, row), end - first, 1); });
    for (int row = 0; row < frame.rows; ++row)
        for (int column = 0; column < frame.columns; ++column)
            ASSERT_EQ(filled(column, row) == 1, containsByBruteForce(region, frame.centreOf(column, row)));
}

} // namespace tilth::test
