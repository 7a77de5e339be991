#pragma once

#include "base/Result.h"

#include <cstdint>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <typeindex>

namespace tilth {

/// Remembers immutable values by a key. Over its budget it forgets the least recently used, but never the
/// newest. Any thread may use it.
class ResultCache {
public:
    explicit ResultCache(size_t budgetBytes = 0) : budget_(budgetBytes) {}

    /// A key must always be used with the same T.
    template <class T>
    std::shared_ptr<const T> find(std::uint64_t key) {
        return std::static_pointer_cast<const T>(findAny(key));
    }

    /// The remembered value, or what `make()` gives: a Result<T>, where T has `bytes()`.
    template <class T, class Make>
    Result<std::shared_ptr<const T>> obtain(std::uint64_t key, Make make) {
        if (auto known = find<T>(key))
            return known;
        TILTH_TRY(T made, Result<T>(make()));
        auto value = std::make_shared<const T>(std::move(made));
        keep(key, value, value->bytes(), typeid(T));
        return value;
    }

    /// In place of any value that the key had.
    void keep(std::uint64_t key, std::shared_ptr<const void> value, size_t bytes, std::type_index type);

    /// How many values of a type it has been given.
    int countOf(std::type_index type);
    /// It takes effect when something is next remembered.
    void setBudget(size_t budgetBytes);

private:
    struct Entry {
        std::uint64_t key;
        std::shared_ptr<const void> value;
        size_t bytes;
    };

    std::shared_ptr<const void> findAny(std::uint64_t key);

    std::mutex mutex_;
    std::list<Entry> entries_; // Most recently used first.
    std::map<std::type_index, int> counts_;
    size_t budget_;
    size_t bytes_ = 0;
};

} // namespace tilth
