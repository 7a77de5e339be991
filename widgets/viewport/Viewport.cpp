#include "viewport/Viewport.h"

#include "common/Strings.h"
#include "common/Theme.h"
#include "project/TerrainQueries.h"

#include <QElapsedTimer>
#include <QLabel>
#include <QMouseEvent>
#include <QOpenGLContext>

namespace tilth {

Viewport::Viewport(LiveResults& results) : results_(results), problem_(makeTextLabel()) {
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
    governor_ = QualityGovernor(renderer_->isSoftware());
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
            hurried_ ? governor_.whileMoving() : Quality{}};
}

void Viewport::paintGL() {
    if (!renderer_)
        return;
    QElapsedTimer clock;
    clock.start();
    if (const auto drawn = renderer_->draw(results_.latest().drawList, view(), defaultFramebufferObject());
        !drawn)
        showProblem(toQString(drawn.error().message));
    if (hurried_) {
        renderer_->finish();
        governor_.note(double(clock.nsecsElapsed()) * 1e-9);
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
    settling_.start();
    update();
    for (QWidget* overlay : overlays_)
        overlay->update();
}

void Viewport::showResult(bool isFirst) {
    const Box before = std::exchange(bounds_, results_.latest().drawList.bounds());
    const bool resized =
        before.empty() || before.size().x != bounds_.size().x || before.size().z != bounds_.size().z;
    const Point origin = georeferenceOf(results_.latest().project).toCrs({});
    // After an import, or its undo, the old view would show nothing at all.
    const bool elsewhere = std::exchange(origin_, origin) != origin || before.min.y > bounds_.max.y ||
                           before.max.y < bounds_.min.y;
    if (isFirst || elsewhere)
        orbit_.lookAfresh(results_.latest().drawList.water.has_value());
    if (isFirst || elsewhere || (resized && keepFramed_))
        frameAll();
    redraw();
}

void Viewport::setMap(bool map) {
    orbit_.setMap(map);
    if (keepFramed_)
        frameAll();
    redraw();
    emit cameraMoved();
}

void Viewport::frameAll() {
    orbit_.frame(results_.latest().drawList.outline(!isMap()), aspect());
    keepFramed_ = true;
    redraw();
    emit cameraMoved();
}

void Viewport::afterUserMove() {
    keepFramed_ = false;
    redraw();
    emit cameraMoved();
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
    if (event->buttons() == Qt::LeftButton && !isMap() && !event->modifiers().testFlag(Qt::ShiftModifier)) {
        constexpr double degreesPerPixel = 0.3;
        orbit_.orbit(-step.x() * degreesPerPixel, -step.y() * degreesPerPixel);
    } else {
        const Camera view = camera();
        const double metresPerPixel = view.heightAtDepth(view.depthOf(panAnchor_)) / height();
        orbit_.move((view.up() * step.y() - view.right() * step.x()) * metresPerPixel);
    }
    afterUserMove();
}

void Viewport::wheelEvent(QWheelEvent* event) {
    constexpr double perNotch = 0.82;
    orbit_.zoom(std::pow(perNotch, event->angleDelta().y() / 120.0), anchorAt(event->position()));
    afterUserMove();
}

void Viewport::leaveEvent(QEvent*) {
    emit pointerMoved(std::nullopt);
}

std::optional<Pointer> Viewport::pointerAt(QPointF place) const {
    const SharedGround& ground = results_.latest().ground();
    const Ray ray = rayAt(place);
    std::optional<double> distance = ground ? ground->hit(ray) : std::nullopt;
    // Over voids and beyond the edge, things are drawn at the nearest height; a few steps home in on that.
    const bool offGround = ground && !distance;
    for (int step = 0; offGround && step < 4; ++step)
        distance =
            hitLevel(ray, distance ? ground->heightNear(toMap(ray.at(*distance))) : bounds_.centre().y);
    if (!distance)
        return std::nullopt;
    const glm::dvec3 point = ray.at(*distance);
    Pointer pointer{ray, toMap(point), !offGround, view().metresPerPixel(camera().depthOf(point))};
    constexpr double slackPixels = 3;
    const auto& objects = results_.latest().drawList.objects;
    if (const auto hit = objects ? objects->pick(view(), ray, slackPixels) : std::nullopt;
        hit && (offGround || hit->distance < *distance))
        pointer.object = objects->all()[hit->object].owner;
    return pointer;
}

std::optional<QPointF> Viewport::placeOnGround(Point point) const {
    const SharedGround& ground = results_.latest().ground();
    return placeOf(toWorld(point, ground ? ground->heightNear(point) : 0));
}

} // namespace tilth
