#pragma once

#include "render/View.h"

namespace tilth {

/// Chooses the quality of pictures drawn while things move, from how long the last ones took. A still picture
/// is always drawn at full quality.
class QualityGovernor {
public:
    /// A software renderer starts low; a graphics card starts at full quality.
    explicit QualityGovernor(bool software = false) : step_(software ? 3 : 0) {}

    Quality whileMoving() const;
    /// After each picture drawn at that quality.
    void note(double seconds);

private:
    int step_;
    int streak_ = 0; // Of slow pictures if positive, and of quick ones if negative.
};

} // namespace tilth
