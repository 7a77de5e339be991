#include "physics/PhysicsEngine.h"

#include "base/Text.h"
#include "physics/Host.h"

#include <chrono>

namespace tilth {

namespace {

constexpr std::uint64_t stepsPerTiming = 32; // Reading the clock costs more than an idle law.

} // namespace

PhysicsEngine::PhysicsEngine() : host_(hostFor(*this)) {
    host_.sumForces = [](void* context) { return int(!static_cast<PhysicsEngine*>(context)->sumForces()); };
    host_.sumForcesAfter = [](void* context, double seconds) {
        return int(!static_cast<PhysicsEngine*>(context)->sumForces(seconds));
    };
    host_.runs = [](void* context, const char* law) {
        return int(static_cast<PhysicsEngine*>(context)->runs(law));
    };
}

PhysicsEngine::Running& PhysicsEngine::use(const LoadedLaw& law) {
    const auto known =
        std::ranges::find(laws_, law.name(), [](const Running& running) { return running.law.name(); });
    if (known != laws_.end())
        return *known;
    boundTo_ = 0;
    const TilthLaw& calls = *law.calls;
    return laws_.emplace_back(
        Running{.law = law,
                .parameters = law.defaults(),
                .state = {calls.create ? calls.create() : nullptr, [&calls](void* state) {
                              if (calls.destroy)
                                  calls.destroy(state);
                          }}});
}

void PhysicsEngine::orderLaws(const std::vector<std::string>& names) {
    std::ranges::stable_sort(
        laws_, {}, [&](const Running& running) { return std::ranges::find(names, running.law.name()); });
}

const std::vector<PhysicsEngine::Running>& PhysicsEngine::laws() {
    bind();
    return laws_;
}

bool PhysicsEngine::runs(std::string_view law) {
    return std::ranges::any_of(laws(),
                               [&](const Running& each) { return each.runs() && each.law.name() == law; });
}

void PhysicsEngine::goTo(double time) {
    time_ = time;
    remainder_ = 0;
    store_.renew();
}

void PhysicsEngine::bind() {
    if (boundTo_ == store_.revision())
        return;
    sums_.clear();
    for (Running& running : laws_) {
        running.views.clear();
        running.missing.clear();
        for (const TilthNeed& need : std::span(running.law.calls->needs, running.law.calls->needCount)) {
            const PropertyStore::Format wanted{need.layout, need.components, need.type};
            const auto format = store_.formatOf(need.name);
            const TilthProperty& view =
                running.views.emplace_back(format == wanted ? store_.view(need.name) : TilthProperty{});
            if (format && format != wanted)
                running.missing.push_back(
                    fmt::format("{} (as {}, and not {})", need.name, wanted.text(), format->text()));
            else if (!format && (need.access & TilthOptional) == 0)
                running.missing.emplace_back(need.name);
            for (void* column : view.columns)
                if ((need.access & TilthSums) != 0 && column &&
                    std::ranges::none_of(sums_, [&](auto sum) { return sum.data() == column; }))
                    sums_.emplace_back(static_cast<std::byte*>(column),
                                       view.rows * PropertyStore::sizeOf(need.type));
        }
    }
    boundTo_ = store_.revision();
}

TilthStep PhysicsEngine::stepFor(const Running& running) {
    return {store_.bodies(),           time_,  seconds_, boundTo_,      running.views.data(),
            running.parameters.data(), &host_, &fault_,  time_ + later_};
}

bool PhysicsEngine::runStage(TilthStage stage) {
    using Clock = std::chrono::steady_clock;
    const bool isTimed = steps_ % stepsPerTiming == 0;
    for (Running& running : laws_) {
        if (running.law.calls->stage != stage || !running.runs())
            continue;
        const TilthStep step = stepFor(running);
        const Clock::time_point start = isTimed ? Clock::now() : Clock::time_point();
        const double nestedBefore = nestedCost_;
        if (running.law.calls->step(running.state.get(), &step) != 0) {
            if (faultyLaw_.empty())
                faultyLaw_ = running.law.name();
            return false;
        }
        if (isTimed) {
            const double own =
                std::chrono::duration<double>(Clock::now() - start).count() - (nestedCost_ - nestedBefore);
            running.cost += own;
            nestedCost_ += own;
        }
    }
    return true;
}

bool PhysicsEngine::sumForces(double later) {
    for (const std::span<std::byte> sum : sums_)
        std::ranges::fill(sum, std::byte{});
    later_ = later;
    const bool summed = runStage(TilthForce) && runStage(TilthReaction);
    later_ = 0;
    return summed;
}

Result<> PhysicsEngine::step(double seconds) {
    bind();
    seconds_ = seconds;
    fault_.body = -1;
    fault_.message[0] = 0;
    faultyLaw_ = {};
    if (steps_ % stepsPerTiming == 0)
        for (Running& running : laws_)
            running.cost = 0;
    if (!sumForces() || !runStage(TilthAdvance))
        return explainFault();
    time_ += seconds;
    ++steps_;
    return {};
}

Error PhysicsEngine::explainFault() {
    fault_.message[sizeof fault_.message - 1] = 0;
    const std::string cause = asPlainText(fault_.message);
    if (fault_.body < 0 || size_t(fault_.body) >= store_.bodies())
        return fail("the law {} failed at {:.4g} s: {}", faultyLaw_, time_, cause);
    const double limit = longestStep();
    const std::string advice =
        limit < seconds_ ? fmt::format("a step of {:.1g} s would hold", limit / 2)
                         : fmt::format("try a step of {:.1g} s with the verlet integrator", seconds_ / 10);
    return fail("the run blew up at {:.4g} s: {} {}; {}", time_, nameOfBody(fault_.body), cause, advice);
}

Result<> PhysicsEngine::advance(double seconds, const Job& job) {
    if (!std::isfinite(seconds) || seconds < 0)
        return fail("time runs forwards, by a finite number of seconds");
    if (fixedStep_ == 0)
        return seconds > 0 ? step(seconds) : Result<>();
    const double steps = std::floor((remainder_ + seconds) / fixedStep_ + 1e-6);
    remainder_ += seconds - steps * fixedStep_;
    for (std::int64_t done = 0; double(done) < steps; ++done) {
        TILTH_CHECK(job.proceed());
        TILTH_CHECK(step(fixedStep_));
    }
    return {};
}

double PhysicsEngine::energy() {
    double total = 0;
    for (const Running& running : laws())
        if (const TilthStep step = stepFor(running); running.runs() && running.law.calls->energy)
            total += running.law.calls->energy(running.state.get(), &step);
    return total;
}

double PhysicsEngine::longestStep() {
    double longest = INFINITY;
    for (const Running& running : laws())
        if (const TilthStep step = stepFor(running); running.runs() && running.law.calls->longestStep)
            longest = std::min(longest, running.law.calls->longestStep(running.state.get(), &step));
    return longest;
}

} // namespace tilth
