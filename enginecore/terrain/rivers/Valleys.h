#pragma once

#include "terrain/Erosion.h"
#include "terrain/rivers/Gullies.h"
#include "terrain/rivers/Strata.h"

namespace tilth {

/// The ground on the grid of surveyOf(), and what varies over it.
struct Survey {
    GridShape shape;
    Grid<float> heights;
    Grid<float> hardness; ///< 1 for ordinary rock.
    Grid<float> rain;     ///< 1 for ordinary rain.
};

/// The grid on which the ways of water are worked out. It follows from the size of the ground alone, which is
/// why the samples of a terrain do not move its valleys.
GridShape surveyOf(const GridShape& ground, int cells = 192);

/// The valleys that rivers cut into some ground, as lines and slopes that can be drawn on any grid.
class Valleys {
public:
    static Result<Valleys> of(const Survey& survey, const ErosionLayer& layer, const Job& job,
                              Carver carver = carveGrooves);

    /// Erodes `heights`, which hold a window of the ground that was surveyed.
    void cutInto(const GridShape& shape, const Window& window, Grid<float>& heights) const;
    /// The depth of loose material on floors, fans and scree.
    Grid<float> coverOf(const GridShape& shape, const Window& window) const {
        return Swath(shape, window).smoothly(cover_);
    }
    size_t bytes() const { return slopes_.bytes() + streams_.bytes() + 8 * smooth_.bytes(); }

private:
    friend class ValleyDrafter;

    Swath winding(Swath swath) const;
    /// The slopes, before streams and the sea have their say.
    Grid<float> slopesIn(const Swath& swath, const Grid<float>& beneath, const Grid<float>& cuts) const;

    float spacing_ = 1; // Of the nodes.
    float windiness_ = 0;
    Gullies gullies_;
    std::optional<Strata> strata_;
    GrooveMap slopes_;  // One from each node to its receiver.
    GrooveMap streams_; // Cut last, so that nothing dams them.

    // On the survey's grid.
    Grid<float> before_;
    Grid<float> smooth_;     // The slopes without their facets.
    Grid<float> smoothness_; // How much of that shows.
    Grid<float> headroom_;   // How far the result may lie above the ground beneath.
    Grid<float> gullying_;
    Grid<float> bareness_; // How far strata show.
    Grid<float> cover_;
    Grid<float> baseLevel_; // Of the sea and kept lakes. Nothing is cut below it, or laid under it.
};

} // namespace tilth
