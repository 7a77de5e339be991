#pragma once

#include "base/Settings.h"

namespace tilth {

/// A folder that the scene is sent to, for one engine.
struct Target {
    enum class Engine { Blender, Godot, Unity, Unreal, Gazebo } engine = Engine::Blender;
    std::string folder;

    static const Kind& kind();
    std::string_view engineName() const { return kind().find("for")->choices[int(engine)]; }
};

} // namespace tilth
