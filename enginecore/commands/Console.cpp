#include "commands/Console.h"

#include "commands/Running.h"
#include "evaluation/SceneInstances.h"
#include "project/NodeKinds.h"
#include "project/SceneEdits.h"

#include <set>

namespace tilth {

namespace {

/// With ids that the old one never had, so that nothing takes a new node for an old one.
Result<Project> replacedContent(const Project& project, const Project& fresh) {
    TILTH_TRY(const Arranged copied, mergeInto(emptied(project), fresh));
    return copied.project;
}

std::string asWord(std::string_view text) {
    std::string word;
    for (const char letter : text)
        word += std::string_view(" '\"\\").find(letter) == std::string_view::npos ? std::string{letter}
                                                                                  : std::string{'\\', letter};
    return word;
}

void offerKeys(const Kind& kind, const std::string& lead, std::vector<std::string>& offers) {
    for (const Parameter& parameter : kind.parameters)
        offers.push_back(fmt::format("{}{}=", lead, parameter.key));
}

std::vector<std::string> offersAfter(const Project& project, const std::vector<std::string>& before,
                                     const std::string& word) {
    std::vector<std::string> offers;
    const auto command =
        before.empty() ? commands().end() : std::ranges::find(commands(), before.front(), &Command::name);
    if (command == commands().end()) {
        offers = {"undo", "redo", "clear", "help"};
        for (const Command& each : commands())
            offers.emplace_back(each.name);
    } else if (word.starts_with('-')) {
        for (const Option& option : command->options)
            offers.emplace_back(option.name);
    } else if (before.front() == "add" && before.size() == 1) {
        for (const NodeKind& entry : nodeKinds())
            offers.emplace_back(entry.kind->name);
    } else if (before.front() == "add" && before.back() == "--set" && findNodeKind(before[1])) {
        offerKeys(*findNodeKind(before[1])->kind, "", offers);
    } else if (const auto named = project.named(word.substr(0, word.rfind('.')));
               word.find('.') != std::string::npos && !named.empty()) {
        offerKeys(named.front()->kind(), named.front()->name + '.', offers);
    } else {
        for (const Node* node : project.all())
            if (node->id != Id::Root && node->name.starts_with(word))
                offers.push_back(node->name + (before.front() == "set" ? "." : ""));
    }
    return offers;
}

} // namespace

Result<std::vector<std::string>> splitWords(std::string_view line) {
    std::vector<std::string> found;
    bool inWord = false;
    char quote = 0;
    for (size_t at = 0; at < line.size(); ++at) {
        const char letter = line[at];
        if (quote == 0 && (letter == ' ' || letter == '\t')) {
            inWord = false;
            continue;
        }
        if (!std::exchange(inWord, true))
            found.emplace_back();
        if (letter == '\\' && quote != '\'' && at + 1 < line.size())
            found.back() += line[++at];
        else if (letter == quote)
            quote = 0;
        else if (quote == 0 && (letter == '"' || letter == '\''))
            quote = letter;
        else
            found.back() += letter;
    }
    if (quote != 0)
        return fail("the quote {} is not closed", quote);
    return found;
}

Result<Outcome> runInConsole(const Query& query, std::string_view line, Warnings& warnings) {
    TILTH_TRY(std::vector<std::string> typed, splitWords(line));
    if (!typed.empty() && typed.front() == "tilth")
        typed.erase(typed.begin());
    if (!typed.empty() && typed.front() == "help") {
        typed.erase(typed.begin());
        typed.emplace_back("--help");
    }
    TILTH_TRY(const Call call, parseCall(typed, false));
    if (!call.command)
        return Outcome{.summary = call.answer};

    Result<Outcome> outcome = runGuarded(call.threads, [&] { return runOnProject(query, call, warnings); });
    if (outcome && call.command->use == SceneUse::Creates) {
        TILTH_TRY(const Project replaced, replacedContent(query.project, *outcome->project));
        TILTH_TRY(outcome->project, settledProjectOf(query.about(replaced)));
    }
    if (outcome && std::ranges::count(typed, "--json") > 0) {
        outcome->json["warnings"] = warnings;
        outcome->summary = outcome->json.dump(2, ' ', false, Json::error_handler_t::replace);
    }
    return outcome;
}

std::vector<std::string> completeLine(const Project& project, std::string_view line) {
    constexpr size_t most = 50;
    size_t start = line.size();
    while (start > 0 && (line[start - 1] != ' ' || (start > 1 && line[start - 2] == '\\')))
        --start;
    const auto before = splitWords(line.substr(0, start));
    const auto last = splitWords(line.substr(start));
    if (!before || !last)
        return {};
    const std::string word = last->empty() ? "" : last->front();
    std::set<std::string> lines;
    for (const std::string& offer : offersAfter(project, *before, word))
        if (offer.starts_with(word) && lines.size() < most)
            lines.insert(std::string(line.substr(0, start)) + asWord(offer));
    return {lines.begin(), lines.end()};
}

} // namespace tilth
