#include "project/AssetStore.h"

#include "base/Hash.h"
#include "io/AssetPipe.h"
#include "io/ModelReader.h"
#include "scene/BuiltInModels.h"

namespace tilth {

namespace {

std::filesystem::file_time_type lastChangeOf(const std::string& name) {
    std::error_code missing;
    return Path(name).is_absolute() ? std::filesystem::last_write_time(name, missing)
                                    : std::filesystem::file_time_type{};
}

} // namespace

SharedModel StoredModel::posed(const Pose& pose, bool simplifies) const {
    std::vector<Surface> surfaces(asset.parts.size());
    std::ranges::transform(asset.parts, surfaces.begin(), [](const Asset::Part& part) {
        return Surface{part.mesh.indices.size(), part.material};
    });
    return std::make_shared<const Model>(posedMesh(asset, pose), std::move(surfaces), simplifies);
}

SharedTexture AssetStore::shared(const SharedTexture& texture) {
    if (!texture)
        return nullptr;
    const std::span pixels = texture->image.values();
    std::weak_ptr<const Texture>& known =
        textures_[Hash()
                      .add(texture->image.columns())
                      .add({reinterpret_cast<const char*>(pixels.data()), pixels.size_bytes()})
                      .value()];
    if (SharedTexture alive = known.lock())
        return alive;
    known = texture;
    return texture;
}

Result<std::shared_ptr<const StoredModel>> AssetStore::model(const std::string& name, const std::string& type,
                                                             const std::vector<Path>& folders,
                                                             const Job& job) {
    const auto changed = lastChangeOf(name);
    auto& [readAt, known] = models_[{name, type}];
    if (known && readAt == changed)
        return known;

    StoredModel stored;
    Result<ImportedFile> read = isBuiltInModel(name) ? ImportedFile{.asset = makeBuiltInModel(name)}
                                                     : readModel(name, type, folders, job);
    TILTH_CHECK(job.proceed());
    if (read)
        stored = {.asset = std::move(read->asset),
                  .files = std::move(read->files),
                  .warnings = std::move(read->warnings)};
    else
        stored = {.asset = makeBuiltInModel({}),
                  .warnings = {read.error().message + "; a placeholder stands for it"},
                  .isPlaceholder = true};
    for (Asset::Part& part : stored.asset.parts)
        part.material.texture = shared(part.material.texture);
    stored.atRest = stored.posed(Pose::atRest(stored.asset), true);
    readAt = changed;
    known = std::make_shared<const StoredModel>(std::move(stored));
    return known;
}

Result<StoredPicture> AssetStore::picture(const std::string& file, const Job& job) {
    if (file.empty())
        return StoredPicture{};
    const auto changed = lastChangeOf(file);
    if (const auto known = pictures_.find(file); known != pictures_.end() && known->second.first == changed)
        return known->second.second;
    const Result<SharedTexture> read = readTexture(file, job);
    TILTH_CHECK(job.proceed());
    pictures_[file] = {changed,
                       read ? StoredPicture{shared(*read)} : StoredPicture{nullptr, {read.error().message}}};
    return pictures_[file].second;
}

} // namespace tilth
