#pragma once

#include "project/Project.h"

// Edits take a project and give a new one, so one that fails changes nothing. Panels, tools and commands all
// come through here. Messages name the node and key as `tilth set` spells them.
namespace tilth {

/// Adds a node, whose id is then `newest()`. With no parent given it goes where its kind belongs, and that
/// holder is made if need be. With no name given it gets a free one.
Result<Project> addNode(Project project, Node node);

/// Whether a node of this kind, with so many levels of nodes within it, may stand in `parent`.
Result<> checkPlace(const Project& project, const Kind& kind, Id parent, int levelsWithin = 0);
Result<> checkName(std::string_view name);
Result<> checkDepth(int depth);
/// For one more node of this kind.
Result<> checkSingle(const Kind& kind, bool isPresent);

Result<Project> removeNode(Project project, Id id);
Result<Project> renameNode(Project project, Id id, std::string name);

/// All the changes at once, so that related values can move together.
Result<Project> setValues(Project project, Id id, const std::vector<Assignment>& changes);
Result<Project> setSettings(Project project, Id id, Settings settings);

/// Changes the project's only node of this kind, or adds it.
Result<Project> setOnly(Project project, Settings settings);

/// Applies texts such as "noise.seed=4".
/// Keys that have no effect are named in `warnings`.
Result<Project> setFromText(Project project, const std::vector<std::string>& assignments,
                            Warnings* warnings = nullptr);

/// From a key and its value as text.
Result<Assignment> parseAssignment(const Kind& kind, std::string_view key, std::string_view text);

} // namespace tilth
