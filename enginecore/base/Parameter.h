#pragma once

#include "base/Blob.h"
#include "base/Colour.h"
#include "base/Region.h"
#include "base/Result.h"

#include <functional>
#include <variant>

namespace tilth {

using SharedRegion = std::shared_ptr<const Region>;

/// What a parameter can hold. Whole numbers and choices are `int`; regions are never null.
using Value = std::variant<bool, int, double, std::string, glm::dvec3, Colour, SharedRegion, SharedBlob>;

struct Range {
    double min = 0;
    double max = 0;

    double span() const { return max - min; }
    bool contains(double number) const { return number >= min && number <= max; }
    bool operator==(const Range&) const = default;
};

/// What kind of file a text names. Such a text is an absolute path in a project, and relative in its XML.
enum class FileUse {
    None,
    Model,
    Picture,
    Shader,
    Pictures, ///< A folder of them, or the name of a built-in ground material.
    Output    ///< A folder that is written to.
};

/// What other keys must be for a parameter to have any effect. One of its tests must pass.
struct Condition {
    struct Test {
        std::string_view key; ///< Of the same node, or KIND.KEY for a kind of which a scene has one.
        std::vector<std::string_view> values; ///< As they are written.
        bool wanted = true;
    };
    std::vector<Test> tests;

    friend Condition operator||(Condition first, const Condition& second) {
        first.tests.insert(first.tests.end(), second.tests.begin(), second.tests.end());
        return first;
    }
};

template <class... Texts>
Condition keyIs(std::string_view key, Texts... values) {
    return {{{key, {values...}, true}}};
}

template <class... Texts>
Condition keyIsNot(std::string_view key, Texts... values) {
    return {{{key, {values...}, false}}};
}

/// How a parameter is shown and limited.
struct ParameterInfo {
    std::string_view label;
    std::string_view help;
    std::string_view unit;
    Range limits{-1e9, 1e9};
    Range slider; ///< The limits, if left out.
    bool logarithmic = false;
    bool internal = false;                    ///< Set by imports and tools, and left out of the inspector.
    std::vector<std::string_view> choices;    ///< The names of an enum's values, in order.
    std::vector<std::string_view> formerKeys; ///< Still accepted in files and commands.
    bool uniform = false;                     ///< A vector for which one number may stand.
    FileUse file = FileUse::None;
    std::string_view section;   ///< A heading in the inspector, over this row and those after it.
    std::string_view element;   ///< In XML, the nested element that holds it, such as "model/geometry/mesh".
    std::string_view attribute; ///< Its name there, if that is not its key.
    std::vector<Condition> needs; ///< Unless all hold, it has no effect, and the user is told so.
    std::string_view whenAbsent;  ///< What a file without this key means, if that is not its default.
    bool derived = false;         ///< Another way to set other keys, so it is not saved.
};

/// One row of a parameter table: the only declaration of a setting. XML, `--set`, validation, the inspector
/// and the reference page are all derived from it.
struct Parameter : ParameterInfo {
    std::string_view key;
    Value initial;
    std::function<Value(const void*)> get;
    std::function<void(void*, const Value&)> set;

    template <class T>
    bool holds() const {
        return std::holds_alternative<T>(initial);
    }

    /// Messages give the cause only; callers know the place.
    Result<Value> parse(std::string_view text) const;
    Result<> validate(const Value& value) const;
    std::string format(const Value& value) const;
};

template <class Owner, class Member>
Parameter parameter(std::string_view key, Member Owner::* member, ParameterInfo info) {
    using Stored = std::conditional_t<std::is_enum_v<Member>, int, Member>;
    if (info.slider.span() == 0)
        info.slider = info.limits;
    return {std::move(info), key, Stored(Owner{}.*member),
            [member](const void* owner) { return Value(Stored(static_cast<const Owner*>(owner)->*member)); },
            [member](void* owner, const Value& value) {
                static_cast<Owner*>(owner)->*member = Member(std::get<Stored>(value));
            }};
}

/// The rows of a member struct, followed by the owner's own.
template <class Owner, class Part>
std::vector<Parameter> including(Part Owner::* member, std::vector<Parameter> rows,
                                 const std::vector<Parameter>& own) {
    const Owner defaults;
    for (Parameter& row : rows) {
        row.initial = row.get(&(defaults.*member));
        row.get = [member, get = row.get](const void* owner) {
            return get(&(static_cast<const Owner*>(owner)->*member));
        };
        row.set = [member, set = row.set](void* owner, const Value& value) {
            set(&(static_cast<Owner*>(owner)->*member), value);
        };
    }
    rows.insert(rows.end(), own.begin(), own.end());
    return rows;
}

} // namespace tilth
