#pragma once

#include "commands/Command.h"

namespace tilth {

// The commands of `tilth`, typed without SCENE and run on a project that is open.

/// Splits at spaces as a shell does, with quotes and backslashes, and expands nothing.
Result<std::vector<std::string>> splitWords(std::string_view line);

/// The summary is what to show, in JSON if that was asked for. Nothing is saved.
Result<Outcome> runInConsole(const Query& query, std::string_view line, Warnings& warnings);

/// The lines that `line` may be the start of, each with its last word completed. At most 50, in order.
std::vector<std::string> completeLine(const Project& project, std::string_view line);

} // namespace tilth
