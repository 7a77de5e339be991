#include "project/Merge.h"

#include "project/NodeKinds.h"
#include "project/SceneGraph.h"

namespace tilth {

Result<Project> withChangesOf(Project now, const Project& start, const Project& changed) {
    if (now.isSameVersion(start))
        return changed;
    std::map<Id, const Node*> added;
    std::vector<std::pair<const Node*, const Node*>> altered;
    std::vector<Id> removed;
    Project::difference(start, changed, [&](const Node* before, const Node* after) {
        if (!before)
            added[after->id] = after;
        else if (after)
            altered.emplace_back(before, after);
        else
            removed.push_back(before->id);
    });

    // Both have given out the same new ids, so those of `changed` get others.
    std::map<Id, Id> ids;
    const auto holderOf = [&](const Node& node) -> Result<Id> {
        const Id holder = added.contains(node.parent) ? ids[node.parent] : node.parent;
        return now.find(holder) ? Result(holder)
                                : fail("what was to hold {} has been removed meanwhile", node.name);
    };
    for (const auto& [id, original] : added) {
        Node node = *original;
        TILTH_TRY(node.parent, holderOf(node));
        const Node* twin = findNodeKind(node.kind().name)->single ? now.only(node.kind()) : nullptr;
        node.id = ids[id] = twin && std::ranges::count(removed, twin->id) == 0 ? twin->id : now.insert(node);
        now.replace(std::move(node));
    }
    for (const auto& [before, after] : altered) {
        if (!now.find(after->id))
            continue;
        Node node = *now.find(after->id);
        std::vector<Assignment> values;
        for (const Parameter& key : node.kind().parameters)
            if (!key.derived && before->settings.get(key) != after->settings.get(key))
                values.push_back({&key, after->settings.get(key)});
        TILTH_TRY(node.settings, node.settings.with(values).at(node.name));
        node.name = before->name == after->name ? node.name : after->name;
        if (before->parent != after->parent || before->order != after->order) {
            TILTH_TRY(node.parent, holderOf(*after));
            if (isWithin(now, node.parent, node.id))
                return fail("{} has been moved meanwhile", node.name);
            node.order = after->order;
        }
        now.replace(std::move(node));
    }
    for (const Id id : removed)
        if (now.find(id))
            now.erase(id);
    return now;
}

} // namespace tilth
