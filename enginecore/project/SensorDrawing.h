#pragma once

#include "project/Survey.h"
#include "render/DrawList.h"
#include "sensors/Viewshed.h"

namespace tilth {

/// Which parts of a survey are drawn. It belongs to the view, and is not saved.
struct SensorDisplay {
    bool cells = true;
    bool discs = true;
    bool names = true;
    enum class Shading {
        Uncovered,
        NearestEuclidean,
        NearestManhattan,
        None,
        Margin,
        Sight,
        Moisture,
        Temperature,
        Rebuilt,
        Error
    } shading = Shading::Uncovered;

    bool links = true;
    int day = 0; ///< Of the season.

    bool operator==(const SensorDisplay&) const = default;
};

/// Adds probes, cells and discs to a list that has its ground.
void drawSurvey(DrawList& list, const Project& project, const Survey& survey, const SensorDisplay& display,
                StageCache& cache);

} // namespace tilth
