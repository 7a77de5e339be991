#include "base/StageCache.h"

#include <algorithm>

namespace tilth {

std::shared_ptr<const void> StageCache::findAny(std::uint64_t key) {
    const auto found = std::ranges::find(entries_, key, &Entry::key);
    if (found == entries_.end())
        return nullptr;
    entries_.splice(entries_.begin(), entries_, found);
    return found->value;
}

void StageCache::keep(Entry entry) {
    constexpr size_t mostEntries = 256; // Keeps the linear search short.
    bytes_ += entry.bytes;
    entries_.push_front(std::move(entry));
    while (entries_.size() > 1 && (bytes_ > budget_ || entries_.size() > mostEntries)) {
        bytes_ -= entries_.back().bytes;
        entries_.pop_back();
    }
}

void StageCache::forget(std::uint64_t key) {
    if (!findAny(key))
        return;
    bytes_ -= entries_.front().bytes;
    entries_.pop_front();
}

} // namespace tilth
