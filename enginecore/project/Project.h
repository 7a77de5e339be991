#pragma once

#include "base/Id.h"
#include "base/PersistentMap.h"
#include "base/Settings.h"

namespace tilth {

/// What a file held that this version of Tilth does not know. It is written back as it came.
struct ForeignXml {
    struct Attribute {
        std::string element; ///< A vector's element, such as "position"; empty for the node's own.
        std::string name;
        std::string value;
    };
    std::vector<Attribute> attributes;
    std::vector<std::string> children; ///< Elements and comments, as XML.
};

/// Anything with a name and parameters: the terrain, a layer, a colour band, a sensor.
struct Node {
    std::string name;
    Settings settings;
    std::shared_ptr<const ForeignXml> foreign;
    Id id = Id::None;
    Id parent = Id::None;

    const Kind& kind() const { return settings.kind(); }
    template <class T>
    const T* as() const {
        return settings.as<T>();
    }
};

/// Everything the user authored, as a tree of nodes under Id::Root. It is a value: a copy is free, shares all
/// that did not change, and may be read on any thread. Pointers to nodes live as long as a copy that holds
/// them.
///
/// The changing members keep the tree consistent and check nothing else; the functions in Edits.h do.
class Project {
public:
    Project();

    size_t size() const { return nodes_.size(); }
    const Node* find(Id id) const;
    const Node& root() const { return *find(Id::Root); }
    /// The node that was inserted last.
    Id newest() const { return newest_; }

    std::vector<const Node*> children(Id parent) const;
    /// In the order they were inserted.
    std::vector<const Node*> all(const Kind& kind) const;
    std::vector<const Node*> all() const;

    /// For kinds of which a project has at most one; null if it has none.
    const Node* only(const Kind& kind) const;
    template <class T>
    const T* only() const {
        const Node* node = only(T::kind());
        return node ? node->as<T>() : nullptr;
    }

    /// Gives the node an id and makes it its parent's last child.
    Id insert(Node node);
    /// Swaps in a node with the same id, parent and kind.
    void replace(Node node);
    /// Removes its descendants too.
    void erase(Id id);

    /// Calls `visit(before, after)` for each node that differs, in about log n each; a missing side is null.
    static void difference(const Project& before, const Project& after,
                           const std::function<void(const Node*, const Node*)>& visit);
    /// True for copies of one value. Projects that were built apart are never the same version.
    bool isSameVersion(const Project& other) const { return nodes_.isSameVersion(other.nodes_); }

private:
    /// Sorts nodes into groups, by parent or by kind.
    struct Member {
        std::uint64_t group;
        Id id;

        auto operator<=>(const Member&) const = default;
        friend std::uint64_t priorityOf(Member member) {
            return scramble(priorityOf(member.id) ^ member.group);
        }
    };
    using Index = PersistentMap<Member, std::monostate>;

    std::vector<const Node*> membersOf(const Index& index, std::uint64_t group) const;

    PersistentMap<Id, std::shared_ptr<const Node>> nodes_;
    Index byParent_;
    Index byKind_;
    Id newest_ = Id::None;
};

} // namespace tilth
