#include "spatial/LimitedOctree.h"

#include "base/Parallel.h"

#include <algorithm>
#include <bit>

namespace tilth {

LimitedOctree::LimitedOctree(const Box& bounds, int depth)
    : origin_(bounds.empty() ? glm::vec3(0) : bounds.min), side_(1 << std::clamp(depth, 0, 10)) {
    const glm::vec3 size = bounds.size();
    pageSize_ = std::max({size.x, size.y, size.z, 1e-3f}) * 1.0001f / float(side_);
}

int LimitedOctree::depthFor(size_t objects) {
    return (int(std::bit_width(objects / 400)) - 1) / 3 + (objects >= 400 ? 1 : 0);
}

std::uint32_t LimitedOctree::keyOf(const Box& box) const {
    const glm::vec3 place = (box.centre() - origin_) * (1 / pageSize_);
    const glm::vec3 size = box.size();
    // Written so that NaN fails.
    const bool fits = place.x >= 0 && place.y >= 0 && place.z >= 0 &&
                      std::max({place.x, place.y, place.z}) < float(side_) &&
                      std::max({size.x, size.y, size.z}) <= pageSize_;
    return fits ? (std::uint32_t(place.z) * side_ + std::uint32_t(place.y)) * side_ + std::uint32_t(place.x)
                : extraKey;
}

std::uint32_t LimitedOctree::pageAt(std::uint32_t key) {
    const auto [entry, isNew] = pageByKey_.try_emplace(key, std::uint32_t(pages_.size()));
    if (isNew) {
        const glm::vec3 corner =
            origin_ +
            glm::vec3(glm::uvec3(key % side_, key / side_ % side_, key / side_ / side_)) * pageSize_;
        pages_.push_back({key == extraKey ? Box{} : Box{corner, corner + pageSize_}});
        stale_.push_back(1);
    }
    return entry->second;
}

LimitedOctree::Handle LimitedOctree::add(const Box& box) {
    if (freeHandles_.empty()) {
        freeHandles_.push_back(Handle(objects_.size()));
        objects_.emplace_back();
    }
    const Handle object = freeHandles_.back();
    freeHandles_.pop_back();
    move(object, box);
    return object;
}

void LimitedOctree::move(Handle object, const Box& box) {
    Object& own = objects_[object];
    own.box = box;
    if (own.key != noKey)
        stale_[own.page] = 1;
    if (const std::uint32_t key = keyOf(box); key != own.key) {
        own.key = key;
        own.page = pageAt(key);
        stale_[own.page] = 1;
        pages_[own.page].gainedObjects = true;
        pages_[own.page].tree.items().push_back({box, object});
    }
}

void LimitedOctree::remove(Handle object) {
    stale_[objects_[object].page] = 1;
    objects_[object] = {};
    freeHandles_.push_back(object);
}

void LimitedOctree::rebuild(std::uint32_t index) {
    Page& page = pages_[index];
    std::vector<BoxTree::Item>& items = page.tree.items();
    size_t kept = 0;
    for (const BoxTree::Item& item : items) {
        const Handle number = item.number;
        Object& object = objects_[number];
        // Only the page that an object is in looks at its mark, so threads never share one.
        if (object.page != index || object.key == noKey ||
            (page.gainedObjects && std::exchange(object.seenIn, refreshes_) == refreshes_))
            continue;
        items[kept++] = {object.box, number};
    }
    items.resize(kept);
    page.gainedObjects = false;
    page.tree.build(page.cell);
}

void LimitedOctree::refresh() {
    ++refreshes_;
    std::vector<std::uint32_t> stale;
    for (std::uint32_t page = 0; page < pages_.size(); ++page)
        if (std::exchange(stale_[page], 0) != 0)
            stale.push_back(page);
    pagesRebuilt_ = int(stale.size());
    if (stale.empty())
        return;
    parallelFor(pagesRebuilt_, [&](int index) { rebuild(stale[index]); });

    top_.items().clear();
    for (std::uint32_t page = 0; page < pages_.size(); ++page)
        if (!pages_[page].tree.items().empty())
            top_.items().push_back({pages_[page].tree.bounds(), page});
    top_.build({origin_, origin_ + pageSize_ * float(side_)});
}

BoxTree::Pairs LimitedOctree::overlappingPairs() const {
    std::vector<BoxTree::Pairs> perPage(top_.items().size());
    parallelFor(int(perPage.size()), [&](int index) {
        const BoxTree::Item& page = top_.items()[index];
        const BoxTree& tree = pages_[page.number].tree;
        tree.pairsWithin(perPage[index]);
        top_.query([&](const Box& box) { return box.overlaps(page.box); },
                   [&](std::uint32_t other) {
                       if (other > page.number)
                           tree.pairsWith(pages_[other].tree, perPage[index]);
                   });
    });
    BoxTree::Pairs all;
    for (const BoxTree::Pairs& pairs : perPage)
        all.insert(all.end(), pairs.begin(), pairs.end());
    return all;
}

} // namespace tilth
