#pragma once

#include "io/Files.h"
#include "project/Project.h"
#include "terrain/Terrain.h"

#include <condition_variable>
#include <set>

// Everything that follows from a Project is a product, and comes from here. A product is a function such as
// groundOf(query): it gathers its inputs from the project and from other products, and hands them to
// Query::derive with a plain function that builds it. That function sees nothing else, so a result cannot be
// stale.
namespace tilth {

/// A product's value, with a digest of all that went into it.
template <class T>
struct Derived : std::shared_ptr<const T> {
    std::uint64_t digest = 0;
};

/// What a building function gets besides its inputs. None of it may change the result.
template <class T>
struct Build {
    const T* previous; ///< The product's last value, for incremental work; null if there is none.
    const Job& job;
    ResultCache& parts; ///< For the tiles of terrain layers, which are keyed by their own content.
};

template <class T>
void addToDigest(Hash& hash, const T& input) {
    if constexpr (std::is_arithmetic_v<T> || std::is_convertible_v<T, std::string_view>) {
        hash.add(input);
    } else if constexpr (requires { input.digest(); }) {
        hash.add(input.digest());
    } else if constexpr (requires { input.digest + 0; }) {
        hash.add(input.digest);
    } else if constexpr (requires { T::kind(); }) {
        hash.add(Settings(input).digest());
    } else if constexpr (requires { input.hash(); }) {
        hash.add(input.hash().value());
    } else if constexpr (std::is_same_v<T, Project>) {
        hash.add(input.version());
    } else if constexpr (std::is_same_v<T, Region>) {
        addToDigest(hash, input.parts);
    } else if constexpr (std::is_same_v<T, std::vector<Point>>) {
        hash.add({reinterpret_cast<const char*>(input.data()), input.size() * sizeof(Point)});
    } else if constexpr (requires { input.has_value(); }) {
        input ? addToDigest(hash.add(true), *input) : addToDigest(hash, false);
    } else if constexpr (requires { input.begin(); }) {
        for (hash.add(input.size()); const auto& item : input)
            addToDigest(hash, item);
    } else if constexpr (requires { input->serial(); }) {
        hash.add(input->serial());
    } else {
        static_assert(std::is_enum_v<T>, "This input has no digest.");
        hash.add(std::int64_t(input));
    }
}

/// Keeps the last value of each product. Any thread may use it, and those that want the same value share one
/// build.
class Evaluator {
public:
    /// How often a T has been built.
    template <class T>
    int builds() {
        return cache_.countOf(typeid(T));
    }

    void setBudget(size_t bytes) { cache_.setBudget(bytes); }

private:
    friend class Query;

    struct Entry {
        std::uint64_t key = 0;
        std::vector<FileStamp> files;    ///< As they were when the build read them.
        std::weak_ptr<const void> value; ///< It outlasts the cache's budget while anyone holds it.
    };
    struct Made {
        std::shared_ptr<const void> value;
        size_t bytes = 0;
        std::vector<FileStamp> files;
    };
    using Make = std::function<Result<Made>(const void* previous)>;

    /// With no `make`, it gives null rather than build.
    Result<Derived<void>> obtain(std::uint64_t slot, std::uint64_t key, std::type_index type, const Job& job,
                                 const Make& make);

    ResultCache cache_{size_t(256) << 20};
    std::mutex mutex_;
    std::condition_variable built_;
    std::map<std::uint64_t, Entry> entries_;
    std::set<std::uint64_t> building_;
};

/// A snapshot of a project, with the evaluator to ask about it and the job that does the asking. It is a
/// value.
class Query {
public:
    /// Names the place where a product keeps its last value.
    struct Slot {
        Hash name;
        bool isSlow = false; ///< A hasty query does without it.
    };

    explicit Query(Project snapshot, Job work = {},
                   std::shared_ptr<Evaluator> evaluator = std::make_shared<Evaluator>());

    Project project;
    Job job;
    Derived<TerrainRecipe> terrain; ///< Null if the project has none.
    GridShape shape;                ///< The grid to work on: the terrain's own, unless on() gave another.
    bool isHasty = false;

    Query about(Project other) const { return Query(std::move(other), job, evaluator_); }
    Query during(Job other) const;
    Query part(double from, double to) const { return during(job.part(from, to)); }
    Query silent() const { return during(job.silent()); }
    Query on(const GridShape& grid) const;
    Query withVoidsFilled() const;

    Result<> needTerrain() const;
    Evaluator& evaluator() const { return *evaluator_; }
    ResultCache& parts() const { return evaluator_->cache_; }

    /// For a product that has a value of its own on each grid.
    Hash onGrid(std::string_view name) const { return shape.hash().add(name); }

    /// The last value if its inputs and files are the same, and otherwise a new one. A T may tell its
    /// `bytes()`, and the `files()` that it was read from.
    template <class T, class... Taken, class... Inputs>
    Result<Derived<T>> derive(Slot slot, Result<T> (*build)(const Build<T>&, Taken...),
                              const Inputs&... inputs) const {
        Hash key = slot.name.add(reinterpret_cast<std::uintptr_t>(build));
        (addToDigest(key, inputs), ...);
        const auto make = [&](const void* previous) -> Result<Evaluator::Made> {
            TILTH_TRY(T value, build({static_cast<const T*>(previous), job, parts()}, inputs...));
            Evaluator::Made made{nullptr, sizeof value};
            if constexpr (requires { value.bytes(); })
                made.bytes = value.bytes();
            if constexpr (requires { value.files(); })
                made.files = value.files();
            made.value = std::make_shared<const T>(std::move(value));
            return made;
        };
        TILTH_TRY(const Derived<void> found,
                  evaluator_->obtain(slot.name.value(), key.value(), typeid(T), job,
                                     isHasty && slot.isSlow ? Evaluator::Make() : make));
        return Derived<T>{std::static_pointer_cast<const T>(found), found.digest};
    }

private:
    void setTerrain(TerrainRecipe recipe);

    std::shared_ptr<Evaluator> evaluator_;
};

} // namespace tilth
