#pragma once

#include "spatial/Box.h"

#include <cstdint>
#include <span>
#include <vector>

namespace tilth {

/// A hierarchy of numbered boxes, made by halving a cell of space again and again.
class BoxTree {
public:
    struct Item {
        Box box;
        std::uint32_t number;
    };

    /// Change these, and then call build(). It reorders them, and is quickest if they are near the order it
    /// left.
    std::vector<Item>& items() { return items_; }
    const std::vector<Item>& items() const { return items_; }

    /// Halves `cell`, or the items' own extent if that is empty or fits them badly.
    void build(const Box& cell = {});

    Box bounds() const { return nodes_.empty() ? Box{} : nodes_.front().box; }

    /// Calls `visit(number)` for each item whose box passes. A box that holds one that passes must pass too.
    template <class Passes, class Visit>
    void query(Passes&& passes, Visit&& visit) const {
        for (std::uint32_t at = 0; at < nodes_.size();) {
            const Node& node = nodes_[at];
            const bool enters = passes(node.box);
            if (enters)
                for (const Item& item : leafItems(node))
                    if (passes(item.box))
                        visit(item.number);
            at = enters ? at + 1 : node.next;
        }
    }

    /// Calls `visit(box)` for every node.
    template <class Visit>
    void forEachNode(Visit visit) const {
        for (const Node& node : nodes_)
            visit(node.box);
    }

    using Pairs = std::vector<std::pair<std::uint32_t, std::uint32_t>>;
    /// Each appends the numbers of items whose boxes overlap.
    void pairsWithin(Pairs& pairs) const;
    void pairsWith(const BoxTree& other, Pairs& pairs) const;

private:
    /// In depth-first order, so an inner node's first child follows it.
    struct Node {
        Box box;
        std::uint32_t next; ///< The first node after all below this one.
        std::uint32_t firstItem : 27;
        std::uint32_t itemCount : 5; ///< 0 for an inner node.
    };
    static constexpr size_t leafSize = 12;

    std::span<const Item> leafItems(const Node& node) const {
        return {items_.data() + node.firstItem, node.itemCount};
    }
    Box addNode(std::span<Item> items, Box cell, int depth);
    void pairNodes(std::uint32_t mine, const BoxTree& other, std::uint32_t theirs, Pairs& pairs) const;

    std::vector<Item> items_;
    std::vector<Node> nodes_;
};

} // namespace tilth
