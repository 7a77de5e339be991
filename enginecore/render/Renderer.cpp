#include "render/Renderer.h"

#include "base/Asset.h"
#include "base/Text.h"
#include "render/Horizon.h"
#include "render/LampShadowPass.h"
#include "render/Lighting.h"
#include "render/LinePass.h"
#include "render/Mirror.h"
#include "render/OutlinePass.h"
#include "render/RenderTarget.h"
#include "render/ShadowPass.h"
#include "render/SkyPass.h"
#include "render/SpritePass.h"
#include "render/TerrainPass.h"
#include <glm/gtc/matrix_transform.hpp>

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
    glm::vec4 crop;
    glm::vec4 weather;
    glm::vec4 water;
    glm::vec4 air;
    glm::vec4 groundLightPlace;
    std::array<glm::vec4, ShadowPass::Cascades::most> cascades;
    std::array<glm::vec4, mostLamps> lampPlaces;
    std::array<glm::vec4, mostLamps> lampLights;
    std::array<glm::vec4, mostLamps> lampAims;
    std::array<glm::vec4, mostLamps> lampCones;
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

std::vector<Lamp> chooseLamps(std::vector<Lamp> lamps, const Frustum& frustum, const View& view,
                              FrameUniforms& uniforms, Warnings& caps) {
    const glm::vec3 eye = view.camera.eye;
    std::erase_if(lamps, [&](const Lamp& lamp) {
        return lamp.range > 0 && !frustum.mayContain(Box{lamp.place, lamp.place}.grown(lamp.range));
    });
    std::ranges::stable_sort(lamps, {}, [&](const Lamp& lamp) {
        return lamp.range > 0 ? glm::distance(lamp.place, eye) / lamp.range : 0;
    });
    if (lamps.size() > mostLamps) {
        lamps.resize(mostLamps);
        caps.push_back(fmt::format(
            "over {0} lamps reach into this view, and only the {0} that matter most light it", mostLamps));
    }
    float row = 0;
    for (size_t index = 0; Lamp & lamp : lamps) {
        lamp.castsShadows = lamp.castsShadows && view.quality.shadowSide > 0;
        uniforms.lampPlaces[index] = {lamp.place, lamp.range};
        uniforms.lampLights[index] = {lamp.light, lamp.castsShadows ? row++ : -1};
        uniforms.lampAims[index] = {lamp.aim, 0};
        uniforms.lampCones[index++] = {lamp.cone, 0, 0};
    }
    uniforms.air.w = float(lamps.size());
    return lamps;
}

/// The middle of the view's part, and half its size, where the whole runs from -1 to 1.
glm::dvec4 cropOf(const View& view) {
    const glm::dvec2 half = glm::dvec2(view.drawnSize()) / glm::dvec2(view.size);
    return {(2.0 * glm::dvec2(view.part.column, view.part.row) / glm::dvec2(view.size) + half - 1.0) *
                glm::dvec2(1, -1),
            half};
}

FrameUniforms frameUniforms(const DrawList& list, const View& view, const Box& bounds, glm::ivec2 pixels,
                            const SkyColours& sky) {
    const Camera& camera = view.camera;
    const double half = camera.heightAtDepth(1) / 2;
    const Water water = list.water.value_or(Water{});
    const double resolution = double(pixels.y) / view.drawnSize().y;
    // Haze and waves go by the size of the scene, so that a field and a mountain range both look right.
    const bool isEndless =
        std::ranges::any_of(list.objects, [](const auto& set) { return set->role() == Objects::Role::Land; });
    const double size = isEndless ? glm::length(list.ground->bounds().size())
                        : !list.ground
                            ? std::max(1000.0f, bounds.empty() ? 0 : 10 * glm::length(bounds.size()))
                            : glm::length(bounds.size());
    const double reach = bounds.empty() || isEndless
                             ? size
                             : std::max(size, glm::distance(camera.eye, glm::dvec3(bounds.centre())));
    const GridShape lit = list.daylight.onGround ? list.daylight.onGround->shape : GridShape{};
    const glm::dvec2 perMetre =
        1.0 / (glm::dvec2(lit.cellWidth(), lit.cellDepth()) * glm::dvec2(lit.columns, lit.rows));
    return {
        .eye = {camera.eye, camera.orthographic() ? 0 : 1},
        .forward = {camera.forward(), 0},
        .right = {camera.right() * half * view.aspect(), 0},
        .up = {camera.up() * half, 0},
        .screen = {pixels, view.pixelRatio * resolution, 2 * half / (view.size.y * resolution)},
        .sun = {sky.towardsSun, isSunlit(list, camera) ? 1 : 0},
        .sunLight = {sky.sun, 0},
        .skyLight = {sky.ambient, 0},
        .horizonColour = {sky.table(sky.table.columns() * 2 / 3, 0), 0},
        .zenithColour = {sky.table(sky.table.columns() * 2 / 3, sky.table.rows() * 3 / 4), 0},
        .crop = cropOf(view),
        .weather = {list.wind.x, list.wind.z, std::fmod(list.seconds, 3600), 0},
        .water = {toLinear(water.colour), water.level},
        .air = {camera.orthographic() ? 0 : (0.02 + 1.5 * list.daylight.haze * list.daylight.haze) / reach,
                1 / water.clarity, 1 / size, 0},
        .groundLightPlace = {perMetre, 1 / lit.width, 1 / lit.depth}};
}

