#pragma once

#include "base/Job.h"
#include "commands/Arguments.h"
#include "project/Project.h"

#include <nlohmann/json.hpp>

namespace tilth {

using Json = nlohmann::ordered_json;

struct Option {
    std::string_view name;  ///< "--size" for a flag, "FILE" for a word known by its position.
    std::string_view value; ///< What a flag takes, such as "WxH"; empty for a switch.
    std::string_view help;
    bool repeats = false;
};

/// What a command does with the scene. It never opens or saves that itself, so the same command can serve a
/// file or an open editor.
enum class SceneUse { Creates, Changes, Reads, None };

struct Invocation {
    const Project& project;
    const Arguments& arguments;
    const Job& job;
    Warnings& warnings;
};

struct Outcome {
    std::optional<Project> project; ///< From commands that create or change one.
    Json json = Json::object();
    std::string summary;
};

struct Command {
    std::string_view name;
    std::string_view help;
    std::string_view example;
    SceneUse use;
    std::vector<Option> options; ///< Besides SCENE, --json and --threads.
    Result<Outcome> (*run)(const Invocation&);
    /// Rules between options. Breaking one is wrong usage, not bad input.
    Result<> (*checkUsage)(const Arguments&) = nullptr;
    std::string_view savesWith; ///< The flag with which one that reads the scene changes it too.
};

const std::vector<Command>& commands();

/// Runs work with so many threads, and turns what it throws into an error.
Result<Outcome> runGuarded(int threads, const std::function<Result<Outcome>()>& work);

Command newCommand();
Command importCommand();
Command fieldsCommand();
Command setCommand();
Command addCommand();
Command removeCommand();
Command relinkCommand();
Command moveCommand();
Command duplicateCommand();
Command brushCommand();
Command presetCommand();
Command infoCommand();
Command planCommand();
Command coverageCommand();
Command curveCommand();
Command profileCommand();
Command linksCommand();
Command seasonCommand();
Command exportCommand();
Command renderCommand();
Command simulateCommand();
Command dropCommand();
Command lawsCommand();
Command describeCommand();

} // namespace tilth
