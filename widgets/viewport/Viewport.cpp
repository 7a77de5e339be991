#include "viewport/Viewport.h"

#include "common/Strings.h"
#include "common/Theme.h"
#include "project/SavedCamera.h"
#include "project/SceneGraph.h"
#include "project/TerrainQueries.h"

#include <QElapsedTimer>
#include <QLabel>
#include <QMouseEvent>
#include <QOpenGLContext>

namespace tilth {

Viewport::Viewport(LiveResults& results) : results_(results), problem_(makeTextLabel()) {
    setUpdateBehavior(PartialUpdate);
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setMinimumSize(320, 200);
    setAccessibleName(tr("Viewport"));
    problem_->setParent(this);
    problem_->setAlignment(Qt::AlignCenter);
    problem_->setAutoFillBackground(true);
    problem_->setMargin(40);
    problem_->hide();

    settling_.setSingleShot(true);
    settling_.setInterval(300);
    connect(&settling_, &QTimer::timeout, this, [this] {
        if (std::exchange(hurried_, false))
            update();
    });
    connect(&results, &LiveResults::changed, this, &Viewport::showResult);
    connect(&results, &LiveResults::momentChanged, this, [this] {
        const SceneView& shown = results_.latest();
        if ((shown.instances && shown.instances->isAnimated()) || !shown.drawList.stands.empty() ||
            shown.drawList.water || shown.drawList.inlandWater || results_.moment().flood)
            redraw();
    });
}

Viewport::~Viewport() {
    if (context())
        context()->disconnect(this);
    releaseRenderer();
}

void Viewport::initializeGL() {
    // Moving the widget to another window brings a new context.
    connect(context(), &QOpenGLContext::aboutToBeDestroyed, this, &Viewport::releaseRenderer);
    auto made = Renderer::create();
    if (!made) {
        showProblem(toQString(made.error().message));
        return;
    }
    renderer_ = *std::move(made);
    refined_ = {};
    isSoftware_ = renderer_->isSoftware();
    governor_ = QualityGovernor(isSoftware_);
}

void Viewport::releaseRenderer() {
    makeCurrent();
    renderer_.reset();
    doneCurrent();
}

void Viewport::showProblem(const QString& text) {
    problem_->setText(tr("The scene cannot be shown: %1.").arg(text));
    problem_->show();
}

View Viewport::view() const {
    const QSize pixels = size() * devicePixelRatioF();
    return {camera(),
            {pixels.width(), pixels.height()},
            devicePixelRatioF(),
            hurried_ ? governor_.whileMoving() : Quality{},
            true,
            fixedCamera_ ? nullptr : highlights_};
}

bool Viewport::refinesInStrips() const {
    const DrawList& list = results_.latest().drawList;
    return isSoftware_ && (list.cover.materials.weights || !list.stands.empty());
}

void Viewport::drawNextStrip() {
    View strip = view();
    if (refined_.columns >= strip.size.x)
        return;
    strip.part = {refined_.columns, 0, std::min(refined_.nextWidth, strip.size.x - refined_.columns),
                  strip.size.y};
    strip.followsPart = refined_.columns > 0;
    QElapsedTimer clock;
    clock.start();
    const auto drawn = renderer_->drawPart(results_.frame(), strip, defaultFramebufferObject());
    if (!drawn) {
        showProblem(toQString(drawn.error().message));
        return;
    }
    renderer_->finish();
    const double seconds = double(clock.nsecsElapsed()) * 1e-9;
    constexpr double wanted = 0.12;
    refined_.columns = strip.part.endColumn();
    refined_.nextWidth =
        int(std::clamp(strip.part.columns * wanted / seconds, 24.0, 4.0 * refined_.nextWidth));
    refined_.seconds += seconds;
    refined_.drawn.addPart(*drawn);
    tellOnceOf(drawn->caps);
    if (!drawn->problems.empty())
        tellOf(drawn->problems);
    if (refined_.columns < strip.size.x)
        QTimer::singleShot(0, this, qOverload<>(&QWidget::update));
    else
        emit pictureDrawn(refined_.drawn, refined_.seconds);
}

Result<Image> Viewport::picture(glm::ivec2 size, const std::function<bool(double)>& goesOn) {
    if (!renderer_)
        return fail("there is no OpenGL to draw it with");
    TILTH_CHECK(results_.awaitCurrent([&] { return goesOn(0); }));
    DrawList list = results_.frame();
    std::erase_if(list.objects, [](const auto& set) { return set->role() == Objects::Role::Aids; });
    setUpdatesEnabled(false);
    std::stop_source stop;
    Result<Picture> drawn =
        renderer_->picture(list, {camera(), size}, Job(stop.get_token(), [&](double done) {
                               if (!goesOn(done))
                                   stop.request_stop();
                               makeCurrent(); // Events may have made another context current.
                           }));
    doneCurrent();
    setUpdatesEnabled(true);
    redraw();
    tellOnceOf(drawn ? drawn->statistics.caps : Warnings());
    return drawn ? Result<Image>(std::move(drawn->image)) : drawn.error();
}

void Viewport::tellOf(const Warnings& problems) {
    if (std::exchange(told_, problems) != problems && !problems.empty())
        emit objected(toQString(problems.front()));
}

void Viewport::tellOnceOf(const Warnings& caps) {
    for (const std::string& cap : caps)
        if (toldCaps_.insert(cap).second)
            emit objected(toQString(cap));
}

void Viewport::paintGL() {
    if (!renderer_)
        return;
    results_.setEye(camera().eye);
    if (!hurried_ && refinesInStrips()) {
        drawNextStrip();
        return;
    }
    QElapsedTimer clock;
    clock.start();
    const auto drawn = renderer_->draw(results_.frame(), view(), defaultFramebufferObject());
    if (!drawn) {
        showProblem(toQString(drawn.error().message));
        return;
    }
    renderer_->finish();
    const double seconds = double(clock.nsecsElapsed()) * 1e-9;
    tellOf(drawn->problems);
    tellOnceOf(drawn->caps);
    emit pictureDrawn(*drawn, seconds);
    if (hurried_) {
        governor_.note(seconds);
        settling_.start(); // From the end of the picture, however long that took.
    }
}

void Viewport::addOverlay(QWidget& overlay) {
    overlay.setAttribute(Qt::WA_TransparentForMouseEvents);
    overlay.setGeometry(rect());
    overlays_.push_back(&overlay);
}

void Viewport::redraw() {
    hurried_ = true;
    refined_ = {};
    settling_.start();
    update();
    updateOverlays();
}

void Viewport::updateOverlays() {
    for (QWidget* overlay : overlays_)
        overlay->update();
}

void Viewport::moveCamera(const std::function<void(OrbitCamera&)>& move) {
    move(orbit_);
    afterUserMove();
}

void Viewport::setFixedCamera(const std::optional<Camera>& camera) {
    fixedCamera_ = camera;
    redraw();
}

void Viewport::lookThrough(const Camera& camera) {
    const SharedGround& ground = results_.latest().ground();
    const auto ahead = ground ? ground->hit({camera.eye, camera.forward()}) : std::nullopt;
    orbit_.adopt(camera,
                 ahead.value_or(bounds_.empty() ? 10 : std::max(camera.depthOf(bounds_.centre()), 2.0)));
    afterUserMove();
}

void Viewport::focusOn(const Box& box) {
    if (box.empty())
        return;
    const float margin = std::max(0.2f * glm::length(box.size()), 0.5f);
    std::vector<glm::dvec3> corners(8);
    for (int index = 0; index < 8; ++index)
        corners[index] = Box{box.min - margin, box.max + margin}.corner(index);
    orbit_.frame(corners, aspect());
    if (const SharedGround& ground = results_.latest().ground())
        orbit_.lookOver(*ground, glm::length(box.size()) / 2 + margin);
    afterUserMove();
}

void Viewport::setHighlights(std::function<bool(Id)> highlights) {
    if (std::exchange(highlights_, std::move(highlights)) || highlights_)
        redraw();
}

glm::dvec3 Viewport::placeToAdd() const {
    const SharedGround& ground = results_.latest().ground();
    const Point target = toMap(orbit_.target());
    return groundAt(QRectF(rect()).center())
        .value_or(toWorld(target, ground ? ground->heightNear(target) : 0));
}

void Viewport::showResult(bool isFirst) {
    bounds_ = (results_.latest().endless ? results_.latest().drawList : results_.frame()).bounds();
    const Box now = results_.latest().ground() ? results_.latest().ground()->bounds() : Box{};
    const Box before = std::exchange(groundBounds_, now);
    const bool resized = !now.empty() && (before.empty() || before.size().x != now.size().x ||
                                          before.size().z != now.size().z);
    const Point origin = georeferenceOf(results_.latest().project).toCrs({});
    // After an import, or its undo, the old view would show nothing at all.
    const bool elsewhere = std::exchange(origin_, origin) != origin ||
                           (!now.empty() && (before.min.y > now.max.y || before.max.y < now.min.y));
    if (isFirst)
        orbit_.setMap(false);
    if (isFirst || elsewhere)
        orbit_.lookAfresh(results_.latest().drawList.water.has_value());
    if (isFirst || elsewhere || (resized && keepFramed_))
        frameAll();
    if (const auto cameras =
            isFirst ? results_.latest().project.all(SavedCamera::kind()) : std::vector<const Node*>{};
        !cameras.empty())
        lookThrough(cameras.front()->as<SavedCamera>()->camera(
            worldPlacementOf(results_.latest().project, cameras.front()->id).toWorld));
    redraw();
}

void Viewport::setMap(bool map) {
    moveAboveGround([&] { orbit_.setMap(map); });
    if (keepFramed_)
        frameAll();
    redraw();
    emit cameraMoved();
}

void Viewport::frameAll() {
    std::vector<glm::dvec3> points = results_.frame().outline(!isMap());
    if (points.empty())
        points = {{-6, 0, -6}, {6, 0, -6}, {-6, 0, 6}, {6, 0, 6}};
    orbit_.frame(points, aspect());
    keepFramed_ = true;
    redraw();
    emit cameraMoved();
}

void Viewport::afterUserMove() {
    keepFramed_ = false;
    redraw();
    emit cameraMoved();
}

void Viewport::moveAboveGround(const std::function<void()>& move) {
    const SharedGround& ground = results_.latest().ground();
    const bool wasAbove = ground && !orbit_.isUnder(*ground);
    move();
    if (wasAbove)
        orbit_.climbOutOf(*ground);
}

void Viewport::resizeEvent(QResizeEvent* event) {
    problem_->setGeometry(rect());
    for (QWidget* overlay : overlays_)
        overlay->setGeometry(rect());
    if (keepFramed_)
        frameAll();
    redraw();
    QOpenGLWidget::resizeEvent(event);
}

Ray Viewport::rayAt(QPointF place) const {
    return camera().rayThrough({2 * place.x() / width() - 1, 1 - 2 * place.y() / height()}, aspect());
}

std::optional<QPointF> Viewport::placeOf(glm::dvec3 point) const {
    const auto screen = camera().project(point, aspect());
    return screen ? std::optional(QPointF((screen->x + 1) * width() / 2, (1 - screen->y) * height() / 2))
                  : std::nullopt;
}

std::optional<glm::dvec3> Viewport::groundAt(QPointF place) const {
    const SharedGround& ground = results_.latest().ground();
    const Ray ray = rayAt(place);
    const auto distance = ground ? ground->hit(ray) : std::nullopt;
    return distance ? std::optional(ray.at(*distance)) : std::nullopt;
}

glm::dvec3 Viewport::anchorAt(QPointF place) const {
    return groundAt(place).value_or(rayAt(place).at(camera().depthOf(orbit_.target())));
}

void Viewport::mousePressEvent(QMouseEvent* event) {
    lastPointer_ = event->position();
    panAnchor_ = anchorAt(lastPointer_);
}

void Viewport::mouseMoveEvent(QMouseEvent* event) {
    const QPointF step = event->position() - std::exchange(lastPointer_, event->position());
    if (event->buttons() == Qt::NoButton) {
        emit pointerMoved(groundAt(event->position()));
        return;
    }
    if (event->buttons() != Qt::RightButton && !isMap() && !event->modifiers().testFlag(Qt::ShiftModifier)) {
        constexpr double degreesPerPixel = 0.3;
        moveAboveGround([&] { orbit_.orbit(-step.x() * degreesPerPixel, -step.y() * degreesPerPixel); });
    } else {
        const Camera view = camera();
        const double metresPerPixel = view.heightAtDepth(view.depthOf(panAnchor_)) / height();
        moveAboveGround(
            [&] { orbit_.move((view.up() * step.y() - view.right() * step.x()) * metresPerPixel); });
    }
    afterUserMove();
}

void Viewport::wheelEvent(QWheelEvent* event) {
    constexpr double perNotch = 0.82;
    moveAboveGround([&] {
        orbit_.zoom(std::pow(perNotch, event->angleDelta().y() / 120.0), anchorAt(event->position()));
    });
    afterUserMove();
}

void Viewport::leaveEvent(QEvent*) {
    emit pointerMoved(std::nullopt);
}

std::optional<Pointer> Viewport::pointerAt(QPointF place, bool evenOnSky) const {
    const SharedGround& ground = results_.latest().ground();
    const Ray ray = rayAt(place);
    double distance = ground ? ground->hit(ray).value_or(NAN) : NAN;
    const bool onGround = !std::isnan(distance);
    // Over voids and beyond the edge, things are drawn at the nearest height; a few steps home in on that.
    for (int step = 0; ground && !onGround && step < 4; ++step)
        distance = hitLevel(ray, std::isnan(distance) ? bounds_.centre().y
                                                      : ground->heightNear(toMap(ray.at(distance))))
                       .value_or(NAN);
    if (std::isnan(distance) && !evenOnSky)
        return std::nullopt;
    const double reach = std::isnan(distance) ? orbit_.distance() : distance;
    const glm::dvec3 point = ray.at(reach);
    Pointer pointer{ray, toMap(point), onGround, view().metresPerPixel(camera().depthOf(point))};
    pointer.screen = {2 * place.x() / width() - 1, 1 - 2 * place.y() / height()};
    constexpr double slackPixels = 3;
    if (const auto hit = results_.frame().pick(view(), ray, slackPixels);
        hit && (!onGround || hit->distance < reach)) {
        pointer.object = hit->owner;
        pointer.onObject = ray.at(hit->distance);
    }
    return pointer;
}

std::optional<QPointF> Viewport::placeOnGround(Point point) const {
    const SharedGround& ground = results_.latest().ground();
    return placeOf(toWorld(point, ground ? ground->heightNear(point) : 0));
}

} // namespace tilth
