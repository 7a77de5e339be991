#include "base/Hash.h"

#include <xxhash.h>

namespace tilth {

Hash& Hash::add(std::string_view bytes) {
    value_ = XXH3_64bits_withSeed(bytes.data(), bytes.size(), value_);
    return *this;
}

} // namespace tilth
