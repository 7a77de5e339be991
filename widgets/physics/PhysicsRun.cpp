#include "physics/PhysicsRun.h"

#include "common/Strings.h"
#include "project/LawEdits.h"
#include "project/SavedCamera.h"
#include "tools/GrabTool.h"

#include <QMetaObject>

namespace tilth {

PhysicsRun::PhysicsRun(Session& session, LiveResults& results, QObject* owner)
    : QObject(owner), session_(session), results_(results) {
    tool_ = std::make_shared<GrabTool>(
        [this](Id id) {
            const auto body = std::ranges::find(snapshot_.bodies, id, &BodyState::id);
            return body == snapshot_.bodies.end() ? std::nullopt
                                                  : std::optional<glm::dvec3>(body->toWorld[3]);
        },
        [this](Id id, glm::dvec3 target) {
            if (live_)
                live_->hold(id, target);
        });
    connect(&session, &Session::replaced, this, &PhysicsRun::reset);
    connect(&session, &Session::projectChanged, this, &PhysicsRun::followEdit);
    connect(&results, &LiveResults::changed, this, [this] {
        if (playing_ && !live_)
            setPlaying(true);
    });
}

bool PhysicsRun::start() {
    if (live_)
        return true;
    const bool hasBodies = session_.project().only<PointMass>() || hasSolids(session_.project());
    if (hasBodies && !session_.project().only(Law::kind()) &&
        session_.edit(tr("Add the usual laws"), withUsualLaws))
        emit session_.notice(tr("The scene had no laws, so the usual ones were added."), false);
    const SceneView& scene = results_.latest();
    const auto samePicture = [&] {
        bool same = scene.instances && scene.detail == Detail::Full;
        Project::difference(scene.project, session_.project(), [&](const Node* before, const Node* after) {
            same = same && (after ? after : before)->as<Law>();
        });
        return same;
    };
    if (!samePicture())
        return false;

    basis_ = session_.project();
    Warnings warnings = LawLibrary::installed().refusals();
    auto simulation =
        std::make_unique<Simulation>(*scene.instances, scene.ground(), LawLibrary::installed(), warnings);
    if (const Result<> ready = simulation->followLaws(basis_, warnings);
        !ready || simulation->engine().store().bodies() == 0) {
        playing_ = false;
        emit session_.notice(ready ? tr("Nothing can move yet. Add a body, or give an entity a mass.")
                                   : toQString(ready.error().message),
                             true);
        return false;
    }
    session_.notifyAll(warnings);
    live_ = std::make_unique<LiveSimulation>(
        std::move(simulation), [this] { QMetaObject::invokeMethod(this, &PhysicsRun::receive); });
    return true;
}

void PhysicsRun::setPlaying(bool playing) {
    if (!snapshot_.problem.empty())
        reset();
    playing_ = playing;
    if (live_ || (playing && start()))
        live_->setSpeed(playing ? speed_ : 0);
    emit stateChanged();
}

void PhysicsRun::step() {
    setPlaying(false);
    if (start())
        live_->stepOnce();
    emit stateChanged();
}

void PhysicsRun::reset() {
    playing_ = false;
    if (std::exchange(live_, nullptr))
        results_.setMoment({});
    snapshot_ = {};
    emit stateChanged();
    emit advanced();
}

void PhysicsRun::keep() {
    const std::vector<BodyState> bodies = snapshot_.bodies;
    reset();
    session_.edit(tr("Keep result"), [&](const Project& project) { return withBodiesAt(project, bodies); });
}

void PhysicsRun::setSpeed(double speed) {
    speed_ = speed;
    if (live_ && playing_)
        live_->setSpeed(speed);
}

void PhysicsRun::setTrails(bool shown) {
    trails_ = shown;
    if (live_)
        show();
}

/// Laws and looks can change under a run. Anything else starts it afresh.
void PhysicsRun::followEdit() {
    if (!live_)
        return;
    bool restarts = false;
    Project::difference(basis_, session_.project(), [&](const Node* before, const Node* after) {
        const Node& node = after ? *after : *before;
        restarts = restarts || (!node.as<Law>() && !node.as<Stepping>() && !node.as<Sun>() &&
                                !node.as<Band>() && !node.as<SavedCamera>());
    });
    basis_ = session_.project();
    if (restarts)
        reset();
    else
        live_->followLaws(basis_);
}

void PhysicsRun::receive() {
    if (!live_)
        return;
    snapshot_ = live_->take();
    show();
    if (snapshot_.problem.empty())
        return;
    playing_ = false;
    emit session_.notice(toQString(snapshot_.problem), true);
    emit stateChanged();
}

void PhysicsRun::show() {
    Moment moment{snapshot_.seconds};
    for (const BodyState& body : snapshot_.bodies)
        moment.placed.emplace_hint(moment.placed.end(), body.id, body.toWorld);
    if (trails_)
        moment.trails = snapshot_.trails;
    results_.setMoment(std::move(moment));
    emit advanced();
}

} // namespace tilth
