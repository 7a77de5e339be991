#include "sensors/Field.h"

#include "geo/RegionAlgebra.h"

namespace tilth {

const Kind& Field::kind() {
    static const Kind table = makeKind<Field>(
        "field", "Field", "The area that sensors must cover. Without it, that is the whole terrain.",
        {parameter(
            "outline", &Field::outline,
            {.label = "Outline",
             .help = "A WKT polygon or multipolygon, in metres east and north of the terrain's centre.",
             .internal = true})});
    return table;
}

Result<> Field::check() const {
    return checkRegion(*outline).at("outline");
}

const Kind& Exclusion::kind() {
    static const Kind table = makeKind<Exclusion>(
        "exclusion", "Exclusion zone", "An area that no new sensor may stand in. It must still be covered.",
        {parameter("outline", &Exclusion::outline,
                   {.label = "Outline", .help = "As for the field.", .internal = true})});
    return table;
}

Result<> Exclusion::check() const {
    return checkRegion(*outline).at("outline");
}

} // namespace tilth
