#include "project/Farm.h"

#include "geo/RegionAlgebra.h"
#include "project/Edits.h"
#include "project/Names.h"
#include "project/SensorQueries.h"

#include <numbers>

namespace tilth {

Farm::Farm(Project project) : project_(std::move(project)) {
    for (const Node* node : project_.all(Field::kind()))
        if (!node->as<Field>()->outline->empty())
            fields_.push_back({node, RegionIndex(*node->as<Field>()->outline)});
    if (const Result<Region> whole = fields_.empty() ? fieldOf(project_) : Error{})
        fields_.push_back({nullptr, RegionIndex(*whole)});
    for (const Node* zone : project_.all(Zone::kind()))
        for (Plot& field : fields_)
            if (zone->parent == (field.node ? field.node->id : Id::Root) &&
                !zone->as<Zone>()->outline->empty())
                field.zones.push_back(zone);
}

const Farm::Plot* Farm::fieldAt(Point place) const {
    for (const double reach : {0.0, 0.1})
        for (const Plot& field : fields_)
            if (field.area.extent().grown(reach).contains(place) &&
                glm::distance(place, field.area.nearestInside(place)) <= reach)
                return &field;
    return nullptr;
}

const Node* Farm::zoneAt(Point place) const {
    if (const Plot* field = fieldAt(place))
        for (const Node* zone : field->zones)
            if (RegionIndex(*zone->as<Zone>()->outline).contains(place))
                return zone;
    return nullptr;
}

Result<> Farm::checkApart() const {
    for (const Plot& field : fields_)
        for (const Plot& other : std::span(fields_.data(), &field))
            if (const double shared = field.area.extent().overlaps(other.area.extent())
                                          ? intersectionOf(field.area.region(), other.area.region()).area()
                                          : 0;
                shared > 0.005 * std::min(field.area.area(), other.area.area()))
                return fail("the fields {} and {} overlap by {:.3g} ha; leave one out, or mend its outline",
                            other.name(), field.name(), shared / 1e4);
    return {};
}

Result<Project> addField(const Project& project, std::string_view name, Region outline) {
    for (const Field& other : project.every<Field>())
        if (other.outline->extent().overlaps(outline.extent()))
            outline = differenceOf(outline, *other.outline);
    if (outline.empty())
        return fail("that lies wholly within other fields");
    return addNode(project,
                   {freeName(project, name), Field{std::make_shared<const Region>(std::move(outline))}});
}

Region pivotOutline(Point centre, double radius) {
    constexpr int corners = 72;
    constexpr double step = 2 * std::numbers::pi / corners;
    Ring ring;
    for (int corner = 0; corner < corners; ++corner)
        ring.push_back(
            roundedToMicrometres(centre + radius * std::sqrt(step / std::sin(step)) *
                                              Point(std::cos(corner * step), std::sin(corner * step))));
    return {{{ring}}};
}

} // namespace tilth
