#pragma once

#include "base/Id.h"

#include <boost/smart_ptr/intrusive_ptr.hpp>
#include <boost/smart_ptr/intrusive_ref_counter.hpp>

#include <cstdint>
#include <utility>
#include <vector>

namespace tilth {

/// An ordered map whose copies share structure: a copy is free, and a change costs about log n.
///
/// It is a treap whose priorities come from `priorityOf(key)`, so equal key sets have equal shapes. That lets
/// two versions be compared without visiting what they share. Shared entries never change, so a copy may be
/// read on one thread while another changes the original.
template <class Key, class T>
class PersistentMap {
    struct Entry;
    using Link = boost::intrusive_ptr<Entry>; // With shared_ptr, entries take half as much memory again.
    struct Entry : boost::intrusive_ref_counter<Entry> {
        Entry(const Key& ownKey, T ownValue, Link below, Link above)
            : value(std::move(ownValue)), key(ownKey), left(std::move(below)), right(std::move(above)) {}

        T value; // An empty one fits beside the count.
        Key key;
        Link left;
        Link right;
    };

public:
    static constexpr size_t entryBytes = sizeof(Entry) + 2 * sizeof(void*);

    /// In linear time, from `entryAt(index)`, which gives pairs in order of their keys.
    template <class EntryAt>
    static PersistentMap ofSorted(size_t size, EntryAt entryAt) {
        PersistentMap map;
        map.size_ = size;
        std::vector<Entry*> rightEdge;
        for (size_t index = 0; index < size; ++index) {
            auto [key, value] = entryAt(index);
            while (!rightEdge.empty() && outranks(key, rightEdge.back()->key))
                rightEdge.pop_back();
            Link& link = rightEdge.empty() ? map.root_ : rightEdge.back()->right;
            link = new Entry(key, std::move(value), std::move(link), nullptr);
            rightEdge.push_back(link.get());
        }
        return map;
    }

    size_t size() const { return size_; }

    const T* find(const Key& key) const {
        const Entry* entry = root_.get();
        while (entry && entry->key != key)
            entry = (key < entry->key ? entry->left : entry->right).get();
        return entry ? &entry->value : nullptr;
    }

    /// The greatest key below `limit`, or null.
    const Key* keyBefore(const Key& limit) const {
        const Key* best = nullptr;
        for (const Entry* entry = root_.get(); entry;) {
            const bool below = entry->key < limit;
            if (below)
                best = &entry->key;
            entry = (below ? entry->right : entry->left).get();
        }
        return best;
    }

    void set(const Key& key, T value) {
        Link* link = &root_;
        const auto rank = rankOf(key);
        while (*link && (*link)->key != key && rankOf((*link)->key) > rank) {
            Entry& entry = owned(*link);
            link = key < entry.key ? &entry.left : &entry.right;
        }
        if (*link && (*link)->key == key) {
            owned(*link).value = std::move(value);
            return;
        }
        auto [below, above] = divided(*link, key);
        *link = new Entry(key, std::move(value), std::move(below), std::move(above));
        ++size_;
    }

    void erase(const Key& key) {
        if (!find(key))
            return;
        --size_;
        root_ = erased(root_, key);
    }

    /// Calls `visit(key, value)` in order, from `first` up to but without `limit`.
    template <class Visit>
    void forRange(const Key& first, const Key& limit, Visit visit) const {
        walk(root_, first, limit, visit);
    }

    /// Calls `visit(before, after)` for each key whose value differs; a side that lacks the key is null.
    template <class Visit>
    static void difference(const PersistentMap& before, const PersistentMap& after, Visit visit) {
        compare(before.root_, after.root_, visit);
    }

private:
    static auto rankOf(const Key& key) { return std::pair(priorityOf(key), key); }
    static bool outranks(const Key& a, const Key& b) { return rankOf(a) > rankOf(b); }

    /// The entry, copied first if another version holds it too. A run of changes thus copies each path once.
    static Entry& owned(Link& link) {
        // The count is read with acquire order, so this follows any holder that has just let go.
        if (link->use_count() > 1)
            link = new Entry(*link);
        return *link;
    }

    static Link rebuilt(const Link& entry, Link left, Link right) {
        if (left == entry->left && right == entry->right)
            return entry;
        return new Entry(entry->key, entry->value, std::move(left), std::move(right));
    }

    /// The entries below and above `key`, which must be absent.
    static std::pair<Link, Link> divided(const Link& entry, const Key& key) {
        if (!entry)
            return {};
        if (entry->key < key) {
            auto [below, above] = divided(entry->right, key);
            return {rebuilt(entry, entry->left, std::move(below)), std::move(above)};
        }
        auto [below, above] = divided(entry->left, key);
        return {std::move(below), rebuilt(entry, std::move(above), entry->right)};
    }

    static Link joined(const Link& below, const Link& above) {
        if (!below || !above)
            return below ? below : above;
        return outranks(below->key, above->key) ? rebuilt(below, below->left, joined(below->right, above))
                                                : rebuilt(above, joined(below, above->left), above->right);
    }

    static Link erased(const Link& entry, const Key& key) {
        if (entry->key == key)
            return joined(entry->left, entry->right);
        return key < entry->key ? rebuilt(entry, erased(entry->left, key), entry->right)
                                : rebuilt(entry, entry->left, erased(entry->right, key));
    }

    template <class Visit>
    static void walk(const Link& entry, const Key& first, const Key& limit, Visit& visit) {
        if (!entry)
            return;
        if (first < entry->key)
            walk(entry->left, first, limit, visit);
        if (!(entry->key < limit))
            return;
        if (!(entry->key < first))
            visit(entry->key, entry->value);
        walk(entry->right, first, limit, visit);
    }

    template <class Visit>
    static void compare(const Link& before, const Link& after, Visit& visit) {
        if (before == after)
            return;
        if (before && after && before->key == after->key) {
            compare(before->left, after->left, visit);
            if (before->value != after->value)
                visit(&before->value, &after->value);
            compare(before->right, after->right, visit);
        } else if (!after || (before && outranks(before->key, after->key))) {
            const auto [below, above] = divided(after, before->key);
            compare(before->left, below, visit);
            visit(&before->value, static_cast<const T*>(nullptr));
            compare(before->right, above, visit);
        } else {
            const auto [below, above] = divided(before, after->key);
            compare(below, after->left, visit);
            visit(static_cast<const T*>(nullptr), &after->value);
            compare(above, after->right, visit);
        }
    }

    Link root_;
    size_t size_ = 0;
};

} // namespace tilth
