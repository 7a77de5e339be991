#pragma once

#include <malloc.h>

#include <cstdint>

namespace tilth::test {

/// What the allocator has handed out since this was made, and not got back.
class HeapGrowth {
public:
    std::int64_t bytes() const { return inUse() - start_; }

private:
    static std::int64_t inUse() { return std::int64_t(::mallinfo2().uordblks + ::mallinfo2().hblkhd); }

    std::int64_t start_ = inUse();
};

} // namespace tilth::test
