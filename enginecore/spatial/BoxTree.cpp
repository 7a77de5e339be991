#include "spatial/BoxTree.h"

#include <algorithm>
#include <array>

namespace tilth {
namespace {

int longestAxis(const Box& box) {
    const glm::vec3 size = box.size();
    return size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
}

/// Moves the items whose centres are in the lower half of the cell to the front, and returns how many they
/// are.
size_t splitAtMiddle(std::span<BoxTree::Item> items, const Box& cell) {
    const int axis = longestAxis(cell);
    const float middle = cell.centre()[axis];
    return std::partition(items.begin(), items.end(),
                          [=](const BoxTree::Item& item) {
                              return item.box.min[axis] / 2 + item.box.max[axis] / 2 < middle;
                          }) -
           items.begin();
}

} // namespace

void BoxTree::build(const Box& cell) {
    nodes_.clear();
    if (!items_.empty())
        addNode(items_, cell, 0);
}

Box BoxTree::addNode(std::span<Item> items, Box cell, int depth) {
    const size_t index = nodes_.size();
    nodes_.emplace_back();
    Box bounds;
    if (items.size() <= leafSize) {
        for (const Item& item : items)
            bounds.add(item.box);
        nodes_[index] = {bounds, std::uint32_t(index + 1), std::uint32_t(items.data() - items_.data()),
                         std::uint32_t(items.size())};
        return bounds;
    }

    size_t lower = cell.empty() ? 0 : splitAtMiddle(items, cell);
    if (lower % items.size() == 0) {
        cell = {};
        for (const Item& item : items)
            cell.add(item.box.centre());
        lower = splitAtMiddle(items, cell);
    }
    const int axis = longestAxis(cell);
    Box lowerCell = cell;
    Box upperCell = cell;
    lowerCell.max[axis] = upperCell.min[axis] = cell.centre()[axis];
    // Halving space cannot part coincident items, and parts very unevenly spread ones only one at a time.
    constexpr int deepestHalving = 48;
    if (lower % items.size() == 0 || depth > deepestHalving) {
        lower = items.size() / 2;
        std::ranges::nth_element(items, items.begin() + std::ptrdiff_t(lower), {},
                                 [=](const Item& item) { return item.box.centre()[axis]; });
        lowerCell = upperCell = {};
    }
    bounds = addNode(items.first(lower), lowerCell, depth + 1);
    bounds.add(addNode(items.subspan(lower), upperCell, depth + 1));
    nodes_[index] = {bounds, std::uint32_t(nodes_.size()), 0, 0};
    return bounds;
}

void BoxTree::pairsWithin(Pairs& pairs) const {
    for (std::uint32_t at = 0; at < nodes_.size(); ++at) {
        const std::span<const Item> items = leafItems(nodes_[at]);
        if (items.empty() && nodes_[at + 1].box.overlaps(nodes_[nodes_[at + 1].next].box))
            pairNodes(at + 1, *this, nodes_[at + 1].next, pairs);
        for (size_t second = 1; second < items.size(); ++second)
            for (size_t first = 0; first < second; ++first)
                if (items[first].box.overlaps(items[second].box))
                    pairs.emplace_back(items[first].number, items[second].number);
    }
}

void BoxTree::pairsWith(const BoxTree& other, Pairs& pairs) const {
    if (bounds().overlaps(other.bounds()))
        pairNodes(0, other, 0, pairs);
}

// The two nodes' boxes overlap.
void BoxTree::pairNodes(std::uint32_t mine, const BoxTree& other, std::uint32_t theirs, Pairs& pairs) const {
    const Node& a = nodes_[mine];
    const Node& b = other.nodes_[theirs];
    if (a.itemCount == 0 && (b.itemCount > 0 || a.next - mine >= b.next - theirs)) {
        for (const std::uint32_t child : {mine + 1, nodes_[mine + 1].next})
            if (nodes_[child].box.overlaps(b.box))
                pairNodes(child, other, theirs, pairs);
        return;
    }
    if (b.itemCount == 0) {
        for (const std::uint32_t child : {theirs + 1, other.nodes_[theirs + 1].next})
            if (other.nodes_[child].box.overlaps(a.box))
                pairNodes(mine, other, child, pairs);
        return;
    }
    // Leaves mostly overlap by a sliver, which few of their items reach into.
    using Reaching = std::array<const Item*, leafSize>;
    const auto collect = [](std::span<const Item> items, const Box& box, Reaching& found) {
        size_t count = 0;
        for (const Item& item : items) {
            found[count] = &item;
            count += item.box.overlaps(box) ? 1 : 0;
        }
        return std::span(found).first(count);
    };
    Reaching fromA;
    Reaching fromB;
    const auto firsts = collect(leafItems(a), b.box, fromA);
    if (firsts.empty())
        return;
    for (const Item* second : collect(other.leafItems(b), a.box, fromB))
        for (const Item* first : firsts)
            if (first->box.overlaps(second->box))
                pairs.emplace_back(first->number, second->number);
}

} // namespace tilth
