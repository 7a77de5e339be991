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

} // namespace

Project::Project() {
    insert({"scene", SceneRoot{}});
}

Project::Project(std::vector<Node> nodes) : newest_(Id{nodes.size()}) {
    std::vector<std::pair<Id, std::shared_ptr<const Node>>> byId;
    std::array<std::vector<std::pair<Member, std::monostate>>, 3> members;
    std::vector<double> childCounts(nodes.size() + 1);
    for (Node& node : nodes) {
        const Id id = node.id = Id{byId.size() + 1};
        node.order = ++childCounts[size_t(node.parent)];
        members[0].push_back({{std::uint64_t(node.parent), node.order, id}, {}});
        members[1].push_back({{groupOf(node.kind()), 0, id}, {}});
        members[2].push_back({{groupOf(node.name), 0, id}, {}});
        byId.emplace_back(id, std::make_shared<const Node>(std::move(node)));
    }
    nodes_ = decltype(nodes_)::ofSorted(std::move(byId));
    const std::array indices{&byParent_, &byKind_, &byName_};
    parallelFor(int(indices.size()), [&](int index) {
        std::ranges::sort(members[index], {}, &std::pair<Member, std::monostate>::first);
        *indices[index] = Index::ofSorted(std::move(members[index]));
    });
}

const Node* Project::find(Id id) const {
    const auto* node = nodes_.find(id);
    return node ? node->get() : nullptr;
}

std::vector<const Node*> Project::membersOf(const Index& index, std::uint64_t group) const {
    std::vector<const Node*> members;
    index.forRange({group, -INFINITY, Id::None}, {group, INFINITY, Id::None},
                   [&](Member member, auto) { members.push_back(find(member.id)); });
    return members;
}

std::vector<const Node*> Project::children(Id parent) const {
    return membersOf(byParent_, std::uint64_t(parent));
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
    const Member* last = byParent_.keyBefore({std::uint64_t(parent), limit, Id::None});
    return last && last->group == std::uint64_t(parent) ? std::optional(last->order) : std::nullopt;
}

const Node* Project::only(const Kind& kind) const {
    const Member* last = byKind_.keyBefore({groupOf(kind), 0, beyondAllIds});
    return last && last->group == groupOf(kind) ? find(last->id) : nullptr;
}

Id Project::insert(Node node) {
    node.id = newest_ = Id{std::uint64_t(newest_) + 1};
    node.order = orderBefore(node.parent, INFINITY).value_or(0) + 1;
    byKind_.set({groupOf(node.kind()), 0, node.id}, {});
    replace(std::move(node));
    return newest_;
}

void Project::replace(Node node) {
    version_ = ++versionsMade;
    const Id id = node.id;
    const Node* old = find(id);
    if (!old || old->parent != node.parent || old->order != node.order) {
        if (old)
            byParent_.erase({std::uint64_t(old->parent), old->order, id});
        byParent_.set({std::uint64_t(node.parent), node.order, id}, {});
    }
    if (!old || old->name != node.name) {
        if (old)
            byName_.erase({groupOf(old->name), 0, id});
        byName_.set({groupOf(node.name), 0, id}, {});
    }
    nodes_.set(id, std::make_shared<const Node>(std::move(node)));
}

void Project::erase(Id id) {
    for (const Node* child : children(id))
        erase(child->id);
    const Node& node = *find(id);
    byParent_.erase({std::uint64_t(node.parent), node.order, id});
    byKind_.erase({groupOf(node.kind()), 0, id});
    byName_.erase({groupOf(node.name), 0, id});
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
