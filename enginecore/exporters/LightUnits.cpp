#include "exporters/LightUnits.h"

#include "project/Target.h"

namespace tilth {

Result<LightUnits> LightUnits::inGlbFor(const std::optional<std::string>& engine) {
    TILTH_TRY(const Value chosen, Target::kind().find("for")->parse(engine.value_or("blender")).at("--for"));
    switch (Target::Engine(std::get<int>(chosen))) {
    case Target::Engine::Blender:
        return LightUnits{683, 683}; // Lumens to the watt.
    case Target::Engine::Godot:
        return LightUnits{1, 1, 1};
    case Target::Engine::Unreal:
        return LightUnits{10, 10}; // The lux of a new level's sun.
    default:
        return LightUnits{};
    }
}

} // namespace tilth
