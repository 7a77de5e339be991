#pragma once

#include "spatial/BoxTree.h"

#include <unordered_map>

namespace tilth {

/// The world index. Space is cut to a fixed depth into pages, whatever they hold. An object belongs to the
/// page of its centre, and each occupied page keeps a BoxTree made by halving the page. An object changes
/// page only when it crosses a border, and only pages in which something moved are built again. Objects that
/// are larger than a page, or outside the bounds, share one more page.
///
/// After changes, call refresh() before asking. Between changes any number of threads may ask.
class LimitedOctree {
public:
    using Handle = std::uint32_t;

    /// There are 2^depth pages along each side of the cube round `bounds`.
    LimitedOctree(const Box& bounds, int depth);
    /// The depth that gives 50 to 400 objects to a page, if they fill the bounds.
    static int depthFor(size_t objects);

    /// Handles count up from 0, and those of removed objects are given out again.
    Handle add(const Box& box);
    void move(Handle object, const Box& box);
    void remove(Handle object);
    void refresh();

    Box bounds() const { return top_.bounds(); }
    /// How many pages the last refresh() built.
    int pagesRebuilt() const { return pagesRebuilt_; }

    /// Calls `visit(handle)` for each object whose box passes. A box that holds one that passes must pass
    /// too.
    template <class Passes, class Visit>
    void query(Passes&& passes, Visit&& visit) const {
        top_.query(passes, [&](std::uint32_t page) { pages_[page].tree.query(passes, visit); });
    }

    /// Each pair of overlapping boxes once, in an order that does not depend on the threads.
    BoxTree::Pairs overlappingPairs() const;

    /// Calls `visit(cell, tree)` for each occupied page. The extra page's cell is empty.
    template <class Visit>
    void forEachPage(Visit visit) const {
        for (const BoxTree::Item& page : top_.items())
            visit(pages_[page.number].cell, pages_[page.number].tree);
    }

private:
    static constexpr std::uint32_t extraKey = UINT32_MAX - 1;
    static constexpr std::uint32_t noKey = UINT32_MAX;

    struct Object {
        Box box;
        std::uint32_t key = noKey; ///< Of its page's place.
        std::uint32_t page = 0;
        std::uint32_t seenIn = 0; ///< The last refresh that met it.
    };
    /// Until the next refresh, its tree may still list objects that have left, and list one twice.
    struct Page {
        Box cell;
        BoxTree tree;
        bool gainedObjects = false;
    };

    std::uint32_t keyOf(const Box& box) const;
    std::uint32_t pageAt(std::uint32_t key);
    void rebuild(std::uint32_t index);

    glm::vec3 origin_;
    int side_;
    float pageSize_;
    std::vector<Object> objects_;
    std::vector<Handle> freeHandles_;
    std::vector<Page> pages_;
    std::vector<std::uint8_t> stale_; // By page; apart from them, so that a move touches little memory.
    std::unordered_map<std::uint32_t, std::uint32_t> pageByKey_;
    BoxTree top_; // Over what the occupied pages hold.
    std::uint32_t refreshes_ = 0;
    int pagesRebuilt_ = 0;
};

} // namespace tilth