std::vector<std::string_view> frameSwitches(const DrawList& list, const View& view, bool objectShadows,
                                            bool lampShadows) {
    return gl::switchesOn({{"WATER", list.water && list.overlays.shading == Overlays::Shading::Natural},
                           {"GROUND_LIGHT", list.daylight.onGround != nullptr},
                           {"INLAND_WATER", list.inlandWater && list.daylight.onGround &&
                                                list.overlays.shading == Overlays::Shading::Natural},
                           {"REFLECTIONS", list.skyline && list.daylight.onGround &&
                                               view.quality.surfaceDetail && !view.camera.orthographic()},
                           {"OBJECT_SHADOWS", objectShadows},
                           {"LAMPS", !list.lamps.empty()},
                           {"LAMP_SHADOWS", lampShadows},
                           {"HURRIED", !view.quality.surfaceDetail},
                           {"DETAIL", view.quality.surfaceDetail && !view.camera.orthographic()}});
}

std::vector<const Object*> objectsInSight(const Frame& frame, std::optional<std::span<const Patch>> patches,
                                          const Occlusion& occlusion) {
    const DrawList& list = frame.list;
    std::optional<Horizon> horizon;
    if (list.ground && frame.view.culls && !list.objects.empty() && patches)
        horizon.emplace(*list.ground, frame.view.camera, *patches);
    std::vector<const Object*> seen = list.select(
        frame.view,
        [&](const Box& box) {
            return !frame.view.culls || (frame.frustum.mayContain(box) && !(horizon && horizon->hides(box)) &&
                                         !occlusion.hides(box));
        },
        true);
    frame.statistics.objectsDrawn += int(seen.size());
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
    PlantPass plants;
    RenderTarget part;
    LinePass lines;

    SkyPass sky;
    SpritePass sprites;
    OutlinePass outlines;
    OcclusionPass occlusion;
    LampShadowPass lampShadows;
    struct Reflection {
        gl::Framebuffer framebuffer;
        gl::Texture picture;
    };
    std::array<Reflection, 2> reflections;
};

Renderer::Renderer() : passes_(std::make_unique<Passes>()) {}
Renderer::~Renderer() = default;

Result<std::unique_ptr<Renderer>> Renderer::create() {
    if (const int version = epoxy_gl_version(); !epoxy_is_desktop_gl() || version < 33)
        return fail(
            "drawing needs OpenGL 3.3, and this driver offers {}.{}. Update the graphics driver, or set "
            "LIBGL_ALWAYS_SOFTWARE=1. Exports work without it",
            version / 10, version % 10);
    if (isDebugged()) {
        fmt::print(stderr, "Drawing with {}\n", gl::driverName());
        gl::printDebugOutput();
    }
    return std::unique_ptr<Renderer>(new Renderer);
}

bool Renderer::isDebugged() {
    return std::getenv("TILTH_GL_DEBUG") != nullptr;
}

bool Renderer::isSoftware() const {
    const std::string name = lowerCase(gl::driverName());
    return std::ranges::any_of(std::array{"llvmpipe", "softpipe", "swiftshader", "software"},
                               [&](const char* mark) { return name.find(mark) != std::string::npos; });
}

