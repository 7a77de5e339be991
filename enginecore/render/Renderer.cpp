#include "render/Renderer.h"

#include "base/Text.h"
#include "render/Horizon.h"
#include "render/Lighting.h"
#include "render/LinePass.h"
#include "render/RenderTarget.h"
#include "render/ShadowPass.h"
#include "render/TerrainPass.h"

namespace tilth {
namespace {

/// The block Frame in shaders/common.glsl.
struct FrameUniforms {
    glm::mat4 viewProjection;
    glm::mat4 toShadow;
    glm::vec4 eye;
    glm::vec4 forward;
    glm::vec4 right;
    glm::vec4 up;
    glm::vec4 screen;
    glm::vec4 sun;
    glm::vec4 sunLight;
    glm::vec4 skyLight;
    glm::vec4 horizonColour;
    glm::vec4 zenithColour;
    glm::vec4 water;
    glm::vec4 air;
    glm::vec4 groundLightPlace;
};

glm::dmat4 fittedViewProjection(const DrawList& list, const View& view, const Box& bounds) {
    const Camera& camera = view.camera;
    double farthest = 1;
    for (int index = 0; index < 8 && !bounds.empty(); ++index)
        farthest = std::max(farthest, glm::distance(camera.eye, glm::dvec3(bounds.corner(index))));
    if (camera.orthographic())
        return camera.viewProjection(view.aspect(), 0, 2 * farthest);
    // Depth precision follows the near plane, so keep that as far out as the ground beneath allows.
    const double clearance =
        list.ground ? std::abs(camera.eye.y - list.ground->heightNear(toMap(camera.eye))) : 0;
    return camera.viewProjection(view.aspect(), std::max(0.02 * clearance, 1e-6 * farthest), 2 * farthest);
}

FrameUniforms frameUniforms(const DrawList& list, const View& view, const Box& bounds, glm::ivec2 pixels) {
    const Camera& camera = view.camera;
    const double half = camera.heightAtDepth(1) / 2;
    const Water water = list.water.value_or(Water{});
    const SkyColours sky = SkyColours::of(list, camera);
    // Haze and waves go by the size of the scene, so that a field and a mountain range both look right.
    const double size = bounds.empty() ? 1000 : glm::length(bounds.size());
    const double reach =
        bounds.empty() ? size : std::max(size, glm::distance(camera.eye, glm::dvec3(bounds.centre())));
    const GridShape lit = list.daylight.onGround ? list.daylight.onGround->shape : GridShape{};
    const glm::dvec2 perMetre =
        1.0 / (glm::dvec2(lit.cellWidth(), lit.cellDepth()) * glm::dvec2(lit.columns, lit.rows));
    return {
        .eye = {camera.eye, camera.orthographic() ? 0 : 1},
        .forward = {camera.forward(), 0},
        .right = {camera.right() * half * view.aspect(), 0},
        .up = {camera.up() * half, 0},
        .screen = {pixels, view.pixelRatio * pixels.y / view.size.y, 2 * half / pixels.y},
        .sun = {sky.towardsSun, isSunlit(list, camera) ? 1 : 0},
        .sunLight = {sky.sun, 0},
        .skyLight = {sky.ambient, 0},
        .horizonColour = {sky.horizon, 0},
        .zenithColour = {sky.zenith, 0},
        .water = {toLinear(water.colour), water.level},
        .air = {camera.orthographic() ? 0 : (0.02 + 1.5 * list.daylight.haze * list.daylight.haze) / reach,
                1 / water.clarity, 1 / size, 0},
        .groundLightPlace = {perMetre, 0, 0}};
}

std::vector<std::string_view> frameSwitches(const DrawList& list, const View& view, bool objectShadows) {
    return gl::switchesOn({{"WATER", list.water && list.overlays.shading == Overlays::Shading::Natural},
                           {"GROUND_LIGHT", list.daylight.onGround != nullptr},
                           {"OBJECT_SHADOWS", objectShadows},
                           {"DETAIL", view.quality.surfaceDetail && !view.camera.orthographic()}});
}

} // namespace

struct Renderer::Passes {
    gl::Programs programs;
    gl::Buffer uniforms;
    gl::VertexArray noVertices;
    RenderTarget target;
    LightingTextures lighting;
    ShadowPass shadows;
    TerrainPass terrain;
    MeshPass meshes;
    LinePass lines;

