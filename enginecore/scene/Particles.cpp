#include "scene/Particles.h"

#include "base/Asset.h"
#include "base/Random.h"

#include <array>
#include <numbers>

namespace tilth {

namespace {

struct ParticleStyle {
    double perSecond;
    double seconds;
    double sourceRadius;
    double upwards; ///< Speed at launch, in m/s.
    double sideways;
    double lift; ///< Upward acceleration, in m/s².
    double drag;
    float firstRadius;
    float lastRadius;
    glm::vec3 firstLight;
    glm::vec3 lastLight;
    float opacity;
    float glow;
    float streakSeconds;
};

// In the order of Emitter::Preset.
const std::array<ParticleStyle, 4> particleStyles{{
    {150, 0.9, 0.26, 0.5, 0.12, 2.6, 0.9, 0.2, 0.03, {1, 0.42, 0.05}, {0.8, 0.03, 0}, 0.55, 0.85, 0.05},
    {18, 7, 0.15, 0.8, 0.15, 0.6, 0.7, 0.2, 1.4, {0.16, 0.15, 0.14}, {0.55, 0.55, 0.55}, 0.3, 0, 0},
    {2500, 2.4, 15, -8, 0.1, -9.81, 1.2, 0.008, 0.008, {0.7, 0.8, 0.9}, {0.7, 0.8, 0.9}, 0.6, 0, 0.025},
    {900, 1.8, 0.02, 7, 6, -9.81, 0.35, 0.015, 0.035, {0.8, 0.9, 1}, {0.7, 0.85, 1}, 0.8, 0, 0.012},
}};

} // namespace

const Kind& Wind::kind() {
    static const Kind table = makeKind<Wind>("wind", "Wind", "Carries particles along.",
                                             {parameter("velocity", &Wind::velocity,
                                                        {.label = "Velocity",
                                                         .help = "Where the air goes.",
                                                         .unit = "m/s",
                                                         .limits = {-1e3, 1e3},
                                                         .slider = {-20, 20}})});
    return table;
}

const Kind& Emitter::kind() {
    using E = Emitter;
    const auto factor = [](std::string_view key, double E::* member, std::string_view label,
                           std::string_view help) {
        return parameter(key, member,
                         {.label = label,
                          .help = help,
                          .unit = "×",
                          .limits = {0.01, 100},
                          .slider = {0.1, 10},
                          .logarithmic = true});
    };
    static const Kind table = makeKind<E>(
        "emitter", "Particle emitter", "Fire, smoke, rain or spray, which the wind carries.",
        including(
            &E::place, Placement::parameters(true),
            {parameter("preset", &E::preset,
                       {.label = "Preset",
                        .help = "What it gives off. The numbers below multiply the preset's own.",
                        .choices = {"fire", "smoke", "rain", "sprinkler"}}),
             factor("rate", &E::rate, "Rate", "How many particles start each second."),
             factor("life", &E::life, "Life", "How long each lasts."),
             factor("speed", &E::speed, "Speed", "How fast each starts."),
             factor("size", &E::size, "Size", "How large each is."),
             factor("spread", &E::spread, "Spread", "How wide the source is."),
             parameter("colour", &E::colour, {.label = "Colour", .help = "Multiplies the preset's colours."}),
             parameter("seed", &E::seed,
                       {.label = "Seed",
                        .help = "Emitters with the same seed move in step.",
                        .slider = {0, 999}})}));
    return table;
}

Flight Flight::after(double age, glm::dvec3 launch, glm::dvec3 acceleration, double drag, glm::dvec3 wind) {
    const glm::dvec3 terminal = wind + acceleration / drag;
    const double left = std::exp(-drag * age);
    return {terminal * age + (launch - terminal) * (1 - left) / drag, terminal + (launch - terminal) * left};
}

void Emitter::addSprites(const glm::dmat4& toWorld, double seconds, glm::dvec3 wind, const Ground* ground,
                         std::vector<Sprite>& sprites) const {
    constexpr double mostAlive = 100'000;
    const ParticleStyle& style = particleStyles[int(preset)];
    const double longest = style.seconds * life;
    const double perSecond = std::min(style.perSecond * rate, mostAlive / longest);
    const double stretch = glm::length(toWorld[1]);
    const glm::vec3 tint = toLinear(colour);
    for (auto number = std::int64_t(std::ceil((seconds - longest) * perSecond));
         double(number) <= seconds * perSecond; ++number) {
        Random random(scramble(seed) + number);
        const double born = double(number) / perSecond;
        const double age = seconds - born;
        const auto share = float(age / (longest * random.between(0.6, 1)));
        if (share >= 1)
            continue;
        const auto across = [](double turns) {
            return glm::dvec3(std::cos(turns * 2 * std::numbers::pi), 0,
                              std::sin(turns * 2 * std::numbers::pi));
        };
        const glm::dvec3 outward = across(random.unit());
        const glm::dvec3 start = outward * (style.sourceRadius * spread * std::sqrt(random.unit()));
        // A sprinkler's three jets turn once in four seconds.
        const glm::dvec3 heading = preset == Preset::Sprinkler
                                       ? across(born / 4 + double(number % 3) / 3 + random.between(0, 0.025))
                                       : across(random.unit());
        const glm::dvec3 launch =
            (heading * style.sideways + glm::dvec3(0, style.upwards, 0)) * (speed * random.between(0.7, 1.1));
        const Flight flight =
            Flight::after(age, glm::dmat3(toWorld) * launch, {0, style.lift * stretch, 0}, style.drag, wind);
        const double narrowing =
            preset == Preset::Fire ? 1 - 0.8 * share : 1; // Flames draw together as they rise.
        const glm::dvec3 position = glm::dvec3(toWorld * glm::dvec4(start * narrowing, 1)) + flight.offset;
        if (ground && position.y < ground->heightAt(toMap(position)).value_or(-INFINITY))
            continue;
        sprites.push_back({position,
                           std::lerp(style.firstRadius, style.lastRadius, share) * float(size * stretch),
                           glm::vec3(flight.velocity) * style.streakSeconds,
                           glm::mix(style.firstLight, style.lastLight, share) * tint,
                           style.opacity * std::min({10 * share, 1.6f * (1 - share), 1.0f}), style.glow});
    }
}

} // namespace tilth
