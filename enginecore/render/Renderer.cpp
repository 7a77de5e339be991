#include "render/Renderer.h"

#include "base/Asset.h"
#include "base/Text.h"
#include "render/Horizon.h"
#include "render/Lighting.h"
#include "render/LinePass.h"
#include "render/OutlinePass.h"
#include "render/RenderTarget.h"
#include "render/ShadowPass.h"
#include "render/SkyPass.h"
#include "render/SpritePass.h"
#include "render/TerrainPass.h"

namespace tilth {
namespace {

constexpr size_t mostLamps = 8;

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
    std::array<glm::vec4, mostLamps> lampPlaces;
    std::array<glm::vec4, mostLamps> lampLights;
};

glm::dmat4 fittedViewProjection(const DrawList& list, const View& view, const Box& bounds) {
    const Camera& camera = view.camera;
    double farthest = 1;
    for (int index = 0; index < 8 && !bounds.empty(); ++index)
        farthest = std::max(farthest, glm::distance(camera.eye, glm::dvec3(bounds.corner(index))));
    if (camera.orthographic())
        return camera.viewProjection(view.aspect(), 0, 2 * farthest);
    // Depth precision follows the near plane, so keep that as far out as the ground and the objects allow.
    double nearest =
        0.02 * (list.ground ? std::abs(camera.eye.y - list.ground->heightNear(toMap(camera.eye))) : farthest);
    const auto isCrowded = [&] {
        const Box around = Box{camera.eye, camera.eye}.grown(float(2 * nearest));
        return !list.select(view, [&](const Box& box) { return box.overlaps(around); }, false).empty();
    };
    while (nearest > std::min(0.05, 1e-3 * farthest) && isCrowded())
        nearest /= 2;
    return camera.viewProjection(view.aspect(), std::max(nearest, 1e-6 * farthest),
                                 list.ground ? 2 * farthest : 200 * farthest);
}

void chooseLamps(std::vector<Lamp> lamps, const Frustum& frustum, glm::vec3 eye, FrameUniforms& uniforms) {
    std::erase_if(lamps, [&](const Lamp& lamp) {
        return lamp.range > 0 && !frustum.mayContain(Box{lamp.place, lamp.place}.grown(lamp.range));
    });
    std::ranges::stable_sort(lamps, {}, [&](const Lamp& lamp) {
        return lamp.range > 0 ? glm::distance(lamp.place, eye) / lamp.range : 0;
    });
    for (size_t index = 0; index < std::min(lamps.size(), mostLamps); ++index) {
        uniforms.lampPlaces[index] = {lamps[index].place, lamps[index].range};
        uniforms.lampLights[index] = {lamps[index].light, 0};
    }
    uniforms.air.w = float(std::min(lamps.size(), mostLamps));
}

FrameUniforms frameUniforms(const DrawList& list, const View& view, const Box& bounds, glm::ivec2 pixels) {
    const Camera& camera = view.camera;
    const double half = camera.heightAtDepth(1) / 2;
    const Water water = list.water.value_or(Water{});
    const SkyColours sky = SkyColours::of(list, camera);
    // Haze and waves go by the size of the scene, so that a field and a mountain range both look right.
    const double size = !list.ground ? std::max(1000.0f, bounds.empty() ? 0 : 10 * glm::length(bounds.size()))
                                     : glm::length(bounds.size());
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
                           {"LAMPS", !list.lamps.empty()},
                           {"DETAIL", view.quality.surfaceDetail && !view.camera.orthographic()}});
}

std::vector<const Object*> objectsInSight(const Frame& frame, std::span<const Patch> patches) {
    const DrawList& list = frame.list;
    std::optional<Horizon> horizon;
    if (list.ground && frame.view.culls && !list.objects.empty())
        horizon.emplace(*list.ground, frame.view.camera, patches);
    std::vector<const Object*> seen = list.select(
        frame.view,
        [&](const Box& box) {
            return !frame.view.culls || (frame.frustum.mayContain(box) && !(horizon && horizon->hides(box)));
        },
        true);
    frame.statistics.objectsDrawn = int(seen.size());
    for (const auto& set : list.objects) {
        frame.statistics.trianglesTotal += set->triangles();
        frame.statistics.objectsTotal += int(set->all().size());
    }
    return seen;
}

} // namespace

struct Renderer::Passes {
    gl::Programs programs;
    gl::Buffer uniforms;

    RenderTarget target;
    LightingTextures lighting;
    ShadowPass shadows;
    TerrainPass terrain;
    MeshPass meshes;
    LinePass lines;

    SkyPass sky;
    SpritePass sprites;
    OutlinePass outlines;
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
    chooseLamps(list.lamps, Frustum(viewProjection), view.camera.eye, uniforms);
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
    const std::vector<const Object*> seen = objectsInSight(frame, patches);
    TILTH_CHECK(passes_->meshes.drawOpaque(frame, seen));
    TILTH_CHECK(passes_->sky.draw(frame));
    TILTH_CHECK(passes_->lines.draw(frame));
    TILTH_CHECK(passes_->meshes.drawTranslucent(frame, seen));
    TILTH_CHECK(passes_->sprites.draw(frame));

    glDisable(GL_DEPTH_TEST);
    passes_->target.copyTo(framebuffer, view.size);
    TILTH_CHECK(passes_->outlines.draw(frame, seen, passes_->meshes, framebuffer));
    glBindVertexArray(0);
    glActiveTexture(GL_TEXTURE0);
    return statistics;
}

} // namespace tilth
