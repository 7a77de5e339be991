#include "project/Offers.h"

#include "scene/Bodies.h"
#include "scene/BuiltInModels.h"
#include "scene/Entity.h"
#include "scene/Light.h"
#include "scene/Particles.h"
#include "scene/Scatter.h"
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
            {"rocks", Scatter{.model = "rock", .density = 10, .variation = 0.6, .lean = 1}},
            {"crop", Scatter{.model = "crop", .pattern = Scatter::Pattern::Rows, .size = 2}, "Crop rows"}};
}

std::vector<Offer> maskOffers() {
    return offersByChoice(Mask::kind(), "type", [](int index) { return Mask::usual(Mask::Type(index)); });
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
                                        ? Entity{.model = name, .clip = 0, .playing = Entity::Playing::Loop}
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
