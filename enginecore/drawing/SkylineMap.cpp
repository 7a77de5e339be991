#include "drawing/SkylineMap.h"

#include "drawing/HeightPatch.h"

namespace tilth {
namespace {

/// What is reflected. Its parts are products, so their addresses tell them apart while `held` keeps them.
struct Reflected {
    const DrawList& list;

    std::vector<std::shared_ptr<const void>> held() const {
        std::vector<std::shared_ptr<const void>> parts{list.ground, list.cover.photo, list.cover.colours,
                                                       list.cover.materials.weights};
        for (const MaterialCover::Entry& material : list.cover.materials.materials)
            parts.push_back(material.texture);
        for (const Stand& stand : list.stands)
            parts.push_back(stand.planting);
        return parts;
    }
    Hash hash() const {
        Hash all = Hash().add(Settings(list.ramp.look()).digest());
        for (const auto& part : held())
            all.add(reinterpret_cast<std::uintptr_t>(part.get()));
        for (const Band& band : list.ramp.bands())
            addToDigest(all, band);
        for (const MaterialCover::Entry& material : list.cover.materials.materials)
            addToDigest(all, material.settings);
        for (const Stand& stand : list.stands)
            for (const Stand::Look& look : stand.looks)
                all.add(look.model->serial());
        return all;
    }
};

struct HeldSkyline : Skyline {
    std::vector<std::shared_ptr<const void>> sources;
};

void raiseTrees(Skyline& skyline, const Stand& stand) {
    constexpr glm::vec3 leaves(0.035f, 0.065f, 0.02f);
    for (const auto& tile : stand.planting->tiles())
        for (const Plant& plant : tile->plants) {
            const Stand::Look& look = stand.looks[plant.form()];
            const glm::ivec2 at = skyline.shape.sampleAt(toMap(plant.position)) + 0.5;
            const float tall = 0.85f * plant.scale * look.model->tree()->bounds().max.y;
            if (glm::vec4& texel = skyline.texels(at.x, at.y); look.isGrown && tall > 3)
                texel = {leaves, std::max(texel.w, plant.position.y + tall)};
        }
}

Result<HeldSkyline> buildSkyline(const Build<HeldSkyline>& build, const Reflected& reflected) {
    const DrawList& list = reflected.list;
    const GridShape shape = list.ground->shape().thinnedTo(384);
    const auto sample = [&](const Window& window, Grid<float>& heights) {
        forSamples(shape, window, heights,
                   [&](float& height, Point point) { height = float(list.ground->heightNear(point)); });
    };
    TILTH_TRY(const HeightPatch patch, HeightPatch::paint(sample, shape, shape.whole(), build.job));
    HeldSkyline skyline{{shape, {shape.columns, shape.rows}}, reflected.held()};
    const Image colours = patch.colours(list.ramp, list.ground->range(), list.cover);
    std::ranges::transform(colours.values(), patch.heights.values(), skyline.texels.values().begin(),
                           [](Colour colour, float height) { return glm::vec4(toLinear(colour), height); });
    for (const Stand& stand : list.stands)
        raiseTrees(skyline, stand);
    return skyline;
}

} // namespace

Result<Derived<Skyline>> skylineOf(const Query& query, const DrawList& list) {
    TILTH_TRY(const auto skyline, query.derive({Hash().add("skyline"), true}, buildSkyline, Reflected{list}));
    return Derived<Skyline>{skyline, skyline.digest};
}

} // namespace tilth
