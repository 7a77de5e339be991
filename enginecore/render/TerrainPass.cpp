#include "render/TerrainPass.h"

namespace tilth {
namespace {

constexpr gl::PixelFormat srgbPixels{GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE};
constexpr int trianglesPerPatch = 2 * Patch::cells * Patch::cells;
constexpr int indicesPerWall = 6 * Patch::cells;
constexpr std::array<glm::ivec2, 4> wallFacings{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};

} // namespace

TerrainPass::TerrainPass() {
    constexpr int side = Patch::cells + 1;
    std::vector<glm::vec4> vertices; // The cell corner, and at the foot of a wall the way that it faces.
    std::vector<std::uint16_t> indices;
    const auto addIndices = [&](std::initializer_list<int> corners) {
        indices.insert(indices.end(), corners.begin(), corners.end());
    };
    for (int y = 0; y < side; ++y)
        for (int x = 0; x < side; ++x) {
            vertices.emplace_back(x, y, 0, 0);
            // Split from north-west to south-east, as Ground is.
            if (const int at = y * side + x; x < Patch::cells && y < Patch::cells)
                addIndices({at, at + side + 1, at + 1, at, at + side, at + side + 1});
        }
    for (const glm::ivec2 facing : wallFacings) {
        const glm::ivec2 along = glm::abs(glm::ivec2(facing.y, facing.x));
        for (int step = 0; step < side; ++step) {
            const glm::ivec2 corner = glm::max(facing, 0) * Patch::cells + along * step;
            const int top = corner.y * side + corner.x;
            const int foot = int(vertices.size());
            vertices.emplace_back(corner, facing);
            // Each triangle ends on a foot, which is where its flat facing comes from.
            if (const int next = top + along.y * side + along.x; step < Patch::cells)
                addIndices({next, top, foot, next, foot, foot + 1});
        }
    }
    glBindVertexArray(patchArray_);
    gl::upload<glm::vec4>(GL_ARRAY_BUFFER, patchVertices_, vertices);
    gl::upload<std::uint16_t>(GL_ELEMENT_ARRAY_BUFFER, patchIndices_, indices);
    gl::attribute(0, 4, GL_FLOAT, sizeof(glm::vec4), 0);
}

void TerrainPass::Drape::bind(const gl::Program& program, const std::string& name, int unit,
                              const std::shared_ptr<const DrapedImage>& image) {
    if (!image)
        return;
    gl::bindTexture(unit, texture);
    if (source.lock() != image) {
        source = image;
        gl::fillTexture(texture, srgbPixels, image->image.columns(), image->image.rows(),
                        image->image.values().data());
        if (unit != PaintUnit) {
            glGenerateMipmap(GL_TEXTURE_2D);
            glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
        }
    }
    const Extent& extent = image->extent;
    program.set(name.c_str(), unit);
    program.set((name + "Place").c_str(), glm::vec4(extent.min.x, -extent.max.y, 1.0 / extent.size()));
}

void TerrainPass::bindRamp(const gl::Program& program, const DrawList& list) {
    gl::bindTexture(RampUnit, rampTexture_);
    if (const std::pair wanted(list.ramp, list.overlays.shading); std::exchange(ramp_, wanted) != wanted) {
        const Legend legend = Legend::of(list.overlays.shading);
        std::vector<Colour> colours(2048);
        for (size_t index = 0; index < colours.size(); ++index) {
            const double fraction = (index + 0.5) / colours.size();
            colours[index] =
                legend.colours.empty() ? list.ramp.colourAt(fraction) : legend.colourAt(fraction);
        }
        gl::fillTexture(rampTexture_, srgbPixels, int(colours.size()), 1, colours.data());
    }
    const Range range = list.ground->range();
    const Bands& look = list.ramp.look();
    program.set("ramp", RampUnit);
    program.set("rampPlace",
                glm::vec3(range.min, range.span() > 0 ? 1 / range.span() : 0, 0.07 * look.blend));
    program.set("rock", glm::vec4(toLinear(look.rockColour), look.rockSlope));
    program.set("intervals", glm::vec3(contourInterval(range), gridInterval(list.ground->shape().extent()),
                                       steepestInLegend));
}

Result<std::vector<Patch>> TerrainPass::draw(const Frame& frame) {
    const DrawList& list = frame.list;
    if (!list.ground)
        return std::vector<Patch>{};
    const Ground& ground = *list.ground;
    const GridShape& shape = ground.shape();
    const TerrainLod lod(ground, frame.view);
    std::vector<Patch> patches = lod.select(frame.view.culls ? &frame.frustum : nullptr);
    glActiveTexture(GL_TEXTURE0 + HeightsUnit);
    frame.statistics.pagesUploaded += pages_.prepare(ground, patches);

    using enum Overlays::Shading;
    const Overlays& overlays = list.overlays;
    const MaterialCover& cover = list.cover.materials;
    const std::string groups = fmt::format("MATERIAL_GROUPS {}", cover.weights ? cover.weights->groups() : 0);
    TILTH_TRY(const gl::Program* program,
              frame.use("terrain", gl::switchesOn({{"VOIDS", ground.voids() > 0},
                                                   {groups, cover.weights != nullptr},
                                                   {"PHOTO", list.cover.photo != nullptr},
                                                   {"COLOURS", list.cover.colours != nullptr},
                                                   {"PAINT", list.paint != nullptr},
                                                   {"SLOPE", overlays.shading == Slope},
                                                   {"ASPECT", overlays.shading == Aspect},
                                                   {"HILLSHADE", overlays.shading == Hillshade},
                                                   {"CONTOURS", overlays.contours},
                                                   {"GRID", overlays.grid},
                                                   {"WIREFRAME", overlays.wireframe}})));
    program->set("wallFoot", float(wallFoot(ground)));
    program->set("heights", HeightsUnit);
    program->set("normals", NormalsUnit);
    program->set("lastSample", glm::vec2(shape.columns - 1, shape.rows - 1));
    program->set("cellSize", glm::vec2(shape.cellWidth(), shape.cellDepth()));
    program->set("lodOrigin", glm::vec4(lod.origin(), lod.spread()));
    bindRamp(*program, list);
    if (cover.weights)
        materials_.bind(*program, cover, frame.view.quality.surfaceDetail);
    photo_.bind(*program, "photo", PhotoUnit, list.cover.photo);
    colours_.bind(*program, "colours", ColoursUnit, list.cover.colours);
    paint_.bind(*program, "paint", PaintUnit, list.paint);

    glBindVertexArray(patchArray_);
    const TerrainPages::Page* bound = nullptr;
    for (const Patch& patch : patches) {
        const TerrainPages::Page& page = pages_.pageOf(patch);
        if (std::exchange(bound, &page) != &page) {
            gl::bindTexture(HeightsUnit, page.heights);
            gl::bindTexture(NormalsUnit, page.normals);
        }
        const Range morph = lod.morphRange(patch.level);
        glVertexAttrib3f(1, patch.firstSample().x, patch.firstSample().y, 1 << patch.level);
        glVertexAttrib3f(2, page.firstSample.x, page.firstSample.y, 1 << page.level);
        glVertexAttrib3f(3, morph.min, 1 / morph.span(), patch.level >= TerrainPages::extraDetail ? 1 : 0);
        glDrawElements(GL_TRIANGLES, 3 * trianglesPerPatch, GL_UNSIGNED_SHORT, nullptr);

        // Cells beyond the terrain's edge collapse to nothing.
        const glm::ivec2 left = glm::ivec2(shape.columns - 2, shape.rows - 2) - patch.firstSample();
        const glm::ivec2 cells = glm::min((left >> patch.level) + 1, Patch::cells);
        frame.statistics.trianglesDrawn += 2 * cells.x * cells.y;

        // Voids leave the rim ragged, where walls would stand about in pieces.
        const std::array onRim{patch.index.x == 0, left.x >> patch.level < Patch::cells, patch.index.y == 0,
                               left.y >> patch.level < Patch::cells};
        for (size_t wall = 0; wall < onRim.size() && ground.voids() == 0; ++wall)
            if (onRim[wall])
                glDrawElements(GL_TRIANGLES, indicesPerWall, GL_UNSIGNED_SHORT,
                               gl::bufferOffset((3 * trianglesPerPatch + wall * indicesPerWall) *
                                                sizeof(std::uint16_t)));
    }
    frame.statistics.trianglesTotal += std::int64_t(2) * (shape.columns - 1) * (shape.rows - 1);
    return patches;
}

} // namespace tilth
