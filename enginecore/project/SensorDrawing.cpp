#include "project/SensorDrawing.h"

#include "geo/Rasterise.h"
#include "project/GroundLines.h"

#include <glm/gtc/matrix_transform.hpp>

namespace tilth {
namespace {

// Blue and orange stay apart under every common kind of colour blindness.
constexpr Colour coveredColour = Colour::fromHex(0x56b4e9, 24);
constexpr Colour uncoveredColour = Colour::fromHex(0xff7a1a, 130);
constexpr Pen rimPen{Colour::fromHex(0xa8dcff, 150), 1};
constexpr Pen borderPen{Colour::fromHex(0xffffff, 215), 1.4f};

/// A stake with a logger box and a cap, 1.3 m tall.
std::shared_ptr<const Mesh> probeMesh() {
    static const auto probe = [] {
        Mesh mesh;
        addLathe(mesh, std::vector<glm::vec2>{{0.045, -0.2}, {0.045, 0.9}}, 6, Colour::fromHex(0x30343a));
        addLathe(mesh, std::vector<glm::vec2>{{0, 0.85}, {0.15, 0.87}, {0.15, 1.15}}, 10,
                 Colour::fromHex(0xf6f6f2));
        addLathe(mesh, std::vector<glm::vec2>{{0.15, 1.15}, {0.22, 1.15}, {0.17, 1.26}, {0, 1.3}}, 10,
                 Colour::fromHex(0xffd21f));
        return std::make_shared<const Mesh>(std::move(mesh));
    }();
    return probe;
}

DrapedImage coveragePaint(const Survey& survey) {
    constexpr double longestSide = 1024;
    const Extent extent = survey.field.extent();
    const glm::ivec2 size =
        glm::ceil(extent.size() * longestSide / std::max(extent.size().x, extent.size().y));
    const PixelFrame frame{extent, size.x, size.y};

    Image discs(size.x, size.y, uncoveredColour);
    for (const Point site : survey.sites)
        forEachSpan(frame, site, survey.radius, [&](int row, int first, int end) {
            std::fill_n(&discs(first, row), end - first, coveredColour);
        });
    Image paint(size.x, size.y, Colour::fromHex(0x56b4e9, 0));
    forEachSpan(frame, survey.field.region(), [&](int row, int first, int end) {
        std::copy_n(&discs(first, row), end - first, &paint(first, row));
    });
    return {std::move(paint), extent};
}

void drawRims(GroundLines& lines, const Survey& survey) {
    constexpr size_t mostRims = 2000; // Beyond this they merge into a wash.
    constexpr int sides = 48;
    if (survey.sites.size() > mostRims)
        return;
    std::vector<Segment> arcs;
    for (const Point site : survey.sites) {
        const auto onRim = [&](int side) {
            const double angle = 2 * glm::pi<double>() * side / sides;
            return site + survey.radius * Point(std::cos(angle), std::sin(angle));
        };
        for (int side = 0; side < sides; ++side)
            survey.field.insideParts({onRim(side), onRim(side + 1)}, arcs);
    }
    for (const Segment& arc : arcs)
        lines.add(arc, rimPen);
}

} // namespace

Result<> drawSurvey(DrawList& list, const Survey& survey, const SensorDisplay& display, StageCache& cache) {
    if (survey.sites.empty())
        return {};
    GroundLines lines(list);
    if (display.discs && survey.radius > 0) {
        TILTH_TRY(list.paint, cache.obtain<DrapedImage>(Hash().add("paint").add(survey.digest).value(),
                                                        [&] { return coveragePaint(survey); }));
        drawRims(lines, survey);
    }
    if (display.cells)
        for (const Segment& border : survey.borders)
            lines.add(border, borderPen);

    // Crowded probes shrink, so that they do not hide the field.
    MeshBatch probes{.mesh = probeMesh(),
                     .leastPixelsPerMetre =
                         std::clamp(220 / std::sqrt(float(survey.sites.size())), 3.0f, 22.0f)};
    for (const Point site : survey.sites)
        probes.instances.push_back(
            {glm::translate(glm::mat4(1), glm::vec3(toWorld(site, list.ground->heightNear(site))))});
    list.meshes.push_back(std::move(probes));
    return {};
}

} // namespace tilth
