#include "project/History.h"

#include <algorithm>
#include <bit>

namespace tilth {
namespace {

/// What `node` holds that `other`, another version of it, does not.
size_t unsharedBytes(const Node* node, const Node* other) {
    if (!node)
        return 0;
    size_t bytes = sizeof(Node) + node->name.size() + node->kind().bytes;
    for (const Parameter& parameter : node->kind().parameters) {
        const Value value = node->settings.get(parameter);
        if (other && &other->kind() == &node->kind() && other->settings.get(parameter) == value)
            continue;
        if (const auto* blob = std::get_if<SharedBlob>(&value); blob && *blob)
            bytes += (*blob)->bytes.size();
        if (const auto* region = std::get_if<SharedRegion>(&value))
            (*region)->forEachRing([&](const Ring& ring) { bytes += ring.size() * sizeof(Point); });
    }
    return bytes;
}

/// 0 if nothing differs.
size_t bytesBetween(const Project& before, const Project& after) {
    size_t bytes = 0;
    size_t changed = 0;
    Project::difference(before, after, [&](const Node* old, const Node* now) {
        bytes += std::max(unsharedBytes(old, now), unsharedBytes(now, old));
        ++changed;
    });
    if (changed == 0)
        return 0;
    // Each change copies a path in up to four trees, and the paths of many changes overlap near the root.
    const size_t pathLength = 1 + std::bit_width(after.size() / changed);
    return bytes + changed * 4 * pathLength * PersistentMap<Id, std::shared_ptr<Node>>::entryBytes;
}

} // namespace

History::History(Project first, size_t budgetBytes)
    : steps_{{first}}, saved_(std::move(first)), budget_(budgetBytes) {}

void History::commit(Project project, std::string label) {
    preview_.reset();
    const size_t cost = bytesBetween(committed(), project);
    if (cost == 0)
        return;
    for (; canRedo(); steps_.pop_back())
        bytes_ -= steps_.back().bytes;
    steps_.push_back({std::move(project), std::move(label), cost});
    bytes_ += cost;
    while (bytes_ > budget_ && steps_.size() > 2) {
        steps_.pop_front();
        bytes_ -= std::exchange(steps_.front().bytes, 0);
    }
    position_ = steps_.size() - 1;
}

void History::amend(Project project) {
    if (!isModified())
        saved_ = project;
    steps_[position_].project = std::move(project);
}

void History::undo() {
    preview_.reset();
    position_ -= canUndo() ? 1 : 0;
}

void History::redo() {
    preview_.reset();
    position_ += canRedo() ? 1 : 0;
}

} // namespace tilth
