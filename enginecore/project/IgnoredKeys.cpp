#include "project/IgnoredKeys.h"

#include "project/Animation.h"
#include "project/NodeKinds.h"
#include "project/SavedCamera.h"

namespace tilth {
namespace {

/// Empty if the test passes.
std::string failureOf(const Condition::Test& test, const Project& project, Settings settings) {
    const size_t dot = test.key.find('.');
    if (dot != std::string_view::npos) {
        const Kind& other = *findNodeKind(test.key.substr(0, dot))->kind;
        settings = project.only(other) ? project.only(other)->settings : Settings(other);
    }
    const Parameter& tested = *settings.kind().find(test.key.substr(dot + 1));
    const std::string text = settings.text(tested);
    if ((std::ranges::count(test.values, text) > 0) == test.wanted)
        return {};
    if (tested.holds<SharedBlob>())
        return text.empty() ? "no file is loaded" : "a file is loaded";
    return fmt::format("{} is {}", test.key,
                       text.empty()                                   ? "empty"
                       : tested.key.ends_with("clip") && text == "-1" ? "none"
                       : tested.holds<std::string>() && test.wanted   ? "set"
                                                                      : text);
}

} // namespace

std::string whyIgnored(const Project& project, const Settings& settings, const Parameter& parameter) {
    // A hidden camera can still be looked through.
    if (const Parameter* hidden = settings.kind().find("hidden"); hidden && &parameter != hidden &&
                                                                  std::get<bool>(settings.get(*hidden)) &&
                                                                  !settings.as<SavedCamera>())
        return "it is hidden";
    for (const Condition& condition : parameter.needs) {
        std::vector<std::string> failures(condition.tests.size());
        std::ranges::transform(condition.tests, failures.begin(), [&](const Condition::Test& test) {
            return failureOf(test, project, settings);
        });
        if (std::ranges::count(failures, "") == 0)
            return failures.empty() ? "Tilth reads it" : fmt::format("{}", fmt::join(failures, " and "));
    }
    return {};
}

void explainChanges(const Project& project, const Node& node, const Settings& before,
                    const std::vector<Assignment>& given, Warnings& warnings) {
    std::vector<std::string> followed;
    for (const Parameter& parameter : node.kind().parameters)
        if (!assigns(given, parameter.key)) {
            if (!parameter.choices.empty() && before.get(parameter) != node.settings.get(parameter))
                followed.push_back(fmt::format("{} is now {}", parameter.key, node.settings.text(parameter)));
        } else if (const Node* animator = animatorOf(project, node.id, parameter.key)) {
            warnings.push_back(fmt::format("{}.{} has no effect while {} animates it", node.name,
                                           parameter.key, animator->name));
        } else if (const std::string why = whyIgnored(project, node.settings, parameter); !why.empty()) {
            warnings.push_back(fmt::format("{}.{} has no effect while {}", node.name, parameter.key, why));
        }
    for (const std::string& change : followed)
        warnings.push_back(fmt::format("{}.{}, so that the numbers given count", node.name, change));
}

} // namespace tilth
