#include "sensors/Coverage.h"

#include "enginecore/Fixtures.h"

#include <numbers>

namespace tilth::test {

TEST(Coverage, AGridAtTwiceTheRadiusCoversAQuarterOfPi) {
    const RegionIndex square(Region::rectangle({{0, 0}, {40, 40}}));
    std::vector<Point> sensors;
    for (const double north : {5, 15, 25, 35})
        for (const double east : {5, 15, 25, 35})
            sensors.emplace_back(east, north);
    const Coverage coverage = measureCoverage(square, sensors, 5);
    EXPECT_NEAR(coverage.percent, 25 * std::numbers::pi, 1e-9);
    EXPECT_NEAR(coverage.largestGap.distance, 5 * std::numbers::sqrt2, 1e-9);
    EXPECT_EQ(measureCoverage(square, sensors, 5 * std::numbers::sqrt2).percent, 100);
}

TEST(Coverage, OneTwoCollinearAndCoincidentSensorsWork) {
    const RegionIndex strip(Region::rectangle({{0, -3}, {24, 3}}));
    const auto gapWith = [&](const std::vector<Point>& sensors) {
        return measureCoverage(strip, sensors, 1).largestGap.distance;
    };
    EXPECT_NEAR(gapWith({{20, 0}}), std::hypot(20, 3), 1e-9);
    EXPECT_NEAR(gapWith({{6, 0}, {18, 0}}), std::hypot(6, 3), 1e-9);
    EXPECT_NEAR(gapWith({{4, 0}, {12, 0}, {20, 0}}), 5, 1e-9);
    EXPECT_NEAR(gapWith({{4, 0}, {12, 0}, {12, 0}, {20, 0}, {4, 0}}), 5, 1e-9);
    EXPECT_NEAR(measureCoverage(strip, std::vector<Point>(3, {12, 0}), 2).percent,
                100 * 4 * std::numbers::pi / 144, 1e-9);
}

TEST(Coverage, AgreesWithDenseSamplingOnAwkwardFields) {
    Random random(11);
    for (const int count : {1, 4, 25}) {
        const RegionIndex field(awkwardRegion(random));
        std::vector<Point> sensors(count);
        for (Point& sensor : sensors)
            sensor = {random.between(-100, 200), random.between(-100, 100)};
        const auto distanceFrom = [&](Point point) {
            return glm::distance(point, std::ranges::min(sensors, {}, [&](Point sensor) {
                                     return squaredLength(sensor - point);
                                 }));
        };
        double farthest = 0;
        int inside = 0;
        int covered = 0;
        for (int y = -100; y < 100; ++y)
            for (int x = -100; x < 200; ++x)
                if (const Point point(x + 0.5, y + 0.5); field.contains(point)) {
                    const double distance = distanceFrom(point);
                    farthest = std::max(farthest, distance);
                    ++inside;
                    covered += distance <= 35;
                }
        field.region().forEachRing([&](const Ring& ring) {
            forEachEdge(ring, [&](Point a, Point b) {
                for (int step = 0; step < 60; ++step)
                    farthest = std::max(farthest, distanceFrom(Segment{a, b}.at(step / 60.0)));
            });
        });
        const Coverage coverage = measureCoverage(field, sensors, 35);
        EXPECT_NEAR(coverage.percent, 100.0 * covered / inside, 0.3);
        EXPECT_GE(coverage.largestGap.distance, farthest - 1e-9);
        EXPECT_LE(coverage.largestGap.distance, farthest + 1);
        EXPECT_NEAR(distanceFrom(coverage.largestGap.place), coverage.largestGap.distance, 1e-9);
    }
}

} // namespace tilth::test
