#pragma once

#include <fmt/format.h>

#include <fmt/ranges.h>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

namespace tilth {

/// An expected failure. The message names the place, the cause and, where there is one, the way out.
struct Error {
    std::string message;
    bool cancelled = false; ///< The user asked for it, so there is nothing to report.

    /// The same failure with "place: " in front.
    Error at(std::string_view place) const { return {fmt::format("{}: {}", place, message), cancelled}; }
};

template <class... Args>
Error fail(fmt::format_string<Args...> format, Args&&... args) {
    return {fmt::format(format, std::forward<Args>(args)...)};
}

/// Things the user should know about work that succeeded.
using Warnings = std::vector<std::string>;

inline Warnings& operator+=(Warnings& warnings, const Warnings& more) {
    warnings.insert(warnings.end(), more.begin(), more.end());
    return warnings;
}

/// A value, or the Error that prevented it.
template <class T = void>
class [[nodiscard]] Result {
public:
    Result(T value) : state_(std::in_place_index<0>, std::move(value)) {}
    Result(Error error) : state_(std::in_place_index<1>, std::move(error)) {}

    explicit operator bool() const { return state_.index() == 0; }
    T& operator*() & { return std::get<0>(state_); }
    const T& operator*() const& { return std::get<0>(state_); }
    T operator*() && { return std::get<0>(std::move(state_)); }
    T* operator->() { return &std::get<0>(state_); }
    const T* operator->() const { return &std::get<0>(state_); }
    const Error& error() const { return std::get<1>(state_); }

    /// Names the place of a failure; passes a value through.
    Result at(std::string_view place) && { return *this ? std::move(*this) : Result(error().at(place)); }

private:
    std::variant<T, Error> state_;
};

template <>
class [[nodiscard]] Result<void> {
public:
    Result() = default;
    Result(Error error) : error_(std::move(error)) {}

    explicit operator bool() const { return !error_; }
    const Error& error() const { return *error_; }
    Result at(std::string_view place) const { return error_ ? Result(error_->at(place)) : Result(); }

private:
    std::optional<Error> error_;
};

} // namespace tilth

#define TILTH_JOIN_TOKENS(a, b) a##b
#define TILTH_JOIN(a, b) TILTH_JOIN_TOKENS(a, b)

/// Returns from the calling function if the Result is an error.
#define TILTH_CHECK(...)                                                                                     \
    do {                                                                                                     \
        if (const auto& checked = (__VA_ARGS__); !checked)                                                   \
            return checked.error();                                                                          \
    } while (false)

// NOLINTBEGIN(bugprone-macro-parentheses): the target may be a declaration.
#define TILTH_TRY_AS(result, target, ...)                                                                    \
    auto result = (__VA_ARGS__);                                                                             \
    if (!result)                                                                                             \
        return result.error();                                                                               \
    target = *std::move(result)
// NOLINTEND(bugprone-macro-parentheses)

/// Like TILTH_CHECK, and moves the value into `target`. It is several statements, so it needs braces.
#define TILTH_TRY(target, ...) TILTH_TRY_AS(TILTH_JOIN(tried, __COUNTER__), target, __VA_ARGS__)
