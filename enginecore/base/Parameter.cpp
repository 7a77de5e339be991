#include "base/Parameter.h"

#include "base/Asset.h"
#include "base/Text.h"

#include <algorithm>
#include <cmath>

namespace tilth {
namespace {

Result<double> parseQuantity(std::string_view text) {
    if (const auto number = parseNumber(text))
        return *number;
    const bool comma = text.find(',') != std::string_view::npos;
    return fail("'{:.40}' is not a number{}", text,
                comma ? "; use a decimal point and no thousands separator" : "");
}

Result<> checkLimits(const Parameter& parameter, double number) {
    if (parameter.limits.contains(number))
        return {};
    const auto spell = [](double limit) {
        return limit == std::floor(limit) ? withThousands(std::llround(limit)) : formatNumber(limit);
    };
    return fail("{} is outside the limits, {} to {}{}{}", formatNumber(number), spell(parameter.limits.min),
                spell(parameter.limits.max), parameter.unit.empty() ? "" : " ", parameter.unit);
}

Result<Value> parseSwitch(std::string_view text) {
    const std::string word = lowerCase(trim(text));
    if (word == "true" || word == "on" || word == "yes" || word == "1")
        return Value(true);
    if (word == "false" || word == "off" || word == "no" || word == "0")
        return Value(false);
    return fail("'{:.40}' is neither true nor false", text);
}

Result<Value> parseChoice(const Parameter& parameter, std::string_view text) {
    const auto found = std::ranges::find(parameter.choices, lowerCase(trim(text)), lowerCase);
    if (found == parameter.choices.end())
        return fail("'{:.40}' is not one of {}", text, fmt::join(parameter.choices, ", "));
    return Value(int(found - parameter.choices.begin()));
}

Result<Value> parseVector(std::string_view text, bool uniform) {
    auto pieces = split(text, ',');
    if (uniform && pieces.size() == 1)
        pieces.assign(3, text);
    if (pieces.size() != 3)
        return fail("'{:.40}' is not a vector; write x,y,z", text);
    glm::dvec3 vector{};
    for (int axis = 0; axis < 3; ++axis) {
        TILTH_TRY(vector[axis], parseQuantity(pieces[axis]));
    }
    return Value(vector);
}

} // namespace

Result<Value> Parameter::parse(std::string_view text) const {
    if (holds<bool>())
        return parseSwitch(text);
    if (!choices.empty())
        return parseChoice(*this, text);
    if (holds<std::string>())
        return Value(std::string(text));
    if (holds<glm::dvec3>())
        return parseVector(text, uniform);
    if (holds<Colour>()) {
        if (const auto colour = parseColour(text))
            return Value(*colour);
        return fail("'{:.40}' is not a colour; write it like #4a7c3a", text);
    }
    if (holds<SharedRegion>()) {
        TILTH_TRY(Region region, parseRegion(text));
        return Value(std::make_shared<const Region>(std::move(region)));
    }
    if (holds<SharedBlob>())
        return fail("this is imported data, which cannot be typed");

    TILTH_TRY(const double number, parseQuantity(text));
    if (holds<double>())
        return Value(number);
    if (number != std::floor(number))
        return fail("'{:.40}' is not a whole number", text);
    TILTH_CHECK(checkLimits(*this, number));
    return Value(int(number));
}

Result<> Parameter::validate(const Value& value) const {
    if (value.index() != initial.index())
        return fail("the value is of the wrong type");
    if (const auto* whole = std::get_if<int>(&value)) {
        if (!choices.empty() && size_t(*whole) >= choices.size())
            return fail("choose one of {}", fmt::join(choices, ", "));
        return checkLimits(*this, *whole);
    }
    if (const auto* number = std::get_if<double>(&value))
        return checkLimits(*this, *number);
    if (const auto* vector = std::get_if<glm::dvec3>(&value))
        for (int axis = 0; axis < 3; ++axis)
            TILTH_CHECK(checkLimits(*this, (*vector)[axis]));
    if (const auto* text = std::get_if<std::string>(&value); text && !isPlainText(*text))
        return fail("the text must be UTF-8 on one line");
    return {};
}

std::string Parameter::format(const Value& value) const {
    struct Spell {
        const Parameter& owner;
        std::string operator()(bool on) const { return on ? "true" : "false"; }
        std::string operator()(int whole) const {
            return owner.choices.empty() ? std::to_string(whole) : std::string(owner.choices[whole]);
        }
        std::string operator()(double number) const { return formatNumber(number); }
        std::string operator()(const std::string& text) const { return text; }
        std::string operator()(glm::dvec3 v) const {
            return fmt::format("{},{},{}", formatNumber(v.x), formatNumber(v.y), formatNumber(v.z));
        }
        std::string operator()(Colour colour) const { return formatColour(colour); }
        std::string operator()(const SharedRegion& region) const { return formatRegion(*region); }
        std::string operator()(const SharedBlob& blob) const { return blob ? blob->name : ""; }
    };
    return std::visit(Spell{*this}, value);
}

} // namespace tilth
