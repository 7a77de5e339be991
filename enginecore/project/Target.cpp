#include "project/Target.h"

namespace tilth {

const Kind& Target::kind() {
    static const Kind table = makeKind<Target>(
        "target", "Target", "A folder that the scene was sent to, and that sending again brings up to date.",
        {parameter("for", &Target::engine,
                   {.label = "Engine",
                    .help = "That the level is for.",
                    .choices = {"blender", "godot", "unity", "unreal", "gazebo"}}),
         parameter("folder", &Target::folder,
                   {.label = "Folder", .help = "It is made if it is not there.", .file = FileUse::Output})});
    return table;
}

} // namespace tilth
