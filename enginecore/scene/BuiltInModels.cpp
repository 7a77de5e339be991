#include "scene/BuiltInModels.h"

#include "nature/GrownModels.h"
#include "scene/Primitives.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace tilth {

namespace {

Asset plainAsset(Mesh mesh) {
    return {.parts = {{std::move(mesh)}}};
}

Asset primitiveAsset(Mesh mesh) {
    return {.parts = {{std::move(mesh), {.diffuse = glm::vec3(0.7f), .specular = glm::vec3(0.08f)}}}};
}

Asset makeCampfire() {
    Mesh mesh;
    const auto round = [](float degrees, float radius, float height) {
        return glm::vec3(radius * std::sin(glm::radians(degrees)), height,
                         radius * std::cos(glm::radians(degrees)));
    };
    for (int stone = 0; stone < 12; ++stone)
        addSolid(mesh, lumpMesh(stone, 0.08f), Colour::fromHex(0x77746e + 0x070707 * (stone % 3)),
                 round(30.0f * float(stone), 0.62f, 0.05f), {0.32, 0.24, 0.26}, {0, 30 * stone, 0});
    for (int log = 0; log < 5; ++log)
        addSolid(mesh, cylinderMesh(7), Colour::fromHex(0x3a2a1e), round(72.0f * float(log), 0.2f, 0.2f),
                 {0.11, 0.62, 0.11}, {-48, 72 * log, 0});
    addSolid(mesh, cylinderMesh(12), Colour::fromHex(0x1c1a19), {}, {1.15, 0.06, 1.15});
    return plainAsset(std::move(mesh));
}

/// A ball whose two morph targets are a rounded cube and a ridged fruit.
Asset makeMorph() {
    Asset asset = primitiveAsset(sphereMesh(64));
    Asset::Part& part = asset.parts.front();
    const std::array<glm::vec3 (*)(glm::vec3), 2> shapes{
        [](glm::vec3 d) { return 0.45f * d / std::pow(glm::dot(d * d * d * d, d * d * d * d), 0.125f); },
        [](glm::vec3 d) {
            return d * glm::vec3(1, 0.7, 1) *
                   (0.55f + 0.12f * (1 - d.y * d.y) * std::cos(7 * std::atan2(d.z, d.x)));
        }};
    for (const auto shape : shapes) {
        std::vector<Asset::Offset>& target = part.targets.emplace_back();
        for (const Vertex& vertex : part.mesh.vertices) {
            const glm::vec3 out = vertex.normal;
            const glm::vec3 along = glm::normalize(glm::cross(out, glm::vec3(0.6, 0.01, 0.8)));
            const auto slope = [&](glm::vec3 way) {
                return shape(glm::normalize(out + 0.01f * way)) - shape(glm::normalize(out - 0.01f * way));
            };
            target.push_back({shape(out) - vertex.position,
                              glm::normalize(glm::cross(slope(along), slope(glm::cross(out, along)))) - out});
        }
    }
    part.restWeights.resize(2);
    asset.clips.push_back({.name = "morph", .seconds = 4.5, .firstFrame = 0, .lastFrame = 2});
    return asset;
}

Asset makePlaceholder() {
    Image chequers(8, 8);
    for (int cell = 0; cell < 64; ++cell)
        chequers.values()[cell] = Colour::fromHex((cell / 2 + cell / 16) % 2 == 0 ? 0xff3cc8 : 0x30202c);
    return {.parts = {{boxMesh(), {.colourMap = {std::make_shared<const Texture>(Texture{chequers})}}}}};
}

struct BuiltInModel {
    std::string_view name;
    Asset (*make)();
};

constexpr auto builtInModels = std::to_array<BuiltInModel>({
    {"box", [] { return primitiveAsset(boxMesh()); }},
    {"sphere", [] { return primitiveAsset(sphereMesh()); }},
    {"cylinder", [] { return primitiveAsset(cylinderMesh()); }},
    {"cone", [] { return primitiveAsset(coneMesh()); }},
    {"figure", makeFigure},
    {"campfire", makeCampfire},
    {"morph", makeMorph},

});

} // namespace

std::vector<std::string_view> builtInModelNames() {
    std::vector<std::string_view> names(builtInModels.size());
    std::ranges::transform(builtInModels, names.begin(), &BuiltInModel::name);
    std::ranges::transform(GrownModel::all(), std::back_inserter(names), &GrownModel::name);
    return names;
}

bool isBuiltInModel(std::string_view name) {
    return std::ranges::count(builtInModels, name, &BuiltInModel::name) > 0 || GrownModel::named(name);
}

Asset makeBuiltInModel(std::string_view name) {
    if (const GrownModel* grown = GrownModel::named(name))
        return grown->grow(0);
    const auto* found = std::ranges::find(builtInModels, name, &BuiltInModel::name);
    return found == builtInModels.end() ? makePlaceholder() : found->make();
}

} // namespace tilth
