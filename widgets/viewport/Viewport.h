#pragma once

#include "project/Tool.h"
#include "render/OrbitCamera.h"
#include "render/QualityGovernor.h"
#include "render/Renderer.h"
#include "session/LiveResults.h"

#include <QOpenGLWidget>
#include <QTimer>

class QLabel;

namespace tilth {

/// Shows the latest result through the Qt-free renderer, and turns the mouse into camera moves. It draws only
/// when something changed.
class Viewport : public QOpenGLWidget {
    Q_OBJECT
public:
    explicit Viewport(LiveResults& results);
    ~Viewport() override;

    Camera camera() const { return orbit_.camera(bounds_); }
    bool isMap() const { return orbit_.isMap(); }
    void setMap(bool map);
    void frameAll();
    /// False while changes follow each other so quickly that quality may give way to speed.
    bool isSettled() const { return !hurried_; }

    /// Lays a child over the whole viewport, out of the mouse's way, and repaints it when the picture
    /// changes.
    void addOverlay(QWidget& overlay);

    Ray rayAt(QPointF place) const;
    /// The ground that is drawn at a place in the widget.
    std::optional<glm::dvec3> groundAt(QPointF place) const;
    /// Nothing where the pointer is on the sky.
    std::optional<Pointer> pointerAt(QPointF place) const;
    std::optional<QPointF> placeOnGround(Point point) const;
    /// Nothing for a point behind the camera.
    std::optional<QPointF> placeOf(glm::dvec3 point) const;

signals:
    void cameraMoved();
    void pointerMoved(std::optional<glm::dvec3> ground);

protected:
    void initializeGL() override;
    void paintGL() override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    View view() const;
    double aspect() const { return double(width()) / std::max(height(), 1); }
    /// The point that a zoom or pan holds on to: the ground, or else one as far off as the camera's target.
    glm::dvec3 anchorAt(QPointF place) const;
    void showResult(bool isFirst);
    void redraw();
    void afterUserMove();
    void releaseRenderer();
    void showProblem(const QString& text);

    LiveResults& results_;
    std::unique_ptr<Renderer> renderer_;
    QualityGovernor governor_;
    std::vector<QWidget*> overlays_;
    OrbitCamera orbit_;
    Box bounds_;
    Point origin_{};
    bool keepFramed_ = true; // Until the user moves the camera.
    QPointF lastPointer_;
    glm::dvec3 panAnchor_{};
    QTimer settling_; // Runs while changes follow each other quickly.
    bool hurried_ = false;
    QLabel* problem_;
};

} // namespace tilth
