#include "operations/Brush.h"

#include "nature/GroundMaterial.h"
#include "nature/Scatter.h"
#include "project/Edits.h"
#include "project/TerrainQueries.h"
#include "terrain/Drainage.h"
#include "terrain/Mask.h"
#include "terrain/Sampling.h"

#include <numbers>
#include <ranges>
#include <tuple>

namespace tilth {

namespace {

constexpr int paintedSide = PaintedTile::side;

size_t indexInTile(glm::ivec2 sample) {
    return size_t(sample.y & (paintedSide - 1)) * paintedSide + (sample.x & (paintedSide - 1));
}

Result<Project> withSculptLayer(Project project, Id& target) {
    if (const Node* node = project.find(target); node && node->as<SculptLayer>())
        return project;
    for (const Node* layer : project.children(project.only(Terrain::kind())->id) | std::views::reverse)
        if (layer->as<SculptLayer>() && !isHidden(*layer)) {
            target = layer->id;
            return project;
        }
    TILTH_TRY(project, addNode(std::move(project), {.settings = SculptLayer{}}));
    target = project.newest();
    return project;
}

} // namespace

bool takesPaint(const Node& node) {
    return node.as<GroundMaterial>() || node.as<Scatter>() ||
           (node.as<Mask>() && node.as<Mask>()->type == Mask::Type::Painted);
}

Result<BrushStroke> BrushStroke::begin(Project project, Id target, const Brush& brush, SharedGround ground) {
    TILTH_CHECK(recipeOf(project));
    if (const Node* node = project.find(target); brush.paints() && (!node || !takesPaint(*node)))
        return fail(
            "painting needs a ground material, a scatter or a mask of the type painted; choose one first");
    if (!Range{0, 1}.contains(brush.falloff.value_or(0)) || !Range{0.02, 10}.contains(brush.spacing) ||
        !Range{0, 10}.contains(brush.jitter))
        return fail("a brush's falloff is 0 to 1, its spacing 0.02 to 10, and its jitter 0 to 10");
    if (!brush.paints()) {
        TILTH_TRY(project, withSculptLayer(std::move(project), target));
    }
    for (const Node* node = project.find(target); node; node = project.find(node->parent))
        if (isHidden(*node))
            return fail("{} is hidden, so the stroke would not show", node->name);
    BrushStroke stroke;
    const Terrain& terrain = *project.only<Terrain>();
    stroke.frame_ = {
        .west = terrain.shape().east(0), .north = terrain.shape().north(0), .cell = terrain.cell};
    // Strokes go on the finest grid that the target has, or on the terrain's once that is a good deal finer.
    const PaintedTile own = stroke.frame_;
    double finest = 1.5 * own.cell;
    for (const Node* child : project.children(target))
        if (const auto* tile = child->as<PaintedTile>(); tile && tile->cell < finest) {
            stroke.frame_ = *tile;
            finest = tile->cell;
        }
    std::vector<LayerRecipe> others;
    for (const Node* child : project.children(target))
        if (const auto* tile = child->as<PaintedTile>(); tile && tile->sharesGridWith(stroke.frame_))
            stroke.tiles_[{tile->column, tile->row}] = {child->id, tile->data};
        else if (tile)
            others.emplace_back(child->settings);
    if (brush.paints())
        stroke.otherPaint_ = std::move(others);
    if (std::min(brush.radius, std::max(terrain.shape().width, terrain.shape().depth)) / stroke.frame_.cell >
        2048)
        return fail("a brush reaches at most 2,048 cells");
    stroke.project_ = std::move(project);
    stroke.target_ = target;
    stroke.brush_ = brush;
    stroke.brush_.radius = std::max(brush.radius, stroke.frame_.cell);
    stroke.ground_ = std::move(ground);
    if (brush.paints() && !stroke.project_.find(target)->as<Mask>())
        TILTH_CHECK(stroke.prepareCover());
    return stroke;
}

Result<> BrushStroke::prepareCover() {
    leastPaint_ = -1;
    if (brush_.mode != Brush::Mode::Paint)
        return {};
    const Node node = *project_.find(target_);
    const std::vector<const Node*> materials =
        node.as<Scatter>() ? std::vector<const Node*>{} : visibleInScene(project_, GroundMaterial::kind());
    for (const Node* later : materials)
        if (later->order > node.order && !paintOf(project_, *later).empty()) {
            Brush eraser = brush_;
            eraser.mode = Brush::Mode::Erase;
            TILTH_TRY(uncovering_.emplace_back(), begin(project_, later->id, eraser, ground_));
            uncovering_.back().onlyUncovers_ = true;
        }
    const bool underliesOthers = materials.size() > 1 && materials.front()->id == target_;
    const bool hasRule = std::ranges::any_of(project_.children(target_), [](const Node* part) {
        return part->as<Mask>() || part->as<PaintedTile>();
    });
    if (!underliesOthers && !hasRule && (!node.as<Scatter>() || node.as<Scatter>()->on.empty())) {
        TILTH_TRY(const Assignment limited, parseAssignment(node.kind(), "painted-only", "true"));
        TILTH_TRY(project_, setValues(project_, target_, {limited}));
    }
    return {};
}

float BrushStroke::repainted(float paint, double amount) const {
    // Each dab takes effect at once, however many went the other way.
    const float start = onlyUncovers_ || leastPaint_ == 0 ? paint
                        : amount > 0 ? std::max(paint, glm::mix(paint, 0.0f, float(amount)))
                                     : std::min(paint, glm::mix(paint, 0.0f, float(-amount)));
    return std::clamp(float(start + amount), onlyUncovers_ ? std::min(paint, 0.0f) : leastPaint_, 1.0f);
}

BrushStroke::Tile& BrushStroke::tileAt(glm::ivec2 sample) {
    static_assert(paintedSide == 1 << 7);
    if (const TileKey key{sample.x >> 7, sample.y >> 7}; !recent_.second || recent_.first != key)
        recent_ = {key, &tiles_[key]};
    Tile& tile = *recent_.second;
    if (tile.values.empty()) {
        tile.values.resize(size_t(paintedSide) * paintedSide);
        if (tile.first)
            std::ranges::copy(floatsIn(*tile.first), tile.values.begin());
        if (!otherPaint_.empty())
            tile.under = valuesOver(otherPaint_, frame_, sample >> 7);
    }
    return tile;
}

double BrushStroke::heightAt(glm::ivec2 sample) {
    const Tile& tile = tileAt(sample);
    return ground_->heightNear(frame_.pointAt(sample)) + tile.values[indexInTile(sample)] -
           (tile.first ? floatsIn(*tile.first)[indexInTile(sample)] : 0);
}

template <class Change>
void BrushStroke::forReach(Point from, Point to, Change change) {
    const Extent terrain = ground_->shape().extent();
    const Point low = glm::clamp(glm::min(from, to) - brush_.radius, terrain.min, terrain.max);
    const Point high = glm::clamp(glm::max(from, to) + brush_.radius, terrain.min, terrain.max);
    const glm::ivec2 first = glm::floor(frame_.sampleAt({low.x, high.y}));
    const glm::ivec2 last = glm::ceil(frame_.sampleAt({high.x, low.y}));
    // All are worked out before any is written, since smoothing reads the neighbours.
    std::vector<std::pair<glm::ivec2, double>> changes;
    const double solid = 1 - std::max(brush_.falloff.value_or(brush_.alpha                        ? 0.1
                                                              : brush_.mode <= Brush::Mode::Lower ? 1
                                                                                                  : 0.5),
                                      1e-6);
    for (int y = first.y; y <= last.y; ++y)
        for (int x = first.x; x <= last.x; ++x) {
            const Point point = frame_.pointAt({x, y});
            if (const double reach =
                    glm::distance(point, from == to ? to : nearestOnSegment(point, from, to)) / brush_.radius;
                reach < 1)
                changes.emplace_back(glm::ivec2(x, y),
                                     change(glm::ivec2(x, y), 1 - glm::smoothstep(solid, 1.0, reach)));
        }
    for (const auto& [sample, amount] : changes) {
        Tile& tile = tileAt(sample);
        float& value = tile.values[indexInTile(sample)];
        const float under = tile.under.values().empty() ? 0 : tile.under.values()[indexInTile(sample)];
        const float before = std::exchange(value, brush_.paints() ? repainted(value + under, amount) - under
                                                                  : float(value + amount));
        tile.changed = tile.changed || value != before;
    }
}

void BrushStroke::dab(Point place, double pressure) {
    using enum Brush::Mode;
    const double level = brush_.mode == Set ? brush_.height : ground_->heightNear(*start_);
    const int step = std::max(int(brush_.radius / frame_.cell / 6), 1);
    const double turn = brush_.jitter > 0 ? random_.between(0, 2 * std::numbers::pi) : 0;
    const Point heading(std::cos(turn), std::sin(turn));
    place += heading * brush_.jitter * brush_.radius * std::sqrt(random_.unit());
    forReach(place, place, [&](glm::ivec2 sample, double share) {
        if (const auto& alpha = brush_.alpha) {
            const Point offset = (frame_.pointAt(sample) - place) / brush_.radius;
            const glm::ivec2 size(alpha->columns(), alpha->rows());
            share *= sampleBilinear(alpha->values(), size,
                                    (Point(glm::dot(heading, offset), -cross(heading, offset)) + 1.0) / 2.0 *
                                        Point(size - 1));
        }
        const double amount = share * pressure * brush_.strength;
        if (brush_.mode <= Lower || brush_.paints())
            return brush_.mode == Raise || brush_.mode == Paint ? amount : -amount;
        double goal = brush_.mode == Smooth ? 0 : level;
        for (int index = 0; brush_.mode == Smooth && index < 8; ++index)
            goal += heightAt(sample + eightNeighbours[index] * (index < 4 ? step : (step + 1) / 2)) / 8;
        return (goal - heightAt(sample)) * std::min(amount, share);
    });
}

void BrushStroke::drawRamp(Point to) {
    recent_ = {};
    for (auto& [key, tile] : tiles_)
        if (!tile.values.empty()) {
            tile.values.clear();
            tile.changed = tile.id != Id::None;
        }
    const double length = glm::distance(*start_, to);
    if (length == 0)
        return;
    forReach(*start_, to, [&](glm::ivec2 sample, double share) {
        const double along =
            glm::distance(*start_, nearestOnSegment(frame_.pointAt(sample), *start_, to)) / length;
        return (std::lerp(ground_->heightNear(*start_), ground_->heightNear(to), along) - heightAt(sample)) *
               share;
    });
}

void BrushStroke::moveTo(Point place, double pressure) {
    const Extent reachable = ground_->shape().extent().grown(brush_.radius);
    place = glm::clamp(place, reachable.min, reachable.max);
    for (BrushStroke& other : uncovering_)
        other.moveTo(place, pressure);
    const bool isFirst = !start_;
    if (isFirst) {
        start_ = last_ = place;
        random_ = Random(Hash().add(place.x).add(place.y).value());
    }
    if (brush_.mode == Brush::Mode::Ramp) {
        drawRamp(place);
        return;
    }
    if (isFirst)
        dab(place, pressure);
    for (const double gap = brush_.radius * brush_.spacing; glm::distance(last_, place) >= gap;)
        dab(last_ += glm::normalize(place - last_) * gap, pressure);
}

Result<Project> BrushStroke::project() {
    for (BrushStroke& other : uncovering_) {
        other.project_ = project_;
        TILTH_TRY(project_, other.project());
    }
    for (auto& [key, tile] : tiles_) {
        if (!std::exchange(tile.changed, false))
            continue;
        PaintedTile stored = frame_;
        stored.data = tile.values.empty() ? tile.first : makeFloatBlob(tile.values);
        std::tie(stored.column, stored.row) = key;
        if (tile.id == Id::None) {
            TILTH_TRY(project_, addNode(project_, {.settings = stored, .parent = target_}));
            tile.id = project_.newest();
        } else {
            TILTH_TRY(project_, setSettings(project_, tile.id, stored));
        }
    }
    return project_;
}

} // namespace tilth
