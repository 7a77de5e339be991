#pragma once

#include "drawing/Overlay.h"
#include "sensors/RadioLinks.h"

// The maps that are about the sensors.
namespace tilth {

enum class CoverageMap { Uncovered, Euclidean, Manhattan };
enum class RadioMap { Margin, Seen };
enum class MeasuredMap { Moisture, Doubt };
enum class SeasonMap { Moisture, Temperature, Rebuilt, Mistake };

OverlayResult overlayOf(const Query& query, CoverageMap map, int day);
OverlayResult overlayOf(const Query& query, RadioMap map, int day);
OverlayResult overlayOf(const Query& query, SeasonMap map, int day);
/// Days count from that of the first reading.
OverlayResult overlayOf(const Query& query, MeasuredMap map, int day);

const Legend& marginLegend();

/// From red, where nothing gets through, to blue. Grey if the link is not known.
Colour colourOfLink(const Link& link);

} // namespace tilth
