#pragma once

#include "render/DrawList.h"
#include "render/Gl.h"
#include "render/View.h"
#include "spatial/Frustum.h"

namespace tilth {

/// What every pass is given.
struct Frame {
    const DrawList& list;
    const View& view;
    Frustum frustum;
    gl::Programs& programs;
    FrameStatistics& statistics;

    /// The shader switches that hold for the whole picture.
    std::vector<std::string_view> switches() const {
        return list.water ? std::vector<std::string_view>{"WATER"} : std::vector<std::string_view>{};
    }
};

} // namespace tilth
