#include "commands/Catalogue.h"

#include "project/NodeKinds.h"

namespace tilth {
namespace {

Json commandEntry(const Command& command) {
    constexpr std::array uses{"creates", "changes", "reads", "none"};
    Json options = Json::array();
    for (const Option& option : command.options)
        options.push_back({{"name", option.name},
                           {"takes", option.value},
                           {"help", option.help},
                           {"repeats", option.repeats},
                           {"required", !option.name.starts_with('-') && !option.isOptional}});
    return {{"name", command.name},
            {"help", command.help},
            {"scene", uses[size_t(command.use)]},
            {"options", options}};
}

Json kindEntry(const Kind& kind) {
    constexpr std::array<const char*, std::variant_size_v<Value>> types{
        "switch", "integer", "number", "text", "vector", "colour", "outline", "data"};
    Json keys = Json::array();
    for (const Parameter& row : kind.parameters) {
        Json& key =
            keys.emplace_back(Json{{"key", row.key},
                                   {"type", row.choices.empty() ? types[row.initial.index()] : "choice"},
                                   {"label", row.label},
                                   {"help", row.help},
                                   {"unit", row.unit},
                                   {"default", valueAsJson(row, row.initial)}});
        if (!row.choices.empty())
            key["choices"] = row.choices;
        else if (row.holds<int>() || row.holds<double>() || row.holds<glm::dvec3>())
            key["limits"] = {row.limits.min, row.limits.max};
    }
    return {{"name", kind.name}, {"help", kind.help}, {"keys", keys}};
}

} // namespace

Json catalogue() {
    Json all{{"version", TILTH_VERSION}};
    for (const Command& command : commands())
        all["commands"].push_back(commandEntry(command));
    for (const NodeKind& entry : nodeKinds())
        all["kinds"].push_back(kindEntry(*entry.kind));
    return all;
}

Json valueAsJson(const Parameter& parameter, const Value& value) {
    if (const auto* on = std::get_if<bool>(&value))
        return *on;
    if (const auto* whole = std::get_if<int>(&value); whole && parameter.choices.empty())
        return *whole;
    if (const auto* number = std::get_if<double>(&value))
        return *number;
    if (const auto* vector = std::get_if<glm::dvec3>(&value))
        return {vector->x, vector->y, vector->z};
    return parameter.format(value);
}

} // namespace tilth
