#pragma once

#include "simulation/Cast.h"

namespace tilth {

/// Instants of one run, from its start. Once it is full, it drops every other one and takes them half as
/// often. Copies share the instants.
class Recording {
public:
    static constexpr size_t usualBytes = size_t(256) << 20;
    static constexpr size_t mostInstants = 16'384;

    explicit Recording(std::int64_t stride = 4, size_t mostBytes = usualBytes)
        : stride_(stride), mostBytes_(mostBytes) {}

    std::shared_ptr<const Cast> cast;

    /// Counts one step, and says whether its result should be added.
    bool isDue() { return ++stepsSince_ >= stride_; }
    /// It takes the place of all that are as late or later.
    void add(Instant instant);

    size_t size() const { return instants_.size(); }
    const Instant& operator[](size_t index) const { return *instants_[index]; }
    double length() const { return instants_.empty() ? 0 : instants_.back()->seconds; }
    /// Of the instant that is nearest. There must be one.
    size_t indexAt(double seconds) const;
    std::int64_t stride() const { return stride_; }
    bool wasThinned() const { return wasThinned_; }
    size_t bytes() const { return bytes_; }

private:
    std::vector<std::shared_ptr<const Instant>> instants_;
    std::int64_t stride_;
    std::int64_t stepsSince_ = 0;
    size_t mostBytes_;
    size_t bytes_ = 0;
    bool wasThinned_ = false;
};

/// Something of a body's that can be plotted.
struct BodyQuantity {
    std::string_view label;
    std::string_view unit;
    std::vector<std::string_view> parts; ///< Names for the components that count; none for just the first.
    glm::dvec3 (*of)(const BodyState& body, double mass);

    static std::span<const BodyQuantity> all();
};

} // namespace tilth
