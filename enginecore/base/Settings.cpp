#include "base/Settings.h"

#include <algorithm>

namespace tilth {

bool assigns(const std::vector<Assignment>& changes, std::string_view key) {
    return std::ranges::any_of(changes,
                               [&](const Assignment& change) { return change.parameter->key == key; });
}

const Parameter* Kind::find(std::string_view key) const {
    for (const Parameter& parameter : parameters)
        if (parameter.key == key || std::ranges::count(parameter.formerKeys, key) > 0)
            return &parameter;
    return nullptr;
}

Result<const Parameter*> Kind::require(std::string_view key) const {
    if (const Parameter* parameter = find(key))
        return parameter;
    std::vector<std::string_view> keys(parameters.size());
    std::ranges::transform(parameters, keys.begin(), &Parameter::key);
    return fail("{}: there is no such key; {} has {}", key, name, fmt::join(keys, ", "));
}

Result<Settings> Settings::with(const std::vector<Assignment>& changes) const {
    const std::shared_ptr<void> data = kind_->copy(data_.get());
    for (const auto& [parameter, value] : changes) {
        TILTH_CHECK(parameter->validate(value).at(parameter->key));
        parameter->set(data.get(), value);
    }
    kind_->follow(data.get(), changes);
    TILTH_CHECK(kind_->check(data.get()));
    Settings changed = *this;
    changed.data_ = data;
    return changed;
}

Result<> Settings::validate() const {
    for (const Parameter& parameter : kind_->parameters)
        TILTH_CHECK(parameter.validate(get(parameter)).at(parameter.key));
    return kind_->check(data_.get());
}

std::uint64_t Settings::digest() const {
    Hash hash;
    hash.add(kind_->name);
    for (const Parameter& parameter : kind_->parameters)
        hash.add(text(parameter));
    return hash.value();
}

bool Settings::operator==(const Settings& other) const {
    return kind_ == other.kind_ &&
           (data_ == other.data_ || std::ranges::all_of(kind_->parameters, [&](const Parameter& parameter) {
                return get(parameter) == other.get(parameter) || text(parameter) == other.text(parameter);
            }));
}

} // namespace tilth
