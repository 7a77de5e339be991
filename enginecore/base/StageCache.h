#pragma once

#include "base/Result.h"

#include <cstdint>
#include <list>
#include <memory>

namespace tilth {

/// Remembers results by a digest of all their inputs. Over its budget it forgets the least recently used, but
/// never the newest. One thread at a time may use it.
class StageCache {
public:
    /// Enough for one command not to work anything out twice.
    static constexpr size_t usualBudget = size_t(256) << 20;

    explicit StageCache(size_t budgetBytes = 0) : budget_(budgetBytes) {}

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
        keep({key, value, value->bytes()});
        return value;
    }

    /// Remembers a value in place of any that the key had.
    template <class T>
    void replace(std::uint64_t key, const std::shared_ptr<const T>& value) {
        forget(key);
        keep({key, value, value->bytes()});
    }

    size_t bytes() const { return bytes_; }
    /// It takes effect when something is next remembered.
    void setBudget(size_t budgetBytes) { budget_ = budgetBytes; }

private:
    struct Entry {
        std::uint64_t key;
        std::shared_ptr<const void> value;
        size_t bytes;
    };

    std::shared_ptr<const void> findAny(std::uint64_t key);
    void keep(Entry entry);
    void forget(std::uint64_t key);

    std::list<Entry> entries_; // Most recently used first.
    size_t budget_;
    size_t bytes_ = 0;
};

} // namespace tilth
