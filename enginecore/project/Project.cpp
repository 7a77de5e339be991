#include "project/Project.h"

#include "base/Parallel.h"
#include "project/NodeKinds.h"

namespace tilth {
namespace {

constexpr Id beyondAllIds{UINT64_MAX};

std::uint64_t groupOf(const Kind& kind) {
    return reinterpret_cast<std::uintptr_t>(&kind);
}

std::uint64_t groupOf(std::string_view name) {
    return Hash().add(name).value();
}

template <class KeyOf>
auto indexOf(const std::vector<std::shared_ptr<const Node>>& nodes, KeyOf keyOf) {
    using Key = decltype(keyOf(*nodes.front()));
    std::vector<Key> keys(nodes.size());
    std::ranges::transform(nodes, keys.begin(), [&](const auto& node) { return keyOf(*node); });
    if (!std::ranges::is_sorted(keys))
        std::ranges::sort(keys);
    return PersistentMap<Key, std::monostate>::ofSorted(
        keys.size(), [&](size_t at) { return std::pair(keys[at], std::monostate()); });
}

} // namespace

Project::Project() {
    insert({"scene", SceneRoot{}});
}

Project::Project(std::vector<Node> nodes) : newest_(Id{nodes.size()}) {
    std::vector<std::shared_ptr<const Node>> byId;
    byId.reserve(nodes.size());
    std::vector<double> childCounts(nodes.size() + 1);
    for (Node& node : nodes) {
        node.id = Id{byId.size() + 1};
        node.order = ++childCounts[size_t(node.parent)];
        byId.push_back(std::make_shared<const Node>(std::move(node)));
    }
    std::vector<Node>().swap(nodes);
    parallelFor(3, [&](int index) {
        if (index == 0)
            byParent_ =
                indexOf(byId, [](const Node& node) { return Child{node.parent, node.order, node.id}; });
        else if (index == 1)
            byKind_ = indexOf(byId, [](const Node& node) { return Member{groupOf(node.kind()), node.id}; });
        else
            byName_ = indexOf(byId, [](const Node& node) { return Member{groupOf(node.name), node.id}; });
    });
    nodes_ = decltype(nodes_)::ofSorted(
        byId.size(), [&](size_t at) { return std::pair(Id{at + 1}, std::move(byId[at])); });
}

const Node* Project::find(Id id) const {
    const auto* node = nodes_.find(id);
    return node ? node->get() : nullptr;
}

std::vector<const Node*> Project::membersOf(const Index& index, std::uint64_t group) const {
    std::vector<const Node*> members;
    index.forRange({group, Id::None}, {group, beyondAllIds},
                   [&](Member member, auto) { members.push_back(find(member.id)); });
    return members;
}

std::vector<const Node*> Project::children(Id parent) const {
    std::vector<const Node*> nodes;
    byParent_.forRange({parent, -INFINITY, Id::None}, {parent, INFINITY, Id::None},
                       [&](Child child, auto) { nodes.push_back(find(child.id)); });
    return nodes;
}

std::vector<const Node*> Project::all(const Kind& kind) const {
    return membersOf(byKind_, groupOf(kind));
}

std::vector<const Node*> Project::all() const {
    return between(Id::None, beyondAllIds);
}

std::vector<const Node*> Project::between(Id first, Id limit) const {
    std::vector<const Node*> nodes;
    nodes_.forRange(first, limit, [&](Id, const auto& node) { nodes.push_back(node.get()); });
    return nodes;
}

std::vector<const Node*> Project::named(std::string_view name) const {
    std::vector<const Node*> nodes = membersOf(byName_, groupOf(name));
    std::erase_if(nodes, [&](const Node* node) { return node->name != name || node->id == Id::Root; });
    return nodes;
}

std::optional<double> Project::orderBefore(Id parent, double limit) const {
    const Child* last = byParent_.keyBefore({parent, limit, Id::None});
    return last && last->parent == parent ? std::optional(last->order) : std::nullopt;
}

const Node* Project::only(const Kind& kind) const {
    const Member* last = byKind_.keyBefore({groupOf(kind), beyondAllIds});
    return last && last->group == groupOf(kind) ? find(last->id) : nullptr;
}

Id Project::insert(Node node) {
    node.id = newest_ = Id{std::uint64_t(newest_) + 1};
    node.order = orderBefore(node.parent, INFINITY).value_or(0) + 1;
    byKind_.set({groupOf(node.kind()), node.id}, {});
    replace(std::move(node));
    return newest_;
}

void Project::replace(Node node) {
    version_ = ++versionsMade;
    const Id id = node.id;
    const Node* old = find(id);
    if (!old || old->parent != node.parent || old->order != node.order) {
        if (old)
            byParent_.erase({old->parent, old->order, id});
        byParent_.set({node.parent, node.order, id}, {});
    }
    if (!old || old->name != node.name) {
        if (old)
            byName_.erase({groupOf(old->name), id});
        byName_.set({groupOf(node.name), id}, {});
    }
    nodes_.set(id, std::make_shared<const Node>(std::move(node)));
}

void Project::erase(Id id) {
    for (const Node* child : children(id))
        erase(child->id);
    const Node& node = *find(id);
    byParent_.erase({node.parent, node.order, id});
    byKind_.erase({groupOf(node.kind()), id});
    byName_.erase({groupOf(node.name), id});
    nodes_.erase(id);
    version_ = ++versionsMade;
}

void Project::difference(const Project& before, const Project& after,
                         const std::function<void(const Node*, const Node*)>& visit) {
    decltype(nodes_)::difference(before.nodes_, after.nodes_, [&](const auto* old, const auto* now) {
        const Node* a = old ? old->get() : nullptr;
        const Node* b = now ? now->get() : nullptr;
        if (!a || !b || a->name != b->name || a->parent != b->parent || a->order != b->order ||
            a->settings != b->settings || a->foreign != b->foreign)
            visit(a, b);
    });
}

} // namespace tilth
