#include "sensors/RadioLinks.h"

#include "base/Parallel.h"
#include "sensors/Viewshed.h"

#include <ranges>

namespace tilth {

namespace {

/// An antenna is taken to stand clear of what grows right beside it.
constexpr double clearedRadius = 10;

bool isLevel(const Ground& ground) {
    return ground.range().span() == 0 && ground.voids() == 0;
}

/// NaN where it is not known. Level ground is an assumption, and goes on beyond its edge.
double knownHeight(const Ground& ground, Point place) {
    return isLevel(ground) ? ground.range().min : ground.heightAt(place).value_or(NAN);
}

void raiseOverObjects(RadioPath& path, const World& world, Point from, Point to) {
    const Ray level{toWorld(from, 0), toWorld((to - from) / path.length, 0)};
    const auto flattened = [](const Box& box) {
        return Box{{box.min.x, -1, box.min.z}, {box.max.x, 1, box.max.z}};
    };
    Box last;
    world.index().query(
        [&](const Box& box) { return hitBox(level, flattened(last = box)).value_or(INFINITY) < path.length; },
        [&](World::Handle) {
            constexpr int probes = 12;
            const double enters = *hitBox(level, flattened(last));
            const double leaves =
                path.length - hitBox({level.at(path.length), -level.direction}, flattened(last)).value_or(0);
            for (int probe = 0; probe < probes; ++probe) {
                const double distance = std::lerp(enters, leaves, (probe + 0.5) / probes);
                const Ray down{level.at(distance) + glm::dvec3(0, last.max.y + 1, 0), {0, -1, 0}};
                if (const auto hit = world.sweep(down); hit && distance > 0 && distance < path.length)
                    path.stations.push_back({distance, down.at(hit->distance).y});
            }
        });
}

double worstMerit(const RadioGround& land, const std::vector<Gateway>& gateways, const Sites& sensors,
                  bool rough, double giveUpBelow) {
    double worst = INFINITY;
    for (size_t index = 0; index < sensors.size() && worst >= giveUpBelow; ++index)
        worst = std::min(worst, land.link(gateways, sensors[index], rough).merit());
    return worst;
}

} // namespace

RadioPath RadioGround::path(const Gateway& gateway, Point sensor, bool rough) const {
    const Point from = gateway.position();
    RadioPath path{.length = glm::distance(from, sensor),
                   .fromHeight = ground->heightNear(from) + gateway.mast,
                   .toHeight = ground->heightNear(sensor) + radio.antenna};
    if (path.length < 0.01)
        return path;
    const auto placeAt = [&](double distance) { return glm::mix(from, sensor, distance / path.length); };
    if (!rough && !isLevel(*ground))
        path.stations = Profile::between(*ground, from, sensor).stations;
    std::erase_if(path.stations, [&](const Profile::Station& station) {
        return station.distance < 1e-3 || station.distance > path.length - 1e-3;
    });
    // Between the edges of wide triangles, the Fresnel zone and the canopy still vary.
    const auto onEdges = std::ssize(path.stations);
    const int steps = onEdges >= 100 ? 0
                                     : int(std::clamp(path.length / ground->shape().cellWidth(),
                                                      rough ? 16.0 : 100.0, rough ? 100.0 : 1000.0));
    for (int step = 1; step < steps; ++step)
        path.stations.push_back(
            {path.length * step / steps, knownHeight(*ground, placeAt(path.length * step / steps))});
    std::ranges::inplace_merge(path.stations, path.stations.begin() + onEdges, {},
                               &Profile::Station::distance);

    path.ground.reserve(path.stations.size() + 2);
    path.ground.push_back({0, path.fromHeight - gateway.mast});
    path.ground.insert(path.ground.end(), path.stations.begin(), path.stations.end());
    path.ground.push_back({path.length, path.toHeight - radio.antenna});
    for (auto& [distance, height] : path.stations)
        if (const double above = canopy && distance > clearedRadius && distance < path.length - clearedRadius
                                     ? canopy->valueAt(placeAt(distance))
                                     : 0;
            above > 0)
            height += above;
    for (const auto& world : objects)
        raiseOverObjects(path, *world, from, sensor);
    return path;
}

Link RadioGround::link(std::span<const Gateway> gateways, Point sensor, bool rough) const {
    Link best;
    for (int index = 0; index < std::ssize(gateways); ++index) {
        const RadioPath way = path(gateways[index], sensor, rough);
        Link link{index, std::hypot(way.length, way.toHeight - way.fromHeight)};
        link.isKnown =
            !std::isnan(knownHeight(*ground, sensor) + knownHeight(*ground, gateways[index].position())) &&
            std::ranges::none_of(way.stations,
                                 [](const Profile::Station& station) { return std::isnan(station.height); });
        link.clearance = std::min(way.clearance(radio.wavelength()), 99.0);
        link.pathLoss =
            freeSpaceLoss(link.distance, radio.wavelength()) + way.diffractionLoss(radio.wavelength());
        link.margins = radio.margins(link.pathLoss, radio.highestFactor());
        for (int factor = radio.highestFactor(); factor >= 7; --factor)
            if (const glm::dvec2 spare = radio.margins(link.pathLoss, factor); spare.x >= 0 && spare.y >= 0)
                link.spreadingFactor = factor;
        if (index == 0 || link.merit() > best.merit())
            best = link;
    }
    return best;
}

Result<Grid<float>> RadioGround::sight(std::span<const Gateway> gateways, const Job& job) const {
    const GridShape& shape = ground->shape();
    Grid<float> map(shape.columns, shape.rows);
    for (const Gateway& gateway : gateways) {
        TILTH_CHECK(job.proceed());
        const glm::ivec2 eye = glm::clamp(shape.sampleAt(gateway.position()) + 0.5, glm::dvec2(0),
                                          glm::dvec2(shape.columns - 1, shape.rows - 1));
        std::ranges::transform(
            viewshed(ground->surface(), shape, eye, gateway.mast, radio.antenna, radioEarthRadius).values(),
            map.values(), map.values().begin(), [](Sight seen, float before) {
                return seen == Sight::Seen || before == 1 ? 1 : seen == Sight::Unknown ? NAN : before;
            });
    }
    return map;
}

Result<Grid<float>> RadioGround::margins(std::span<const Gateway> gateways, const GridShape& shape,
                                         const Job& job) const {
    Grid<float> map(shape.columns, shape.rows);
    TILTH_CHECK(parallelFor(shape.rows, job, [&](int y) {
        for (int x = 0; x < shape.columns; ++x) {
            const Link found = link(gateways, shape.pointAt(x, y), true);
            map(x, y) = found.isKnown ? float(found.margin()) : NAN;
        }
    }));
    return map;
}

Result<Gateway> RadioGround::bestSite(std::vector<Gateway> gateways, size_t index, const Sites& sensors,
                                      const RegionIndex& area, const Job& job) const {
    constexpr size_t mostJudged = 300;
    constexpr int rounds = 4;
    Sites judged;
    for (size_t at = 0; at < sensors.size(); at += sensors.size() / mostJudged + 1)
        judged.push_back(sensors[at]);
    // The furthest are the likeliest to rule a place out.
    std::ranges::stable_sort(judged, std::greater(),
                             [&](Point site) { return glm::distance(site, area.extent().centre()); });

    std::pair<double, Point> best{-INFINITY, {}};
    Extent searched = area.extent();
    for (int round = 0; round < rounds; ++round) {
        const int side = round == 0 ? 48 : 7;
        std::vector<std::pair<double, Point>> rows(side, best);
        TILTH_CHECK(parallelFor(side, job.part(double(round) / rounds, (round + 1.0) / rounds), [&](int row) {
            std::vector<Gateway> tried = gateways;
            for (int column = 0; column < side; ++column) {
                const Point place = roundedToMicrometres(
                    searched.min + searched.size() * (Point(column, row) + 0.5) / double(side));
                tried[index].east = place.x;
                tried[index].north = place.y;
                if (!area.contains(place) || !ground->heightAt(place))
                    continue;
                if (const double merit = worstMerit(*this, tried, judged, true, rows[row].first);
                    merit > rows[row].first)
                    rows[row] = {merit, place};
            }
        }));
        best = std::ranges::max(rows, {}, &std::pair<double, Point>::first);
        searched = {best.second - 1.5 * searched.size() / double(side),
                    best.second + 1.5 * searched.size() / double(side)};
    }
    if (best.first == -INFINITY)
        return fail("the field has no ground for a gateway to stand on");
    return Gateway{best.second.x, best.second.y, gateways[index].mast, gateways[index].cost};
}

std::optional<double> RadioGround::lowestMast(std::vector<Gateway> gateways, size_t index,
                                              const Sites& sensors, double margin) const {
    const auto isTooLow = [&](int decimetres) {
        gateways[index].mast = decimetres / 10.0;
        return std::ranges::any_of(sensors,
                                   [&](Point sensor) { return link(gateways, sensor).margin() < margin; });
    };
    const auto heights = std::views::iota(10, 1001);
    const auto lowest = std::ranges::partition_point(heights, isTooLow);
    return lowest == heights.end() ? std::nullopt : std::optional(*lowest / 10.0);
}

} // namespace tilth