void Renderer::finish() const {
    glFinish();
}

Result<FrameStatistics> Renderer::draw(const DrawList& list, const View& view, unsigned framebuffer) {
    if (std::ranges::all_of(list.objects, [](const auto& set) { return set->mirrors().empty(); }))
        return drawScene(list, view, framebuffer, nullptr, {});
    std::map<Id, unsigned> mirrors;
    const Frustum frustum(fittedViewProjection(list, view, list.bounds()));
    const std::vector<MirrorPlane> inSight = MirrorPlane::allIn(list, view.camera, frustum);
    const size_t mostMirrors = passes_->reflections.size();
    for (const MirrorPlane& mirror : std::span(inSight).first(std::min(inSight.size(), mostMirrors))) {
        const Passes::Reflection& reflection = passes_->reflections[mirrors.size()];
        glBindFramebuffer(GL_FRAMEBUFFER, reflection.framebuffer);
        glActiveTexture(GL_TEXTURE0 + MirrorUnit);
        gl::fillTexture(reflection.picture, {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE}, view.drawnSize().x,
                        view.drawnSize().y, nullptr);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, reflection.picture, 0);
        TILTH_CHECK(drawScene(list, mirror.viewInto(view), reflection.framebuffer, &mirror, {}));
        mirrors[mirror.owner] = reflection.picture;
    }
    View own = view;
    own.followsPart = view.followsPart && mirrors.empty(); // They have drawn over its shadow maps.
    TILTH_TRY(FrameStatistics drawn, drawScene(list, own, framebuffer, nullptr, std::move(mirrors)));
    if (inSight.size() > mostMirrors)
        drawn.caps.push_back(
            fmt::format("over {0} mirrors are in this view, and only the nearest {0} reflect", mostMirrors));
    return drawn;
}

Result<FrameStatistics> Renderer::drawScene(const DrawList& list, const View& view, unsigned framebuffer,
                                            const MirrorPlane* mirror, std::map<Id, unsigned> mirrors) {
    glDisable(GL_BLEND);
    glDisable(GL_CULL_FACE);
    glDisable(GL_SCISSOR_TEST);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glDepthMask(GL_TRUE);

    const glm::ivec2 pixels = glm::max(glm::ivec2(glm::dvec2(view.drawnSize()) * view.quality.resolution), 1);
    const Box bounds = list.bounds();
    const glm::dmat4 uncut = fittedViewProjection(list, view, bounds);
    const glm::dmat4 whole = mirror ? mirror->cutOff(uncut) : uncut;
    const int samples =
        pixels == view.drawnSize() ? std::clamp(gl::limitOf(GL_MAX_SAMPLES), 1, view.quality.samples) : 1;
    const glm::dvec4 crop = cropOf(view);
    const glm::dmat4 viewProjection =
        glm::translate(glm::scale(glm::dmat4(1), {1 / crop.z, 1 / crop.w, 1}), {-crop.x, -crop.y, 0}) * whole;
    View casting = view;
    if (!list.stands.empty() && isSoftware())
        casting.quality.shadowSide /= 2; // Leaves cover each texel many times over.
    casting.quality.shadowSide = std::min(casting.quality.shadowSide, gl::limitOf(GL_MAX_TEXTURE_SIZE) / 2);
    const auto cascades = ShadowPass::fit(list, casting);
    FrameUniforms uniforms =
        frameUniforms(list, view, bounds, pixels, passes_->lighting.skyFor(list, view.camera));
    uniforms.viewProjection = viewProjection;
    if (cascades) {
        uniforms.toShadow = cascades->toSun;
        std::ranges::copy(cascades->places, uniforms.cascades.begin());
    }
    FrameStatistics statistics;
    const std::vector<Lamp> lamps = chooseLamps(list.lamps, Frustum(whole), view, uniforms, statistics.caps);
    const bool hasLampShadows = std::ranges::any_of(lamps, &Lamp::castsShadows);
    gl::upload<FrameUniforms>(GL_UNIFORM_BUFFER, passes_->uniforms, {&uniforms, 1}, GL_STREAM_DRAW);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, passes_->uniforms);

    const Frame frame{list,
                      view,
                      Frustum(viewProjection),
                      passes_->programs,
                      statistics,
                      frameSwitches(list, view, cascades.has_value(), hasLampShadows),
                      std::move(mirrors)};
    Occlusion occlusion{viewProjection};
    if (view.culls && view.occludes && !view.camera.orthographic()) {
        if (list.interior)
            occlusion.rooms.emplace(*list.interior, view.camera.eye, viewProjection);
        TILTH_CHECK(passes_->occlusion.addDepths(frame, pixels, samples, passes_->meshes, occlusion));
    }
    TILTH_CHECK(passes_->plants.prepare(frame, passes_->meshes));
    if (cascades)
        TILTH_CHECK(passes_->shadows.draw(
            frame, *cascades, passes_->meshes, passes_->plants,
            view.drawnSize() == view.size ? &occlusion : nullptr)); // Parts share their maps.
    if (hasLampShadows)
        TILTH_CHECK(passes_->lampShadows.draw(frame, lamps, passes_->meshes));
    TILTH_CHECK(passes_->target.bind(pixels, samples));
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    passes_->lighting.bind(list);
    TILTH_TRY(const std::vector<Patch> patches, passes_->terrain.draw(frame));
    const std::vector<const Object*> seen = objectsInSight(
        frame, mirror ? std::nullopt : std::optional<std::span<const Patch>>(patches), occlusion);
    TILTH_CHECK(passes_->meshes.drawOpaque(frame, seen));
    TILTH_CHECK(passes_->plants.draw(frame, passes_->meshes));
    TILTH_CHECK(passes_->sky.draw(frame));
    TILTH_CHECK(passes_->lines.draw(frame));
    TILTH_CHECK(passes_->meshes.drawTranslucent(frame, seen));
    TILTH_CHECK(passes_->sprites.draw(frame));

    glDisable(GL_DEPTH_TEST);
    passes_->target.copyTo(framebuffer, view.drawnSize());
    // An outline shows through walls.
    const auto isInFrustum = [&](const Box& box) { return frame.frustum.mayContain(box); };
    const bool hidesSome = view.highlights && (occlusion.rooms || !occlusion.depths.empty());
    TILTH_CHECK(passes_->outlines.draw(frame, hidesSome ? list.select(view, isInFrustum, true) : seen,
                                       passes_->meshes, framebuffer));
    glBindVertexArray(0);
    glActiveTexture(GL_TEXTURE0);
    TILTH_CHECK(gl::checkAccepted());
    return statistics;
}

