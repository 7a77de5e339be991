#include "commands/Catalogue.h"
#include "drawing/Maps.h"
#include "exporters/Export.h"
#include "exporters/bundle/Bundle.h"
#include "io/table/Headings.h"
#include "physics/LawLibrary.h"
#include "project/NodeKinds.h"
#include "tools/GrabTool.h"
#include "tools/MeasureTool.h"
#include "tools/OutlineTools.h"
#include "tools/PointEditTool.h"
#include "tools/SceneTool.h"
#include "tools/SensorTool.h"
#include "tools/TerrainTools.h"

#include <set>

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

/// What the editor shows of the engine's tables and tools, as source for Qt's lupdate.
std::string stringsToTranslate() {
    std::set<std::string> texts;
    const auto addRows = [&](const std::vector<Parameter>& rows) {
        for (const Parameter& row : rows)
            if (!row.internal) {
                texts.insert({std::string(row.label), std::string(row.help), std::string(row.section)});
                for (const std::string_view choice : row.choices)
                    texts.emplace(choice);
            }
    };
    for (const NodeKind& entry : nodeKinds()) {
        texts.insert({std::string(entry.kind->label), std::string(entry.kind->help)});
        addRows(entry.kind->parameters);
        for (const Offer& offer : entry.offers())
            texts.insert({offer.label, std::string(offer.menu)});
    }
    for (const MapKind& map : mapKinds())
        texts.emplace(map.label);
    for (const ColumnRole& role : roles())
        texts.emplace(role.label);
    for (const ExportFormat& format : exportFormats()) {
        texts.emplace(format.label);
        for (const std::string_view extension : format.extensions)
            texts.emplace(fileTypeLabel(extension, false));
    }
    for (const auto& [name, law] : LawLibrary::installed().all())
        addRows(law.parameters);
    texts.insert({BrushTool(nullptr).hint(), SplineDrawTool(SplineLayer::Type::Road).hint(),
                  PointEditTool({{}, Settings(Terrain::kind())}, {}).hint(),
                  PointEditTool({{}, SplineLayer{}}, {}).hint(),
                  PointEditTool({{}, SplineLayer::usual(SplineLayer::Type::River)}, {}).hint(),
                  SceneTool(nullptr).hint(), GrabTool({}, {}).hint(), MeasureTool(nullptr).hint(),
                  OutlineEditTool(Id::None).hint(), OutlineDrawTool({}, {}).hint(), SensorTool(false).hint(),
                  SensorTool(true).hint()});
    for (size_t engine = 0; engine < Target::kind().find("for")->choices.size(); ++engine)
        texts.emplace(Destination::of(Target::Engine(engine)).nextStep);
    texts.erase("");
    std::string source;
    for (const std::string& text : texts)
        source += fmt::format("QT_TRANSLATE_NOOP(\"Engine\", {})\n", Json(text).dump());
    return source;
}

} // namespace

Command describeCommand() {
    return {
        "describe",
        "Print the man page, completion for bash, the strings to translate, or all commands and keys as JSON",
        "tilth describe man",
        SceneUse::None,
        {{"AS", "", "man, bash, strings or tables"}},
        [](const Invocation& call) -> Result<Outcome> {
            TILTH_TRY(const auto form, call.arguments.choice("AS", {"man", "bash", "strings", "tables"}));
            if (form == "tables") {
                const Json tables = catalogue();
                return Outcome{.json = tables, .summary = tables.dump(2) + '\n'};
            }
            const std::string text = form == "man"    ? manPage()
                                     : form == "bash" ? bashCompletion()
                                                      : stringsToTranslate();
            return Outcome{.json = {{"text", text}}, .summary = text};
        }};
}

} // namespace tilth
