#pragma once

#include <glm/glm.hpp>
#include <tilth/law.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <exception>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

namespace tilth {

// A thin C++ face on tilth/law.h. The built-in laws use nothing else of Tilth.

using Vector = glm::dvec3;

/// One property, as doubles.
struct Columns {
    const TilthProperty& view;

    size_t rows() const { return view.rows; }
    double& at(size_t row, int component = 0) const {
        return static_cast<double*>(view.columns[component])[row];
    }
    std::uint32_t body(size_t row, int end = 0) const { return view.bodies[end][row]; }
    Vector vector(size_t row, int first = 0) const {
        return {at(row, first), at(row, first + 1), at(row, first + 2)};
    }
    void set(size_t row, Vector value, int first = 0) const {
        for (int axis = 0; axis < 3; ++axis)
            at(row, first + axis) = value[axis];
    }
    void add(size_t row, Vector value) const { set(row, vector(row) + value); }
    /// For an optional dense property.
    double valueOr(size_t row, double otherwise) const { return rows() > 0 ? at(row) : otherwise; }
    Vector vectorOr(size_t row, Vector otherwise) const { return rows() > 0 ? vector(row) : otherwise; }
    /// A field's vector, and its potential.
    glm::dvec4 sample(Vector place) const {
        glm::dvec4 value(0);
        view.sample(view.field, &place.x, &value.x);
        return value;
    }
};

struct Step : TilthStep {
    Columns operator[](size_t need) const { return {properties[need]}; }

    template <class Work>
    void parallel(size_t count, Work work) const {
        host->parallel(
            host->context, count, [](void* data, size_t index) { (*static_cast<Work*>(data))(index); },
            &work);
    }
    template <class Visit>
    void triangles(bool ofGround, Vector min, Vector max, Visit visit) const {
        host->triangles(
            host->context, int(ofGround), &min.x, &max.x,
            [](void* data, const double* at) {
                (*static_cast<Visit*>(data))(Vector(at[0], at[1], at[2]), Vector(at[3], at[4], at[5]),
                                             Vector(at[6], at[7], at[8]));
            },
            &visit);
    }
    /// Of fixed objects. `visit` also gets the object's friction, bounce and number.
    template <class Visit>
    void surfaces(Vector min, Vector max, Visit visit) const {
        host->surfaces(
            host->context, &min.x, &max.x,
            [](void* data, const double* at) {
                (*static_cast<Visit*>(data))(Vector(at[0], at[1], at[2]), Vector(at[3], at[4], at[5]),
                                             Vector(at[6], at[7], at[8]), Vector(at[9], at[10], at[11]));
            },
            &visit);
    }
    /// Visits each two of the spheres whose boxes overlap, the earlier first. The fourth number is the
    /// radius.
    template <class Visit>
    void overlaps(const std::vector<glm::dvec4>& spheres, Visit visit) const {
        std::vector<glm::vec3> boxes;
        boxes.reserve(2 * spheres.size());
        for (const glm::dvec4& sphere : spheres)
            for (const double side : {-1, 1}) // About the first, to keep the digits.
                boxes.emplace_back(Vector(sphere - spheres[0]) + side * sphere.w);
        if (spheres.size() > 1)
            host->overlaps(
                host->context, &boxes[0].x, spheres.size(),
                [](void* data, std::uint32_t first, std::uint32_t second) {
                    (*static_cast<Visit*>(data))(first, second);
                },
                &visit);
    }

    /// A field and its formula together, at a body.
    Vector fieldAt(size_t field, size_t formula, Vector place, Vector velocity) const {
        Vector value(0);
        if (const TilthProperty& view = properties[formula]; view.rows > 0) {
            const std::array given{place.x, place.y, place.z, velocity.x, velocity.y, velocity.z, present};
            view.sample(view.field, given.data(), &value.x);
            if (!std::isfinite(value.x + value.y + value.z))
                throw std::domain_error("a field's formula has no finite value at " +
                                        std::to_string(place.x) + ", " + std::to_string(place.y) + ", " +
                                        std::to_string(place.z));
        }
        return value + Vector((*this)[field].sample(place));
    }

    bool sumForcesAfter(double later) const { return host->sumForcesAfter(host->context, later) == 0; }

    /// How far a point lies above the terrain's surface, across it. Infinite where there is none.
    double clearance(Vector point, Vector& normal) const {
        double height = 0;
        return host->ground(host->context, point.x, point.z, &height, &normal.x)
                   ? (point.y - height) * normal.y
                   : INFINITY;
    }
    /// Gives false, for a law's step to return.
    bool fail(const char* message, std::int64_t body = -1) const {
        fault->body = body;
        std::snprintf(fault->message, sizeof fault->message, "%s", message);
        return false;
    }
};

constexpr TilthNeed reads(const char* name, std::uint32_t components, TilthLayout layout = TilthDense) {
    return {name, layout, TilthDouble, components, TilthReads};
}
constexpr TilthNeed mayRead(const char* name, std::uint32_t components, TilthLayout layout = TilthDense) {
    return {name, layout, TilthDouble, components, TilthReads | TilthOptional};
}
constexpr TilthNeed changes(const char* name, std::uint32_t components) {
    return {name, TilthDense, TilthDouble, components, TilthReads | TilthWrites};
}
constexpr TilthNeed sumsForce{"force", TilthDense, TilthDouble, 3, TilthReads | TilthWrites | TilthSums};

constexpr TilthNeed mayChange(const char* name, std::uint32_t components, TilthLayout layout) {
    return {name, layout, TilthDouble, components, TilthReads | TilthWrites | TilthOptional};
}
constexpr TilthNeed sumsTorque{"torque", TilthDense, TilthDouble, 3,
                               TilthReads | TilthWrites | TilthSums | TilthOptional};

/// From a class with `needs` and `step`, and perhaps `parameters`, `energy` and `longestStep`.
template <class Law>
const TilthLaw* describeLaw(const char* name, TilthStage stage, const char* help) {
    static const TilthLaw described = [&] {
        TilthLaw law{TILTH_LAW_VERSION, name, help, stage, Law::needs.data(), Law::needs.size()};
        law.create = []() -> void* { return new Law; };
        law.destroy = [](void* state) { delete static_cast<Law*>(state); };
        law.step = [](void* state, const TilthStep* given) {
            const Step step{*given};
            try {
                return int(!static_cast<Law*>(state)->step(step));
            } catch (const std::exception& thrown) {
                return int(!step.fail(thrown.what()));
            }
        };
        if constexpr (requires { Law::parameters; }) {
            law.parameters = Law::parameters.data();
            law.parameterCount = Law::parameters.size();
        }
        if constexpr (requires { &Law::energy; })
            law.energy = [](void* state, const TilthStep* step) {
                return static_cast<Law*>(state)->energy({*step});
            };
        if constexpr (requires { &Law::longestStep; })
            law.longestStep = [](void* state, const TilthStep* step) {
                return static_cast<Law*>(state)->longestStep({*step});
            };
        return law;
    }();
    return &described;
}

} // namespace tilth
