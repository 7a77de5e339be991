#include "scene/Timeline.h"

#include "common/Actions.h"
#include "common/Theme.h"

#include <QAction>
#include <QHBoxLayout>
#include <QSignalBlocker>
#include <QToolButton>

namespace tilth {

Timeline::Timeline(LiveResults& results)
    : results_(results),
      slider_(new QSlider(Qt::Horizontal)),
      time_(new QLabel),
      length_(new QDoubleSpinBox) {
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(0, 0, 0, 0);
    play_ = addNamedAction(*this, "play", tr("Play or pause"), Qt::Key_Space,
                           [this] { setPlaying(!ticks_.isActive()); });
    for (QAction* action :
         {addNamedAction(*this, "rewind", tr("Back to the start"), {}, [this] { setSeconds(0); }), play_}) {
        auto* button = new QToolButton;
        button->setDefaultAction(action);
        button->setAutoRaise(true);
        row->addWidget(button);
    }
    slider_->setObjectName("time");
    slider_->setAccessibleName(tr("Time"));
    slider_->setSingleStep(40);
    slider_->setPageStep(1000);
    time_->setMinimumWidth(fontMetrics().horizontalAdvance("000.00 s of"));
    time_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    length_->setRange(0.1, 3600);
    length_->setDecimals(1);
    length_->setValue(12);
    length_->setSuffix(" s");
    length_->setToolTip(tr("Playing starts again from 0 after this long"));
    length_->setAccessibleName(tr("Length"));
    row->addWidget(slider_, 1);
    row->addWidget(time_);
    row->addWidget(length_);

    ticks_.setInterval(16);
    connect(&ticks_, &QTimer::timeout, this, [this] {
        setSeconds(std::fmod(results_.moment().seconds + double(clock_.restart()) / 1000, length_->value()));
    });
    connect(slider_, &QSlider::valueChanged, this,
            [this](int milliseconds) { setSeconds(milliseconds / 1000.0); });
    connect(slider_, &QSlider::sliderPressed, this, [this] { setPlaying(false); });
    connect(length_, &QDoubleSpinBox::valueChanged, this, &Timeline::showMoment);
    connect(&results, &LiveResults::momentChanged, this, &Timeline::showMoment);
    showMoment();
}

void Timeline::setPlaying(bool playing) {
    clock_.start();
    if (playing)
        ticks_.start();
    else
        ticks_.stop();
    play_->setIcon(themedIcon(playing ? "pause" : "play"));
}

void Timeline::setSeconds(double seconds) {
    results_.setMoment({seconds});
}

void Timeline::showMoment() {
    const QSignalBlocker quiet(slider_);
    slider_->setMaximum(int(length_->value() * 1000));
    slider_->setValue(int(std::lround(results_.moment().seconds * 1000)));
    time_->setText(tr("%1 s of").arg(results_.moment().seconds, 0, 'f', 2));
}

} // namespace tilth
