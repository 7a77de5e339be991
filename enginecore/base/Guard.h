#pragma once

#include "base/Result.h"

#include <exception>
#include <new>

namespace tilth {

/// Turns what `work` throws into an error. It stands at the top of each thread, so that nothing thrown ends
/// the program and takes unsaved work along.
template <class Work>
Result<> guarded(Work work) {
    try {
        work();
        return {};
    } catch (const std::bad_alloc&) {
        return fail("there is not enough memory; try a smaller size");
    } catch (const std::exception& unexpected) {
        return fail("{}", unexpected.what());
    }
}

} // namespace tilth
