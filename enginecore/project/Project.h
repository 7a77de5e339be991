#pragma once

#include "base/PersistentMap.h"
#include "base/Settings.h"

#include <atomic>

namespace tilth {

/// What a node's XML held besides its parameters. Elements are named by their path below the node's own, such
/// as "model/geometry".
struct ForeignXml {
    // What this version of Tilth does not know is written back as it came.
    struct Attribute {
        std::string element;
        std::string name;
        std::string value;
    };
    struct Child {
        std::string element;
        std::string xml;
    };
    /// It is written again for as long as what it stood for keeps its digest.
    struct Include {
        std::string element;
        std::string file;
        std::uint64_t digest = 0;
    };
    /// Where a value was written, for problems that show only once other files are read.
    struct Origin {
        const Parameter* parameter;
        std::string text;
        std::string place;
    };

    std::vector<Attribute> attributes;
    std::vector<Child> children;
    std::vector<Include> includes;
    std::vector<Origin> origins;
};

/// Anything with a name and parameters: the terrain, a layer, a colour band, a sensor.
struct Node {
    std::string name;
    Settings settings;
    std::shared_ptr<const ForeignXml> foreign;
    Id id = Id::None;
    Id parent = Id::None;
    double order = 0; ///< Among its parent's children.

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
    /// The same as inserting them one by one, and far quicker. The first is the root, and each names its
    /// parent by the id that it gets: its place in the list, counted from Id::Root.
    explicit Project(std::vector<Node> nodes);

    size_t size() const { return nodes_.size(); }
    const Node* find(Id id) const;
    const Node& root() const { return *find(Id::Root); }
    /// The node that was inserted last.
    Id newest() const { return newest_; }

    std::vector<const Node*> children(Id parent) const;
    bool hasChildren(Id parent) const { return orderBefore(parent, INFINITY).has_value(); }
    /// The greatest order below `limit` among the parent's children.
    std::optional<double> orderBefore(Id parent, double limit) const;
    std::vector<const Node*> named(std::string_view name) const;
    /// From `first` up to but without `limit`.
    std::vector<const Node*> between(Id first, Id limit) const;
    /// In the order they were inserted.
    std::vector<const Node*> all(const Kind& kind) const;
    std::vector<const Node*> all() const;

    template <class T>
    std::vector<T> every() const {
        std::vector<T> found;
        for (const Node* node : all(T::kind()))
            found.push_back(*node->as<T>());
        return found;
    }

    /// For kinds of which a project has at most one; null if it has none.
    const Node* only(const Kind& kind) const;
    template <class T>
    const T* only() const {
        const Node* node = only(T::kind());
        return node ? node->as<T>() : nullptr;
    }

    /// With its defaults, if the project has none.
    template <class T>
    T onlyOrUsual() const {
        const T* settings = only<T>();
        return settings ? *settings : T{};
    }

    /// Gives the node an id and makes it its parent's last child.
    Id insert(Node node);
    /// Swaps in a node with the same id and kind.
    void replace(Node node);
    /// Removes its descendants too.
    void erase(Id id);

    /// Calls `visit(before, after)` for each node that differs, in about log n each; a missing side is null.
    static void difference(const Project& before, const Project& after,
                           const std::function<void(const Node*, const Node*)>& visit);
    /// The same for copies of one value, and never for projects that were built or changed apart.
    std::uint64_t version() const { return version_; }
    bool isSameVersion(const Project& other) const { return version_ == other.version_; }

private:
    /// Sorts nodes into groups, by kind or name.
    struct Member {
        std::uint64_t group;
        Id id;

        auto operator<=>(const Member&) const = default;
        friend std::uint64_t priorityOf(Member member) {
            return scramble(priorityOf(member.id) ^ member.group);
        }
    };
    struct Child {
        Id parent;
        double order;
        Id id;

        auto operator<=>(const Child&) const = default;
        friend std::uint64_t priorityOf(Child child) { return priorityOf(child.id); }
    };
    using Index = PersistentMap<Member, std::monostate>;

    std::vector<const Node*> membersOf(const Index& index, std::uint64_t group) const;

    PersistentMap<Id, std::shared_ptr<const Node>> nodes_;
    PersistentMap<Child, std::monostate> byParent_;
    Index byKind_;
    Index byName_;
    Id newest_ = Id::None;
    static inline std::atomic<std::uint64_t> versionsMade = 0;
    std::uint64_t version_ = ++versionsMade;
};

} // namespace tilth
