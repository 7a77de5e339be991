#pragma once

#include "base/Parameter.h"

#include <map>

namespace tilth {

/// The words given to a command, by the names of its options. A message starts with the option at fault.
class Arguments {
public:
    void set(std::string_view option, std::vector<std::string> values) {
        values_[std::string(option)] = std::move(values);
    }

    bool has(std::string_view option) const { return values_.contains(option); }
    /// Empty if the option was not given.
    std::vector<std::string> list(std::string_view option) const;
    std::optional<std::string> text(std::string_view option) const;

    Result<std::optional<std::string>> choice(std::string_view option,
                                              const std::vector<std::string_view>& choices) const;
    Result<std::optional<double>> number(std::string_view option) const;
    /// Two whole numbers, such as 1025x513 or 2,3. One number stands for both unless the separator is a
    /// comma.
    Result<std::optional<glm::ivec2>> pair(std::string_view option, char separator) const;
    /// MIN:MAX
    Result<std::optional<Range>> range(std::string_view option) const;

private:
    std::map<std::string, std::vector<std::string>, std::less<>> values_;
};

} // namespace tilth
