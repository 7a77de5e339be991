#include "base/Text.h"
#include "commands/Console.h"
#include "commands/Usage.h"
#include "enginecore/Fixtures.h"
#include "exporters/RasterLayout.h"
#include "io/ModelReader.h"
#include "project/NodeKinds.h"

#include <cstring>
#include <gtest/gtest.h>
#include <set>

namespace tilth::test {
namespace {

constexpr std::string_view madeBy =
    "<!-- Made from the tables by: TILTH_UPDATE_DOCS=1 ./test.sh -R Reference -->\n";

std::string allowedValues(const Parameter& parameter) {
    if (!parameter.choices.empty())
        return fmt::format("{}", fmt::join(parameter.choices, ", "));
    if (parameter.holds<bool>())
        return "true, false";
    if ((!parameter.holds<int>() && !parameter.holds<double>()) || parameter.limits.max >= 1e9)
        return std::string(parameter.unit);
    return std::string(trim(fmt::format("{} to {} {}", formatNumber(parameter.limits.min),
                                        formatNumber(parameter.limits.max), parameter.unit)));
}

std::string conditionsOf(const Parameter& parameter) {
    std::string text;
    for (const Condition& condition : parameter.needs) {
        std::vector<std::string> tests;
        for (const auto& [key, values, wanted] : condition.tests)
            if (key != "strength")
                tests.push_back(fmt::format(
                    "`{}` is {}{}", key, wanted ? "" : "not ",
                    values.front().empty() ? "empty" : fmt::format("{}", fmt::join(values, " or "))));
        if (!tests.empty())
            text += fmt::format(" Only while {}.", fmt::join(tests, ", or "));
    }
    return text;
}

std::string parameterReference() {
    std::string page = fmt::format(
        "# Parameters\n\nEach heading is a KIND for `tilth add` and an element of [scene XML](scene-xml.md). "
        "Each key is an attribute there, and\nwhat follows the dot in `tilth set`. A hidden node's keys have "
        "no effect, nor have those of a layer of strength 0.\n\n{}",
        madeBy);
    for (const NodeKind& entry : nodeKinds()) {
        page += fmt::format(
            "\n## {}\n\n{} It stands in: {}{}.\n\n| Key | Default | Values | Meaning |\n|---|---|---|---|\n",
            entry.kind->name, entry.kind->help, entry.parentNames(), entry.single ? ", at most once" : "");
        for (const Parameter& parameter : entry.kind->parameters)
            page +=
                fmt::format("| `{}` | {} | {} | {} |\n", parameter.key, parameter.format(parameter.initial),
                            allowedValues(parameter), std::string(parameter.help) + conditionsOf(parameter));
    }
    return page;
}

std::string inCell(std::string_view text) {
    std::string cell;
    for (const char letter : text)
        cell += letter == '|' ? "\\|" : std::string{letter};
    return cell;
}

std::string flagReference() {
    std::string page = fmt::format(
        "# Flags and formats\n\n[Commands](commands.md) has what they share, and their results.\n\n{}",
        madeBy);
    for (const Command& command : commands()) {
        page += fmt::format("\n## {}{}\n\n{}: `{}`\n", command.name,
                            command.use == SceneUse::None ? "" : " SCENE", command.help, command.example);
        page += command.options.empty() ? "" : "\n| Takes | For |\n|---|---|\n";
        for (const Option& option : command.options)
            page +=
                fmt::format("| `{}` | {} |\n", inCell(trim(fmt::format("{} {}", option.name, option.value))),
                            inCell(option.help));
    }
    page += "\n## Formats\n\n[Importing](import.md) and [Exporting](export.md) describe them.\n\n| What | "
            "Extensions |\n|---|---|\n";
    const auto addFormats = [&](std::string_view what, const auto& extensions) {
        page += fmt::format("| {} | {} |\n", what, fmt::join(extensions, " "));
    };
    for (const MapKind& map : mapKinds())
        if (map.isExported())
            addFormats(fmt::format("`export --map {}`", map.name), extensionsOf(map));
    for (const Engine& engine : engines())
        addFormats(fmt::format("`export --for {}`", engine.name), engine.extensions);
    for (const ExportFormat& format : exportFormats())
        addFormats(fmt::format("`export --what {}`", format.name), format.extensions);
    addFormats("models for entities", modelExtensions);
    return page;
}

void expectPage(const char* name, const std::string& text) {
    const Path page = Path(TILTH_SOURCE_DIR) / "docs" / name;
    if (std::getenv("TILTH_UPDATE_DOCS"))
        must(writeBytes(page, text));
    EXPECT_EQ(must(readFile(page)), text);
}

} // namespace

TEST(Reference, ParametersMatchTheTables) {
    expectPage("parameters.md", parameterReference());
}

TEST(Reference, FlagsAndFormatsMatchTheTables) {
    expectPage("flags.md", flagReference());
}

TEST(Reference, EveryExampleAndEveryFlagInTheManualIsKnown) {
    std::set<std::string> flags{"--json", "--threads", "--help", "--version"};
    for (const Command& command : commands()) {
        EXPECT_TRUE(parseCall(must(splitWords(command.example.substr(std::strlen("tilth "))))))
            << command.example;
        for (const Option& option : command.options)
            flags.emplace(option.name);
    }
    for (const char* name :
         {"commands", "export", "import", "network", "physics", "scenes", "sensors", "terrain", "viewing"}) {
        const std::string page = must(readFile(fmt::format("{}/docs/{}.md", TILTH_SOURCE_DIR, name)));
        for (const std::string_view word : words(page, " \n`[]|,.;:()"))
            if (word.starts_with("--") && !word.starts_with("---")) {
                EXPECT_TRUE(flags.contains(std::string(word))) << word << " in " << name;
            }
    }
}

} // namespace tilth::test
