#include "base/ResultCache.h"

#include <algorithm>

namespace tilth {

std::shared_ptr<const void> ResultCache::findAny(std::uint64_t key) {
    const std::scoped_lock lock(mutex_);
    const auto found = std::ranges::find(entries_, key, &Entry::key);
    if (found == entries_.end())
        return nullptr;
    entries_.splice(entries_.begin(), entries_, found);
    return found->value;
}

void ResultCache::keep(std::uint64_t key, std::shared_ptr<const void> value, size_t bytes,
                       std::type_index type) {
    constexpr size_t mostEntries = 512; // Keeps the linear search short.
    std::list<Entry> forgotten;         // Freed after the lock is.
    const std::scoped_lock lock(mutex_);
    const auto forget = [&](auto entry) {
        bytes_ -= entry->bytes;
        forgotten.splice(forgotten.end(), entries_, entry);
    };
    if (const auto old = std::ranges::find(entries_, key, &Entry::key); old != entries_.end())
        forget(old);
    ++counts_[type];
    bytes_ += bytes;
    entries_.push_front({key, std::move(value), bytes});
    while (entries_.size() > 1 && (bytes_ > budget_ || entries_.size() > mostEntries))
        forget(std::prev(entries_.end()));
}

int ResultCache::countOf(std::type_index type) {
    const std::scoped_lock lock(mutex_);
    return counts_[type];
}

void ResultCache::setBudget(size_t budgetBytes) {
    const std::scoped_lock lock(mutex_);
    budget_ = budgetBytes;
}

} // namespace tilth
