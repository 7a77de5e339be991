#include "project/Project.h"

#include "project/NodeKinds.h"

namespace tilth {
namespace {

constexpr Id beyondAllIds{UINT64_MAX};

std::uint64_t groupOf(const Kind& kind) {
    return reinterpret_cast<std::uintptr_t>(&kind);
}

} // namespace

Project::Project() {
    insert({"scene", SceneRoot{}});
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
    return membersOf(byParent_, std::uint64_t(parent));
}

std::vector<const Node*> Project::all(const Kind& kind) const {
    return membersOf(byKind_, groupOf(kind));
}

std::vector<const Node*> Project::all() const {
    std::vector<const Node*> nodes;
    nodes_.forRange(Id::None, beyondAllIds, [&](Id, const auto& node) { nodes.push_back(node.get()); });
    return nodes;
}

const Node* Project::only(const Kind& kind) const {
    const Member* last = byKind_.keyBefore({groupOf(kind), beyondAllIds});
    return last && last->group == groupOf(kind) ? find(last->id) : nullptr;
}

Id Project::insert(Node node) {
    node.id = newest_ = Id{std::uint64_t(newest_) + 1};
    byParent_.set({std::uint64_t(node.parent), node.id}, {});
    byKind_.set({groupOf(node.kind()), node.id}, {});
    replace(std::move(node));
    return newest_;
}

void Project::replace(Node node) {
    const Id id = node.id;
    nodes_.set(id, std::make_shared<const Node>(std::move(node)));
}

void Project::erase(Id id) {
    for (const Node* child : children(id))
        erase(child->id);
    const Node& node = *find(id);
    byParent_.erase({std::uint64_t(node.parent), id});
    byKind_.erase({groupOf(node.kind()), id});
    nodes_.erase(id);
}

void Project::difference(const Project& before, const Project& after,
                         const std::function<void(const Node*, const Node*)>& visit) {
    decltype(nodes_)::difference(before.nodes_, after.nodes_, [&](const auto* old, const auto* now) {
        const Node* a = old ? old->get() : nullptr;
        const Node* b = now ? now->get() : nullptr;
        if (!a || !b || a->name != b->name || a->parent != b->parent || a->settings != b->settings ||
            a->foreign != b->foreign)
            visit(a, b);
    });
}

} // namespace tilth
