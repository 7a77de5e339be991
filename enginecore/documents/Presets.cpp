#include "documents/Presets.h"

#include "base/Resources.h"
#include "documents/SceneXml.h"

namespace tilth {

std::vector<std::string> presetNames() {
    std::vector<std::string> names;
    for (const auto& [file, text] : resources())
        if (file.starts_with("presets/"))
            names.push_back(Path(file).stem().string());
    return names;
}

Result<Project> loadPreset(std::string_view name) {
    const auto found = resources().find(fmt::format("presets/{}.xml", name));
    if (found == resources().end())
        return fail("there is no preset '{}'; choose from {}", name, fmt::join(presetNames(), ", "));
    Warnings none;
    return parseScene(found->second, {}, none);
}

} // namespace tilth
