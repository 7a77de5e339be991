#include "laws/solids/Particles.h"

#include "laws/Nearest.h"

namespace tilth {

Vector shiftOutOf(double depth, Vector normal, Vector slip, double friction, double seconds) {
    constexpr double partingSpeed = 2; // What started inside leaves no faster, in m/s.
    const double push = std::min(depth, std::max(-glm::dot(slip, normal), 0.0) + partingSpeed * seconds);
    const Vector along = slip - normal * glm::dot(slip, normal);
    return normal * push - along * std::min(friction * push / (glm::length(along) + 1e-30), 1.0);
}

void Particles::load(const Step& step, const Columns& radii) {
    for (std::vector<double>& column : places)
        column.resize(size());
    for (std::vector<Vector>* column : {&before, &velocity, &acceleration})
        column->resize(size());
    lightness.resize(size());
    radius.resize(size());
    for (size_t index = 0; index < size(); ++index) {
        const size_t body = bodies[index];
        set(index, step[Position].vector(body));
        velocity[index] = step[Velocity].vector(body);
        lightness[index] = step[Mass].at(body) > 0 ? 1 / step[Mass].at(body) : 0;
        acceleration[index] = step[Force].vector(body) * lightness[index];
        radius[index] = radii.at(body);
    }
}

void Particles::predict(double seconds) {
    for (size_t index = 0; index < size(); ++index) {
        before[index] = at(index);
        move(index, (velocity[index] + acceleration[index] * seconds) * seconds);
    }
}

void Particles::finish(double seconds) {
    const double perSecond = 1 / seconds;
    for (size_t index = 0; index < size(); ++index)
        velocity[index] = (at(index) - before[index]) * perSecond;
}

bool Particles::store(const Step& step) const {
    for (size_t index = 0; index < size(); ++index) {
        if (!(glm::dot(velocity[index], velocity[index]) < 1e10))
            return step.fail("flew apart", std::int64_t(bodies[index]));
        step[Position].set(bodies[index], at(index));
        step[Velocity].set(bodies[index], velocity[index]);
    }
    return true;
}

double Particles::energy(const Step& step) const {
    double total = 0;
    for (const size_t body : bodies)
        total += step[Mass].at(body) * glm::dot(step[Velocity].vector(body), step[Velocity].vector(body)) / 2;
    return total;
}

void ParticleContacts::gather(const Step& step, const Particles& particles, const Members& members,
                              double margin) {
    walls.clear();
    nearMembers_.clear();
    const auto reachOf = [&](size_t index) {
        return 1.5 * particles.radius[index] + margin + 0.01 +
               1.5 * glm::length(particles.velocity[index]) * step.seconds;
    };
    Vector min(INFINITY);
    Vector max(-INFINITY);
    for (size_t index = 0; index < particles.size(); ++index) {
        min = glm::min(min, particles.at(index) - reachOf(index));
        max = glm::max(max, particles.at(index) + reachOf(index));
    }
    bool hasObjects = false;
    step.surfaces(min, max, [&](Vector, Vector, Vector, Vector) { hasObjects = true; });
    for (size_t index = 0; index < particles.size(); ++index)
        if (particles.lightness[index] > 0)
            gatherWalls(step, index, particles.at(index), reachOf(index), hasObjects);
    for (size_t number = 0; number < members.all.size(); ++number) {
        const Member& member = members.all[number];
        const double sweep =
            (glm::length(member.velocity) + glm::length(member.turning) * member.reach) * step.seconds;
        if (glm::distance(glm::clamp(member.centre, min, max), member.centre) > member.reach + sweep)
            continue;
        for (size_t index = 0; index < particles.size(); ++index)
            if (particles.lightness[index] > 0 &&
                member.gapTo(particles.at(index), reachOf(index) - margin + sweep))
                nearMembers_.emplace_back(index, number);
    }
}

void ParticleContacts::gatherWalls(const Step& step, size_t particle, Vector place, double reach,
                                   bool hasObjects) {
    Vector up;
    if (const double gap = step.clearance(place, up); gap < reach)
        walls.push_back({particle, up, glm::dot(place, up) - gap, 1});
    if (!hasObjects)
        return;
    struct Found {
        Vector about;
        NearestSurface surface;
    };
    std::vector<Found> objects;
    step.surfaces(place - reach, place + reach, [&](Vector a, Vector b, Vector c, Vector about) {
        if (objects.empty() || objects.back().about != about)
            objects.push_back({about, {reach}});
        objects.back().surface.take(place, a, b, c);
    });
    for (const auto& [about, surface] : objects)
        if (surface.isFound())
            walls.push_back(
                {particle, surface.normal, glm::dot(place, surface.normal) - surface.gap(), about.x});
}

void ParticleContacts::resolve(Particles& particles, Members& members, double seconds) const {
    for (const auto& [index, number] : nearMembers_) {
        Member& member = members.all[number];
        const Vector place = particles.at(index);
        const auto gap = member.gapTo(place, particles.radius[index]);
        if (!gap || particles.lightness[index] == 0)
            continue;
        const Vector shift = shiftOutOf(particles.radius[index] - gap->width, gap->normal,
                                        place - particles.before[index] - member.velocityAt(place) * seconds,
                                        particles.friction[index] * member.friction, seconds);
        const Vector impulse =
            shift / (particles.lightness[index] + member.lightnessAt(place, glm::normalize(shift)));
        particles.move(index, impulse * particles.lightness[index]);
        member.push(place, -impulse / seconds, seconds);
    }
    for (const auto& [index, normal, offset, friction] : walls)
        if (const double depth = particles.radius[index] + offset - glm::dot(particles.at(index), normal);
            depth > 0)
            particles.move(index, shiftOutOf(depth, normal, particles.at(index) - particles.before[index],
                                             particles.friction[index] * friction, seconds));
}

} // namespace tilth
