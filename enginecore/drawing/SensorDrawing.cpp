#include "drawing/SensorDrawing.h"

#include "base/Parallel.h"
#include "base/Text.h"
#include "drawing/FieldMaps.h"
#include "drawing/GroundLines.h"
#include "evaluation/FieldCoverage.h"
#include "evaluation/GroundProducts.h"
#include "project/NodeKinds.h"
#include "project/SensorQueries.h"
#include "scene/Primitives.h"

#include <glm/gtc/matrix_transform.hpp>

namespace tilth {
namespace {

constexpr Pen rimPen{Colour::fromHex(0xa8dcff, 110), 1};
constexpr Pen borderPen{Colour::fromHex(0xffffff, 215), 1.4f};

/// A stake with a logger box and a cap, 1.3 m tall. Instances give it its colour.
std::shared_ptr<const Model> probeModel() {
    static const auto probe = [] {
        Mesh mesh;
        addLathe(mesh, std::vector<glm::vec2>{{0.045, -0.2}, {0.045, 0.9}}, 6, Colour::fromHex(0x30343a));
        addLathe(mesh, std::vector<glm::vec2>{{0, 0.85}, {0.15, 0.87}, {0.15, 1.15}}, 10,
                 Colour::fromHex(0xd8d8d8));
        addLathe(mesh, std::vector<glm::vec2>{{0.15, 1.15}, {0.22, 1.15}, {0.17, 1.26}, {0, 1.3}}, 10,
                 Colour::fromHex(0xffffff));
        return std::make_shared<const Model>(mesh);
    }();
    return probe;
}

SharedModel mastModel() {
    static const auto mast = [] {
        Mesh mesh;
        addLathe(mesh, std::vector<glm::vec2>{{0.09, -0.05}, {0.02, 0.86}}, 4, Colour::fromHex(0xe8e8e8));
        addSolid(mesh, sphereMesh(10), Colour::fromHex(0xe0322b), {0, 0.92, 0}, glm::vec3(0.18f));
        return std::make_shared<const Model>(mesh);
    }();
    return mast;
}

/// The edges of the sensors' discs, of which a drag changes only one.
struct Rims {
    std::uint64_t ground;
    std::shared_ptr<const FieldCoverage> covered;
    std::vector<std::shared_ptr<const std::vector<LineEnd>>> lines; ///< By sensor.

