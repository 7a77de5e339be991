#include "base/Text.h"
#include "io/RasterWriter.h"
#include "io/gltf/GltfFile.h"

namespace tilth {

Result<GltfFile::Json> GltfFile::referenceTo(const TextureMap& map) {
    const Texture& texture = *map.texture;
    const Mapping& mapping = map.mapping;
    const auto [image, isNew] = images_.try_emplace(&texture);
    if (isNew) {
        TILTH_TRY(const std::string bytes,
                  texture.encoded.empty() ? encodePng(texture.image, job_) : texture.encoded);
        image->second =
            push("images", {{"bufferView", addView(bytes, Use::Other)},
                            {"mimeType", bytes.starts_with("\xff\xd8") ? "image/jpeg" : "image/png"}});
    }
    // OpenGL's numbers.
    constexpr std::array wraps{10497, 33071, 33648};
    constexpr int nearest = 9728;
    constexpr int linear = 9729;
    constexpr int trilinear = 9987;
    const int sampler = pushOnce("samplers", {{"magFilter", mapping.isSmooth ? linear : nearest},
                                              {"minFilter", trilinear},
                                              {"wrapS", wraps[int(mapping.wrap[0])]},
                                              {"wrapT", wraps[int(mapping.wrap[1])]}});
    Json reference{{"index", pushOnce("textures", {{"source", image->second}, {"sampler", sampler}})}};
    if (mapping.uvSet > 0)
        reference["texCoord"] = mapping.uvSet;
    if (mapping.matrix() != glm::mat3(1)) {
        use("KHR_texture_transform");
        reference["extensions"]["KHR_texture_transform"] = {{"offset", listOf(mapping.offset)},
                                                            {"rotation", mapping.rotation},
                                                            {"scale", listOf(mapping.scale)}};
    }
    return reference;
}

Result<GltfFile::Json> GltfFile::extensionsOf(const Material& material) {
    Json extensions = material.extensions.empty() ? Json::object() : Json::parse(material.extensions);
    for (Json& extension : extensions)
        for (Json& value : extension)
            if (value.contains("index")) {
                TILTH_TRY(const Json reference, referenceTo(material.otherMaps.at(value["index"])));
                value.update(reference);
            }

    if (const float strength = std::max({material.emission.r, material.emission.g, material.emission.b});
        strength > 1 && material.isLit)
        extensions["KHR_materials_emissive_strength"] = {{"emissiveStrength", strength}};
    for (const auto& extension : extensions.items())
        use(extension.key());
    return extensions;
}

Result<int> GltfFile::addMaterial(const Material& material, std::string_view name) {
    const bool blends = material.alpha == Material::Alpha::Usual ? material.blends()
                                                                 : material.alpha == Material::Alpha::Blend;
    const bool isMatt =
        material.specular == glm::vec3(0) && material.metallic == 0 && material.extensions.empty();
    const glm::vec3 emission = glm::max(material.emission, 0.0f);
    Json entry{
        {"name", asPlainText(material.name.empty() ? name : material.name)},
        {"doubleSided", material.hasBack},
        {"alphaMode", blends               ? "BLEND"
                      : material.cutsOut() ? "MASK"
                                           : "OPAQUE"},
        {"emissiveFactor", listOf(emission / std::max({emission.r, emission.g, emission.b, 1.0f}))},
        {"pbrMetallicRoughness",
         {{"baseColorFactor", listOf(glm::clamp(glm::vec4(material.diffuse, material.opacity), 0.0f, 1.0f))},
          {"metallicFactor", material.metallic},
          {"roughnessFactor", isMatt ? 1 : material.roughness}}}};
    // Not as KHR_materials_specular, from which Blender 3.4 makes black surfaces.
    if (material.extensions.empty() && material.specular != glm::vec3(Material::usualSpecular))
        entry["extras"]["tilth_specular"] = listOf(material.specular);
    if (material.alpha == Material::Alpha::Mask)
        entry["alphaCutoff"] = material.cutoff;
    for (const auto& [place, map] : {std::pair{"/pbrMetallicRoughness/baseColorTexture", &material.colourMap},
                                     {"/pbrMetallicRoughness/metallicRoughnessTexture", &material.finishMap},
                                     {"/normalTexture", &material.normalMap},
                                     {"/occlusionTexture", &material.occlusionMap},
                                     {"/emissiveTexture", &material.emissionMap}})
        if (map->texture) {
            Json& reference = entry[Json::json_pointer(place)];
            TILTH_TRY(reference, referenceTo(*map));
            if (map->mapping.strength != 1)
                reference[map == &material.normalMap ? "scale" : "strength"] = map->mapping.strength;
        }
    TILTH_TRY(const Json extensions, extensionsOf(material));
    if (!extensions.empty())
        entry["extensions"] = extensions;
    return pushOnce("materials", std::move(entry));
}

} // namespace tilth
