#include "scene/Motions.h"

#include "base/Text.h"
#include "scene/Curve3.h"

namespace tilth {

namespace {

template <class Owner>
Parameter yawRow(const std::vector<Condition>& needs) {
    return parameter("yaw", &Owner::yaw,
                     {.label = "Yaw",
                      .help = "Turns a model that does not face its own -Z. Most glTF models need 180.",
                      .unit = "°",
                      .limits = {-360, 360},
                      .needs = needs});
}

std::string_view valueTextOf(std::string_view word) {
    return word.substr(word.find('=') + 1);
}

} // namespace

const Kind& Track::kind() {
    static const Kind table = makeKind<Track>(
        "track", "Track", "Changes one parameter of the node that holds it, as time goes by.",
        {parameter("key", &Track::key, {.label = "Parameter", .help = "Its key, such as position or hour."}),
         parameter(
             "keys", &Track::keys,
             {.label = "Keys", .help = "Each as SECONDS=VALUE, in rising order and with spaces between."}),
         parameter("curve", &Track::curve,
                   {.label = "Curve",
                    .help = "From one key to the next. Switches, choices and clips always step.",
                    .choices = {"step", "linear", "smooth"}})});
    return table;
}

Result<> Track::check() const {
    double last = -1;
    for (const std::string_view word : words(keys)) {
        const auto seconds = word.find('=') == std::string_view::npos
                                 ? std::nullopt
                                 : parseNumber(word.substr(0, word.find('=')));
        if (!seconds || *seconds < 0 || *seconds > 1e6)
            return fail(
                "keys: '{:.40}' is not SECONDS=VALUE, such as 2.5=0,90,0, with 0 to a million seconds", word);
        if (*seconds <= last)
            return fail("keys: the one at {} s is out of order, since it follows one at {} s",
                        formatNumber(*seconds), formatNumber(last));
        last = *seconds;
    }
    return {};
}

bool Track::canHold(const Parameter& parameter) {
    return !parameter.internal && !parameter.derived && parameter.key != "locked" &&
           (parameter.key == "clip" || parameter.holds<bool>() || !parameter.choices.empty() ||
            numbersOf(parameter.initial, parameter));
}

std::optional<glm::dvec3> Track::numbersOf(const Value& value, const Parameter& parameter) {
    if (const auto* colour = std::get_if<Colour>(&value))
        return glm::dvec3(colour->red, colour->green, colour->blue);
    if (parameter.holds<glm::dvec3>())
        return std::get<glm::dvec3>(value);
    if (parameter.holds<double>() || (parameter.holds<int>() && parameter.choices.empty()))
        return glm::dvec3(parameter.holds<int>() ? std::get<int>(value) : std::get<double>(value));
    return std::nullopt;
}

Value Track::valueFrom(glm::dvec3 numbers, const Parameter& parameter) {
    if (const glm::u8vec3 bytes = glm::clamp(glm::round(numbers), 0.0, 255.0); parameter.holds<Colour>())
        return Colour{bytes.r, bytes.g, bytes.b};
    numbers = glm::clamp(numbers, parameter.limits.min, parameter.limits.max) + 0.0;
    return parameter.holds<glm::dvec3>() ? Value(numbers)
           : parameter.holds<int>()      ? Value(int(std::lround(numbers.x)))
                                         : Value(numbers.x);
}

Result<std::vector<Track::Key>> Track::keysFor(const Parameter& parameter) const {
    std::vector<Key> all;
    for (const std::string_view word : words(keys)) {
        const double seconds = *parseNumber(word.substr(0, word.find('=')));
        const std::string place = fmt::format("the key at {} s", formatNumber(seconds));
        TILTH_TRY(Value value, parameter.parse(valueTextOf(word)).at(place));
        TILTH_CHECK(parameter.validate(value).at(place));
        all.push_back({seconds, std::move(value)});
    }
    return all;
}

Track Track::with(const std::vector<Key>& all, const Parameter& parameter) const {
    std::map<double, std::string> texts;
    for (const auto& [seconds, value] : all)
        std::ranges::replace(
            texts[std::round(std::max(seconds, 0.0) * 1000) / 1000] = parameter.format(value), ' ', '_');
    Track changed{key, {}, curve};
    for (const auto& [seconds, text] : texts)
        changed.keys += fmt::format("{}{}={}", changed.keys.empty() ? "" : " ", formatNumber(seconds), text);
    return changed;
}

Value Track::at(double seconds, const std::vector<Key>& all, const Parameter& parameter) const {
    const size_t next = std::ranges::upper_bound(all, seconds, {}, &Key::seconds) - all.begin();
    const size_t from = std::max<size_t>(next, 1) - 1;
    if (next == 0 || next == all.size() || curve == Curve::Step || seconds == all[from].seconds ||
        !numbersOf(all[from].value, parameter))
        return all[from].value;
    const auto numbersAt = [&](size_t index) { return *numbersOf(all[index].value, parameter); };
    const auto rateAfter = [&](size_t index) {
        return (numbersAt(index + 1) - numbersAt(index)) / (all[index + 1].seconds - all[index].seconds);
    };
    // Through its neighbours, but no steeper than keeps it from overshooting either (Fritsch and Carlson,
    // 1980).
    const auto slopeAt = [&](size_t index) {
        if (index == 0 || index + 1 == all.size())
            return glm::dvec3(0);
        const glm::dvec3 before = rateAfter(index - 1);
        const glm::dvec3 after = rateAfter(index);
        const glm::dvec3 through =
            (numbersAt(index + 1) - numbersAt(index - 1)) / (all[index + 1].seconds - all[index - 1].seconds);
        return (glm::sign(before) + glm::sign(after)) / 2.0 *
               glm::min(glm::abs(through), 3.0 * glm::min(glm::abs(before), glm::abs(after)));
    };
    const double span = all[next].seconds - all[from].seconds;
    const double t = (seconds - all[from].seconds) / span;
    const glm::dvec3 change = numbersAt(next) - numbersAt(from);
    return valueFrom(numbersAt(from) +
                         (curve == Curve::Linear
                              ? change * t
                              : change * (t * t * (3 - 2 * t)) +
                                    (slopeAt(from) * (1 - t) - slopeAt(next) * t) * (span * t * (1 - t))),
                     parameter);
}

const Kind& Follow::kind() {
    using F = Follow;
    static const Kind table = makeKind<F>(
        "follow", "Follow a line", "Takes the node that holds it along a smooth line.",
        {parameter(
             "spline", &F::spline,
             {.label = "Spline", .help = "The name of a road or other spline of the terrain, or of a rail."}),
         parameter("points", &F::points,
                   {.label = "Points",
                    .help = "Of a line of its own, each as X,Y,Z in the world, with spaces between.",
                    .needs = {keyIs("spline", "")}}),
         parameter("drapes", &F::drapes,
                   {.label = "Over the ground",
                    .help = "The points' heights count from the ground.",
                    .needs = {keyIs("spline", "")}}),
         parameter("lift", &F::lift,
                   {.label = "Lift", .help = "Above the line.", .unit = "m", .slider = {0, 100}}),
         parameter("start", &F::start,
                   {.label = "Start",
                    .help = "When it sets off.",
                    .unit = "s",
                    .limits = {-1e6, 1e6},
                    .slider = {0, 60}}),
         parameter("seconds", &F::seconds,
                   {.label = "Takes",
                    .help = "For the whole line.",
                    .unit = "s",
                    .limits = {1e-3, 1e6},
                    .slider = {1, 120}}),
         parameter(
             "pace", &F::pace,
             {.label = "Pace",
              .help = "Eased starts and stops gently. A loop closes its own line, and goes round for ever.",
              .choices = {"even", "eased", "loop"}}),
         parameter("turns", &F::turns, {.label = "Turns", .help = "It faces the way that it goes."}),
         yawRow<F>({keyIs("turns", "true")})});
    return table;
}

Result<> Follow::check() const {
    TILTH_TRY(const auto places, parsePlaces(points).at("points"));
    return spline.empty() && std::ranges::adjacent_find(places, std::not_equal_to()) == places.end()
               ? fail("points: it needs two that differ")
               : Result<>();
}

double Follow::progressAt(double time) const {
    const double share = (time - start) / seconds;
    return pace == Pace::Loop    ? glm::fract(share)
           : pace == Pace::Eased ? glm::smoothstep(0.0, 1.0, share)
                                 : std::clamp(share, 0.0, 1.0);
}

const Kind& LookAt::kind() {
    static const Kind table = makeKind<LookAt>(
        "look-at", "Look at", "Turns the node that holds it towards another, and keeps it upright.",
        {parameter(
             "target", &LookAt::target,
             {.label = "Target", .help = "The name of a node with a place; with none, the world's origin."}),
         parameter("offset", &LookAt::offset,
                   {.label = "Offset",
                    .help = "From the target, along the world's axes.",
                    .unit = "m",
                    .slider = {-20, 20}}),
         yawRow<LookAt>({})});
    return table;
}

const Kind& BoneReach::kind() {
    using R = BoneReach;
    static const Kind table = makeKind<R>(
        "reach", "Reach for",
        "Bends a chain of bones of the entity that holds it, until its tip meets a target.",
        {parameter("bone", &R::bone, {.label = "Last bone", .help = "Its name, such as right forearm."}),
         parameter("target", &R::target, {.label = "Target", .help = "The name of a node with a place."}),
         parameter("bones", &R::bones,
                   {.label = "Bones",
                    .help = "In the chain, counted back from the last.",
                    .limits = {1, 64},
                    .slider = {1, 8}}),
         parameter("limit", &R::limit,
                   {.label = "Limit",
                    .help = "How far each may turn from where its clip has it.",
                    .unit = "°",
                    .limits = {0, 180}}),
         parameter("bend", &R::bend,
                   {.label = "Bend towards",
                    .help = "Where the elbow or knee points, in the model's frame.",
                    .slider = {-1, 1},
                    .needs = {keyIsNot("bones", "1")}}),
         parameter("strength", &R::strength,
                   {.label = "Strength", .help = "Key it, to reach out and let go.", .limits = {0, 1}})});
    return table;
}

} // namespace tilth
