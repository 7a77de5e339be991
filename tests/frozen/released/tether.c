#include <tilth/law.h>

static const TilthNeed needs[] = {
    {"position", TilthDense, TilthDouble, 3, TilthReads},
    {"force", TilthDense, TilthDouble, 3, TilthSums},
};
static const TilthParameter parameters[] = {
    {"stiffness", "Stiffness", "Force for each metre from the origin.", "N/m", 1, 0, 1000, NULL},
};

static int step(void* state, const TilthStep* now) {
    for (int axis = 0; axis < 3; ++axis) {
        const double* position = now->properties[0].columns[axis];
        double* force = now->properties[1].columns[axis];
        for (size_t body = 0; body < now->bodies; ++body)
            force[body] -= now->parameters[0] * position[body];
    }
    return 0;
}

const TilthLaw* tilthLaw(void) {
    static const TilthLaw law = {TILTH_LAW_VERSION, "tether", "Pulls bodies to the origin.", TilthForce,
                                 needs, 2, parameters, 1, step};
    return &law;
}
