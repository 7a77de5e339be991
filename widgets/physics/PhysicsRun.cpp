#include "physics/PhysicsRun.h"

#include "common/Strings.h"
#include "exporters/RunExport.h"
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
    if (hasBodies(session_.project()) && !session_.project().only(Law::kind()) &&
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
    // The picture is of the same scene, so all that this asks for is known.
    const Result<Environs> environs = environsOf(session_.query());
    auto simulation = environs ? std::make_unique<Simulation>(*environs, LawLibrary::installed()) : nullptr;
    if (const Result<> ready = simulation ? simulation->follow(basis_, warnings) : environs.error();
        !ready || simulation->cast()->roles.empty()) {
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
    snapshot_ = LiveSimulation::Snapshot();
    emit stateChanged();
    emit advanced();
}

void PhysicsRun::keep() {
    const LiveSimulation::Snapshot kept = snapshot_;
    reset();
    Warnings warnings;
    if (kept.instant)
        session_.edit(tr("Keep result"), [&](const Project& project) {
            return withRunKept(project, *kept.recording.cast, *kept.instant, warnings);
        });
    session_.notifyAll(warnings);
}

void PhysicsRun::seek(double seconds) {
    if (!live_)
        return;
    setPlaying(false);
    live_->seek(seconds);
}

void PhysicsRun::drive(const Simulation::Controls& controls) {
    if (live_)
        live_->drive(controls);
}

void PhysicsRun::exportTo(const QString& file) {
    if (!snapshot_.instant)
        return;
    Recording recording = snapshot_.recording;
    if (snapshot_.seconds > recording.length())
        recording.add(*snapshot_.instant);
    session_.startJob(tr("Export the run"), [&session = session_, recording, file](const Query& query,
                                                                                   const Session::Show&) {
        Warnings warnings;
        const Result<> written = exportRun(query, recording, toPath(file), warnings);
        return [=, &session] {
            emit session.notice(written ? tr("Saved %1").arg(file) : toQString(written.error().message),
                                !written);
            session.notifyAll(warnings);
        };
    });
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

void PhysicsRun::followEdit() {
    if (!live_)
        return;
    if (keepsRun(std::exchange(basis_, session_.project()), session_.project()))
        live_->follow(basis_);
    else
        reset();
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
    Moment moment = snapshot_.moment;
    if (!trails_)
        moment.trails.clear();
    results_.setMoment(std::move(moment));
    emit advanced();
}

} // namespace tilth
