#include "evaluation/AssetStore.h"

#include "base/Hash.h"
#include "base/Text.h"
#include "io/ModelReader.h"
#include "scene/BuiltInModels.h"

namespace tilth {

std::vector<FileStamp> AssetStore::files() const {
    std::vector<FileStamp> all;
    for (const auto& [name, model] : models_)
        all.insert(all.end(), model.first.begin(), model.first.end());
    for (const auto& [name, picture] : pictures_)
        all.push_back(picture.first.front());
    for (const auto& [name, text] : texts_)
        all.push_back(text.first.front());
    return all;
}

bool AssetStore::dropOutdated() {
    const auto isOutdated = [](const auto& entry) {
        return !std::ranges::all_of(entry.second.first, &FileStamp::isCurrent);
    };
    return std::erase_if(models_, isOutdated) + std::erase_if(pictures_, isOutdated) +
               std::erase_if(texts_, isOutdated) >
           0;
}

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
                                                             UpAxis up, const std::vector<Path>& folders,
                                                             const Job& job) {
    auto& [stamps, known] = models_[{name, type, up}];
    if (known)
        return known;
    if (!isBuiltInModel(name))
        stamps = {FileStamp::of(name)};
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
        part.material.forEachMap([this](TextureMap& map) { map.texture = shared(map.texture); });
    if (up != UpAxis::Declared)
        stored.asset.joints.front().rest.rotation =
            glm::angleAxis(glm::radians(up == UpAxis::Z ? -90.0f : 0), glm::vec3(1, 0, 0));
    stored.atRest = stored.posed(Pose::atRest(stored.asset), true);
    stored.legs = BoneChain::legsOf(stored.asset);
    std::ranges::transform(stored.files, std::back_inserter(stamps), FileStamp::of);
    known = std::make_shared<const StoredModel>(std::move(stored));
    return known;
}

Result<std::string> AssetStore::text(const std::string& file) {
    if (!texts_.contains(file)) {
        const FileStamp stamp = FileStamp::of(file);
        const Result<std::string> bytes = readFile(file);
        texts_.emplace(file, std::pair(std::vector{stamp}, bytes ? toUtf8(*bytes) : bytes));
    }
    return texts_.at(file).second;
}

Result<StoredPicture> AssetStore::picture(const std::string& file, const Job& job) {
    if (file.empty())
        return StoredPicture{};
    if (const auto known = pictures_.find(file); known != pictures_.end())
        return known->second.second;
    const FileStamp stamp = FileStamp::of(file);
    const Result<SharedTexture> read = readTexture(file, job);
    TILTH_CHECK(job.proceed());
    pictures_[file] = {{stamp},
                       read ? StoredPicture{shared(*read)} : StoredPicture{nullptr, {read.error().message}}};
    return pictures_[file].second;
}

} // namespace tilth
