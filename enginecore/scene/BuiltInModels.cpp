#include "scene/BuiltInModels.h"

#include "scene/Primitives.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace tilth {

namespace {

constexpr Colour bark = Colour::fromHex(0x5b4330);

Asset plainAsset(Mesh mesh) {
    return {.parts = {{std::move(mesh)}}};
}

Asset primitiveAsset(Mesh mesh) {
    return {.parts = {{std::move(mesh), {.diffuse = glm::vec3(0.7f), .specular = glm::vec3(0.08f)}}}};
}

Asset makePine() {
    Mesh mesh;
    addSolid(mesh, cylinderMesh(5), bark, {0, 0.7, 0}, {0.45, 2.6, 0.45});
    for (const float tier : {0.0f, 1.0f, 2.0f, 3.0f})
        addSolid(mesh, coneMesh(7), Colour::fromHex(0x2a5234 + 0x040802 * int(tier)),
                 {0, 3.1 + 1.55 * tier, 0}, {4.2 - 0.8 * tier, 3.2 - 0.2 * tier, 4.2 - 0.8 * tier},
                 {0, 25 * tier, 0});
    return plainAsset(std::move(mesh));
}

Asset makeOak() {
    Mesh mesh;
    addSolid(mesh, cylinderMesh(5), bark, {0, 1.3, 0}, {0.6, 3.8, 0.6});
    addSolid(mesh, lumpMesh(1, 0.07f), Colour::fromHex(0x54803a), {0, 5.2, 0}, {4.8, 4.2, 4.8});
    addSolid(mesh, lumpMesh(2, 0.07f), Colour::fromHex(0x487434), {1.6, 3.9, 0.6}, {3.4, 2.8, 3.4});
    addSolid(mesh, lumpMesh(3, 0.07f), Colour::fromHex(0x5f8a3c), {-1.4, 4, -0.8}, {3.6, 2.8, 3.6});
    return plainAsset(std::move(mesh));
}

Asset makeLump(std::uint32_t colour, glm::vec3 size) {
    Mesh mesh;
    addSolid(mesh, lumpMesh(colour, 0.09f), Colour::fromHex(colour), {0, 0.25 * size.y, 0}, size);
    return plainAsset(std::move(mesh));
}

Asset makeCactus() {
    constexpr Colour green = Colour::fromHex(0x56794a);
    Mesh mesh;
    addSolid(mesh, sphereMesh(8), green, {0, 1.4, 0}, {0.6, 4.4, 0.6});
    for (const float side : {-1.0f, 1.0f}) {
        addSolid(mesh, cylinderMesh(5), green, {0.4 * side, 1.5 + 0.25 * side, 0}, {0.28, 0.8, 0.28},
                 {0, 0, -70 * side});
        addSolid(mesh, sphereMesh(6), green, {0.75 * side, 2.15 + 0.25 * side, 0}, {0.42, 1.5, 0.42});
    }
    return plainAsset(std::move(mesh));
}

Asset makeCrop() {
    Mesh mesh;
    addSolid(mesh, coneMesh(4), Colour::fromHex(0x9fae4a), {0, 0.8, 0}, {0.12, 1.8, 0.12});
    for (int leaf = 0; leaf < 5; ++leaf) {
        const float yaw = 137.5f * float(leaf);
        addSolid(mesh, coneMesh(3), Colour::fromHex(0x5c9a36),
                 {0.33 * std::sin(glm::radians(yaw)), 0.55 + 0.19 * leaf, 0.33 * std::cos(glm::radians(yaw))},
                 {0.3, 0.9, 0.06}, {48, yaw, 0});
    }
    return plainAsset(std::move(mesh));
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
    return {.parts = {{boxMesh(), {.texture = std::make_shared<const Texture>(Texture{chequers})}}}};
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
    {"pine", makePine},
    {"oak", makeOak},
    {"bush", [] { return makeLump(0x5d7c3c, {1.8, 1.4, 1.8}); }},
    {"rock", [] { return makeLump(0x8a857d, {1.8, 1.2, 1.4}); }},
    {"cactus", makeCactus},
    {"crop", makeCrop},
});

} // namespace

std::vector<std::string_view> builtInModelNames() {
    std::vector<std::string_view> names(builtInModels.size());
    std::ranges::transform(builtInModels, names.begin(), &BuiltInModel::name);
    return names;
}

bool isBuiltInModel(std::string_view name) {
    return std::ranges::count(builtInModels, name, &BuiltInModel::name) > 0;
}

Asset makeBuiltInModel(std::string_view name) {
    const auto* found = std::ranges::find(builtInModels, name, &BuiltInModel::name);
    return found == builtInModels.end() ? makePlaceholder() : found->make();
}

} // namespace tilth
