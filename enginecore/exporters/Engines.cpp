#include "exporters/Engines.h"

#include "base/Text.h"

#include <pugixml.hpp>

#include <sstream>

namespace tilth {
namespace {

/// Engines divide by this, so a flat terrain, whose levels are all 0, is given one metre.
double spanOf(Range range) {
    return range.span() > 0 ? range.span() : 1;
}

std::vector<EngineNumber> unityNumbers(const GridShape& tile, Range range) {
    // Unity divides a level by 65536, so its terrain is a little taller than the range.
    return {{"resolution", "Resolution", double(tile.columns)},
            {"terrain_width_m", "Terrain size X", tile.width},
            {"terrain_height_m", "Terrain size Y", spanOf(range) * 65536 / 65535},
            {"terrain_length_m", "Terrain size Z", tile.depth},
            {"position_y_m", "Position Y", range.min}};
}

std::vector<EngineNumber> unrealNumbers(const GridShape& tile, Range range) {
    // At a scale of 100 the levels span 512 m, with the middle one at the landscape's location. Lengths are
    // cm.
    return {{"resolution", "Resolution", double(tile.columns)},
            {"x_scale", "Scale X", tile.cellWidth() * 100},
            {"y_scale", "Scale Y", tile.cellDepth() * 100},
            {"z_scale", "Scale Z", spanOf(range) * 100 / 512},
            {"z_location_cm", "Location Z", (range.min + spanOf(range) / 2) * 100}};
}

std::vector<EngineNumber> godotNumbers(const GridShape& tile, Range range) {
    return {{"vertex_spacing_m", "Vertex spacing", tile.cellWidth()},
            {"r16_size_x", "R16 size X", double(tile.columns)},
            {"r16_size_y", "R16 size Y", double(tile.rows)},
            {"r16_range_min_m", "R16 range X", range.min},
            {"r16_range_max_m", "R16 range Y", range.max}};
}

std::vector<EngineNumber> gazeboNumbers(const GridShape& tile, Range range) {
    return {{"size_x_m", "Size X", tile.width},
            {"size_y_m", "Size Y", tile.depth},
            {"size_z_m", "Size Z", spanOf(range)},
            {"pos_z_m", "Position Z", range.min}};
}

} // namespace

const std::vector<Engine>& engines() {
    static const std::vector<int> twoToTheNPlusOne{33, 65, 129, 257, 513, 1025, 2049, 4097};
    static const std::vector<Engine> all{
        {.name = "unity",
         .label = "Unity",
         .extensions = {".raw", ".r16"},
         .sides = twoToTheNPlusOne,
         .southFirst = true,
         .numbers = unityNumbers},
        {.name = "unreal",
         .label = "Unreal",
         .extensions = {".png", ".r16", ".raw"},
         .sides = {127, 253, 505, 1009, 2017, 4033, 8129},
         .greenIsSouth = true,
         .numbers = unrealNumbers},
        {.name = "godot",
         .label = "Godot Terrain3D",
         .extensions = {".exr", ".r16", ".raw"},
         .numbers = godotNumbers},
        {.name = "gazebo",
         .label = "Gazebo",
         .extensions = {".png"},
         .sides = twoToTheNPlusOne,
         .otherSides = {32, 64, 128, 256, 512, 1024, 2048, 4096},
         .numbers = gazeboNumbers},
    };
    return all;
}

Result<const Engine*> findEngine(std::string_view name) {
    const auto found = std::ranges::find(engines(), lowerCase(name), &Engine::name);
    return found == engines().end() ? fail("--for: '{}' is not one of unity, unreal, godot, gazebo", name)
                                    : Result<const Engine*>(&*found);
}

Result<glm::ivec2> Engine::legalSize(const GridShape& terrain, std::optional<glm::ivec2> asked,
                                     glm::ivec2 tiles) const {
    const glm::ivec2 size = asked.value_or(glm::ivec2(terrain.columns, terrain.rows));
    if (sides.empty()) {
        const GridShape shape = terrain.resampled(size.x, size.y);
        if (std::abs(shape.cellWidth() / shape.cellDepth() - 1) > 1e-3)
            return fail("--size: {} has one vertex spacing, so the size must keep the terrain's proportions",
                        label);
        if (asked && (size - 1) % tiles != glm::ivec2(0))
            return fail("--size: {} needs equal tiles, so each side less one must divide by --tiles", label);
        return size;
    }
    const double wanted = 1 + std::max(double(size.x - 1) / tiles.x, double(size.y - 1) / tiles.y);
    const int side =
        asked ? int(wanted) : *std::ranges::lower_bound(sides.begin(), sides.end() - 1, 0.95 * wanted);
    const glm::ivec2 whole = tiles * (side - 1) + 1;
    if (asked &&
        (whole != size || std::ranges::count(sides, side) + std::ranges::count(otherSides, side) == 0))
        return fail("--size: {} takes squares of {} samples a side{}", label, fmt::join(sides, ", "),
                    tiles == glm::ivec2(1) ? "" : ", and T tiles of N span T (N - 1) + 1");
    return whole;
}

std::string gazeboModel(const Path& heightmap, const GridShape& shape, Range range) {
    pugi::xml_document document;
    pugi::xml_node sdf = document.append_child("sdf");
    sdf.append_attribute("version") = "1.6";
    pugi::xml_node model = sdf.append_child("model");
    model.append_attribute("name") = heightmap.stem().c_str();
    model.append_child("static").text() = "true";
    pugi::xml_node link = model.append_child("link");
    link.append_attribute("name") = "ground";
    for (const std::string role : {"collision", "visual"}) {
        pugi::xml_node part = link.append_child(role.c_str());
        part.append_attribute("name") = role.c_str();
        // Gazebo's physics places a heightmap by <pose> alone, and its renderer by <pos> alone.
        if (role == "collision")
            part.append_child("pose").text() = fmt::format("0 0 {} 0 0 0", range.min).c_str();
        pugi::xml_node map = part.append_child("geometry").append_child("heightmap");
        map.append_child("uri").text() = heightmap.filename().c_str();
        map.append_child("size").text() =
            fmt::format("{} {} {}", shape.width, shape.depth, spanOf(range)).c_str();
        if (role == "visual")
            map.append_child("pos").text() = fmt::format("0 0 {}", range.min).c_str();
    }
    std::ostringstream text;
    document.save(text, "  ");
    return text.str();
}

} // namespace tilth
