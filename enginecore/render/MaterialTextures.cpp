#include "render/MaterialTextures.h"

#include "terrain/Sampling.h"

namespace tilth {
namespace {

Image enlarged(const Image& image, int side) {
    if (image.columns() == side)
        return image;
    Image large(side, side);
    const double scale = double(image.columns()) / side;
    for (int y = 0; y < side; ++y)
        for (int x = 0; x < side; ++x)
            large(x, y) = sampleBilinear(image, (glm::dvec2(x, y) + 0.5) * scale - 0.5);
    return large;
}

} // namespace

void MaterialTextures::uploadWeights(const MaterialWeights& weights) {
    glActiveTexture(GL_TEXTURE0 + WeightsUnit);
    glBindTexture(GL_TEXTURE_2D_ARRAY, weights_);
    const auto tiles = weights.tiles().values();
    if (const glm::ivec3 size(weights.shape().columns, weights.shape().rows, weights.groups());
        std::exchange(weightsSize_, size) != size) {
        gl::reserveLayers(weights_, GL_RGBA8, size, size.z);
        tileKeys_.assign(tiles.size(), 0);
    }
    for (size_t index = 0; index < tiles.size(); ++index)
        if (const MaterialWeights::Tile& tile = *tiles[index];
            std::exchange(tileKeys_[index], tile.key) != tile.key)
            for (int group = 0; group < weightsSize_.z; ++group)
                gl::fillLayer(group, tile.window, tile.groups[group].values().data());
}

void MaterialTextures::uploadPictures(const std::vector<SharedGroundTexture>& textures) {
    const bool isNew = std::exchange(pictures_, textures) != textures;
    int side = 1;
    for (const SharedGroundTexture& texture : textures)
        side = std::max(side, texture->colour.columns());
    for (const bool isColour : {true, false}) {
        glActiveTexture(GL_TEXTURE0 + (isColour ? GroundColoursUnit : GroundReliefUnit));
        glBindTexture(GL_TEXTURE_2D_ARRAY, isColour ? colours_ : reliefs_);
        if (!isNew)
            continue;
        gl::reserveLayers(isColour ? colours_ : reliefs_, isColour ? GL_SRGB8_ALPHA8 : GL_RGBA8,
                          glm::ivec2(side), int(textures.size()));
        for (int layer = 0; const SharedGroundTexture& texture : textures)
            gl::fillLayer(layer++, {0, 0, side, side},
                          enlarged(isColour ? texture->colour : texture->relief, side).values().data());
        gl::repeatWithMipmaps(GL_TEXTURE_2D_ARRAY);
    }
}

void MaterialTextures::bind(const gl::Program& program, const MaterialCover& cover, bool withPictures) {
    std::vector<SharedGroundTexture> textures;
    std::vector<glm::vec4> own;
    std::vector<glm::vec4> beneath;
    std::vector<glm::vec4> frames;
    std::vector<glm::vec4> means;
    for (const auto& [name, settings, texture] : cover.materials) {
        const auto layer = std::ranges::find(textures, texture) - textures.begin();
        if (layer == std::ssize(textures))
            textures.push_back(texture);
        const glm::vec3 filter = toLinear(settings.colour);
        own.emplace_back(texture->mean * filter * float(1 - settings.recolour), texture->grandeur);
        beneath.emplace_back(filter * float(settings.recolour), 0);
        const double turn = glm::radians(settings.rotation);
        frames.emplace_back(glm::dvec2(std::cos(turn), std::sin(turn)) / settings.tileSize,
                            settings.shuffles && !texture->hasRows, settings.shuffles);
        means.emplace_back(1.0f / glm::max(texture->mean, 1e-3f), layer);
    }
    for (std::vector<glm::vec4>* values : {&own, &beneath})
        values->resize(4 * cover.weights->groups(), glm::vec4(0));
    uploadWeights(*cover.weights);
    if (withPictures)
        uploadPictures(textures);
    program.set("materialWeights", WeightsUnit);
    program.set("materialColours", GroundColoursUnit);
    program.set("materialReliefs", GroundReliefUnit);
    program.set("materialOwn", own);
    program.set("materialBeneath", beneath);
    program.set("materialFrames", frames);
    program.set("materialPictures", means);
}

} // namespace tilth
