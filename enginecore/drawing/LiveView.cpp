#include "drawing/LiveView.h"

#include "base/Guard.h"
#include "nature/GroundMaterial.h"
#include "nature/Scatter.h"
#include "terrain/Spline.h"
#include "terrain/water/Streams.h"

namespace tilth {

namespace {

constexpr double quickWork = 2.5e6; // Samples of plain noise.
constexpr double dabWork = 6e5;

GridShape previewShape(const TerrainRecipe& recipe) {
    double cost = 0;
    for (const LayerRecipe& layer : recipe.layers)
        cost += findLayerKind(layer.settings.kind())->traits.cost;
    const GridShape shape = recipe.terrain.shape();
    if (cost * 512 * 512 <= 2 * quickWork)
        return shape.thinnedTo(512);
    // On anything coarser than its second grid, erosion stops after the first.
    const GridShape second = shape.thinnedTo(256);
    return shape.thinnedTo(std::max({second.columns - 2, second.rows - 2, 128}));
}

/// With room for the ground and the layer under it, however large, or each brush stroke would paint them
/// anew.
size_t budgetFor(const Project& project) {
    const auto* terrain = project.only<Terrain>();
    const size_t grid = terrain ? sizeof(float) * terrain->columns * terrain->rows : 0;
    return (size_t(640) << 20) + grid * 9 / 4;
}

} // namespace

LiveView::LiveView(Delivery deliver, Job::ProgressSink progress, std::shared_ptr<Evaluator> evaluator)
    : deliver_(std::move(deliver)),
      progress_(std::move(progress)),
      evaluator_(std::move(evaluator)),
      worker_([this](const std::stop_token& closing) { serve(closing); }) {}

LiveView::~LiveView() {
    worker_.request_stop();
    cancel();
}

void LiveView::request(Project project, Display display) {
    const std::scoped_lock lock(mutex_);
    waiting_ = Request{std::move(project), display};
    slowPass_.request_stop();
    wake_.notify_one();
}

void LiveView::cancel() {
    const std::scoped_lock lock(mutex_);
    slowPass_.request_stop();
}

void LiveView::serve(const std::stop_token& closing) {
    while (true) {
        std::unique_lock lock(mutex_);
        wake_.wait(lock, closing, [&] { return waiting_.has_value(); });
        if (closing.stop_requested())
            return;
        const Request request = *std::exchange(waiting_, std::nullopt);
        slowPass_ = {};
        const Job slow(slowPass_.get_token(), progress_);
        lock.unlock();

        const Result<> done = guarded([&] {
            evaluator_->setBudget(budgetFor(request.project));
            const Query query(request.project, Job(closing), evaluator_);
            const bool isInDrag = std::exchange(isBehind_, hand(query, quickView(query, request.display)));
            if (isBehind_ && (!isInDrag || staysQuiet(closing))) {
                hand(query, viewOf(query.during(slow), request.display));
                isBehind_ = slow.stopped();
            }
        });
        if (!done)
            deliver_(done.error());
    }
}

/// In the middle of a drag, a slow pass would only be in the way of the next step.
bool LiveView::staysQuiet(const std::stop_token& closing) {
    constexpr std::chrono::milliseconds pause(40);
    std::unique_lock lock(mutex_);
    return !wake_.wait_for(lock, closing, pause, [&] { return waiting_.has_value(); });
}

Result<SceneView> LiveView::quickView(Query query, const Display& display) const {
    query.isHasty = true;
    if (!query.terrain || query.terrain.digest == lastTerrain_)
        return viewOf(query, display);
    const Project& project = query.project;
    if (const Node* rivers = project.only(Rivers::kind())) {
        // They follow from all of the ground, so they wait for the slow pass.
        Project dry = project;
        dry.erase(rivers->id);
        TILTH_TRY(SceneView view, quickView(query.about(dry), display));
        view.project = project;
        view.detail = Detail::Coarse;
        return view;
    }
    const bool usesMasks = project.only<GroundMaterial>() || project.only<Lake>() || project.only<Tint>() ||
                           project.only<Scatter>() || project.only<SplineLayer>();
    const double work = workForGround(query);
    if (work + (usesMasks ? 10.0 : 1.0) * query.shape.columns * query.shape.rows <= quickWork)
        return viewOf(query, display);
    // A brush repaints little, and must be seen at full size.
    if (work < dabWork && lastFull_.ground() && lastFull_.ground()->shape() == query.shape)
        return viewOf(query, display, &lastFull_);
    return viewOf(query.on(previewShape(*query.terrain)), display);
}

bool LiveView::hand(const Query& query, Result<SceneView> view) {
    const bool isCoarse = view && view->detail == Detail::Coarse;
    if (view && !isCoarse) {
        if (view->lacksPlants)
            view->drawList.stands = lastFull_.drawList.stands; // Or else a forest would flicker.
        lastFull_ = *view;
        lastTerrain_ = query.terrain.digest;
    }
    const bool lacksSomething = isCoarse || (view && (view->lacksReflections || view->lacksPlants));
    if (view && lacksSomething)
        view->detail = Detail::Coarse;
    if (view || !view.error().cancelled)
        deliver_(std::move(view));
    return lacksSomething;
}

} // namespace tilth
