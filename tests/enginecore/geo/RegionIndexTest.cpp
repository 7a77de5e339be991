#include "enginecore/Fixtures.h"
#include "geo/Integrals.h"
#include "geo/Rasterise.h"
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