    Result<> drawObjects(const Frame& frame, std::span<const Patch> patches) {
        const DrawList& list = frame.list;
        if (!list.objects)
            return {};
        std::optional<Horizon> horizon;
        if (list.ground && frame.view.culls)
            horizon.emplace(*list.ground, frame.view.camera, patches);
        const std::vector<std::uint32_t> seen = list.objects->select(frame.view, [&](const Box& box) {
            return !frame.view.culls || (frame.frustum.mayContain(box) && !(horizon && horizon->hides(box)));
        });
        TILTH_CHECK(frame.use("mesh"));
        frame.statistics.trianglesDrawn += meshes.draw(*list.objects, seen, frame.view);
        frame.statistics.trianglesTotal += list.objects->triangles();
        frame.statistics.objectsDrawn = int(seen.size());
        frame.statistics.objectsTotal = int(list.objects->all().size());
        return {};
    }

    /// Last among the opaque passes, so that only what is left uncovered is shaded.
    Result<> drawSky(const Frame& frame) {
        TILTH_CHECK(frame.use("sky"));
        glBindVertexArray(noVertices);
        glDrawArrays(GL_TRIANGLES, 0, 3);
        return {};
    }
};

Renderer::Renderer() : passes_(std::make_unique<Passes>()) {}
Renderer::~Renderer() = default;

Result<std::unique_ptr<Renderer>> Renderer::create() {
    if (const int version = epoxy_gl_version(); !epoxy_is_desktop_gl() || version < 33)
        return fail(
            "drawing needs OpenGL 3.3, and this driver offers {}.{}. Update the graphics driver, or set "
            "LIBGL_ALWAYS_SOFTWARE=1. Exports work without it",
            version / 10, version % 10);
    return std::unique_ptr<Renderer>(new Renderer);
}

bool Renderer::isSoftware() const {
    const std::string name = lowerCase(reinterpret_cast<const char*>(glGetString(GL_RENDERER)));
    return std::ranges::any_of(std::array{"llvmpipe", "softpipe", "swiftshader", "software"},
                               [&](const char* mark) { return name.find(mark) != std::string::npos; });
}

void Renderer::finish() const {
    glFinish();
}

Result<FrameStatistics> Renderer::draw(const DrawList& list, const View& view, unsigned framebuffer) {
    glDisable(GL_BLEND);
    glDisable(GL_CULL_FACE);
    glDisable(GL_SCISSOR_TEST);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glDepthMask(GL_TRUE);

    const glm::ivec2 pixels = glm::max(glm::ivec2(glm::dvec2(view.size) * view.quality.resolution), 1);
    const Box bounds = list.bounds();
    const glm::dmat4 viewProjection = fittedViewProjection(list, view, bounds);
    const std::optional<glm::dmat4> toShadow = ShadowPass::fit(list, view);
    FrameUniforms uniforms = frameUniforms(list, view, bounds, pixels);
    uniforms.viewProjection = viewProjection;
    uniforms.toShadow = toShadow.value_or(glm::dmat4(1));
    gl::upload<FrameUniforms>(GL_UNIFORM_BUFFER, passes_->uniforms, {&uniforms, 1}, GL_STREAM_DRAW);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, passes_->uniforms);

    FrameStatistics statistics;
    const Frame frame{list,
                      view,
                      Frustum(viewProjection),
                      passes_->programs,
                      statistics,
                      frameSwitches(list, view, toShadow.has_value())};
    if (toShadow)
        TILTH_CHECK(passes_->shadows.draw(frame, *toShadow, passes_->meshes));
    TILTH_CHECK(passes_->target.bind(pixels, pixels == view.size ? view.quality.samples : 1));
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    passes_->lighting.bind(list);
    TILTH_TRY(const std::vector<Patch> patches, passes_->terrain.draw(frame));
    TILTH_CHECK(passes_->drawObjects(frame, patches));
    TILTH_CHECK(passes_->drawSky(frame));
    TILTH_CHECK(passes_->lines.draw(frame));

    glDisable(GL_DEPTH_TEST);
    glBindVertexArray(0);
    glActiveTexture(GL_TEXTURE0);
    passes_->target.copyTo(framebuffer, view.size);
    return statistics;
}

} // namespace tilth
