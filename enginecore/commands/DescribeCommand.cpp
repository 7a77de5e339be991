#include "commands/Command.h"

namespace tilth {

namespace {

std::string asRoff(std::string_view text) {
    std::string roff;
    for (const char letter : text)
        roff += letter == '-' ? "\\-" : letter == '\\' ? "\\e" : std::string{letter};
    return roff;
}

std::string manPage() {
    std::string page = R"(.TH TILTH 1 "" "Tilth )" TILTH_VERSION R"("
.SH NAME
tilth \- shape terrains, arrange scenes and plan sensor networks
.SH SYNOPSIS
.B tilth
COMMAND [SCENE] [OPTION]...
.br
.B tilth\-editor
[SCENE]
.SH DESCRIPTION
Every command takes \-\-json, \-\-threads N and \-\-help. One that changes a scene saves it.
The exit status is 0 on success, 1 on bad input or failure, and 2 on wrong usage.
.SH COMMANDS
)";
    for (const Command& command : commands()) {
        page += fmt::format(".SS {}{}\n{}.\n", command.name, command.use == SceneUse::None ? "" : " SCENE",
                            asRoff(command.help));
        for (const Option& option : command.options)
            page += fmt::format(".TP\n.B {} {}\n\\&{}\n", asRoff(option.name), asRoff(option.value),
                                asRoff(option.help));
        page += fmt::format(".PP\nExample: {}\n", asRoff(command.example));
    }
    return page;
}

std::string bashCompletion() {
    std::string names;
    std::string cases;
    for (const Command& command : commands()) {
        names += fmt::format(" {}", command.name);
        cases += fmt::format("    {}) words='--help --json --threads", command.name);
        for (const Option& option : command.options)
            if (option.name.starts_with('-'))
                cases += fmt::format(" {}", option.name);
        cases += "' ;;\n";
    }
    return fmt::format("_tilth() {{\n    local words=\n    [[ $2 != -* ]] || case ${{COMP_WORDS[1]}} in\n{}  "
                       "  esac\n    ((COMP_CWORD > 1)) || words='{}'\n    mapfile -t COMPREPLY < <(compgen "
                       "-W \"$words\" -- \"$2\")\n}}\ncomplete -o default -F _tilth tilth\n",
                       cases, names);
}

} // namespace

Command describeCommand() {
    return {"describe",
            "Print the man page, or completion for bash",
            "tilth describe man",
            SceneUse::None,
            {{"AS", "", "man or bash"}},
            [](const Invocation& call) -> Result<Outcome> {
                TILTH_TRY(const auto form, call.arguments.choice("AS", {"man", "bash"}));
                const std::string text = form == "man" ? manPage() : bashCompletion();
                return Outcome{.json = {{"text", text}}, .summary = text};
            }};
}

} // namespace tilth
