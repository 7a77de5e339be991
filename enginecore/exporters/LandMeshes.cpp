#include "exporters/LandMeshes.h"

#include "drawing/HeightPatch.h"
#include "evaluation/GroundColours.h"
#include "evaluation/GroundMaterials.h"
#include "evaluation/GroundProducts.h"
#include "evaluation/Roads.h"
#include "io/ImageReader.h"
#include "project/TerrainQueries.h"

namespace tilth {

namespace {

/// At least as fine as the terrain and its photo, as far as engines allow.
GridShape textureShape(const GridShape& terrain, const DrapedImage* photo) {
    const double longest = std::max(terrain.columns, terrain.rows) - 1;
    const double wanted = std::max(
        {longest, 511.0,
         photo ? photo->image.columns() / photo->extent.size().x * std::max(terrain.width, terrain.depth)
               : 0});
    const double scale = std::min<double>(wanted, largestImageSide - 1) / longest;
    return terrain.resampled(int((terrain.columns - 1) * scale + 0.999) + 1,
                             int((terrain.rows - 1) * scale + 0.999) + 1);
}

size_t addMesh(GltfScene& scene, std::string name, Mesh mesh, const Material& material) {
    const size_t indices = mesh.indices.size();
    if (indices > 0)
        scene.add({std::move(name), std::make_shared<const Mesh>(std::move(mesh)), {{indices, material}}});
    return indices / 3;
}

Vertex waterVertex(const GridShape& shape, glm::ivec2 sample, float level) {
    return {toWorld(shape.pointAt(sample.x, sample.y), level),
            {0, 1, 0},
            (glm::vec2(sample) + 0.5f) / glm::vec2(shape.columns, shape.rows)};
}

/// It reaches into the bank as far as the first dry samples.
Mesh inlandWaterMesh(const WaterSurface& water) {
    const auto levelAt = [&](glm::ivec2 sample) {
        if (const float own = water.levels(sample.x, sample.y); !std::isnan(own))
            return own;
        float level = INFINITY;
        for (int near = 0; near < 9; ++near)
            level = std::fmin(level, water.levels.clamped(sample.x + near % 3 - 1, sample.y + near / 3 - 1));
        return std::fmin(level, water.ground(sample.x, sample.y));
    };
    Mesh mesh;
    Grid<int> numbers(water.shape.columns, water.shape.rows, -1);
    for (int y = 0; y + 1 < water.shape.rows; ++y)
        for (int x = 0; x + 1 < water.shape.columns; ++x) {
            const std::array<glm::ivec2, 4> corners{{{x, y}, {x, y + 1}, {x + 1, y + 1}, {x + 1, y}}};
            if (std::ranges::none_of(
                    corners, [&](glm::ivec2 at) { return water.levels(at.x, at.y) > water.seaLevel; }))
                continue;
            for (const int corner : {0, 1, 2, 0, 2, 3}) {
                int& number = numbers(corners[corner].x, corners[corner].y);
                if (number < 0) {
                    number = int(mesh.vertices.size());
                    mesh.vertices.push_back(
                        waterVertex(water.shape, corners[corner], levelAt(corners[corner])));
                }
                mesh.indices.push_back(number);
            }
        }
    return mesh;
}

} // namespace

Result<GroundPicture> GroundPicture::of(const Query& query, const Ground& ground, Warnings& warnings) {
    TILTH_TRY(const GroundCover cover, groundColoursOf(query.part(0, 0.5), &warnings));
    const GridShape shape =
        textureShape(ground.shape(), cover.photo ? cover.photo.get() : cover.colours.get());
    TILTH_TRY(const Painter painter, heightPainterOf(query.withVoidsFilled().on(shape).silent()));
    TILTH_TRY(const HeightPatch patch,
              HeightPatch::paint(painter, shape, shape.whole(), query.job.part(0.5, 1)));
    return GroundPicture{shape, patch.colours(rampOf(query.project), ground.range(), cover)};
}

GltfScene::Shape groundShape(Mesh mesh, std::string png) {
    const TextureMap picture{std::make_shared<const Texture>(Texture{.encoded = std::move(png)}),
                             {.wrap = {Mapping::Wrap::Clamp, Mapping::Wrap::Clamp}}};
    const Surface surface{mesh.indices.size(), {.hasBack = false, .colourMap = picture}};
    return {"terrain", std::make_shared<const Mesh>(std::move(mesh)), {surface}};
}

Image recoloured(const GroundTexture& texture, glm::vec3 mean) {
    const glm::vec3 gain = mean / glm::max(texture.mean, 1e-4f);
    return texture.colour.map([&](Colour colour) { return fromLinear(toLinear(colour) * gain); });
}

size_t addBridges(GltfScene& scene, const SceneInstances& instances) {
    size_t triangles = 0;
    for (const Object& bridge : instances.bridges() ? instances.bridges()->all() : std::span<const Object>())
        triangles += addMesh(scene, instances.project().find(bridge.owner)->name + " bridge",
                             bridge.model->mesh(), {});
    return triangles;
}

Result<size_t> addRoads(GltfScene& scene, const Query& query, double lift) {
    TILTH_TRY(const auto ground, groundOf(query));
    TILTH_TRY(const GroundMaterials all, groundMaterialsOf(query));
    std::vector<Course> earlier;
    std::map<std::pair<const GroundTexture*, std::string>, SharedTexture> pictures;
    size_t triangles = 0;
    for (const Node* node : roadsOf(query.project)) {
        const SplineLayer& road = *node->as<SplineLayer>();
        TILTH_TRY(const auto works, earthworksOf(query, *node));
        const std::vector<MaterialCover::Entry>& materials = all.cover.materials;
        const auto named = std::ranges::find(materials, road.surface.empty() ? "asphalt" : road.surface,
                                             &MaterialCover::Entry::name);
        const MaterialCover::Entry surface =
            named != materials.end()
                ? *named
                : MaterialCover::Entry{"asphalt", {.recolour = 1}, builtInGroundTexture("asphalt")};
        const glm::vec3 mean =
            glm::mix(surface.texture->mean, toLinear(road.colour), float(surface.settings.recolour)) *
            toLinear(surface.settings.colour);
        SharedTexture& picture = pictures[{surface.texture.get(), formatColour(fromLinear(mean))}];
        if (!picture)
            picture = std::make_shared<const Texture>(Texture{recoloured(*surface.texture, mean)});
        // Where two overlap, the earlier lies on top.
        const double own = lift + 0.02 / double(1 + earlier.size());
        Material material;
        material.name = surface.name;
        material.colourMap.texture = picture;
        material.colourMap.mapping.scale = glm::vec2(float(road.width / surface.settings.tileSize));
        triangles += addMesh(scene, node->name,
                             roadSurface(works->course, *ground, road.joins ? earlier : std::vector<Course>(),
                                         own, road.width),
                             material);
        earlier.push_back(works->course);
    }
    return triangles;
}

void addWater(GltfScene& scene, const WaterSurface& water, Colour colour) {
    const Material material{.diffuse = toLinear(colour),
                            .specular = glm::vec3(0.02f),
                            .roughness = 0.08f,
                            .opacity = 0.8f,
                            .name = "water"};
    if (const glm::ivec2 last(water.shape.columns - 1, water.shape.rows - 1); std::isfinite(water.seaLevel)) {
        Mesh sea{.indices = {0, 1, 2, 0, 2, 3}};
        for (const glm::ivec2 corner : {glm::ivec2(0), {0, last.y}, last, {last.x, 0}})
            sea.vertices.push_back(waterVertex(water.shape, corner, water.seaLevel));
        addMesh(scene, "sea", std::move(sea), material);
    }
    addMesh(scene, "lakes and rivers", inlandWaterMesh(water), material);
}

} // namespace tilth
