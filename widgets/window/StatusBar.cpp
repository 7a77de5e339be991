#include "window/StatusBar.h"

#include "common/Strings.h"
#include "common/Theme.h"
#include "sensors/Handover.h"
#include "sensors/MapLayer.h"

#include <QLabel>
#include <QProgressBar>
#include <QToolButton>

namespace tilth {

StatusBar::StatusBar(Session& session, LiveResults& results, BackgroundTask& exports)
    : session_(session),
      results_(results),
      exports_(exports),
      hint_(makeHintLabel()),
      pointer_(new QLabel),
      activity_(new QLabel),
      progress_(new QProgressBar),
      cancel_(new QToolButton) {
    setSizeGripEnabled(false);
    setContentsMargins(8, 0, 8, 0);
    hint_->setWordWrap(false);
    hint_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    pointer_->setObjectName("pointer");
    pointer_->setTextFormat(Qt::PlainText);
    progress_->setFixedSize(140, 12);
    progress_->setTextVisible(false);
    cancel_->setText(tr("Cancel"));
    cancel_->setAutoRaise(true);
    hint_->setMinimumHeight(cancel_->sizeHint().height()); // So that the bar does not grow when work starts.
    addWidget(hint_, 1);
    for (QWidget* part : std::initializer_list<QWidget*>{pointer_, activity_, progress_, cancel_})
        addPermanentWidget(part);

    const auto showProgress = [this](double fraction) { progress_->setValue(int(100 * fraction)); };
    for (BackgroundTask* task : {&session.job(), &exports}) {
        connect(task, &BackgroundTask::runningChanged, this, &StatusBar::showActivity);
        connect(task, &BackgroundTask::progressed, this, showProgress);
    }
    connect(&results, &LiveResults::changed, this, &StatusBar::showActivity);
    connect(&results, &LiveResults::progressed, this, showProgress);
    connect(cancel_, &QToolButton::clicked, this, [this] {
        if (exports_.isRunning())
            exports_.cancel();
        else if (session_.job().isRunning())
            session_.cancelJob();
        else
            results_.cancel();
    });
    showActivity();
}

void StatusBar::showPointer(std::optional<glm::dvec3> ground) {
    if (!ground) {
        pointer_->clear();
        return;
    }
    const Point place = toMap(*ground);
    const Project& project = session_.project();
    const Measures measures = project.onlyOrUsual<Handover>().measures();
    QStringList parts{tr("East %1    North %2    Height %3")
                          .arg(toQString(measures.lengthText(place.x)),
                               toQString(measures.lengthText(place.y)),
                               toQString(measures.lengthText(ground->y, 2)))};
    constexpr qsizetype mostLayers = 3;
    for (const Node* layer : project.all(MapLayer::kind()))
        if (const std::string text = layer->as<MapLayer>()->textAt(place);
            !text.empty() && (parts.size() <= mostLayers || layer == session_.selected()))
            parts.prepend(toQString(layer->name + ' ' + text));
    pointer_->setText(parts.join("    "));
}

void StatusBar::setHint(const QString& hint) {
    hint_->setText(hint);
}

QString StatusBar::activity() const {
    for (const BackgroundTask* task : {&exports_, &session_.job()})
        if (task->isRunning())
            return task->label();
    return results_.isRefining() ? tr("Build full detail") : QString();
}

void StatusBar::showActivity() {
    const QString text = activity();
    if (text != activity_->text())
        progress_->setValue(0);
    activity_->setText(text);
    for (QWidget* part : std::initializer_list<QWidget*>{activity_, progress_, cancel_})
        part->setVisible(!text.isEmpty());
}

} // namespace tilth
