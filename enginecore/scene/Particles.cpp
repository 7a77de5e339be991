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

struct Impact {
    double share; ///< Of the way.
    glm::dvec3 normal;
};

std::optional<Impact> impactOn(const Surroundings& around, glm::dvec3 from, glm::dvec3 to) {
    const double length = glm::distance(from, to) + 1e-12;
    const Ray path{from, (to - from) / length};
    std::optional<Impact> first;
    if (const Ground* ground = around.ground;
        ground && to.y < ground->heightAt(toMap(to)).value_or(-INFINITY)) {
        const double above = std::max(from.y - ground->heightNear(toMap(from)), 0.0);
        const auto rise = [&](Point way) {
            return ground->heightNear(toMap(to) + way) - ground->heightNear(toMap(to) - way);
        };
        first = {above / (above + ground->heightNear(toMap(to)) - to.y),
                 glm::normalize(toWorld({-rise({0.1, 0}), -rise({0, 0.1})}, 0.2))};
    }
    const Box swept{glm::min(from, to), glm::max(from, to)};
    for (const World* world : around.obstacles)
        world->forTrianglesNear(swept, [&](World::Handle, const Triangle& corners) {
            const auto& [a, b, c] = corners;
            if (const auto distance = hitTriangle(path, a, b, c);
                distance && *distance / length < (first ? first->share : 1))
                first = {*distance / length, glm::faceforward(glm::normalize(glm::cross(b - a, c - a)),
                                                              path.direction, glm::cross(b - a, c - a))};
        });
    return first;
}

/// Where a particle is, with its offset from the world's origin. Nothing once it has vanished, or bounced too
/// often. Its path is tried in the same pieces at any age, so it never takes another.
std::optional<Flight> flightAmong(const Surroundings& around, Flight leg, double age,
                                  std::optional<double> bounce,
                                  const std::function<Flight(double, glm::dvec3)>& after) {
    constexpr double piece = 0.1;
    constexpr int mostBounces = 4;
    for (int bounces = 0, pieces = 0; bounces <= mostBounces; ++pieces) {
        const auto at = [&](double time) {
            const Flight flown = after(time, leg.velocity);
            return Flight{leg.offset + flown.offset, flown.velocity};
        };
        if (pieces * piece > age)
            return at(age);
        const glm::dvec3 from = at(pieces * piece).offset;
        const glm::dvec3 to = at((pieces + 1) * piece).offset;
        const auto impact = impactOn(around, from, to);
        const double time = impact ? (pieces + impact->share) * piece : INFINITY;
        if (time > age)
            continue;
        if (!bounce)
            break;
        const glm::dvec3 velocity = at(time).velocity;
        leg = {glm::mix(from, to, impact->share) + impact->normal * 1e-3,
               velocity -
                   impact->normal * ((1 + *bounce) * std::min(glm::dot(velocity, impact->normal), 0.0))};
        age -= time;
        pieces = -1;
        ++bounces;
    }
    return std::nullopt;
}

} // namespace

const Kind& Wind::kind() {
    static const Kind table =
        makeKind<Wind>("wind", "Wind", "Carries particles along, and blows on plants, ropes and cloth.",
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
             parameter(
                 "seed", &E::seed,
                 {.label = "Seed", .help = "Emitters with the same seed move in step.", .slider = {0, 999}}),
             parameter("end-colour", &E::endColour,
                       {.label = "End colour", .help = "Multiplies its colour more and more as each ages."}),
             factor("end-size", &E::endSize, "End size", "Multiplies its size likewise."),
             parameter("picture", &E::picture,
                       {.label = "Picture",
                        .help = "In place of a soft spot, and of the preset's colours.",
                        .file = FileUse::Picture}),
             parameter("frame-columns", &E::frameColumns,
                       {.label = "Frames across",
                        .help = "Of a flip-book, which each particle plays once, row by row.",
                        .limits = {1, 64},
                        .slider = {1, 16},
                        .needs = {keyIsNot("picture", "")}}),
             parameter("frame-rows", &E::frameRows,
                       {.label = "Frames down",
                        .help = "Of that flip-book.",
                        .limits = {1, 64},
                        .slider = {1, 16},
                        .needs = {keyIsNot("picture", "")}}),
             parameter(
                 "collision", &E::meeting,
                 {.label = "Collision",
                  .help =
                      "They sink into the ground and pass through objects, or else vanish or bounce at both.",
                  .choices = {"sink", "vanish", "bounce"}}),
             parameter("bounce", &E::bounce,
                       {.label = "Bounce",
                        .help = "The share of its speed that each keeps, up to four times.",
                        .limits = {0, 1},
                        .needs = {keyIs("collision", "bounce")}})}));
    return table;
}

Flight Flight::after(double age, glm::dvec3 launch, glm::dvec3 acceleration, double drag, glm::dvec3 wind) {
    const glm::dvec3 terminal = wind + acceleration / drag;
    const double left = std::exp(-drag * age);
    return {terminal * age + (launch - terminal) * (1 - left) / drag, terminal + (launch - terminal) * left};
}

double Emitter::highestRate() const {
    const ParticleStyle& style = particleStyles[int(preset)];
    return mostAlive / (style.seconds * life * style.perSecond);
}

void Emitter::addSprites(const glm::dmat4& toWorld, double seconds, glm::dvec3 wind,
                         const Surroundings& around, std::vector<Sprite>& sprites) const {
    const ParticleStyle& style = particleStyles[int(preset)];
    const double longest = style.seconds * life;
    const double perSecond = style.perSecond * std::min(rate, highestRate());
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
        const auto after = [&](double time, glm::dvec3 velocity) {
            return Flight::after(time, velocity, {0, style.lift * stretch, 0}, style.drag, wind);
        };
        const glm::dvec3 source = toWorld * glm::dvec4(start, 1);
        auto flight =
            meeting == Meeting::Sink
                ? after(age, glm::dmat3(toWorld) * launch)
                : flightAmong(around, {source, glm::dmat3(toWorld) * launch}, age,
                              meeting == Meeting::Bounce ? std::optional(bounce) : std::nullopt, after);
        if (!flight)
            continue;
        flight->offset -= meeting == Meeting::Sink ? glm::dvec3(0) : source;
        const double narrowing =
            preset == Preset::Fire ? 1 - 0.8 * share : 1; // Flames draw together as they rise.
        const glm::dvec3 position = glm::dvec3(toWorld * glm::dvec4(start * narrowing, 1)) + flight->offset;
        if (around.ground && position.y < around.ground->heightAt(toMap(position)).value_or(-INFINITY))
            continue;
        sprites.push_back(
            {position,
             std::lerp(style.firstRadius, style.lastRadius, share) *
                 float(size * stretch * std::lerp(1.0, endSize, share)),
             picture.empty() ? glm::vec3(flight->velocity) * style.streakSeconds : glm::vec3(0),
             (picture.empty() ? glm::mix(style.firstLight, style.lastLight, share) : glm::vec3(1)) * tint *
                 glm::mix(glm::vec3(1), toLinear(endColour), share),
             (picture.empty() ? style.opacity : 1) * std::min({10 * share, 1.6f * (1 - share), 1.0f}),
             style.glow, std::floor(share * float(frameColumns * frameRows))});
    }
}

} // namespace tilth
