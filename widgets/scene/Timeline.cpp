#include "scene/Timeline.h"

#include "common/Actions.h"
#include "common/Strings.h"
#include "common/Theme.h"
#include "files/FilmDialog.h"
#include "project/Animation.h"
#include "project/Edits.h"
#include "project/Names.h"
#include "project/NodeKinds.h"
#include "project/SavedCamera.h"
#include "project/SceneEdits.h"
#include "project/SceneGraph.h"
#include "scene/KeyView.h"
#include "viewport/Viewport.h"

#include <QDoubleSpinBox>
#include <QHBoxLayout>
#include <QLabel>
#include <QMenu>
#include <QToolButton>

namespace tilth {

Timeline::Timeline(Session& session, LiveResults& results, Viewport& viewport)
    : session_(session),
      results_(results),
      viewport_(viewport),
      time_(new QDoubleSpinBox),
      length_(new QDoubleSpinBox),
      keys_(new KeyView(session)) {
    auto* row = new QHBoxLayout;
    row->setSpacing(3);
    const auto addButton = [&](QAction* action, bool hasText) {
        auto* button = new QToolButton;
        button->setDefaultAction(action);
        button->setAutoRaise(true);
        button->setToolButtonStyle(hasText ? Qt::ToolButtonTextBesideIcon : Qt::ToolButtonIconOnly);
        button->setPopupMode(QToolButton::InstantPopup);
        row->addWidget(button);
        return action;
    };
    addButton(addNamedAction(*this, "rewind", tr("Back to the start"), {}, [this] { setSeconds(0); }), false);
    play_ = addButton(addNamedAction(*this, "play", tr("Play or pause"), Qt::Key_Space,
                                     [this] { setPlaying(!ticks_.isActive()); }),
                      false);
    for (const auto& [box, name] : {std::pair{time_, tr("Time")}, {length_, tr("Length")}}) {
        box->setRange(box == time_ ? 0 : 0.1, 3600);
        box->setSuffix(" s");
        box->setAccessibleName(name);
        box->setKeyboardTracking(false);
        box->setButtonSymbols(QAbstractSpinBox::NoButtons);
    }
    time_->setObjectName("time");
    length_->setValue(12);
    length_->setToolTip(tr("Playing starts again from 0 after this long"));
    row->addWidget(time_);
    row->addWidget(new QLabel(tr("of")));
    row->addWidget(length_);
    row->addStretch();
    auto* keyMenu = new QMenu(tr("Key"), this);
    keyMenu->setObjectName("key-menu");
    keyMenu->setIcon(themedIcon("track"));
    connect(keyMenu, &QMenu::aboutToShow, this, [this, keyMenu] { fillKeyMenu(*keyMenu); });
    addButton(keyMenu->menuAction(), true);
    QAction* view = addButton(
        addNamedAction(*this, "camera", tr("Key this view"), Qt::Key_K, [this] { keyView(); }), true);
    view->setObjectName("key-view");
    view->setToolTip(tr("Puts the camera where you are looking from, at this time"));
    through_ =
        addButton(addNamedAction(*this, "shown", tr("Ride along"), {}, [this] { followCamera(); }), true);
    through_->setObjectName("ride-along");
    through_->setToolTip(tr("Shows what the camera sees, as it moves"));
    through_->setCheckable(true);
    addButton(addNamedAction(*this, "film", tr("Film…"), {},
                             [this] {
                                 setPlaying(false);
                                 (new FilmDialog(session_, camera(), length_->value(),
                                                 results_.display().allowsShaders, this))
                                     ->open();
                             }),
              true);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(4, 2, 4, 0);
    column->setSpacing(2);
    column->addLayout(row);
    column->addWidget(keys_, 1);

    ticks_.setInterval(16);
    connect(&ticks_, &QTimer::timeout, this, [this] {
        setSeconds(std::fmod(session_.seconds() + double(clock_.restart()) / 1000, length_->value()));
    });
    connect(time_, &QDoubleSpinBox::valueChanged, this, &Timeline::setSeconds);
    connect(length_, &QDoubleSpinBox::valueChanged, this, &Timeline::showTime);
    connect(keys_, &KeyView::sought, this, [this](double seconds) {
        setPlaying(false);
        setSeconds(seconds);
    });
    connect(&session, &Session::replaced, this, [this] {
        leave();
        length_->setValue(animationLength(session_.project()) > 0 ? animationLength(session_.project()) : 12);
    });
    connect(&session, &Session::projectChanged, this, &Timeline::showTime);
    connect(&viewport, &Viewport::cameraMoved, this, [this] {
        if (isThrough_)
            through_->trigger();
    });
    // Lines lie on the ground, which may only now be known.
    connect(
        &results, &LiveResults::changed, this,
        [this] {
            if (results_.latest().detail == Detail::Full)
                session_.setSeconds(session_.seconds(), results_.latest().ground());
        },
        Qt::QueuedConnection);
    showTime();
}

void Timeline::setPlaying(bool playing) {
    clock_.start();
    if (playing)
        ticks_.start();
    else
        ticks_.stop();
    play_->setIcon(themedIcon(playing ? "pause" : "play"));
}

void Timeline::leave() {
    setPlaying(false);
    through_->setChecked(false);
    followCamera();
}

void Timeline::setSeconds(double seconds) {
    session_.setSeconds(seconds, results_.latest().ground());
    results_.setMoment({seconds});
    showTime();
}

void Timeline::showTime() {
    if (const double needed = std::max(animationLength(session_.project()), session_.seconds());
        needed > length_->value())
        length_->setValue(std::ceil(needed));
    const QSignalBlocker quiet(time_);
    time_->setValue(session_.seconds());
    keys_->setSpan(session_.seconds(), length_->value());
    followCamera();
}

const Node* Timeline::camera() const {
    const Project& project = session_.project();
    for (const Node* node = session_.selected(); node; node = project.find(node->parent))
        if (node->as<SavedCamera>())
            return node;
    const std::vector<const Node*> cameras = project.all(SavedCamera::kind());
    const auto moving =
        std::ranges::find_if(cameras, [&](const Node* node) { return isMoved(project, *node); });
    return moving != cameras.end() ? *moving : project.only(SavedCamera::kind());
}

void Timeline::followCamera() {
    const Node* node = through_->isChecked() ? camera() : nullptr;
    through_->setChecked(node != nullptr);
    if (std::exchange(isThrough_, node != nullptr) && !node) {
        const Camera last = viewport_.camera();
        viewport_.setFixedCamera(std::nullopt);
        viewport_.lookThrough(last);
    }
    if (node)
        viewport_.setFixedCamera(node->as<SavedCamera>()->camera(
            worldPlacementOf(session_.project(), node->id, session_.seconds()).toWorld));
}

void Timeline::keyView() {
    const Node* known = camera();
    // One that stands still is a view that the user saved, unless they chose it.
    Id id =
        known && (known == session_.selected() || isMoved(session_.project(), *known)) ? known->id : Id::None;
    const SavedCamera view = SavedCamera::showing(viewport_.camera());
    if (session_.edit(tr("Key this view"), [&](Project project) -> Result<Project> {
            if (id == Id::None) {
                TILTH_TRY(project, addNode(project, {freeName(project, "flight"), view}));
                id = project.newest();
            }
            TILTH_TRY(project, placeInWorld(project, id, view.place.matrix()));
            for (const char* key : {"position", "rotation"})
                if (const Node* animator = animatorOf(project, id, key); !animator || animator->as<Track>()) {
                    TILTH_TRY(project,
                              withKey(project, id, *SavedCamera::kind().find(key), session_.seconds()));
                }
            return project;
        }))
        session_.select(id);
}

void Timeline::fillKeyMenu(QMenu& menu) {
    menu.clear();
    const Node* node = session_.selected();
    node = node && node->as<Track>() ? session_.project().find(node->parent) : node;
    if (!node || !findNodeKind(Track::kind().name)->mayStandIn(node->kind())) {
        menu.addAction(tr("First select what is to change"))->setEnabled(false);
        return;
    }
    for (const Parameter& parameter : node->kind().parameters)
        if (Track::canHold(parameter)) {
            QAction* action =
                menu.addAction(translated(parameter.label), this, [this, &parameter, id = node->id] {
                    session_.edit(tr("Key %1").arg(translated(parameter.label).toLower()),
                                  [&](const Project& project) {
                                      return withKey(project, id, parameter, session_.seconds());
                                  });
                });
            action->setObjectName("key-" + toQString(parameter.key));
            if (animatorOf(session_.project(), node->id, parameter.key))
                action->setIcon(themedIcon("track"));
        }
}

} // namespace tilth
