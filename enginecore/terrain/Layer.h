#pragma once

#include "base/Grid.h"
#include "base/Job.h"
#include "base/Settings.h"
#include "base/TiledGrid.h"
#include "terrain/GridShape.h"

namespace tilth {

/// Changes `heights`, which hold `window` of the grid as the layers beneath left it. It is called from many
/// threads, and what it writes to a sample must not depend on the window.
using Painter = std::function<void(const Window& window, Grid<float>& heights)>;

/// Metres; NaN is a void.
using Heights = TiledGrid<float>;

/// Gives any window within a grid. It is called from many threads.
using HeightSource = std::function<Grid<float>(const Window&)>;

/// A layer, a mask or anything masked, with the masks and painted tiles that it holds.
struct LayerRecipe {
    Settings settings;
    std::vector<LayerRecipe> parts;
    size_t span = 0; ///< Of a group: how many of the layers just beneath it are its own.

    template <class T>
        requires std::is_convertible_v<T, Settings>
    LayerRecipe(T own, std::vector<LayerRecipe> held = {})
        : settings(std::move(own)), parts(std::move(held)) {}
    std::uint64_t digest() const;
};

/// How a layer's own heights meet those beneath.
struct Blending {
    enum class Mode { Add, Subtract, Multiply, Min, Max, Replace } mode = Mode::Add;
    double strength = 1;
    bool hidden = false;

    static std::vector<Parameter> parameters();
    /// `weight` is from its masks.
    float apply(float beneath, float own, float weight) const;
};

/// A layer's table: its own rows, and then those of its member `blending`.
template <class Layer>
Kind makeLayerKind(std::string_view name, std::string_view label, std::string_view help,
                   const std::vector<Parameter>& own) {
    std::vector<Parameter> rows = including(&Layer::blending, Blending::parameters(), own);
    std::rotate(rows.begin(), rows.end() - std::ssize(own), rows.end());
    for (Parameter& row : rows)
        if (row.key != "strength" && row.key != "hidden")
            row.needs.push_back(keyIsNot("strength", "0"));
    return makeKind<Layer>(name, label, help, std::move(rows));
}

class LayerStack;

/// What a layer or a mask is given to make its painter from.
struct LayerInput {
    GridShape shape;
    const LayerRecipe& recipe;
    // The rest is only for those that look around.
    LayerStack* stack = nullptr;
    size_t level = 0; ///< How many layers lie beneath.
    HeightSource beneath;
    Job job;

    /// Bilinear, and that of the edge beyond it. NaN in a void.
    double heightBeneath(Point point) const;
};

/// A kind of terrain layer: a struct with `kind()`, `blending`, `traits` and `painter(const LayerInput&)`.
struct LayerKind {
    struct Traits {
        bool filters = false;     ///< Its painter starts from the heights beneath, and not from 0.
        bool looksAround = false; ///< It needs more of them than the sample that it paints.
        double cost = 1;          ///< For a sample, against plain noise.
        bool followsScene =
            false; ///< It stands elsewhere in the scene, and is applied after the terrain's own.
    };
    const Kind* kind;
    Traits traits;
    Result<Painter> (*painter)(const LayerInput&);
    Blending (*blending)(const Settings&);
};

/// Holds layers, so that its masks and strength apply to all of them at once.
struct LayerGroup {
    Blending blending{Blending::Mode::Replace};

    static constexpr LayerKind::Traits traits{.filters = true};
    static const Kind& kind();
    /// What it holds has painted already.
    static Painter painter(const LayerInput&) {
        return [](const Window&, Grid<float>&) {};
    }
};

const std::vector<LayerKind>& layerKinds();
/// Null if `kind` is not a layer.
const LayerKind* findLayerKind(const Kind& kind);

/// It or one of its masks.
bool looksAround(const LayerRecipe& layer);
/// With its blending and masks. For a group, `input` is of the ground beneath all that it holds.
Result<Painter> layerPainter(const LayerInput& input);
/// Writes a grid that lies on `from` onto `to`, bilinearly.
Painter resamplingPainter(std::shared_ptr<const Grid<float>> values, const GridShape& from,
                          const GridShape& to);
Grid<float> resampled(const Grid<float>& values, const GridShape& from, const GridShape& to);

/// Calls `visit(value, point)` for each sample of a window.
template <class Visit>
void forSamples(const GridShape& shape, const Window& window, Grid<float>& values, Visit visit) {
    for (int y = 0; y < window.rows; ++y)
        for (int x = 0; x < window.columns; ++x)
            visit(values(x, y), shape.pointAt(window.column + x, window.row + y));
}

} // namespace tilth
