#pragma once

#include "geo/RegionIndex.h"
#include "project/Project.h"
#include "sensors/Field.h"

namespace tilth {

/// A project's fields and their zones, for asking what lies where. Its nodes live as long as it does.
class Farm {
public:
    struct Plot {
        const Node* node; ///< Null for the whole terrain, which stands in where there is no field.
        RegionIndex area;
        std::vector<const Node*> zones;

        std::string name() const { return node ? node->name : "terrain"; }
    };

    explicit Farm(Project project);

    const std::vector<Plot>& fields() const { return fields_; }
    /// Null outside them all. A place within a hand's breadth of a field is in it.
    const Plot* fieldAt(Point place) const;
    const Node* zoneAt(Point place) const;
    /// Fails if two fields share more than the sliver that a survey leaves.
    Result<> checkApart() const;

private:
    Project project_;
    std::vector<Plot> fields_;
};

/// Adds a field, without what the others hold already.
Result<Project> addField(const Project& project, std::string_view name, Region outline);

/// The circle that a centre pivot waters, with the same area.
Region pivotOutline(Point centre, double radius);

} // namespace tilth
