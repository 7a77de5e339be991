#include "render/OcclusionPass.h"

namespace tilth {

namespace {

constexpr int blockSide = 8; // As in depths.frag.

std::vector<const Object*> occludersIn(const Frame& frame, const Occlusion& occlusion) {
    constexpr double leastSize = 0.06; // Over its distance.
    constexpr size_t most = 300;
    constexpr std::int64_t mostTriangles = 200'000;
    const glm::vec3 eye = frame.view.camera.eye;
    const auto sizeOf = [&](const Box& box) { // By its middle side, since a pole hides little.
        const glm::vec3 size = box.size();
        return std::max(std::min(size.x, size.y), std::min(std::max(size.x, size.y), size.z)) /
               (glm::distance(eye, glm::clamp(eye, box.min, box.max)) + 1e-3f);
    };
    std::vector<std::pair<float, const Object*>> ranked;
    for (const Object* object : frame.list.select(
             frame.view,
             [&](const Box& box) {
                 return sizeOf(box) > leastSize && frame.frustum.mayContain(box) && !occlusion.hides(box);
             },
             false))
        ranked.emplace_back(sizeOf(OrientedBox(object->model->tree()->bounds(), object->transform).bounds()),
                            object);
    std::ranges::stable_sort(ranked, std::greater(), &std::pair<float, const Object*>::first);
    std::vector<const Object*> chosen;
    for (std::int64_t triangles = 0; const auto& [size, object] : ranked)
        if (chosen.size() < most && triangles + object->model->triangles() <= mostTriangles) {
            triangles += object->model->triangles();
            chosen.push_back(object);
        }
    return chosen;
}

Grid<float> halved(const Grid<float>& fine) {
    Grid<float> coarse((fine.columns() + 1) / 2, (fine.rows() + 1) / 2);
    for (int y = 0; y < fine.rows(); ++y)
        for (int x = 0; x < fine.columns(); ++x)
            coarse(x / 2, y / 2) = std::max(coarse(x / 2, y / 2), fine(x, y));
    return coarse;
}

} // namespace

bool Occlusion::hides(const Box& box, glm::vec3 sweep) const {
    if (!rooms && depths.empty())
        return false;
    std::array<glm::dvec3, 16> corners{};
    for (int corner = 0; corner < 16; ++corner)
        corners[corner] = box.corner(corner % 8) + (corner < 8 ? glm::vec3(0) : sweep);
    const ScreenBox seen =
        ScreenBox::of(std::span(corners).first(sweep == glm::vec3(0) ? 8 : 16), viewProjection);
    if (!seen.extent.overlaps({Point(-1.01), Point(1.01)}) ||
        (rooms &&
         rooms->hides({glm::min(box.min, box.min + sweep), glm::max(box.max, box.max + sweep)}, seen)))
        return true;
    if (depths.empty())
        return false;
    // A pixel more all round, for the rounding of edges.
    const auto blockAt = [&](Point place, double spare) {
        return glm::ivec2(glm::clamp((place + 1.0) / 2.0 * blocks + spare / blockSide, Point(0),
                                     Point(depths[0].columns() - 1, depths[0].rows() - 1)));
    };
    const glm::ivec2 first = blockAt(seen.extent.min, -1);
    const glm::ivec2 last = blockAt(seen.extent.max, 1);
    int level = 0;
    while (std::max(last.x - first.x, last.y - first.y) >> level > 5)
        ++level;
    for (int y = first.y >> level; y <= last.y >> level; ++y)
        for (int x = first.x >> level; x <= last.x >> level; ++x)
            if (depths[level](x, y) >= std::min((seen.nearest + 1) / 2 - 1e-6, 1.0))
                return false;
    return true;
}

bool OcclusionPass::bindDepths(glm::ivec2 pixels, int samples) {
    const GLenum target = samples > 1 ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D;
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    glActiveTexture(GL_TEXTURE0 + FirstMapUnit);
    if (std::exchange(storage_, {pixels, samples}) != glm::ivec3(pixels, samples)) {
        depths_ = {};
        glBindTexture(target, depths_);
        if (samples > 1)
            glTexImage2DMultisample(target, samples, GL_DEPTH_COMPONENT24, pixels.x, pixels.y, GL_TRUE);
        else
            gl::fillTexture(depths_, {GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT, GL_FLOAT}, pixels.x, pixels.y,
                            nullptr);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, target, depths_, 0);
        glDrawBuffer(GL_NONE);
        glReadBuffer(GL_NONE);
    }
    glBindTexture(target, depths_);
    glViewport(0, 0, pixels.x, pixels.y);
    return glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

Result<> OcclusionPass::addDepths(const Frame& frame, glm::ivec2 pixels, int samples, MeshPass& meshes,
                                  Occlusion& occlusion) {
    // It costs about as much as drawing so many would.
    constexpr size_t leastObjects = 500;
    constexpr std::int64_t leastTriangles = 100'000;
    size_t objects = 0;
    std::int64_t triangles = 0;
    for (const auto& set : frame.list.objects)
        if (set->role() == Objects::Role::Things) {
            objects += set->all().size();
            triangles += set->triangles();
        }
    if ((objects < leastObjects && (triangles < leastTriangles || objects < 10)) ||
        samples > gl::limitOf(GL_MAX_DEPTH_TEXTURE_SAMPLES) ||
        std::max(pixels.x, pixels.y) > gl::limitOf(GL_MAX_TEXTURE_SIZE))
        return {};
    const std::vector<const Object*> occluders = occludersIn(frame, occlusion);
    if (occluders.empty() || !bindDepths(pixels, samples))
        return {};
    glClear(GL_DEPTH_BUFFER_BIT);
    TILTH_CHECK(frame.programs.use("mask"));
    meshes.drawSolid(occluders, frame.view);

    Grid<float> finest((pixels.x - 1) / blockSide + 1, (pixels.y - 1) / blockSide + 1);
    glBindFramebuffer(GL_FRAMEBUFFER, blocksFramebuffer_);
    glActiveTexture(GL_TEXTURE0 + FirstMapUnit + 1);
    gl::fillTexture(blocks_, {GL_R32F, GL_RED, GL_FLOAT}, finest.columns(), finest.rows(), nullptr);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, blocks_, 0);
    glViewport(0, 0, finest.columns(), finest.rows());
    TILTH_TRY(const gl::Program* program,
              frame.programs.use("depths", gl::switchesOn({{"SAMPLES", samples > 1}})));
    program->set("depths", FirstMapUnit);
    program->set("samples", samples);
    glBindVertexArray(nothing_);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glReadPixels(0, 0, finest.columns(), finest.rows(), GL_RED, GL_FLOAT, finest.values().data());
    occlusion.blocks = glm::dvec2(pixels) / double(blockSide);
    occlusion.depths = {std::move(finest)};
    while (occlusion.depths.back().values().size() > 1)
        occlusion.depths.push_back(halved(occlusion.depths.back()));
    return {};
}

} // namespace tilth
