#include "evaluation/GroundMaterials.h"
#include "evaluation/GroundProducts.h"
#include "evaluation/Roads.h"
#include "evaluation/SampleCaps.h"
#include "evaluation/WaterProducts.h"
#include "exporters/Engines.h"
#include "exporters/LandMeshes.h"
#include "exporters/MeshExport.h"
#include "exporters/RasterExport.h"
#include "exporters/TerrainMesh.h"
#include "exporters/WeightsExport.h"
#include "exporters/bundle/Level.h"
#include "io/RasterWriter.h"
#include "terrain/Water.h"

#include <bit>

namespace tilth {

namespace {

class LandWriter {
public:
    using enum Target::Engine;

    LandWriter(Level& level, const Ground& ground)
        : level_(level), query_(level.query.silent()), ground_(ground), shape_(ground.shape()) {}

    Result<> write() {
        about_ = {{"columns", shape_.columns},    {"rows", shape_.rows},
                  {"width_m", shape_.width},      {"depth_m", shape_.depth},
                  {"min_m", ground_.range().min}, {"max_m", ground_.range().max}};
        level_.warnings += capsOn(query_, CapsOf::CoveredGround);
        TILTH_TRY(about_["heights"], addFloats("ground/heights.r32", ground_.surface().read(shape_.whole())));
        TILTH_TRY(picture_, GroundPicture::of(query_, ground_, level_.warnings));
        TILTH_TRY(const std::string png, encodePng(picture_.image, query_.job));
        TILTH_TRY(about_["colour"], level_.folder.add("ground/colour.png", png));
        level_.query.job.report(0.2);
        TILTH_CHECK(level_.engine == Blender || level_.engine == Unity ? Result<>() : addMesh(png));
        level_.query.job.report(0.5);
        TILTH_TRY(const std::optional<GridShape> legal, level_.engine == Unity || level_.engine == Unreal
                                                            ? addHeightmap()
                                                            : std::optional<GridShape>());
        TILTH_CHECK(addMaterials(legal));
        TILTH_CHECK(level_.engine == Godot ? addTerrain3d() : Result<>());
        level_.manifest["ground"] = about_;
        level_.query.job.report(0.7);
        TILTH_CHECK(addWaterFiles());
        return addRoadFiles();
    }

private:
    /// Roads lie this far above the ground, and its mesh strays from no sample by more.
    static constexpr double largestError = 0.05;

    Result<std::string> addFloats(const std::string& name, const Grid<float>& values) {
        return level_.folder.add(name,
                                 {reinterpret_cast<const char*>(values.values().data()), values.bytes()});
    }
    template <class Pixels>
    Result<std::string> addPng(const std::string& name, const Pixels& pixels) {
        return level_.folder.addWith(name,
                                     [&](const Path& file) { return writePng(file, pixels, query_.job); });
    }

    Result<> addMesh(const std::string& png) {
        constexpr double mostExactSamples = 1.1e6;
        const double error = double(shape_.columns) * shape_.rows <= mostExactSamples
                                 ? 0
                                 : std::min(defaultMeshError(shape_, ground_.range()), largestError);
        TILTH_TRY(Mesh mesh, meshTerrain(ground_.surface(), shape_, error, picture_.shape, query_.job));
        GltfScene scene;
        scene.add(groundShape(std::move(mesh), png));
        TILTH_TRY(about_["mesh"], level_.addGlb("ground/ground.glb", scene));
        about_["error_m"] = error;
        return {};
    }

