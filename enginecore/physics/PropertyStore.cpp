#include "physics/PropertyStore.h"

#include "base/Text.h"

#include <algorithm>
#include <cstring>

namespace tilth {

std::string PropertyStore::Format::text() const {
    constexpr std::array layouts{"dense", "sparse", "pairs", "triples", "constant", "field"};
    constexpr std::array types{"double", "float", "integer"};
    return fmt::format("{}, {}", layouts[layout], counted(components, types[type]));
}

std::byte* PropertyStore::Property::cell(size_t component, size_t row) {
    return static_cast<std::byte*>(lent.empty() ? own[component].data() : lent[component]) +
           row * sizeOf(format.type);
}

void PropertyStore::Property::reserve(size_t count) {
    const size_t blocks = count * sizeOf(format.type) / sizeof(Block) + 1;
    for (std::vector<Block>& column : own)
        column.resize(std::max(column.size(), blocks));
}

void PropertyStore::Property::resize(size_t count) {
    reserve(count);
    for (size_t component = 0; count > rows && component < format.components; ++component)
        std::fill(cell(component, rows), cell(component, count), std::byte{});
    for (size_t end = 0; end < bodiesPerRow(format.layout); ++end)
        bodies[end].resize(count);
    rows = count;
}

void PropertyStore::Property::copyRow(size_t from, size_t to) {
    for (size_t component = 0; component < format.components; ++component)
        std::memmove(cell(component, to), cell(component, from), sizeOf(format.type));
    for (size_t end = 0; end < bodiesPerRow(format.layout); ++end)
        bodies[end][to] = bodies[end][from];
}

Result<> PropertyStore::addBodies(size_t count) {
    if (count > INT32_MAX - bodies_)
        return fail("there can be at most {} bodies", withThousands(INT32_MAX));
    for (const auto& [name, property] : properties_)
        if (bodies_ + count > property.capacity)
            return fail("the array lent for {} has room for only {} bodies", name, property.capacity);
    // Memory may run out, and a caller in C goes on after that: no array may then be shorter than the count.
    ++revision_;
    for (auto& [name, property] : properties_)
        if (property.format.layout == TilthDense)
            property.reserve(bodies_ + count);
    bodies_ += count;
    for (auto& [name, property] : properties_)
        if (property.format.layout == TilthDense)
            property.resize(bodies_);
    return {};
}

Result<> PropertyStore::removeBody(size_t body) {
    if (body >= bodies_)
        return fail("there is no body {}", body);
    const size_t last = --bodies_;
    ++revision_;
    for (auto& [name, property] : properties_) {
        if (property.format.layout == TilthDense) {
            property.copyRow(last, body);
            property.resize(last);
        }
        const std::span ends(property.bodies.data(), bodiesPerRow(property.format.layout));
        if (ends.empty())
            continue;
        size_t kept = 0;
        for (size_t row = 0; row < property.rows; ++row)
            if (std::ranges::none_of(ends, [&](const auto& end) { return end[row] == body; }))
                property.copyRow(row, kept++);
        property.resize(kept);
        for (std::vector<std::uint32_t>& end : ends)
            std::ranges::replace(end, std::uint32_t(last), std::uint32_t(body));
    }
    return {};
}

Result<> PropertyStore::declare(const std::string& name, Format format) {
    if (format.components < 1 || format.components > TILTH_MOST_COMPONENTS)
        return fail("{}: a property has 1 to {} components", name, TILTH_MOST_COMPONENTS);
    if (unsigned(format.layout) >= TilthField || unsigned(format.type) > TilthInt32)
        return fail("{}: there is no such layout or type of array", name);
    Property property{.format = format};
    property.own.resize(format.components);
    property.resize(format.layout == TilthDense ? bodies_ : format.layout == TilthConstant ? 1 : 0);
    properties_[name] = std::move(property);
    ++revision_;
    return {};
}

Result<> PropertyStore::lend(const std::string& name, Format format, void* const* columns, size_t capacity) {
    if (capacity < bodies_)
        return fail("{}: the arrays have room for {} of the {} bodies", name, capacity, bodies_);
    TILTH_CHECK(declare(name, format));
    properties_[name] = {.format = format,
                         .rows = bodies_,
                         .lent = {columns, columns + format.components},
                         .capacity = capacity};
    return {};
}

Result<> PropertyStore::setField(const std::string& name, std::uint32_t components, TilthSample sample,
                                 void* field) {
    if (!sample)
        return fail("{}: a field needs a function", name);
    TILTH_CHECK(declare(name, {TilthConstant, components}));
    properties_[name] = {.format = {TilthField, components}, .rows = 1, .sample = sample, .field = field};
    return {};
}

Result<> PropertyStore::addRow(std::string_view name, const std::vector<std::uint32_t>& bodies,
                               const std::vector<double>& values) {
    const auto found = properties_.find(name);
    if (found == properties_.end())
        return fail("there is no property {}", name);
    Property& property = found->second;
    if (bodies.empty() || bodies.size() != bodiesPerRow(property.format.layout) ||
        values.size() != property.format.components)
        return fail("the row does not suit {}, which is {}", name, property.format.text());
    if (std::ranges::max(bodies) >= bodies_)
        return fail("{}: there is no body {}", name, std::ranges::max(bodies));

    const size_t row = property.rows;
    ++revision_;
    property.resize(row + 1);
    for (size_t end = 0; end < bodies.size(); ++end)
        property.bodies[end][row] = bodies[end];
    for (size_t component = 0; component < values.size(); ++component) {
        const auto store = [&](auto value) {
            std::memcpy(property.cell(component, row), &value, sizeof value);
        };
        if (property.format.type == TilthDouble)
            store(values[component]);
        else if (property.format.type == TilthFloat)
            store(float(values[component]));
        else
            store(std::int32_t(values[component]));
    }
    return {};
}

void PropertyStore::remove(const std::string& name) {
    revision_ += properties_.erase(name);
}

std::optional<PropertyStore::Format> PropertyStore::formatOf(std::string_view name) const {
    const auto found = properties_.find(name);
    return found == properties_.end() ? std::nullopt : std::optional(found->second.format);
}

TilthProperty PropertyStore::view(std::string_view name) {
    const auto found = properties_.find(name);
    if (found == properties_.end())
        return {};
    Property& property = found->second;
    TilthProperty seen{.rows = property.rows, .sample = property.sample, .field = property.field};
    for (size_t component = 0; !property.sample && component < property.format.components; ++component)
        seen.columns[component] = property.cell(component, 0);
    for (size_t end = 0; end < bodiesPerRow(property.format.layout); ++end)
        seen.bodies[end] = property.bodies[end].data();
    return seen;
}

size_t PropertyStore::bytes(std::string_view name) const {
    const Property& property = properties_.find(name)->second;
    return property.own.size() * property.rows * sizeOf(property.format.type) +
           bodiesPerRow(property.format.layout) * property.rows * sizeof(std::uint32_t);
}

glm::dvec3 PropertyStore::vector(std::string_view name, size_t row) {
    const TilthProperty found = view(name);
    const auto at = [&](int axis) { return static_cast<const double*>(found.columns[axis])[row]; };
    return {at(0), at(1), at(2)};
}

void PropertyStore::setVector(std::string_view name, size_t row, glm::dvec3 value) {
    const TilthProperty found = view(name);
    for (int axis = 0; axis < 3; ++axis)
        static_cast<double*>(found.columns[axis])[row] = value[axis];
}

} // namespace tilth
