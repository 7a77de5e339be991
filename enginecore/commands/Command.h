#pragma once

#include "commands/Arguments.h"
#include "evaluation/Evaluator.h"

#include <nlohmann/json.hpp>

namespace tilth {

using Json = nlohmann::ordered_json;

struct Option {
    std::string_view name;  ///< "--size" for a flag, "FILE" for a word known by its position.
    std::string_view value; ///< What a flag takes, such as "WxH"; empty for a switch.
    std::string_view help;
    bool repeats = false;
    bool isOptional = false;   ///< Of a word known by its position.
    bool takesSeveral = false; ///< After one mention of a flag that repeats.
};

/// What a command does with the scene. It never opens or saves that itself, so the same command can serve a
/// file or an open editor.
enum class SceneUse { Creates, Changes, Reads, None };

struct Invocation {
    const Query& query;
    const Arguments& arguments;
    Warnings& warnings;
    const Project& project = query.project;
    const Job& job = query.job;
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
    std::string_view
        savesWith; ///< The flags, with spaces between, with which one that reads the scene changes it too.
};

const std::vector<Command>& commands();

/// Runs work with so many threads, and turns what it throws into an error.
Result<Outcome> runGuarded(int threads, const std::function<Result<Outcome>()>& work);

// One for each file of commands.
std::vector<Command> importCommands();
std::vector<Command> editCommands();
std::vector<Command> terrainCommands();
std::vector<Command> sensorCommands();
std::vector<Command> readingCommands();
std::vector<Command> physicsCommands();
std::vector<Command> hazardCommands();
Command infoCommand();
Command profileCommand();
Command zonesCommand();
Command linksCommand();
Command seasonCommand();
Command forecastCommand();
Command exportCommand();
Command bundleCommand();
Command renderCommand();
Command describeCommand();

} // namespace tilth
