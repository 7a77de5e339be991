#include "simulation/Fields.h"

#include "scene/Particles.h"
#include "terrain/Water.h"

#include <glm/gtc/type_ptr.hpp>

namespace tilth {

Fields::Fields(const Project& project, const Environs& environs, PropertyStore& store)
    : environs_(environs), seaLevel_(project.only<Water>() ? project.only<Water>()->level : -INFINITY) {
    for (const ForceField& field : project.every<ForceField>())
        if (field.formula.empty())
            kinds_[int(field.type)].uniform.push_back(field);
        else
            kinds_[int(field.type)].formulas.emplace_back(field, *Formula::parse(field.formula));
    const TilthSample uniform = [](void* kind, const double* place, double* values) {
        glm::dvec4 sum(0);
        for (const ForceField& field : static_cast<const OfKind*>(kind)->uniform)
            sum += field.at(glm::make_vec3(place));
        std::copy_n(glm::value_ptr(sum), 4, values);
    };
    const TilthSample formulas = [](void* kind, const double* given, double* values) {
        std::array<double, 7> variables{};
        std::copy_n(given, variables.size(), variables.begin());
        glm::dvec3 sum(0);
        for (const auto& [field, formula] : static_cast<const OfKind*>(kind)->formulas)
            sum += field.holds(glm::make_vec3(given)) ? formula.at(variables) : glm::dvec3(0);
        std::copy_n(glm::value_ptr(sum), 3, values);
    };
    for (size_t type = 0; type < kinds_.size(); ++type) {
        const std::string name(ForceField::kind().find("kind")->choices[type]);
        if (!kinds_[type].uniform.empty() || !kinds_[type].formulas.empty())
            std::ignore = store.setField(name + "-field", 4, uniform, &kinds_[type]);
        if (!kinds_[type].formulas.empty())
            std::ignore = store.setField(name + "-formula", 3, formulas, &kinds_[type]);
    }
    if (const auto* wind = project.only<Wind>()) {
        std::ignore = store.declare("wind", {TilthConstant, 3});
        store.setVector("wind", 0, wind->velocity);
    }
    const TilthSample water = [](void* self, const double* place, double* values) {
        const Fields& fields = *static_cast<const Fields*>(self);
        const glm::dvec4 found = fields.environs_.waterAt(toMap(glm::make_vec3(place)), fields.seaLevel_);
        std::copy_n(glm::value_ptr(found), 4, values);
    };
    if (environs.water || project.only<Water>())
        std::ignore = store.setField("water-field", 4, water, this);
}

} // namespace tilth
