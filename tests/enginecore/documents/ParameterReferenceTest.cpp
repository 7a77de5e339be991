#include "base/Text.h"
#include "enginecore/Fixtures.h"
#include "io/OutputSet.h"
#include "project/NodeKinds.h"

#include <gtest/gtest.h>

namespace tilth::test {
namespace {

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

std::string parameterReference() {
    std::string page = "# Parameters\n\nEach heading is a KIND for `tilth add` and an element of [scene "
                       "XML](scene-xml.md). Each key is an attribute there, and\n"
                       "what follows the dot in `tilth set`.\n\n<!-- Made from the parameter tables by: "
                       "TILTH_UPDATE_DOCS=1 ./test.sh -R ParameterReference -->\n";
    for (const NodeKind& entry : nodeKinds()) {
        page += fmt::format(
            "\n## {}\n\n{} It stands in: {}{}.\n\n| Key | Default | Values | Meaning |\n|---|---|---|---|\n",
            entry.kind->name, entry.kind->help, entry.parentNames(), entry.single ? ", at most once" : "");
        for (const Parameter& parameter : entry.kind->parameters)
            page +=
                fmt::format("| `{}` | {} | {} | {} |\n", parameter.key, parameter.format(parameter.initial),
                            allowedValues(parameter), parameter.help);
    }
    return page;
}

} // namespace

TEST(ParameterReference, MatchesTheTables) {
    const Path page = TILTH_SOURCE_DIR "/docs/parameters.md";
    if (std::getenv("TILTH_UPDATE_DOCS"))
        must(writeBytes(page, parameterReference()));
    EXPECT_EQ(must(readFile(page)), parameterReference());
}

} // namespace tilth::test
