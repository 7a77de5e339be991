#pragma once

#include "base/Result.h"

#include <glm/glm.hpp>
#include <tilth/law.h>

#include <array>
#include <cstdint>
#include <map>
#include <span>
#include <string_view>

namespace tilth {

/// Named arrays over a number of bodies. It gives no name a meaning.
class PropertyStore {
public:
    struct Format {
        TilthLayout layout = TilthDense;
        std::uint32_t components = 1;
        TilthType type = TilthDouble;
        bool operator==(const Format&) const = default;
        /// Such as "sparse, 3 doubles".
        std::string text() const;
    };

    size_t bodies() const { return bodies_; }
    /// Changes whenever a view may have gone stale.
    std::uint64_t revision() const { return revision_; }
    /// Changes the revision, and nothing else.
    void renew() { ++revision_; }
    /// Removes every body and property.
    void clear() {
        properties_.clear();
        bodies_ = 0;
        renew();
    }

    /// Fails if a lent array has no room.
    Result<> addBodies(size_t count);
    /// The last body takes its number, and rows that name it go.
    Result<> removeBody(size_t body);

    /// All its values are 0. It replaces any of that name.
    Result<> declare(const std::string& name, Format format);
    Result<> lend(const std::string& name, Format format, void* const* columns, size_t capacity);
    Result<> setField(const std::string& name, std::uint32_t components, TilthSample sample, void* field);
    Result<> addRow(std::string_view name, const std::vector<std::uint32_t>& bodies,
                    const std::vector<double>& values);
    void remove(const std::string& name);

    /// Nothing if there is no such property.
    std::optional<Format> formatOf(std::string_view name) const;
    TilthProperty view(std::string_view name);
    size_t bytes(std::string_view name) const;

    template <class T = double>
    std::span<T> column(std::string_view name, int component = 0) {
        const TilthProperty found = view(name);
        return {static_cast<T*>(found.columns[component]), found.rows};
    }
    /// Of a property with three doubles.
    glm::dvec3 vector(std::string_view name, size_t row);
    void setVector(std::string_view name, size_t row, glm::dvec3 value);

    static size_t bodiesPerRow(TilthLayout layout) { return layout <= TilthTriples ? layout : 0; }
    static size_t sizeOf(TilthType type) { return type == TilthDouble ? 8 : 4; }

private:
    struct alignas(64) Block {
        std::array<std::byte, 64> bytes;
    };
    struct Property {
        Format format;
        size_t rows = 0;
        std::vector<std::vector<Block>> own;
        std::vector<void*> lent;
        size_t capacity = SIZE_MAX;
        std::array<std::vector<std::uint32_t>, 3> bodies;
        TilthSample sample = nullptr;
        void* field = nullptr;

        std::byte* cell(size_t component, size_t row);
        /// Makes room in the columns, and changes no row.
        void reserve(size_t count);
        void resize(size_t count);
        void copyRow(size_t from, size_t to);
    };

    std::map<std::string, Property, std::less<>> properties_;
    size_t bodies_ = 0;
    std::uint64_t revision_ = 1;
};

} // namespace tilth