    /// Of a size that the engine takes, which it gives. It follows the ground that plants and objects stand
    /// on.
    Result<std::optional<GridShape>> addHeightmap() {
        const Engine& engine = **findEngine(Target{level_.engine}.engineName());
        TILTH_TRY(const glm::ivec2 size, engine.legalSize(shape_, std::nullopt, glm::ivec2(1)));
        const GridShape legal = shape_.resampled(size.x, size.y);
        Grid<float> heights = ground_.filled().read(shape_.whole());
        if (legal != shape_) {
            heights = Grid<float>(size.x, size.y);
            forSamples(legal, legal.whole(), heights,
                       [&](float& height, Point point) { height = float(ground_.heightNear(point)); });
            level_.warnings.push_back(
                fmt::format("{} takes no heightmap of {} x {}, so it is resampled to {} a side", engine.label,
                            shape_.columns, shape_.rows, size.x));
        }
        const Range range = HeightStatistics::of(heights.values()).range();
        Manifest& about = about_["heightmap"];
        about["resolution"] = size.x;
        for (const EngineNumber& number : engine.numbers(legal, range))
            about[number.key] = number.value;
        if (engine.southFirst)
            heights.flipRows();
        TILTH_TRY(about["file"], level_.engine != Unity
                                     ? addPng("ground/heights.png", toLevels(heights, range))
                                     : level_.folder.addWith("ground/heights.raw", [&](const Path& file) {
                                           return writeRaw(file, toLevels(heights, range));
                                       }));
        if (ground_.voids() > 0)
            level_.warnings.emplace_back("a heightmap cannot have voids, so they are filled in it");
        return std::optional(legal);
    }

    /// As it lies on this ground, over the bands' colours.
    glm::vec3 meanColourUnder(const Grid<std::uint8_t>& weights, glm::vec3 otherwise) const {
        glm::dvec4 sum(otherwise * 1e-9f, 1e-9);
        const Image& image = picture_.image;
        for (int y = 0; y < weights.rows(); y += 2)
            for (int x = 0; x < weights.columns(); x += 2)
                if (const double share = weights(x, y) / 255.0; share > 0)
                    sum += glm::dvec4(toLinear(image(x * (image.columns() - 1) / (weights.columns() - 1),
                                                     y * (image.rows() - 1) / (weights.rows() - 1))),
                                      1) *
                           std::pow(share, 8);
        return glm::max(glm::vec3(sum / sum.w), 1e-3f);
    }

    Result<> addMaterials(const std::optional<GridShape>& grid) {
        TILTH_TRY(const GroundMaterials all, groundMaterialsOf(query_, grid));
        about_["materials"] = Manifest::array();
        cover_ = all.cover;
        if (!all.weights)
            return {};
        return forEachWeightMap(
            cover_, [&](const Grid<std::uint8_t>& weights, size_t number, std::string_view name) -> Result<> {
                const std::string stem = level_.folder.freeName("materials", name);
                TILTH_TRY(const std::string file, addPng(stem + ".weights.png", weights));
                if (number == 0) {
                    about_["bare"] = file;
                    return {};
                }
                const auto& [ownName, settings, texture] = cover_.materials[number - 1];
                const glm::vec3 mean = meanColourUnder(weights, texture->mean);
                double roughness = 0;
                for (const Colour relief : texture->relief.values())
                    roughness += relief.blue / 255.0 / double(texture->relief.values().size());
                Manifest entry{{"name", name},
                               {"weights", file},
                               {"tile_m", settings.tileSize},
                               {"rotation_deg", settings.rotation},
                               {"mean", numbersOf(mean)},
                               {"roughness", roughness}};
                TILTH_TRY(entry["colour"], addPng(stem + ".colour.png", recoloured(*texture, mean)));
                TILTH_TRY(entry["normal"],
                          addPng(stem + ".normal.png", texture->relief.map([&](Colour relief) {
                              const glm::vec2 lean = glm::vec2(relief.red, relief.green) / 127.5f - 1.0f;
                              const float up = std::sqrt(std::max(1 - glm::dot(lean, lean), 0.0f));
                              return Colour{
                                  relief.red,
                                  std::uint8_t(level_.engine == Unreal ? 255 - relief.green : relief.green),
                                  std::uint8_t(std::lround(127.5f + 127.5f * up))};
                          })));
                about_["materials"].push_back(entry);
                return {};
            });
    }

