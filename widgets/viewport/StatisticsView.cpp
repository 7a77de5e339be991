#include "viewport/StatisticsView.h"

#include "base/Text.h"
#include "common/Strings.h"
#include "viewport/Viewport.h"

namespace tilth {

StatisticsView::StatisticsView(Viewport& viewport) : QLabel(&viewport) {
    setStyleSheet("background: rgba(20, 22, 26, 200); color: white; border-radius: 4px; padding: 6px");
    setAttribute(Qt::WA_TransparentForMouseEvents);
    hide();
    connect(
        &viewport, &Viewport::pictureDrawn, this,
        [this, &viewport](const FrameStatistics& drawn, double seconds) {
            if (isHidden())
                return;
            const auto number = [](std::int64_t count) { return toQString(withThousands(count)); };
            setText(tr("%1 ms a frame\n%2 of %3 triangles\n%4 of %5 objects\n%6 particles")
                        .arg(QString::number(seconds * 1000, 'f', 1), number(drawn.trianglesDrawn),
                             number(drawn.trianglesTotal), number(drawn.objectsDrawn),
                             number(drawn.objectsTotal), number(drawn.particles)));
            adjustSize();
            move(viewport.width() - width() - 10, 10);
        },
        Qt::QueuedConnection);
}

} // namespace tilth