Result<FrameStatistics> Renderer::drawPart(const DrawList& list, const View& view, unsigned framebuffer) {
    const Window& part = view.part;
    TILTH_CHECK(passes_->part.bind(view.drawnSize(), 1));
    TILTH_TRY(const FrameStatistics statistics, draw(list, view, passes_->part.framebuffer()));
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    glBlitFramebuffer(0, 0, part.columns, part.rows, part.column, view.size.y - part.endRow(),
                      part.endColumn(), view.size.y - part.row, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    return statistics;
}

Result<FrameStatistics> Renderer::rehearse(const DrawList& list, const View& view) {
    TILTH_CHECK(passes_->part.bind(view.drawnSize(), 1));
    TILTH_TRY(const FrameStatistics statistics, draw(list, view, passes_->part.framebuffer()));
    finish();
    return statistics;
}

Result<Picture> Renderer::picture(const DrawList& list, View view, const Job& job) {
    constexpr int side = 2048;
    Picture whole{{view.size.x, view.size.y}};
    const glm::ivec2 parts = (view.size - 1) / side + 1;
    for (int index = 0; index < parts.x * parts.y; ++index) {
        job.report(double(index) / (parts.x * parts.y));
        TILTH_CHECK(job.proceed());
        view.part =
            Window{index % parts.x * side, index / parts.x * side, side, side}.within(whole.image.whole());
        view.followsPart = index > 0;
        TILTH_CHECK(passes_->part.bind(view.drawnSize(), 1));
        TILTH_TRY(const FrameStatistics statistics, draw(list, view, passes_->part.framebuffer()));
        Image image(view.part.columns, view.part.rows);
        glReadPixels(0, 0, image.columns(), image.rows(), GL_RGBA, GL_UNSIGNED_BYTE, image.values().data());
        image.flipRows();
        whole.image.paste(image, image.whole(), view.part.column, view.part.row);
        whole.statistics.addPart(statistics);
    }
    return whole;
}

} // namespace tilth
