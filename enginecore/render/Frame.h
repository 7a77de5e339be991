#pragma once

#include "render/DrawList.h"
#include "render/Gl.h"
#include "render/View.h"
#include "spatial/Frustum.h"

namespace tilth {

enum TextureUnit {
    HeightsUnit,
    NormalsUnit,
    RampUnit,
    PhotoUnit,
    PaintUnit,
    NoiseUnit,
    GroundLightUnit,
    ShadowUnit,
    SkyUnit,
    ColoursUnit,
    SkyLightUnit,
    InlandWaterUnit,
    SkylineUnit,
    WeightsUnit,
    GroundColoursUnit,
    GroundReliefUnit,
    LampShadowUnit,
    MirrorUnit,
    FirstMapUnit ///< And the four after it, for the maps of a mesh.
};

/// What every pass is given.
struct Frame {
    const DrawList& list;
    const View& view;
    Frustum frustum;
    gl::Programs& programs;
    FrameStatistics& statistics;
    std::vector<std::string_view> switches; ///< The shader features that hold for the whole picture.
    std::map<Id, GLuint> mirrors;           ///< What each shows, turned left to right.

    /// Puts a program in use, with the textures of common.glsl.
    Result<const gl::Program*> use(std::string_view name, std::vector<std::string_view> more = {},
                                   std::string_view surface = {}) const {
        more.insert(more.end(), switches.begin(), switches.end());
        TILTH_TRY(const gl::Program* program, programs.use(name, more, surface));
        program->set("lampShadows", LampShadowUnit);
        program->set("noise", NoiseUnit);
        program->set("groundLight", GroundLightUnit);
        program->set("objectShadows", ShadowUnit);
        program->set("skyTable", SkyLightUnit);
        program->set("inlandWater", InlandWaterUnit);
        program->set("skyline", SkylineUnit);
        return program;
    }
};

} // namespace tilth
