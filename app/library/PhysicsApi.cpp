// tilth/physics.h, over PhysicsEngine.
#include "physics/PhysicsEngine.h"

#include <tilth/physics.h>

struct TilthEngine {
    tilth::PhysicsEngine engine;
    tilth::LawLibrary library = tilth::LawLibrary::installed();
    std::string error;
    std::string missing;

    /// No exception may cross into C.
    template <class Value, class Work>
    Value guarded(Value onFailure, Work work) {
        try {
            return work();
        } catch (const std::bad_alloc&) {
            error = "out of memory"; // Short enough to need none.
        } catch (const std::exception& thrown) {
            error = thrown.what();
        }
        return onFailure;
    }

    template <class Work>
    int attempt(Work work) {
        return guarded(1, [&] {
            const tilth::Result<> done = work();
            error = done ? "" : done.error().message;
            return int(!done);
        });
    }
};

using namespace tilth;

TilthEngine* tilthCreate() {
    try {
        return new TilthEngine;
    } catch (const std::exception&) {
        return nullptr;
    }
}
void tilthDestroy(TilthEngine* engine) {
    delete engine;
}
const char* tilthError(const TilthEngine* engine) {
    return engine->error.c_str();
}

int tilthFindLaws(TilthEngine* engine, const char* folder) {
    return engine->attempt([&]() -> Result<> {
        const size_t before = engine->library.refusals().size();
        engine->library.addFolder(folder);
        const auto fresh = std::span(engine->library.refusals()).subspan(before);
        return fresh.empty() ? Result<>() : fail("{}", fmt::join(fresh, "\n"));
    });
}

int tilthSwitchLaw(TilthEngine* engine, const char* law, int on) {
    return engine->attempt([&]() -> Result<> {
        TILTH_TRY(const LoadedLaw* loaded, engine->library.require(law));
        engine->engine.use(*loaded).enabled = on != 0;
        return {};
    });
}

int tilthSetParameter(TilthEngine* engine, const char* law, const char* key, const char* value) {
    return engine->attempt([&]() -> Result<> {
        for (const PhysicsEngine::Running& running : engine->engine.laws())
            if (running.law.name() == law)
                return running.law.assign(engine->engine.use(running.law).parameters, key, value);
        return fail("switch the law {} on first", law);
    });
}

const char* tilthMissing(TilthEngine* engine, const char* law) {
    return engine->guarded<const char*>("", [&] {
        engine->missing.clear();
        for (const PhysicsEngine::Running& running : engine->engine.laws())
            if (running.law.name() == law)
                engine->missing = fmt::format("{}", fmt::join(running.missing, ", "));
        return engine->missing.c_str();
    });
}

int tilthAddBodies(TilthEngine* engine, size_t count) {
    return engine->attempt([&] { return engine->engine.store().addBodies(count); });
}
int tilthRemoveBody(TilthEngine* engine, size_t body) {
    return engine->attempt([&] { return engine->engine.store().removeBody(body); });
}
size_t tilthBodies(const TilthEngine* engine) {
    return engine->engine.store().bodies();
}

int tilthDeclare(TilthEngine* engine, const char* name, TilthLayout layout, TilthType type,
                 uint32_t components) {
    return engine->attempt([&] { return engine->engine.store().declare(name, {layout, components, type}); });
}

int tilthLend(TilthEngine* engine, const char* name, TilthType type, uint32_t components,
              void* const* columns, size_t capacity) {
    return engine->attempt(
        [&] { return engine->engine.store().lend(name, {TilthDense, components, type}, columns, capacity); });
}

int tilthSetField(TilthEngine* engine, const char* name, uint32_t components, TilthSample sample,
                  void* field) {
    return engine->attempt([&] { return engine->engine.store().setField(name, components, sample, field); });
}

int tilthAddRow(TilthEngine* engine, const char* name, const uint32_t* bodies, const double* values) {
    return engine->attempt([&] {
        const auto format =
            engine->engine.store().formatOf(name).value_or(PropertyStore::Format{TilthDense, 0});
        return engine->engine.store().addRow(name,
                                             {bodies, bodies + PropertyStore::bodiesPerRow(format.layout)},
                                             {values, values + format.components});
    });
}

int tilthRemoveProperty(TilthEngine* engine, const char* name) {
    return engine->attempt([&] {
        engine->engine.store().remove(name);
        return Result<>();
    });
}

void* tilthColumn(TilthEngine* engine, const char* name, uint32_t component) {
    return component < TILTH_MOST_COMPONENTS ? engine->engine.store().view(name).columns[component] : nullptr;
}

int tilthSetGround(TilthEngine* engine, const float* heights, int columns, int rows, double cell) {
    return engine->attempt([&]() -> Result<> {
        const Terrain terrain{columns, rows, cell};
        TILTH_CHECK(Settings(terrain).validate());
        Grid<float> grid(columns, rows);
        std::copy_n(heights, grid.values().size(), grid.values().begin());
        engine->engine.scenery().ground = std::make_shared<const Ground>(terrain.shape(), Heights(grid));
        return {};
    });
}

int tilthSetStep(TilthEngine* engine, double seconds) {
    return engine->attempt([&]() -> Result<> {
        if (!std::isfinite(seconds) || seconds < 0)
            return fail("a step is 0 or more seconds");
        engine->engine.setFixedStep(seconds);
        return {};
    });
}

int tilthAdvance(TilthEngine* engine, double seconds) {
    return engine->attempt([&] { return engine->engine.advance(seconds); });
}
double tilthTime(const TilthEngine* engine) {
    return engine->engine.time();
}
double tilthEnergy(TilthEngine* engine) {
    return engine->guarded(double(NAN), [&] { return engine->engine.energy(); });
}
