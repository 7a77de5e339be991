#pragma once

#include <cstdint>
#include <string_view>
#include <type_traits>

namespace tilth {

/// A running 64-bit digest, for cache keys and the names of data files. Not cryptographic.
class Hash {
public:
    Hash& add(std::string_view bytes);

    template <class T>
        requires std::is_arithmetic_v<T>
    Hash& add(T number) {
        return add({reinterpret_cast<const char*>(&number), sizeof number});
    }

    std::uint64_t value() const { return value_; }

private:
    std::uint64_t value_ = 0;
};

} // namespace tilth