    size_t bytes() const { return lines.size() * 200 * sizeof(LineEnd); }
};

Result<Rims> buildRims(const Build<Rims>& build, const Derived<Ground>& ground,
                       const Derived<FieldCoverage>& covered) {
    constexpr int sides = 48;
    std::array<Point, sides + 1> rim{};
    for (int side = 0; side <= sides; ++side)
        rim[side] = covered->radius * Point(std::cos(2 * glm::pi<double>() * side / sides),
                                            std::sin(2 * glm::pi<double>() * side / sides));
    const Rims* last = build.previous;
    const bool isAlike = last && last->ground == ground.digest &&
                         last->covered->field.region() == covered->field.region() &&
                         last->covered->radius == covered->radius;
    const Sites& sites = covered->sites;
    Rims rims{ground.digest, covered};
    rims.lines.resize(sites.size());
    TILTH_CHECK(parallelFor(int(sites.size()), build.job, [&](int site) {
        if (isAlike && site < std::ssize(last->lines) && last->covered->sites[site] == sites[site]) {
            rims.lines[site] = last->lines[site];
            return;
        }
        std::vector<Segment> arcs;
        for (int side = 0; side < sides; ++side)
            covered->field.insideParts({sites[site] + rim[side], sites[site] + rim[side + 1]}, arcs);
        DrawList own{.ground = ground};
        GroundLines lines(own);
        for (const Segment& arc : arcs)
            lines.add(arc, rimPen);
        rims.lines[site] = std::make_shared<const std::vector<LineEnd>>(std::move(own.lines));
    }));
    return rims;
}

} // namespace

Result<> drawSensors(DrawList& list, const Query& query, const SensorDisplay& display, Warnings& caps) {
    constexpr size_t mostRims = 2000;    // Beyond this they merge into a wash.
    constexpr size_t mostCells = 20'000; // Beyond this their borders hide the ground.
    TILTH_TRY(const auto covered, coverageOf(query));
    if (covered->sites.empty())
        return {};
    const auto areFewEnough = [&](std::string_view what, size_t most) {
        if (covered->sites.size() > most)
            caps.push_back(fmt::format("with over {} sensors, their {} are not outlined",
                                       withThousands(std::int64_t(most)), what));
        return covered->sites.size() <= most;
    };
    if (display.discs && covered->radius > 0 && areFewEnough("circles", mostRims)) {
        TILTH_TRY(const auto ground, groundOf(query));
        TILTH_TRY(const auto rims, query.derive({query.onGrid("rims")}, buildRims, ground, covered));
        for (const auto& lines : rims->lines)
            list.lines.insert(list.lines.end(), lines->begin(), lines->end());
    }
    // The borders are those of Euclidean cells.
    if (GroundLines lines(list);
        display.cells && display.map != findMap("nearest-manhattan") && areFewEnough("cells", mostCells))
        for (const Segment& border : covered->borders)
            lines.add(border, borderPen);

    // Crowded probes shrink, so that they do not hide the field.
    const float pixelsPerMetre = std::clamp(170 / std::sqrt(float(covered->sites.size())), 3.0f, 22.0f);
    std::vector<Object> probes;
    for (const Node* node : query.project.all(Sensor::kind())) {
        const Sensor& sensor = *node->as<Sensor>();
        const glm::vec3 foot = toWorld(sensor.position(), list.ground->heightNear(sensor.position()));
        probes.push_back({probeModel(), glm::translate(glm::mat4(1), foot),
                          Colour::fromHex(sensor.locked ? 0xd08cff : 0xffd21f), node->id, pixelsPerMetre});
    }
    list.add(std::make_shared<const Objects>(std::move(probes)));
    return {};
}

void drawNetwork(DrawList& list, const Project& project, const RadioNetwork& network, bool withLinks,
                 Warnings& caps) {
    const auto above = [&](Point place, double height) {
        return toWorld(place, list.ground->heightNear(place) + height);
    };
    std::vector<Object> masts;
    for (const Node* node : project.all(Gateway::kind())) {
        const Gateway& gateway = *node->as<Gateway>();
        const double height = std::max(gateway.mast, 0.5);
        masts.push_back({.model = mastModel(),
                         .transform = glm::scale(glm::translate(glm::dmat4(1), above(gateway.position(), 0)),
                                                 glm::dvec3(height)),
                         .owner = node->id,
                         .leastPixelsPerMetre = float(56 / height)});
    }
    // Any other node that stands at a place on the map gets a pin.
    for (const NodeKind& entry : nodeKinds())
        for (const Node* node : entry.arrival == Arrival::OnMap && entry.kind != &Gateway::kind()
                                    ? project.all(*entry.kind)
                                    : std::vector<const Node*>{}) {
            masts.push_back({probeModel(), glm::translate(glm::dmat4(1), above(mapPlaceOf(*node), 0)),
                             Colour::fromHex(0xff3fb4), node->id, 34});
        }
    list.add(std::make_shared<const Objects>(std::move(masts)));

    constexpr size_t mostLinks = 5000; // Beyond this they hide the ground.
    if (withLinks && network.links.size() > mostLinks)
        caps.push_back(fmt::format("only the links of the first {} sensors are drawn; the table has them all",
                                   withThousands(mostLinks)));
    for (size_t index = 0; withLinks && index < std::min(network.links.size(), mostLinks); ++index) {
        const Gateway& gateway = network.gateways[network.links[index].gateway];
        const Colour colour = colourOfLink(network.links[index]);
        list.lines.insert(list.lines.end(),
                          {{above(gateway.position(), gateway.mast), colour, 1.3f, 60},
                           {above(network.sites[index], network.land->radio.antenna), colour, 1.8f, 60}});
    }
}

} // namespace tilth
