#include "simulation/LiveSimulation.h"

#include <chrono>
#include <ranges>

namespace tilth {

namespace {

using SteadyClock = std::chrono::steady_clock;
constexpr std::chrono::milliseconds tick(16);

} // namespace

LiveSimulation::LiveSimulation(std::unique_ptr<Simulation> simulation, std::function<void()> changed)
    : changed_(std::move(changed)),
      simulation_(std::move(simulation)),
      worker_([this](const std::stop_token& closing) { serve(closing); }) {}

LiveSimulation::Snapshot LiveSimulation::take() {
    const std::scoped_lock lock(mutex_);
    isTaken_ = true;
    Snapshot taken = published_;
    published_.problem.clear();
    return taken;
}

void LiveSimulation::setSpeed(double speed) {
    const std::scoped_lock lock(mutex_);
    orders_.speed = speed;
    wake_.notify_one();
}

void LiveSimulation::stepOnce() {
    const std::scoped_lock lock(mutex_);
    ++orders_.steps;
    wake_.notify_one();
}

void LiveSimulation::follow(const Project& project) {
    const std::scoped_lock lock(mutex_);
    orders_.edited = project;
    wake_.notify_one();
}

void LiveSimulation::seek(double seconds) {
    const std::scoped_lock lock(mutex_);
    orders_.sought = seconds;
    wake_.notify_one();
}

void LiveSimulation::drive(const Simulation::Controls& controls) {
    const std::scoped_lock lock(mutex_);
    orders_.controls = controls;
}

void LiveSimulation::hold(Id body, glm::dvec3 target) {
    const std::scoped_lock lock(mutex_);
    orders_.held = body;
    orders_.target = target;
}

void LiveSimulation::serve(const std::stop_token& closing) {
    growing_.recording.add(simulation_->now());
    publish();
    SteadyClock::time_point last = SteadyClock::now();
    while (true) {
        std::unique_lock lock(mutex_);
        wake_.wait_until(lock, closing, last + tick, [] { return false; });
        if (orders_.speed == 0) {
            wake_.wait(lock, closing, [&] {
                return orders_.speed > 0 || orders_.steps > 0 || orders_.edited || orders_.sought;
            });
            last = SteadyClock::now() - tick;
        }
        if (closing.stop_requested())
            return;
        const Orders orders = orders_;
        orders_.steps = 0;
        orders_.edited.reset();
        orders_.sought.reset();
        lock.unlock();

        const SteadyClock::time_point before = std::exchange(last, SteadyClock::now());
        if (const Result<> done =
                carryOut(orders, std::min(std::chrono::duration<double>(last - before).count(), 0.05));
            !done) {
            growing_.problem = done.error().message;
            simulation_->goTo(growing_.recording[growing_.recording.size() - 1]);
            owed_ = 0;
            setSpeed(0);
        }
        publish();
    }
}

Result<> LiveSimulation::carryOut(const Orders& orders, double elapsed) {
    Warnings toldAtTheStart;
    Recording& recording = growing_.recording;
    if (orders.edited)
        TILTH_CHECK(simulation_->follow(*orders.edited, toldAtTheStart));
    if (orders.sought && simulation_->engine().time() > recording.length())
        recording.add(simulation_->now());
    if (orders.sought)
        simulation_->goTo(recording[recording.indexAt(*orders.sought)]);
    simulation_->drive(orders.controls);
    const Stepping& stepping = simulation_->stepping();
    owed_ += elapsed * orders.speed + orders.steps * stepping.step;
    const double step = stepping.variable ? owed_ : stepping.step;
    for (const auto deadline = SteadyClock::now() + 2 * tick; step > 0 && owed_ >= step * (1 - 1e-9);
         owed_ -= step) {
        simulation_->pull(orders.held, orders.target);
        if (const double time = simulation_->engine().time(); time < recording.length()) {
            recording.add(simulation_->now());
            std::erase_if(growing_.energy, [&](glm::dvec2 point) { return point.x > time; });
        }
        TILTH_CHECK(simulation_->step(step));
        if (recording.isDue())
            recording.add(simulation_->now());
        if (SteadyClock::now() > deadline)
            owed_ = step;
    }
    return {};
}

void LiveSimulation::addTrails(Moment& moment) const {
    constexpr size_t mostTrails = 100;
    constexpr size_t mostPoints = 400;
    const Recording& recording = growing_.recording;
    const size_t last = recording.indexAt(moment.seconds);
    for (const Cast::Role& role : recording.cast->roles | std::views::take(mostTrails)) {
        if (role.particles > 0)
            continue;
        std::vector<glm::vec3>& trail = moment.trails[role.id];
        for (size_t index = last - std::min(last, mostPoints); index <= last; ++index)
            if (const glm::vec3 place = recording[index].positions[role.body];
                trail.empty() || trail.back() != place)
                trail.push_back(place);
    }
}

void LiveSimulation::publish() {
    constexpr size_t mostPoints = 400;
    PhysicsEngine& engine = simulation_->engine();
    const Cast& cast = *(growing_.recording.cast = simulation_->cast());
    growing_.seconds = engine.time();
    growing_.instant = std::make_shared<const Instant>(simulation_->now());
    growing_.bodies = cast.bodiesAt(*growing_.instant);
    growing_.moment = cast.momentAt(*growing_.instant);
    addTrails(growing_.moment);
    std::vector<glm::dvec2>& energy = growing_.energy;
    if (energy.empty() || engine.time() > energy.back().x * (1 + 4.0 / mostPoints) + 0.05) {
        // A long history keeps every other point, so that it still reaches back to the start.
        if (energy.size() >= mostPoints) {
            for (size_t index = 0; index < mostPoints / 2; ++index)
                energy[index] = energy[2 * index];
            energy.resize(mostPoints / 2);
        }
        energy.emplace_back(engine.time(), engine.energy());
    }
    growing_.laws.clear();
    for (const PhysicsEngine::Running& running : engine.laws())
        growing_.laws[std::string(running.law.name())] = {running.missing, running.cost};

    std::unique_lock lock(mutex_);
    growing_.problem = growing_.problem.empty() ? published_.problem : growing_.problem;
    published_ = growing_;
    growing_.problem.clear();
    const bool tells = std::exchange(isTaken_, false);
    lock.unlock();
    if (tells)
        changed_();
}

} // namespace tilth
