#pragma once

#include "physics/PropertyStore.h"
#include "scene/Bodies.h"
#include "scene/Formula.h"
#include "simulation/Environs.h"

namespace tilth {

/// A scene's force fields, wind and water, as properties. It must outlive the store's use of them.
class Fields {
public:
    Fields(const Project& project, const Environs& environs, PropertyStore& store);
    Fields(const Fields&) = delete;
    Fields& operator=(const Fields&) = delete;

private:
    struct OfKind {
        std::vector<ForceField> uniform;
        std::vector<std::pair<ForceField, Formula>> formulas;
    };

    std::array<OfKind, 3> kinds_;
    const Environs& environs_;
    double seaLevel_;
};

} // namespace tilth
