#include "commands/Usage.h"

#include <CLI/CLI.hpp>

#include <algorithm>

namespace tilth {
namespace {

/// Newer versions of CLI11 would break an example across lines.
void keepFootersAsWritten(auto& formatter) {
    if constexpr (requires { formatter.enable_footer_formatting(false); })
        formatter.enable_footer_formatting(false);
}

void describe(CLI::App& app, const Command& command, bool namesScene, bool isSceneKnown, Call& call) {
    CLI::App& sub = *app.add_subcommand(std::string(command.name), std::string(command.help));
    sub.footer(fmt::format("Example:\n  {}", command.example));
    sub.callback([&] { call.command = &command; });
    if (namesScene && command.use != SceneUse::None)
        sub.add_option("SCENE", call.scene, "The scene's XML file")->required()->type_name("");
    for (const Option& option : command.options) {
        const std::string name(option.name);
        const std::string help(option.help);
        const bool positional = !name.starts_with('-');
        if (!positional && option.value.empty()) {
            sub.add_flag_callback(name, [&call, name] { call.arguments.set(name, {}); }, help);
            continue;
        }
        const auto store = [&call, name](const CLI::results_t& values) {
            call.arguments.set(name, values);
            return true;
        };
        CLI::Option& added = *sub.add_option(name, store, help)
                                  ->type_name(std::string(option.value))
                                  ->required(positional && !option.isOptional);
        if (option.repeats)
            added.expected(1, -1)
                ->allow_extra_args(positional || (option.takesSeveral && isSceneKnown))
                ->take_all();
    }
    sub.add_flag("--json")->description("Print one JSON object instead of a summary");
    sub.add_option("--threads", call.threads, "Use this many threads; one per core by default")
        ->check(CLI::Range(1, 1024).description(""))
        ->type_name("N");
}

} // namespace

Result<Call> parseCall(std::vector<std::string> words, bool namesScene) {
    Call call;
    CLI::App app("Tilth shapes terrains, arranges scenes and plans sensor networks on them. tilth-editor is "
                 "its window.",
                 "tilth");
    app.set_version_flag("--version", "Tilth " TILTH_VERSION);
    app.footer("Example:\n  tilth new island.xml --preset island && tilth export island.xml island.png");
    app.require_subcommand(1);
    app.get_formatter()->column_width(32);
    keepFootersAsWritten(*app.get_formatter());
    std::vector<std::string_view> names;
    for (const Command& command : commands()) {
        // A scene that follows the flags must not be taken for one more of their words.
        describe(app, command, namesScene, !namesScene || (words.size() > 1 && !words[1].starts_with('-')),
                 call);
        names.push_back(command.name);
    }

    const std::string first = words.empty() ? "" : words.front();
    const bool known = std::ranges::count(names, first) > 0;
    if (!known && !first.starts_with('-'))
        return fail("{}; the commands are {}. See tilth --help",
                    first.empty() ? "no command was given" : fmt::format("there is no command '{}'", first),
                    fmt::join(names, ", "));
    const std::string hint = known ? fmt::format("See tilth {} --help", first) : "See tilth --help";
    try {
        std::ranges::reverse(words); // As CLI11 wants them.
        app.parse(words);
    } catch (const CLI::CallForHelp&) {
        return Call{.answer = app.help()};
    } catch (const CLI::CallForVersion& version) {
        return Call{.answer = fmt::format("{}\n", version.what())};
    } catch (const CLI::ParseError& error) {
        return fail("{}. {}", error.what(), hint);
    }
    if (call.command->checkUsage)
        if (const Result<> usable = call.command->checkUsage(call.arguments); !usable)
            return fail("{}. {}", usable.error().message, hint);
    return call;
}

} // namespace tilth
