#pragma once

#include "base/Parameter.h"

namespace tilth {

struct Assignment {
    const Parameter* parameter;
    Value value;
};

bool assigns(const std::vector<Assignment>& changes, std::string_view key);

/// The parameter table of one plain struct, which offers it as `static const Kind& kind()`.
struct Kind {
    std::string_view name; ///< The XML element, and KIND on the command line.
    std::string_view label;
    std::string_view help;
    std::vector<Parameter> parameters;
    /// Copies the struct, or makes one with its defaults when given null.
    std::shared_ptr<void> (*copy)(const void*) = nullptr;
    /// Rules between parameters: the struct's `check()`, if it has one.
    Result<> (*check)(const void*) = nullptr;
    /// Lets keys that were not given follow those that were: the struct's `follow()`, if it has one.
    void (*follow)(void*, const std::vector<Assignment>&) = nullptr;
    size_t bytes = 0;

    /// By its key or a former one; null if there is none.
    const Parameter* find(std::string_view key) const;
    /// The same, with a message that lists the keys.
    Result<const Parameter*> require(std::string_view key) const;
};

template <class T>
Kind makeKind(std::string_view name, std::string_view label, std::string_view help,
              std::vector<Parameter> parameters) {
    return {name,
            label,
            help,
            std::move(parameters),
            [](const void* from) -> std::shared_ptr<void> {
                return std::make_shared<T>(from ? *static_cast<const T*>(from) : T{});
            },
            []([[maybe_unused]] const void* data) -> Result<> {
                if constexpr (requires(const T& settings) { settings.check(); })
                    return static_cast<const T*>(data)->check();
                else
                    return {};
            },
            []([[maybe_unused]] void* data, [[maybe_unused]] const std::vector<Assignment>& changes) {
                if constexpr (requires(T& settings) { settings.follow(changes); })
                    static_cast<T*>(data)->follow(changes);
            },
            sizeof(T)};
}

/// An immutable instance of any struct that has a Kind. Copies share it.
class Settings {
public:
    explicit Settings(const Kind& kind) : kind_(&kind), data_(kind.copy(nullptr)) {}

    template <class T>
        requires requires { T::kind(); } && std::is_aggregate_v<T>
    Settings(T value) : kind_(&T::kind()), data_(std::make_shared<const T>(std::move(value))) {}

    const Kind& kind() const { return *kind_; }

    /// The struct, or null if it is of another kind.
    template <class T>
    const T* as() const {
        return kind_ == &T::kind() ? static_cast<const T*>(data_.get()) : nullptr;
    }

    Value get(const Parameter& parameter) const { return parameter.get(data_.get()); }
    std::string text(const Parameter& parameter) const { return parameter.format(get(parameter)); }

    /// Applies all the changes and then validates, so that related values can move together. A message starts
    /// with the key at fault.
    Result<Settings> with(const std::vector<Assignment>& changes) const;
    Result<> validate() const;

    /// Covers every parameter, so it can key a cache.
    std::uint64_t digest() const;
    bool operator==(const Settings& other) const;

private:
    const Kind* kind_;
    std::shared_ptr<const void> data_;
};

} // namespace tilth
