#include "render/TerrainPass.h"

namespace tilth {
namespace {

constexpr gl::PixelFormat srgbPixels{GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE};
constexpr int trianglesPerPatch = 2 * Patch::cells * Patch::cells;
enum TerrainUnit { HeightsUnit, NormalsUnit, RampUnit, PhotoUnit, PaintUnit };

} // namespace

TerrainPass::TerrainPass() {
    constexpr int side = Patch::cells + 1;
    std::vector<glm::vec2> vertices;
    std::vector<std::uint16_t> indices;
    for (int y = 0; y < side; ++y)
        for (int x = 0; x < side; ++x) {
            vertices.emplace_back(x, y);
            // Split from north-west to south-east, as Ground is.
            if (const int at = y * side + x; x < Patch::cells && y < Patch::cells)
                for (const int corner : {at, at + side + 1, at + 1, at, at + side, at + side + 1})
                    indices.push_back(std::uint16_t(corner));
        }
    glBindVertexArray(patchArray_);
    gl::upload<glm::vec2>(GL_ARRAY_BUFFER, patchVertices_, vertices);
    gl::upload<std::uint16_t>(GL_ELEMENT_ARRAY_BUFFER, patchIndices_, indices);
    gl::attribute(0, 2, GL_FLOAT, sizeof(glm::vec2), 0);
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
        if (unit == PhotoUnit) {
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
    if (ramp_ != list.ramp) {
        ramp_ = list.ramp;
        std::vector<Colour> colours(2048);
        for (size_t index = 0; index < colours.size(); ++index)
            colours[index] = list.ramp.colourAt((index + 0.5) / colours.size());
        gl::fillTexture(rampTexture_, srgbPixels, int(colours.size()), 1, colours.data());
    }
    const Range range = list.ground->range();
    program.set("ramp", RampUnit);
    program.set("rampPlace", glm::vec2(range.min, range.span() > 0 ? 1 / range.span() : 0));
}

Result<> TerrainPass::draw(const Frame& frame) {
    const DrawList& list = frame.list;
    if (!list.ground)
        return {};
    const Ground& ground = *list.ground;
    const GridShape& shape = ground.shape();
    const TerrainLod lod(ground, frame.view);
    const std::vector<Patch> patches = lod.select(&frame.frustum);
    frame.statistics.pagesUploaded += pages_.prepare(ground, patches);

    std::vector<std::string_view> switches = frame.switches();
    for (const auto& [name, on] :
         {std::pair{"VOIDS", ground.voids() > 0}, {"PHOTO", bool(list.photo)}, {"PAINT", bool(list.paint)}})
        if (on)
            switches.emplace_back(name);
    TILTH_TRY(const gl::Program* program, frame.programs.use("terrain", switches));
    program->set("heights", HeightsUnit);
    program->set("normals", NormalsUnit);
    program->set("lastSample", glm::vec2(shape.columns - 1, shape.rows - 1));
    program->set("cellSize", glm::vec2(shape.cellWidth(), shape.cellDepth()));
    program->set("lodOrigin", glm::vec4(lod.origin(), lod.spread()));
    bindRamp(*program, list);
    photo_.bind(*program, "photo", PhotoUnit, list.photo);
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
    }
    frame.statistics.trianglesTotal += std::int64_t(2) * (shape.columns - 1) * (shape.rows - 1);
    return {};
}

} // namespace tilth
