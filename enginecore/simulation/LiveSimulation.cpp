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
    return published_;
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

void LiveSimulation::followLaws(const Project& project) {
    const std::scoped_lock lock(mutex_);
    orders_.laws = project;
    wake_.notify_one();
}

void LiveSimulation::hold(Id body, glm::dvec3 target) {
    const std::scoped_lock lock(mutex_);
    orders_.held = body;
    orders_.target = target;
}

void LiveSimulation::serve(const std::stop_token& closing) {
    publish();
    SteadyClock::time_point last = SteadyClock::now();
    while (growing_.problem.empty()) {
        std::unique_lock lock(mutex_);
        wake_.wait_until(lock, closing, last + tick, [] { return false; });
        if (orders_.speed == 0) {
            wake_.wait(lock, closing, [&] { return orders_.speed > 0 || orders_.steps > 0 || orders_.laws; });
            last = SteadyClock::now() - tick;
        }
        if (closing.stop_requested())
            return;
        const Orders orders = orders_;
        orders_.steps = 0;
        orders_.laws.reset();
        lock.unlock();

        const SteadyClock::time_point before = std::exchange(last, SteadyClock::now());
        if (const Result<> done =
                carryOut(orders, std::min(std::chrono::duration<double>(last - before).count(), 0.05));
            !done)
            growing_.problem = done.error().message;
        publish();
    }
}

Result<> LiveSimulation::carryOut(const Orders& orders, double elapsed) {
    Warnings toldAtTheStart;
    if (orders.laws)
        TILTH_CHECK(simulation_->followLaws(*orders.laws, toldAtTheStart));
    const Stepping& stepping = simulation_->stepping();
    owed_ += elapsed * orders.speed + orders.steps * stepping.step;
    const double step = stepping.variable ? owed_ : stepping.step;
    for (const auto deadline = SteadyClock::now() + 2 * tick; step > 0 && owed_ >= step * (1 - 1e-9);
         owed_ -= step) {
        simulation_->pull(orders.held, orders.target);
        TILTH_CHECK(simulation_->engine().step(step));
        if (SteadyClock::now() > deadline)
            owed_ = step;
    }
    return {};
}

void LiveSimulation::publish() {
    constexpr size_t mostTrails = 100;
    constexpr size_t mostPoints = 400;
    PhysicsEngine& engine = simulation_->engine();
    // A long history keeps every other point, so that it still reaches back to the start.
    const auto extend = [](auto& points, const auto& point) {
        if (points.size() >= mostPoints) {
            for (size_t index = 0; index < mostPoints / 2; ++index)
                points[index] = points[2 * index];
            points.resize(mostPoints / 2);
        }
        points.push_back(point);
    };
    if (growing_.problem.empty()) {
        growing_.seconds = engine.time();
        growing_.bodies = simulation_->bodies();
        for (const BodyState& body : growing_.bodies | std::views::take(mostTrails)) {
            std::vector<glm::vec3>& trail = growing_.trails[body.id];
            if (trail.size() >= mostPoints)
                trail.erase(trail.begin());
            if (trail.empty() || trail.back() != glm::vec3(body.toWorld[3]))
                trail.emplace_back(body.toWorld[3]);
        }
        if (growing_.energy.empty() ||
            engine.time() > growing_.energy.back().x * (1 + 4.0 / mostPoints) + 0.05)
            extend(growing_.energy, glm::dvec2(engine.time(), engine.energy()));
    }
    growing_.laws.clear();
    for (const PhysicsEngine::Running& running : engine.laws())
        growing_.laws[std::string(running.law.name())] = {running.missing, running.cost};

    std::unique_lock lock(mutex_);
    published_ = growing_;
    const bool tells = std::exchange(isTaken_, false);
    lock.unlock();
    if (tells)
        changed_();
}

} // namespace tilth
