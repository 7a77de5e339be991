#include "project/Offers.h"

#include "nature/GroundMaterial.h"
#include "nature/GroundTexture.h"
#include "nature/Scatter.h"
#include "scene/Bodies.h"
#include "scene/BuiltInModels.h"
#include "scene/Entity.h"
#include "scene/Light.h"
#include "scene/Particles.h"
#include "terrain/Mask.h"
#include "terrain/Spline.h"
#include "terrain/Stamp.h"

namespace tilth {
namespace {

template <class Make>
std::vector<Offer> offersByChoice(const Kind& kind, std::string_view key, Make make) {
    std::vector<Offer> offers;
    for (const std::string_view name : kind.find(key)->choices)
        offers.push_back({std::string(name), make(int(offers.size()))});
    return offers;
}

} // namespace

std::vector<Offer> stampOffers() {
    auto offers = offersByChoice(StampLayer::kind(), "shape",
                                 [](int index) { return StampLayer{StampLayer::Form(index)}; });
    offers.erase(offers.begin() + int(StampLayer::Form::Picture));
    return offers;
}

std::vector<Offer> splineOffers() {
    return offersByChoice(SplineLayer::kind(), "type",
                          [](int index) { return SplineLayer{.type = SplineLayer::Type(index)}; });
}

std::vector<Offer> scatterOffers() {
    return {{"pines", Scatter{}},
            {"oaks", Scatter{.model = "oak", .density = 20, .spacing = 6}},
            {"spruces",
             Scatter{.model = "spruce", .density = 150, .spacing = 3.5, .clumping = 0.9, .clumpSize = 90}},
            {"birches", Scatter{.model = "birch", .density = 80, .clumping = 0.9}},
            {"palms", Scatter{.model = "palm", .density = 30, .clumping = 0.8}},
            {"bushes", Scatter{.model = "bush",
                               .density = 120,
                               .spacing = 1.5,
                               .clumping = 0.8,
                               .clumpSize = 20,
                               .clearance = 1.5}},
            {"grass", Scatter{.model = "grass", .density = 70'000, .spacing = 0.1, .lean = 0.6, .range = 45}},
            {"wheat",
             Scatter{.model = "wheat", .density = 80'000, .spacing = 0.2, .variation = 0.12, .range = 70}},
            {"rocks", Scatter{.model = "rock", .density = 10, .variation = 0.6, .lean = 1}},
            {"crop", Scatter{.model = "maize", .pattern = Scatter::Pattern::Rows, .size = 2}, "Crop rows"}};
}

std::vector<Offer> speciesOffers() {
    return {{"species", Species{}, "Another species in the selected"}};
}

std::vector<Offer> groundMaterialOffers() {
    std::vector<Offer> offers;
    for (const std::string_view name : groundTextureNames())
        offers.push_back({std::string(name),
                          GroundMaterial{std::string(name), name == "rock" || name == "ice" ? 6.0 : 2.0}});
    return offers;
}

std::vector<Offer> maskOffers() {
    auto offers =
        offersByChoice(Mask::kind(), "type", [](int index) { return Mask::usual(Mask::Type(index)); });
    offers[int(Mask::Type::ToWater)].name = "near-water";
    return offers;
}

std::vector<Offer> entityOffers() {
    std::vector<Offer> offers;
    const auto& shapes = Entity::kind().find("shape")->choices;
    for (const std::string_view model : builtInModelNames())
        if (const std::string name(model); std::ranges::count(shapes, name) > 0)
            offers.push_back({name,
                              Entity{.place = {{0, 0.5, 0}},
                                     .shape = Shape(std::ranges::find(shapes, name) - shapes.begin())},
                              {},
                              "Primitive"});
        else
            offers.push_back({name, name == "figure" || name == "morph"
                                        ? Entity{.model = name, .clip = "0", .playing = Entity::Playing::Loop}
                                        : Entity{.model = name}});
    offers.push_back({"falling-box",
                      Entity{.place = {{0, 5, 0}, {20, 0, 10}},
                             .shape = Shape::Box,
                             .colour = Colour::fromHex(0xc98f4e),
                             .mass = 20},
                      {},
                      "Physics"});
    offers.push_back({"falling-ball",
                      Entity{.place = {{0, 5, 0}},
                             .shape = Shape::Sphere,
                             .colour = Colour::fromHex(0xd55e00),
                             .mass = 5,
                             .bounce = 0.6},
                      {},
                      "Physics"});
    return offers;
}

std::vector<Offer> lightOffers() {
    return {{"point-light", Light{.place = {{0, 2, 0}}}},
            {"spot-light", Light{.place = {{0, 3, 0}, {-90, 0, 0}}, .type = Light::Type::Spot}},
            {"directional-light",
             Light{.place = {{0, 4, 0}, {-45, 0, 0}}, .type = Light::Type::Directional, .intensity = 0.5}}};
}

std::vector<Offer> emitterOffers() {
    return offersByChoice(Emitter::kind(), "preset",
                          [](int index) { return Emitter{.preset = Emitter::Preset(index)}; });
}

std::vector<Offer> pointMassOffers() {
    return {{"point-mass", PointMass{.place = {{0, 3, 0}}}}};
}

} // namespace tilth
