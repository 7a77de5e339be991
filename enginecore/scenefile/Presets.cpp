#include "scenefile/Presets.h"

#include "base/Resources.h"
#include "base/system/Installation.h"
#include "scenefile/SceneFile.h"
#include "scenefile/SceneXml.h"

#include <set>

namespace tilth {

Path ownPreset(std::string_view name) {
    return userFolder() / "presets" / (asFileName(name) + ".xml");
}

std::vector<std::string> presetNames() {
    std::vector<std::string> names;
    for (const auto& [file, text] : resources())
        if (file.starts_with("presets/"))
            names.push_back(Path(file).stem().string());
    std::set<std::string> own;
    std::error_code none;
    for (const auto& entry : std::filesystem::directory_iterator(userFolder() / "presets", none))
        if (entry.path().extension() == ".xml" &&
            std::ranges::count(names, entry.path().stem().string()) == 0)
            own.insert(entry.path().stem().string());
    names.insert(names.end(), own.begin(), own.end());
    return names;
}

Result<Project> loadPreset(std::string_view name, Warnings* warnings) {
    Warnings none;
    if (const auto found = resources().find(fmt::format("presets/{}.xml", name)); found != resources().end())
        return parseScene(std::string(found->second), {}, none);
    if (readableSize(ownPreset(name)))
        return loadScene(ownPreset(name), warnings ? *warnings : none);
    return fail("there is no preset '{}'; choose from {}", name, fmt::join(presetNames(), ", "));
}

} // namespace tilth
