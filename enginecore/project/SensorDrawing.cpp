#include "project/SensorDrawing.h"

#include "base/Asset.h"
#include "base/Parallel.h"
#include "geo/NearestSite.h"
#include "geo/Rasterise.h"
#include "project/GroundLines.h"

#include <glm/gtc/matrix_transform.hpp>

namespace tilth {
namespace {

// Blue and orange stay apart under every common kind of colour blindness.
constexpr Colour coveredColour = Colour::fromHex(0x56b4e9, 24);
constexpr Colour uncoveredColour = Colour::fromHex(0xff7a1a, 130);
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

Image coverageShades(const Survey& survey, const PixelFrame& frame) {
    Image shades(frame.columns, frame.rows, uncoveredColour);
    for (const Point site : survey.sites)
        forEachSpan(frame, site, survey.radius, [&](int row, int first, int end) {
            std::fill_n(&shades(first, row), end - first, coveredColour);
        });
    return shades;
}

Image nearestShades(const Survey& survey, const PixelFrame& frame, Metric metric) {
    // Okabe and Ito's colours, given out so that neighbours differ.
    constexpr std::array<std::uint32_t, 8> palette{0xe69f00, 0x56b4e9, 0x009e73, 0xf0e442,
                                                   0x0072b2, 0xd55e00, 0xcc79a7, 0xdddddd};
    const Voronoi voronoi(survey.sites);
    std::vector<int> shades(survey.sites.size(), -1);
    for (int site = 0; site < std::ssize(shades); ++site) {
        shades[site] = site % int(palette.size());
        for (size_t tries = 1;
             tries < palette.size() &&
             std::ranges::any_of(
                 voronoi.neighbours(site), [&](int other) { return shades[other] == shades[site]; });
             ++tries)
            shades[site] = (shades[site] + 1) % int(palette.size());
    }
    return nearestSites(frame, survey.sites, metric).map([&](int site) {
        return Colour::fromHex(palette[shades[site]], 140);
    });
}

DrapedImage fieldPaint(const Survey& survey, SensorDisplay::Shading shading) {
    using enum SensorDisplay::Shading;
    constexpr double longestSide = 1024;
    const Extent extent = survey.field.extent();
    const glm::ivec2 size =
        glm::ceil(extent.size() * longestSide / std::max(extent.size().x, extent.size().y));
    const PixelFrame frame{extent, size.x, size.y};
    const Image shades =
        shading == Uncovered
            ? coverageShades(survey, frame)
            : nearestShades(survey, frame,
                            shading == NearestManhattan ? Metric::Manhattan : Metric::Euclidean);
    Image paint(size.x, size.y, Colour::fromHex(0x56b4e9, 0));
    forEachSpan(frame, survey.field.region(), [&](int row, int first, int end) {
        std::copy_n(&shades(first, row), end - first, &paint(first, row));
    });
    return {std::move(paint), extent};
}

struct FieldPaint {
    DrapedImage picture;
    std::uint64_t digest;

    size_t bytes() const { return picture.bytes(); }
};

/// The last picture's, of which a drag changes only one.
struct Rims {
    std::weak_ptr<const Ground> ground;
    Region field;
    double radius;
    Sites sites;
    std::vector<std::shared_ptr<const std::vector<LineEnd>>> lines; ///< By sensor.

    size_t bytes() const { return lines.size() * 200 * sizeof(LineEnd); }
};

void drawRims(DrawList& list, const Survey& survey, StageCache& cache) {
    constexpr size_t mostRims = 2000; // Beyond this they merge into a wash.
    constexpr int sides = 48;
    if (survey.sites.size() > mostRims)
        return;
    std::array<Point, sides + 1> rim{};
    for (int side = 0; side <= sides; ++side)
        rim[side] = survey.radius * Point(std::cos(2 * glm::pi<double>() * side / sides),
                                          std::sin(2 * glm::pi<double>() * side / sides));
    const std::uint64_t key = Hash().add("rims").value();
    const auto last = cache.find<Rims>(key);
    Rims rims{list.ground, survey.field.region(), survey.radius, survey.sites};
    const bool isAlike = last && last->ground.lock() == list.ground && last->field == rims.field &&
                         last->radius == rims.radius;
    rims.lines.resize(rims.sites.size());
    parallelFor(int(rims.sites.size()), [&](int site) {
        if (isAlike && site < std::ssize(last->sites) && last->sites[site] == rims.sites[site]) {
            rims.lines[site] = last->lines[site];
            return;
        }
        std::vector<Segment> arcs;
        for (int side = 0; side < sides; ++side)
            survey.field.insideParts({rims.sites[site] + rim[side], rims.sites[site] + rim[side + 1]}, arcs);
        DrawList own{.ground = list.ground};
        GroundLines lines(own);
        for (const Segment& arc : arcs)
            lines.add(arc, rimPen);
        rims.lines[site] = std::make_shared<const std::vector<LineEnd>>(std::move(own.lines));
    });
    for (const auto& lines : rims.lines)
        list.lines.insert(list.lines.end(), lines->begin(), lines->end());
    cache.replace(key, std::make_shared<const Rims>(std::move(rims)));
}

} // namespace

void drawSurvey(DrawList& list, const Project& project, const Survey& survey, const SensorDisplay& display,
                StageCache& cache) {
    if (survey.sites.empty())
        return;
    GroundLines lines(list);
    using enum SensorDisplay::Shading;
    if (display.shading < None && (display.shading != Uncovered || survey.radius > 0)) {
        // Only the newest is kept, since each step of a drag makes another.
        const std::uint64_t slot = Hash().add("field paint").value();
        const std::uint64_t digest = Hash().add(survey.digest).add(int(display.shading)).value();
        auto paint = cache.find<FieldPaint>(slot);
        if (!paint || paint->digest != digest)
            paint =
                std::make_shared<const FieldPaint>(FieldPaint{fieldPaint(survey, display.shading), digest});
        cache.replace(slot, paint);
        list.paint = {paint, &paint->picture};
    }
    if (display.discs && display.shading <= None && survey.radius > 0)
        drawRims(list, survey, cache);
    constexpr size_t mostCells = 20'000; // Beyond this their borders hide the ground.
    if (display.cells && survey.sites.size() <= mostCells && display.shading != NearestManhattan)
        for (const Segment& border : survey.borders)
            lines.add(border, borderPen);

    // Crowded probes shrink, so that they do not hide the field.
    const float pixelsPerMetre = std::clamp(170 / std::sqrt(float(survey.sites.size())), 3.0f, 22.0f);
    std::vector<Object> probes;
    for (const Node* node : project.all(Sensor::kind())) {
        const Sensor& sensor = *node->as<Sensor>();
        const glm::vec3 foot = toWorld(sensor.position(), list.ground->heightNear(sensor.position()));
        probes.push_back({probeModel(), glm::translate(glm::mat4(1), foot),
                          Colour::fromHex(sensor.locked ? 0xd08cff : 0xffd21f), node->id, pixelsPerMetre});
    }
    list.add(std::make_shared<const Objects>(std::move(probes)));
}

} // namespace tilth
