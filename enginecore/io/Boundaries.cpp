#include "io/Boundaries.h"

#include "base/Text.h"
#include "io/Kml.h"
#include "io/OgrReader.h"

namespace tilth {
namespace {

Result<std::vector<Boundary>> readBoundaryMember(const Package& package, const Path& member) {
    const std::string extension = extensionOf(member);
    if (extension != ".kml" && extension != ".xml")
        return readOgrBoundaries(package, member);
    TILTH_TRY(const std::string text, package.read(member));
    if (extension == ".kml") {
        TILTH_TRY(KmlContent content, parseKml(text));
        return std::move(content.boundaries);
    }
    return parseIsoxmlBoundaries(
        text, [&](const std::string& name) { return package.read(member.parent_path() / name); });
}

bool holdsBoundaries(const Path& member) {
    const std::string extension = extensionOf(member);
    return extension == ".shp" || extension == ".gpkg" || extension == ".kml" || extension == ".geojson" ||
           lowerCase(member.filename().string()) == "taskdata.xml";
}

} // namespace

void Boundary::addRing(Ring ring, bool isHole) {
    if (ring.size() > 1 && ring.front() == ring.back())
        ring.pop_back();
    else
        unclosed = true;
    if (!isHole || region.empty())
        region.parts.emplace_back();
    region.parts.back().push_back(std::move(ring));
}

std::vector<Boundary> areasAmong(std::vector<Boundary> shapes) {
    const auto isBare = [](const Boundary& shape) { return shape.region.empty(); };
    const bool closesLines = std::ranges::all_of(shapes, isBare);
    for (Boundary& shape : shapes)
        for (Ring& line : std::exchange(shape.lines, {}))
            if (closesLines && line.size() > 1)
                shape.addRing(std::move(line), false);
    std::erase_if(shapes, isBare);
    return shapes;
}

namespace {

Result<std::vector<Boundary>> readPackage(const Path& file, bool wantsAreas) {
    TILTH_TRY(const Package package, Package::open(file));
    const std::vector<Path> members = package.find(holdsBoundaries);
    std::vector<Boundary> all;
    for (const Path& member : members) {
        TILTH_TRY(std::vector<Boundary> found,
                  readBoundaryMember(package, member).at(package.placeOf(member)));
        for (Boundary& boundary : wantsAreas ? areasAmong(std::move(found)) : std::move(found)) {
            if (members.size() > 1)
                boundary.id = fmt::format("{}:{}", Path(member).replace_extension().string(), boundary.id);
            all.push_back(std::move(boundary));
        }
    }
    if (all.empty())
        return fail("{}: there is no field in it: {}", file.string(),
                    members.empty() ? "it holds no .shp, .gpkg, .kml, .geojson or TASKDATA.XML"
                                    : "none of its features is a polygon");
    return all;
}

} // namespace

Result<std::vector<Boundary>> readBoundaries(const Path& file) {
    return readPackage(file, true);
}

Result<std::vector<Boundary>> readShapes(const Path& file) {
    return readPackage(file, false);
}

} // namespace tilth
