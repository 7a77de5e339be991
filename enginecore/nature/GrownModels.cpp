#include "nature/GrownModels.h"

#include "nature/Grower.h"

namespace tilth {
namespace {

constexpr glm::vec3 skywards(0, 1, 0);
constexpr float goldenTurn = 2.39996f;

/// A trunk, boughs that reach for the surface of a crown, and clusters of sprays round their ends.
struct Habit {
    Grower::Crown crown;
    float trunk; ///< Its radius at the ground.
    int boughs;
    float spray;
    float droop; ///< Below 0, sprays point up.
    Foliage leaves;
    Foliage bark = Foliage::Bark;
    Colour wood{255, 255, 255};
    int clusters = 3;
};

Asset growTree(const Habit& habit, int variant) {
    Grower grower(scramble(variant) + habit.boughs);
    const Grower::Crown& crown = habit.crown;
    const glm::vec3 top =
        crown.middle + skywards * crown.radii.y * 0.75f + grower.anyWay() * crown.radii.x * 0.12f;
    const Grower::Arc trunk{-0.06f * top.y * skywards, top,
                            Grower::bearing(grower.between(0, 6)) * top.y * 0.025f};
    grower.addLimb(trunk, {habit.trunk, habit.trunk * 0.12f}, {7, 6}, habit.wood);
    for (int bough = 0; bough < habit.boughs; ++bough) {
        const float up = glm::mix(-0.75f, 0.97f, (float(bough) + 0.5f) / float(habit.boughs));
        const glm::vec3 way = Grower::bearing(goldenTurn * float(bough) + grower.between(-0.5f, 0.5f)) *
                                  std::sqrt(1 - up * up) +
                              skywards * up;
        const glm::vec3 end = crown.middle + way * crown.radii * grower.between(0.55f, 0.9f);
        const float fork = std::clamp(
            (end.y - 0.75f * glm::length(glm::vec2(end.x, end.z)) - 0.1f * top.y) / top.y, 0.22f, 0.9f);
        const Grower::Arc limb{trunk.at(fork), end, (grower.anyWay() - skywards) * crown.radii.x * 0.06f};
        const float thickness = habit.trunk * 0.5f * (1.05f - fork);
        grower.addLimb(limb, {thickness, thickness * 0.25f}, {4, 3}, habit.wood);
        for (int cluster = 0; cluster < habit.clusters; ++cluster) {
            glm::vec3 middle = end;
            if (cluster > 0) {
                const glm::vec3 offset = grower.anyWay() * habit.spray * 0.8f;
                middle = limb.at(grower.between(0.65f, 1)) + offset;
                grower.addLimb({limb.at(0.55f), middle}, {thickness * 0.35f, thickness * 0.12f}, {3, 1},
                               habit.wood);
            }
            for (int spray = 0; spray < 6; ++spray) {
                const float stretch = grower.between(0.8f, 1.2f);
                const glm::vec3 along =
                    glm::normalize(grower.anyWay() + 0.55f * way - skywards * habit.droop) * habit.spray *
                    stretch;
                const glm::vec3 aside =
                    glm::normalize(glm::cross(along, grower.anyWay() + 0.5f * skywards)) * habit.spray / 2.0f;
                grower.addSpray({middle - 0.15f * along, middle + 0.85f * along}, aside, 1, crown,
                                middle - 0.2f * habit.spray * skywards);
            }
        }
    }
    return std::move(grower).finish(habit.leaves, habit.bark);
}

Asset growSpruce(int variant) {
    Grower grower(variant);
    const float height = grower.between(10, 12);
    grower.addLimb({-0.7f * skywards, height * 0.97f * skywards}, {0.19f, 0.015f}, {6, 4});
    constexpr int boughs = 96;
    for (int bough = 0; bough < boughs; ++bough) {
        const float up = std::pow(float(bough) / (boughs - 1), 0.85f);
        const float length = glm::mix(2.5f, 0.4f, up) * grower.between(0.75f, 1.1f);
        const glm::vec3 out = Grower::bearing(goldenTurn * float(bough) + grower.between(-0.4f, 0.4f));
        const glm::vec3 root = skywards * height * glm::mix(0.17f, 0.95f, up);
        const Grower::Arc arc{root, root + (out + skywards * glm::mix(-0.45f, 0.6f, up * up * up)) * length,
                              -0.07f * length * skywards};
        const Grower::Crown crown{root - 0.3f * length * skywards, glm::vec3(length), 0.35f, 0.3f};
        const glm::vec3 level = glm::cross(out, skywards);
        for (const float roll : {-0.6f, 0.6f})
            grower.addSpray(
                arc, (level + skywards * (roll + grower.between(-0.25f, 0.25f))) * (0.24f * length + 0.1f), 2,
                crown);
    }
    return std::move(grower).finish(Foliage::Spruce);
}

Asset growPalm(int variant) {
    Grower grower(variant);
    const float overhang = grower.between(0.6f, 2);
    const glm::vec3 lean = Grower::bearing(grower.between(0, 6)) * overhang;
    const glm::vec3 top = lean + skywards * grower.between(6.5f, 8.5f);
    grower.addLimb({-0.4f * skywards, top, 0.25f * lean}, {0.19f, 0.12f}, {7, 7});
    constexpr int fronds = 24;
    for (int frond = 0; frond < fronds; ++frond) {
        const float angle = glm::mix(-0.75f, 1.15f, float(frond) / fronds);
        const glm::vec3 out = Grower::bearing(goldenTurn * float(frond));
        const glm::vec3 tip =
            top + (out * std::cos(angle) + skywards * std::sin(angle)) * grower.between(2.7f, 3.3f);
        grower.addSpray({top, tip, (skywards * std::cos(angle) - out * std::sin(angle)) * 0.6f},
                        glm::cross(out, skywards) * 0.7f + skywards * grower.between(-0.3f, 0.3f), 4,
                        {top, glm::vec3(2), 0.9f, 0.55f});
    }
    return std::move(grower).finish(Foliage::Frond);
}

/// It is lit much as the ground that it stands on.
Asset growSward(int variant, Foliage blades, glm::vec2 size, float splay) {
    Grower grower(variant);
    for (int card = 0; card < 5; ++card) {
        const glm::vec3 out = Grower::bearing(goldenTurn * float(card) + grower.between(-0.3f, 0.3f));
        const glm::vec3 root = out * size.x * 0.18f - 0.04f * skywards;
        grower.addSpray({root, root + (skywards + out * splay) * size.y * grower.between(0.8f, 1.15f)},
                        glm::cross(out, skywards) * size.x / 2.0f, 1, {{}, glm::vec3(size.x), 3, 1});
    }
    return std::move(grower).finish(blades);
}

Asset growMaize(int variant) {
    Grower grower(variant);
    const glm::vec3 lean = grower.anyWay() * 0.06f;
    const Grower::Arc stalk{-0.05f * skywards, skywards * grower.between(1.55f, 1.8f) + lean};
    grower.addLimb(stalk, {0.018f, 0.007f}, {3, 1}, Colour::fromHex(0x7f9a45));
    const float plane = grower.between(0, 6);
    for (int leaf = 0; leaf < 11; ++leaf) {
        const glm::vec3 out = Grower::bearing(plane + 3.14f * float(leaf) + grower.between(-0.9f, 0.9f));
        const glm::vec3 root = stalk.at(0.15f + 0.07f * float(leaf));
        const float twist = grower.between(-0.035f, 0.035f);
        grower.addSpray({root,
                         root + out * grower.between(0.4f, 0.6f) + skywards * (0.035f * float(leaf) - 0.1f),
                         0.17f * skywards},
                        glm::cross(out, skywards) * 0.05f + skywards * twist, 3,
                        {0.6f * skywards, {0.5f, 1, 0.5f}, 1, 0.5f});
    }
    for (int tassel = 0; tassel < 3; ++tassel)
        grower.addLimb({stalk.to, stalk.to + skywards * 0.18f + grower.anyWay() * 0.09f}, {0.006f, 0.003f},
                       {3, 1}, Colour::fromHex(0xc2b070));
    return std::move(grower).finish(Foliage::Maize, Foliage::Maize);
}

Asset growCactus(int variant) {
    Grower grower(variant);
    const auto addStem = [&](const Grower::Arc& arc, float radius) {
        constexpr Colour green = Colour::fromHex(0x5c7447);
        const glm::vec3 onwards = glm::normalize(arc.to - arc.at(0.9f)) * radius;
        grower.addLimb(arc, {0.8f * radius, radius}, {9, 6}, green);
        grower.addLimb({arc.to - 0.1f * onwards, arc.to + 0.55f * onwards}, {radius, 0.75f * radius}, {9, 1},
                       green);
        grower.addLimb({arc.to + 0.5f * onwards, arc.to + 0.9f * onwards}, {0.77f * radius, 0.01f}, {9, 1},
                       green);
    };
    addStem({-0.4f * skywards, skywards * grower.between(3, 3.6f)}, 0.21f);
    for (int arm = 0; arm < 2 + variant % 2; ++arm) {
        const glm::vec3 out = Grower::bearing(goldenTurn * float(arm + variant));
        const glm::vec3 root = skywards * grower.between(1.1f, 1.9f);
        addStem(
            {root, root + 0.6f * out + skywards * grower.between(0.8f, 1.2f), 0.17f * out - 0.25f * skywards},
            0.14f);
    }
    return std::move(grower).finish(Foliage::Maize, Foliage::Maize);
}

/// A ball with slices knocked off.
Asset growRock(int variant) {
    Grower grower(variant);
    std::array<glm::vec4, 22> cuts{};
    for (glm::vec4& cut : cuts)
        cut = {grower.anyWay(), grower.between(0.68f, 0.95f)};
    const auto surfaceAt = [&](glm::vec3 way) {
        way = glm::normalize(way);
        float radius = 1;
        for (const glm::vec4 cut : cuts)
            radius = std::min(radius, cut.w / std::max(glm::dot(way, glm::vec3(cut)), 0.01f));
        return way * radius * glm::vec3(1, 0.68f, 0.8f) + 0.22f * skywards;
    };
    constexpr int side = 6;
    Mesh mesh;
    for (int face = 0; face < 6; ++face) {
        glm::vec3 out(0);
        out[face / 2] = face % 2 == 0 ? 1 : -1;
        const glm::vec3 up = out.y == 0 ? skywards : glm::vec3(0, 0, 1);
        const glm::vec3 right = glm::cross(up, out);
        for (int at = 0; at < side * side; ++at) {
            const glm::vec2 uv = glm::vec2(glm::ivec2(at % side, at / side)) / float(side - 1);
            const glm::vec3 way = out + right * (2 * uv.x - 1) + up * (2 * uv.y - 1);
            const glm::vec3 normal = glm::cross(surfaceAt(way + 0.1f * right) - surfaceAt(way - 0.1f * right),
                                                surfaceAt(way + 0.1f * up) - surfaceAt(way - 0.1f * up));
            mesh.vertices.push_back(
                {surfaceAt(way), glm::normalize(normal), 0.45f * uv + 0.17f * float(face)});
        }
        joinLastRows(mesh, side, side);
    }
    return {
        .parts = {{std::move(mesh), {.diffuse = glm::vec3(1), .colourMap = {pictureOf(Foliage::Stone)}}}}};
}

constexpr auto grownModels = std::to_array<GrownModel>({
    {"pine",
     [](int variant) {
         return growTree({{{0, 6.3f, 0}, {2.3f, 2.7f, 2.3f}},
                          0.19f,
                          15,
                          1.15f,
                          -0.3f,
                          Foliage::Pine,
                          Foliage::Bark,
                          {255, 205, 170}},
                         variant);
     },
     0.0005f},
    {"spruce", growSpruce, 0.0003f},
    {"oak",
     [](int variant) {
         return growTree({{{0, 4.4f, 0}, {3.3f, 2.7f, 3.3f}},
                          0.3f,
                          17,
                          1.35f,
                          0,
                          Foliage::Oak,
                          Foliage::Bark,
                          {255, 255, 255},
                          4},
                         variant);
     },
     0.0006f},
    {"birch",
     [](int variant) {
         return growTree({{{0, 5.8f, 0}, {1.9f, 3.5f, 1.9f}, 0.4f, 0.5f},
                          0.12f,
                          16,
                          1.15f,
                          0.6f,
                          Foliage::Birch,
                          Foliage::BirchBark},
                         variant);
     },
     0.0009f},
    {"poplar",
     [](int variant) {
         return growTree({{{0, 8, 0}, {1.2f, 6.8f, 1.2f}}, 0.24f, 24, 1.25f, -1.1f, Foliage::Birch}, variant);
     },
     0.0004f},
    {"palm", growPalm, 0.001f},
    {"bush",
     [](int variant) {
         return growTree(
             {{{0, 0.5f, 0}, {0.8f, 0.55f, 0.8f}, 0.6f, 0.45f}, 0.03f, 7, 0.55f, -0.3f, Foliage::Oak},
             variant);
     },
     0.008f},
    {"rock", growRock, 0},
    {"cactus", growCactus, 0},
    {"grass", [](int variant) { return growSward(variant, Foliage::Grass, {0.62f, 0.36f}, 0.45f); }, 0.15f},
    {"wheat", [](int variant) { return growSward(variant, Foliage::Wheat, {0.85f, 0.9f}, 0.12f); }, 0.035f},
    {"maize", growMaize, 0.008f},
    {"crop", growMaize, 0.008f},
});

} // namespace

std::span<const GrownModel> GrownModel::all() {
    return grownModels;
}

const GrownModel* GrownModel::named(std::string_view name) {
    const auto* found = std::ranges::find(grownModels, name, &GrownModel::name);
    return found == grownModels.end() ? nullptr : found;
}

} // namespace tilth
