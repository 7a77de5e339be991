#include "Textures.h"

#include "base/Text.h"
#include "io/ImageReader.h"

#include <assimp/scene.h>
#include <stb/stb_image.h>

#include <algorithm>
#include <filesystem>
#include <optional>
#include <webp/decode.h>

namespace tilth {

namespace {

Image halved(const Image& image) {
    Image half((image.columns() + 1) / 2, (image.rows() + 1) / 2);
    for (int y = 0; y < half.rows(); ++y)
        for (int x = 0; x < half.columns(); ++x) {
            glm::ivec4 sum(2);
            for (int corner = 0; corner < 4; ++corner) {
                const Colour colour = image.clamped(2 * x + corner % 2, 2 * y + corner / 2);
                sum += glm::ivec4(colour.red, colour.green, colour.blue, colour.alpha);
            }
            const glm::u8vec4 mean(sum / 4);
            half(x, y) = {mean.r, mean.g, mean.b, mean.a};
        }
    return half;
}

SharedTexture textureFrom(Image image, std::string encoded) {
    while (std::max(image.columns(), image.rows()) > largestImageSide)
        image = halved(image);
    const bool holes = std::ranges::any_of(image.values(), [](Colour colour) { return colour.alpha < 128; });
    return std::make_shared<const Texture>(Texture{std::move(image), std::move(encoded), holes});
}

/// Whatever its case, since models made on Windows do not mind that.
std::optional<Path> fileIn(const Path& folder, const Path& name) {
    std::error_code error;
    if (is_regular_file(folder / name, error))
        return folder / name;
    for (const auto& entry : std::filesystem::directory_iterator((folder / name).parent_path(), error))
        if (lowerCase(entry.path().filename().string()) == lowerCase(name.filename().string()) &&
            entry.is_regular_file(error))
            return entry.path();
    return std::nullopt;
}

std::string withoutPercentCodes(std::string text) {
    for (size_t at = 0; (at = text.find('%', at)) != std::string::npos && at + 2 < text.size(); ++at)
        if (std::isxdigit(std::uint8_t(text[at + 1])) && std::isxdigit(std::uint8_t(text[at + 2])))
            text.replace(at, 3, 1, char(std::stoi(text.substr(at + 1, 2), nullptr, 16)));
    return text;
}

} // namespace

Result<SharedTexture> decodeTexture(const std::string& bytes) {
    glm::ivec3 size{};
    const auto* start = reinterpret_cast<const std::uint8_t*>(bytes.data());
    const bool isWebp = bytes.starts_with("RIFF");
    const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
        isWebp ? WebPDecodeRGBA(start, bytes.size(), &size.x, &size.y)
               : stbi_load_from_memory(start, int(bytes.size()), &size.x, &size.y, &size.z, 4),
        isWebp ? WebPFree : stbi_image_free);
    if (!pixels || size.x < 1 || size.y < 1)
        return fail("this is not a whole PNG, JPEG, WebP, BMP or TGA picture");
    Image image(size.x, size.y);
    std::copy_n(reinterpret_cast<const Colour*>(pixels.get()), image.values().size(), image.values().begin());
    return textureFrom(std::move(image),
                       bytes.starts_with("\x89PNG") || bytes.starts_with("\xff\xd8") ? bytes : "");
}

Result<SharedTexture> importTexture(const Path& file) {
    TILTH_TRY(const std::string bytes, readFile(file));
    return decodeTexture(bytes);
}

TextureFinder::TextureFinder(const aiScene* scene, const Path& model, std::vector<Path> folders,
                             ImportedFile& imported)
    : scene_(scene), model_(model), folders_(std::move(folders)), imported_(imported) {
    folders_.insert(folders_.begin(), {model.parent_path(), model.parent_path() / "textures"});
}

std::optional<Path> TextureFinder::locate(std::string reference) const {
    std::ranges::replace(reference, '\\', '/');
    const Path given(reference);
    const Path decoded(withoutPercentCodes(reference));
    for (const Path& folder : folders_)
        for (const Path& name : {given, given.filename(), decoded, decoded.filename()})
            if (auto file = fileIn(folder, name))
                return file;
    // A whole path from another computer may still name a folder beside the model's own.
    return given.has_parent_path()
               ? fileIn(model_.parent_path().parent_path() / given.parent_path().filename(), given.filename())
               : std::nullopt;
}

Result<SharedTexture> TextureFinder::load(const std::string& reference) {
    if (const aiTexture* inside = scene_ ? scene_->GetEmbeddedTexture(reference.c_str()) : nullptr) {
        if (inside->mHeight == 0)
            return decodeTexture({reinterpret_cast<const char*>(inside->pcData), inside->mWidth});
        Image image(int(inside->mWidth), int(inside->mHeight));
        std::transform(inside->pcData, inside->pcData + image.values().size(), image.values().begin(),
                       [](aiTexel texel) { return Colour{texel.r, texel.g, texel.b, texel.a}; });
        return textureFrom(std::move(image), {});
    }
    const std::optional<Path> file = locate(reference);
    if (!file)
        return fail("there is no such file beside the model or in a resource folder");
    imported_.files.push_back(*file);
    return importTexture(*file);
}

SharedTexture TextureFinder::named(const std::string& reference) {
    const auto [entry, isNew] = known_.try_emplace(reference);
    if (isNew) {
        if (const Result<SharedTexture> texture = load(reference))
            entry->second = *texture;
        else
            imported_.warnings.push_back(fmt::format("{}: texture '{}': {}", model_.string(),
                                                     asPlainText(reference), texture.error().message));
    }
    return entry->second;
}

SharedTexture TextureFinder::namesake() {
    for (const char* extension : {".png", ".jpg", ".bmp", ".tga"})
        if (const auto texture = load(model_.filename().replace_extension(extension)))
            return *texture;
    return nullptr;
}

} // namespace tilth
