#pragma once

#include "base/Job.h"
#include "io/Files.h"
#include "render/Model.h"
#include "scene/Entity.h"
#include "scene/Pose.h"
#include "scene/Skeleton.h"

#include <map>

namespace tilth {

/// A model as it was read, and ready to draw at rest.
struct StoredModel {
    Asset asset;
    SharedModel atRest;
    std::vector<std::string> files; ///< All that were read for it.
    Warnings warnings;
    bool isPlaceholder = false; ///< Then the one warning says why.
    std::vector<BoneChain> legs;

    SharedModel posed(const Pose& pose, bool simplifies = false) const;
};

struct StoredPicture {
    SharedTexture texture; ///< Null if it could not be read.
    Warnings warnings;
};

/// Holds each model and texture once, however many nodes use it.
/// Copies share what they hold. One thread at a time may use each.
class AssetStore {
public:
    /// `name` is a file or a built-in model. Only cancelling fails.
    Result<std::shared_ptr<const StoredModel>> model(const std::string& name, const std::string& type,
                                                     UpAxis up, const std::vector<Path>& folders,
                                                     const Job& job);
    Result<StoredPicture> picture(const std::string& file, const Job& job);

    Result<std::string> text(const std::string& file);

    /// All that it has read or looked for, as they were then.
    std::vector<FileStamp> files() const;
    /// Forgets what came from files that have changed. True if anything did.
    bool dropOutdated();

private:
    /// An equal one, if the store has it.
    SharedTexture shared(const SharedTexture& texture);

    template <class T>
    using Dated = std::pair<std::vector<FileStamp>, T>;
    std::map<std::tuple<std::string, std::string, UpAxis>, Dated<std::shared_ptr<const StoredModel>>> models_;
    std::map<std::string, Dated<StoredPicture>> pictures_;
    std::map<std::string, Dated<Result<std::string>>> texts_;
    std::map<std::uint64_t, std::weak_ptr<const Texture>> textures_;
};

} // namespace tilth
