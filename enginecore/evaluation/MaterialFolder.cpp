#include "evaluation/MaterialFolder.h"

#include "base/Text.h"
#include "io/ImageReader.h"

#include <ranges>
#include <set>

namespace tilth {
namespace {

/// Packed has occlusion in red and roughness in green.
enum class Role { Colour, NormalGl, NormalDx, Roughness, Height, Occlusion, Packed };

/// By the last word that tells, since a name such as rough_wood_diff_1k may hold others.
std::optional<Role> roleOfPicture(const Path& file) {
    static const std::map<Role, std::string_view> spellings{
        {Role::Colour, "color colour col diff diffuse albedo basecolor"},
        {Role::NormalGl, "normalgl gl normal nor nrm"},
        {Role::NormalDx, "normaldx dx"},
        {Role::Roughness, "roughness rough rgh"},
        {Role::Height, "displacement disp height"},
        {Role::Occlusion, "ambientocclusion occlusion ao"},
        {Role::Packed, "arm"}};
    if (std::ranges::count(words(".png .jpg .jpeg .tif .tiff .bmp .tga .webp .exr"), extensionOf(file)) ==
            0 ||
        file.filename().string().starts_with('.'))
        return std::nullopt;
    const std::string stem = lowerCase(file.stem().string());
    const std::vector<std::string_view> parts = words(stem, "_-. ");
    for (const std::string_view part : parts | std::views::reverse) {
        if (std::ranges::count(words("preview spec bump metal metalness opacity mask"), part) > 0)
            break;
        for (const auto& [role, names] : spellings)
            if (std::ranges::count(words(names), part) > 0)
                return role;
    }
    return std::nullopt;
}

std::map<Role, std::set<Path>> picturesByRole(const Path& folder) {
    std::map<Role, std::set<Path>> found;
    std::error_code none;
    for (const Path& holder : {folder, folder / "textures"})
        for (const auto& entry : std::filesystem::directory_iterator(holder, none))
            if (const auto role = roleOfPicture(entry.path()))
                found[*role].insert(entry.path());
    return found;
}

/// The first picture that is read sets `side`.
Result<Image> readSquare(const Path& file, int& side, Warnings& warnings, const Job& job) {
    constexpr int largestRead = 16'384;
    constexpr int largestKept = 1024;
    TILTH_TRY(const ImageSource source, openImage(file));
    const RasterHeader& header = source.header;
    const int longer = std::max(header.columns, header.rows);
    if (longer > largestRead)
        return fail("{}: it has {} x {} pixels, and a material's have at most {} a side", file.string(),
                    header.columns, header.rows, withThousands(largestRead));
    if (side == 0) {
        side = longer > largestKept / 2 ? largestKept : largestKept / 2;
        if (longer > side || header.columns != header.rows)
            warnings.push_back(fmt::format("{}: its {} x {} pixels are used at {} x {}", file.string(),
                                           header.columns, header.rows, side, side));
    }
    return source.read(header.whole(), glm::ivec2(side), job);
}

GroundTexture packed(std::map<Role, Image> pictures) {
    Image colour = std::move(pictures.at(Role::Colour));
    Image relief(colour.columns(), colour.rows(), {128, 128, 215, 255});
    const auto forTexels = [&](Role role, Image& target, auto take) {
        const auto picture = pictures.find(role);
        for (size_t at = 0; picture != pictures.end() && at < target.values().size(); ++at)
            take(target.values()[at], picture->second.values()[at]);
    };
    forTexels(Role::Packed, relief,
              [](Colour& own, Colour given) { own = {128, 128, given.green, given.red}; });
    forTexels(Role::NormalDx, relief, [](Colour& own, Colour given) {
        own = {given.red, std::uint8_t(255 - given.green), own.blue, own.alpha};
    });
    forTexels(Role::NormalGl, relief,
              [](Colour& own, Colour given) { own = {given.red, given.green, own.blue, own.alpha}; });
    forTexels(Role::Roughness, relief, [](Colour& own, Colour given) { own.blue = given.red; });
    forTexels(Role::Occlusion, relief, [](Colour& own, Colour given) { own.alpha = given.red; });
    // Heights are centred, so that no material wins everywhere.
    double mean = 0;
    forTexels(Role::Height, colour,
              [&](Colour&, Colour given) { mean += given.red / double(colour.values().size()); });
    for (Colour& texel : colour.values())
        texel.alpha = 128;
    forTexels(Role::Height, colour, [&](Colour& own, Colour given) {
        own.alpha = std::uint8_t(std::clamp(128 + given.red - mean, 0.0, 255.0));
    });
    return GroundTexture::of(std::move(colour), std::move(relief));
}

} // namespace

std::vector<Path> MaterialFolder::picturesIn(const Path& folder) {
    std::vector<Path> files;
    for (const auto& [role, candidates] : picturesByRole(folder))
        files.push_back(*candidates.begin());
    return files;
}

Result<MaterialFolder> MaterialFolder::read(const Path& folder, const Job& job) {
    MaterialFolder material{
        placeholderGroundTexture(), {}, {FileStamp::of(folder), FileStamp::of(folder / "textures")}};
    const auto found = picturesByRole(folder);
    if (std::error_code none; !found.contains(Role::Colour)) {
        material.warnings.push_back(fmt::format(
            "{}: {}; a placeholder stands for it", folder.string(),
            std::filesystem::is_directory(folder, none)
                ? "no picture in it has Color, diff or albedo in its name"
                : fmt::format("it is no folder, and none of {}", fmt::join(groundTextureNames(), ", "))));
        return material;
    }
    std::map<Role, Image> pictures;
    int side = 0;
    for (const auto& [role, candidates] : found) {
        const Path& file = *candidates.begin();
        material.stamps.push_back(FileStamp::of(file));
        if (candidates.size() > 1)
            material.warnings.push_back(fmt::format("{} is used, and not {}", file.string(),
                                                    candidates.rbegin()->filename().string()));
        Result<Image> picture = readSquare(file, side, material.warnings, job);
        TILTH_CHECK(job.proceed());
        if (picture)
            pictures[role] = *std::move(picture);
        else
            material.warnings.push_back(picture.error().message + (role == Role::Colour
                                                                       ? "; a placeholder stands for it"
                                                                       : "; the material does without it"));
        if (!pictures.contains(Role::Colour))
            return material;
    }
    material.texture = std::make_shared<const GroundTexture>(packed(std::move(pictures)));
    return material;
}

} // namespace tilth
