#include "render/Renderer.h"

#include "base/Text.h"
#include "render/LinePass.h"
#include "render/MeshPass.h"
#include "render/RenderTarget.h"
#include "render/TerrainPass.h"

namespace tilth {
namespace {

/// The block Frame in shaders/common.glsl.
struct FrameUniforms {
    glm::mat4 viewProjection;
    glm::vec4 eye;
    glm::vec4 forward;
    glm::vec4 right;
    glm::vec4 up;
    glm::vec4 screen;
    glm::vec4 sun;
    glm::vec4 water;
    glm::vec4 air;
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

FrameUniforms frameUniforms(const DrawList& list, const View& view, const Box& bounds,
                            const glm::dmat4& viewProjection, glm::ivec2 pixels) {
    const Camera& camera = view.camera;
    const double half = camera.heightAtDepth(1) / 2;
    const Water water = list.water.value_or(Water{});
    const double reach = bounds.empty()
                             ? 1000
                             : std::max<double>(glm::length(bounds.size()),
                                                glm::distance(camera.eye, glm::dvec3(bounds.centre())));
    // A map is lit from the north-west by convention; from elsewhere its hills look like hollows.
    const glm::vec3 sun =
        camera.orthographic() ? glm::vec3(-0.5, 0.707, -0.5) : glm::normalize(glm::vec3(-0.7, 0.6, 0.35));
    return {viewProjection,
            {camera.eye, camera.orthographic() ? 0 : 1},
            {camera.forward(), 0},
            {camera.right() * half * view.aspect(), 0},
            {camera.up() * half, 0},
            {pixels, view.pixelRatio * pixels.y / view.size.y, 2 * half / pixels.y},
            {sun, 0},
            {toLinear(water.colour), water.level},
            {camera.orthographic() ? 0 : 0.1 / reach, 1 / water.clarity, 0, 0}};
}

} // namespace

struct Renderer::Passes {
    gl::Programs programs;
    gl::Buffer uniforms;
    gl::VertexArray noVertices;
    RenderTarget target;
    TerrainPass terrain;
    MeshPass meshes;
    LinePass lines;

    /// Last among the opaque passes, so that only what is left uncovered is shaded.
    Result<> drawSky(const Frame& frame) {
        TILTH_CHECK(programs.use("sky", frame.switches()));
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

Result<FrameStatistics> Renderer::draw(const DrawList& list, const View& view, unsigned framebuffer) {
    const glm::ivec2 pixels = glm::max(glm::ivec2(glm::dvec2(view.size) * view.quality.resolution), 1);
    TILTH_CHECK(passes_->target.bind(pixels, pixels == view.size ? view.quality.samples : 1));
    glDisable(GL_BLEND);
    glDisable(GL_CULL_FACE);
    glDisable(GL_SCISSOR_TEST);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glDepthMask(GL_TRUE);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);

    const Box bounds = list.bounds();
    const glm::dmat4 viewProjection = fittedViewProjection(list, view, bounds);
    const FrameUniforms uniforms = frameUniforms(list, view, bounds, viewProjection, pixels);
    gl::upload<FrameUniforms>(GL_UNIFORM_BUFFER, passes_->uniforms, {&uniforms, 1}, GL_STREAM_DRAW);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, passes_->uniforms);

    FrameStatistics statistics;
    const Frame frame{list, view, Frustum(viewProjection), passes_->programs, statistics};
    TILTH_CHECK(passes_->terrain.draw(frame));
    TILTH_CHECK(passes_->meshes.draw(frame));
    TILTH_CHECK(passes_->drawSky(frame));
    TILTH_CHECK(passes_->lines.draw(frame));

    glDisable(GL_DEPTH_TEST);
    glBindVertexArray(0);
    glActiveTexture(GL_TEXTURE0);
    passes_->target.copyTo(framebuffer, view.size);
    return statistics;
}

} // namespace tilth
