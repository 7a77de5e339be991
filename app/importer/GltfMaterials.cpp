#include "GltfSource.h"
#include "base/Text.h"

namespace tilth {

namespace {

template <class Vector>
Vector vectorOf(const std::vector<double>& numbers, Vector usual) {
    for (int index = 0; index < std::min(Vector::length(), int(numbers.size())); ++index)
        usual[index] = float(numbers[index]);
    return usual;
}

template <class Vector>
Vector vectorIn(const nlohmann::json& holder, const char* key, Vector usual) {
    return vectorOf(holder.value(key, std::vector<double>()), usual);
}

/// White for no picture.
glm::vec4 meanOf(const SharedTexture& texture) {
    glm::dvec4 sum(0);
    for (const Colour colour : texture ? texture->image.values() : std::span<const Colour>())
        sum += glm::dvec4(toLinear(colour), colour.alpha / 255.0);
    return texture ? glm::vec4(sum / double(texture->image.values().size())) : glm::vec4(1);
}

} // namespace

TextureMap GltfSource::mapOf(int texture, int uvSet, const Json& extensions) {
    if (texture < 0)
        return {};
    const tinygltf::Texture& source = model.textures.at(texture);
    const int image = jsonOf(source.extensions).value("/EXT_texture_webp/source"_json_pointer, source.source);
    TextureMap map{image < 0 ? nullptr : picture(image)};
    Mapping& mapping = map.mapping;
    const Json transform = extensions.value("KHR_texture_transform", Json::object());
    mapping.uvSet = transform.value("texCoord", uvSet);
    mapping.offset = vectorIn(transform, "offset", mapping.offset);
    mapping.scale = vectorIn(transform, "scale", mapping.scale);
    mapping.rotation = transform.value("rotation", 0.0f);
    if (source.sampler >= 0) {
        const tinygltf::Sampler& sampler = model.samplers.at(source.sampler);
        for (int axis = 0; const int wrap : {sampler.wrapS, sampler.wrapT})
            mapping.wrap[axis++] = wrap == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE     ? Mapping::Wrap::Clamp
                                   : wrap == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? Mapping::Wrap::Mirror
                                                                                   : Mapping::Wrap::Repeat;
        mapping.isSmooth = sampler.magFilter != TINYGLTF_TEXTURE_FILTER_NEAREST;
    }
    return map;
}

TextureMap GltfSource::mapOf(const Json& reference) {
    return mapOf(reference.value("index", -1), reference.value("texCoord", 0),
                 reference.value("extensions", Json::object()));
}

void GltfSource::applyExtensions(Json extensions, Material& material) {
    const Json none = Json::object();
    material.isLit = !extensions.contains("KHR_materials_unlit");
    material.emission *=
        extensions.value("/KHR_materials_emissive_strength/emissiveStrength"_json_pointer, 1.0f);
    extensions.erase("KHR_materials_emissive_strength");
    material.transmission = std::clamp(
        extensions.value("/KHR_materials_transmission/transmissionFactor"_json_pointer, 0.0f), 0.0f, 1.0f);
    if (const float index = extensions.value("/KHR_materials_ior/ior"_json_pointer, 1.5f); index != 1.5f)
        material.specular = glm::vec3(std::pow((index - 1) / (index + 1), 2.0f));
    const Json specular = extensions.value("KHR_materials_specular", none);
    material.specular =
        glm::min(material.specular * vectorIn(specular, "specularColorFactor", glm::vec3(1)), 1.0f) *
        specular.value("specularFactor", 1.0f);

    if (const Json older = extensions.value("KHR_materials_pbrSpecularGlossiness", Json());
        older.is_object()) {
        const glm::vec4 diffuse = vectorIn(older, "diffuseFactor", glm::vec4(1));
        const glm::vec4 mean = meanOf(mapOf(older.value("specularGlossinessTexture", none)).texture);
        material.diffuse = diffuse;
        material.opacity = diffuse.a;
        material.colourMap = mapOf(older.value("diffuseTexture", none));
        material.finishMap = {};
        material.metallic = 0;
        material.specular = vectorIn(older, "specularFactor", glm::vec3(1)) * glm::vec3(mean);
        material.roughness = std::clamp(1 - older.value("glossinessFactor", 1.0f) * mean.a, 0.0f, 1.0f);
    }

    Json kept = none;
    for (const auto& [name, settings] : extensions.items()) {
        if (!name.starts_with("KHR_materials_") || !settings.is_object())
            continue;
        bool isDrawn = std::ranges::count(words("unlit ior specular pbrSpecularGlossiness"),
                                          name.substr(name.rfind('_') + 1)) > 0;
        Json& copy = kept[name] = none;
        for (const auto& [key, value] : settings.items()) {
            if (!value.is_object()) {
                copy[key] = value;
            } else if (TextureMap map = mapOf(value); map.texture) {
                copy[key] = {{"index", material.otherMaps.size()}};
                if (value.contains("scale"))
                    copy[key]["scale"] = value["scale"];
                material.otherMaps.push_back(std::move(map));
                isDrawn = isDrawn && key == "diffuseTexture";
            }
        }
        if (!isDrawn)
            warn(fmt::format("{} is kept for exports, but not drawn in full", asPlainText(name)));
    }
    material.extensions = kept.empty() ? "" : kept.dump();
}

Material GltfSource::material(int index) {
    // The format's own default is a rough white metal, which is nearly black under a plain sky.
    if (index < 0)
        return {.specular = glm::vec3(Material::usualSpecular), .alpha = Material::Alpha::Opaque};
    const tinygltf::Material& source = model.materials.at(index);
    const tinygltf::PbrMetallicRoughness& surface = source.pbrMetallicRoughness;
    const auto map = [&](const auto& info, double strength = 1) {
        TextureMap found = mapOf(info.index, info.texCoord, jsonOf(info.extensions));
        found.mapping.strength = float(strength);
        return found;
    };
    const glm::vec4 base = glm::clamp(vectorOf(surface.baseColorFactor, glm::vec4(1)), 0.0f, 1.0f);
    Material material{
        .diffuse = base,
        .specular = glm::vec3(Material::usualSpecular),
        .emission = vectorOf(source.emissiveFactor, glm::vec3(0)),
        .roughness = float(std::clamp(surface.roughnessFactor, 0.0, 1.0)),
        .metallic = float(std::clamp(surface.metallicFactor, 0.0, 1.0)),
        .opacity = base.a,
        .alpha = source.alphaMode == "BLEND"  ? Material::Alpha::Blend
                 : source.alphaMode == "MASK" ? Material::Alpha::Mask
                                              : Material::Alpha::Opaque,
        .cutoff = source.alphaMode == "MASK" ? float(std::max(source.alphaCutoff, 0.0)) : 0.5f,
        .hasBack = source.doubleSided,
        .colourMap = map(surface.baseColorTexture),
        .finishMap = map(surface.metallicRoughnessTexture),
        .normalMap = map(source.normalTexture, source.normalTexture.scale),
        .occlusionMap = map(source.occlusionTexture, std::clamp(source.occlusionTexture.strength, 0.0, 1.0)),
        .emissionMap = map(source.emissiveTexture),
        .name = source.name};
    if (source.extras.Has("tilth_specular"))
        material.specular = vectorIn(jsonOf(source.extras.Get<tinygltf::Value::Object>()), "tilth_specular",
                                     material.specular);
    applyExtensions(jsonOf(source.extensions), material);
    if (source.emissiveTexture.index >= 0 && !material.emissionMap.texture)
        material.emission = {}; // It would light the whole surface.
    if (material.alpha == Material::Alpha::Opaque)
        material.opacity = 1;
    return material;
}

} // namespace tilth