    /// The two strongest materials and their blend, or a hole, in the bits of a float.
    float controlAt(Point point) const {
        constexpr std::uint32_t hole = 4;
        std::array<std::pair<float, std::uint32_t>, 2> strongest{};
        for (std::uint32_t material = 0; material < std::min<size_t>(cover_.materials.size(), 32); ++material)
            if (const std::pair own(cover_.weights->shareAt(material, point), material);
                own.first > strongest[1].first)
                strongest = own.first > strongest[0].first ? std::array{own, strongest[0]}
                                                           : std::array{strongest[0], own};
        const auto blend = std::uint32_t(
            std::lround(255 * strongest[1].first / std::max(strongest[0].first + strongest[1].first, 1e-6f)));
        return std::bit_cast<float>(strongest[0].second << 27 | strongest[1].second << 22 | blend << 14 |
                                    (ground_.voids() > 0 && !ground_.heightAt(point) ? hole : 0));
    }

    Result<> addTerrain3d() {
        const double spacing = shape_.cellWidth();
        if (!Range{0.25, 100}.contains(spacing))
            level_.warnings.push_back(
                fmt::format("Terrain3D takes a vertex spacing of 0.25 to 100 m, and would stretch this "
                            "terrain's {:g} m; resize it first. The project itself is not affected",
                            spacing));
        const GridShape square =
            shape_.resampled(shape_.columns, std::max(int(std::lround(shape_.depth / spacing)), 1) + 1);
        Grid<float> heights(square.columns, square.rows);
        Grid<float> control = heights;
        forSamples(square, square.whole(), heights,
                   [&](float& height, Point point) { height = float(ground_.heightNear(point)); });
        forSamples(square, square.whole(), control,
                   [&](float& bits, Point point) { bits = controlAt(point); });
        Manifest& about =
            about_["terrain3d"] = {{"vertex_spacing_m", spacing},
                                   {"import_position", {-(square.columns - 1) / 2, -(square.rows - 1) / 2}}};
        TILTH_TRY(about["height"], level_.folder.addWith("terrain3d/height.exr", [&](const Path& file) {
            return writeExr(file, heights);
        }));
        TILTH_TRY(about["control"], level_.folder.addWith("terrain3d/control.exr", [&](const Path& file) {
            return writeExr(file, control);
        }));
        // Godot would otherwise import them as pictures.
        TILTH_CHECK(level_.folder.add("terrain3d/.gdignore", "\n"));
        return {};
    }

    Result<> addWaterFiles() {
        if (!query_.project.only<Water>() && !hasInlandWater(query_.project))
            return {};
        TILTH_TRY(const auto water, waterOf(query_.on(shape_.thinnedTo(2048))));
        level_.warnings += waterWarnings(query_.project, *water);
        level_.warnings += capOf("the water", water->shape, shape_);
        GltfScene scene;
        addWater(scene, *water, query_.project.onlyOrUsual<Water>().colour);
        if (scene.items.empty())
            return {};
        Manifest& about =
            level_.manifest["water"] = {{"columns", water->shape.columns}, {"rows", water->shape.rows}};
        TILTH_TRY(about["mesh"], level_.addGlb("water/water.glb", scene));
        TILTH_TRY(about["levels"], addFloats("water/levels.r32", water->levels));
        TILTH_TRY(about["flow"], addPng("water/flow.png", water->flows.map([](glm::i8vec2 flow) {
                      return Colour{std::uint8_t(128 + flow.x), std::uint8_t(128 + flow.y), 0};
                  })));
        return {};
    }

    Result<> addRoadFiles() {
        GltfScene roads;
        GltfScene bridges;
        TILTH_CHECK(addRoads(roads, query_, largestError));
        addBridges(bridges, level_.instances);
        for (const auto& [name, scene] : {std::pair{"roads", &roads}, {"bridges", &bridges}})
            if (!scene->items.empty()) {
                TILTH_TRY(level_.manifest[name]["mesh"],
                          level_.addGlb(fmt::format("roads/{}.glb", name), *scene));
            }
        TILTH_TRY(const Warnings steep, roadWarnings(query_));
        level_.warnings += steep;
        return {};
    }

    Level& level_;
    Query query_;
    const Ground& ground_;
    GridShape shape_;
    GroundPicture picture_;
    MaterialCover cover_;
    Manifest about_;
};

} // namespace

Result<> addLand(Level& level) {
    TILTH_TRY(const auto ground, groundOf(level.query.silent()));
    return LandWriter(level, *ground).write();
}

} // namespace tilth
