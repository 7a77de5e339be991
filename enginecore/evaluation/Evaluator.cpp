#include "evaluation/Evaluator.h"

#include "base/Guard.h"
#include "project/TerrainQueries.h"

namespace tilth {

Result<Derived<void>> Evaluator::obtain(std::uint64_t slot, std::uint64_t key, std::type_index type,
                                        const Job& job, const Make& make) {
    std::unique_lock lock(mutex_);
    while (make && building_.contains(key) && !job.stopped())
        built_.wait_for(lock, std::chrono::milliseconds(10));
    TILTH_CHECK(job.proceed());
    Entry entry = entries_.contains(slot) ? entries_[slot] : Entry{};
    std::shared_ptr<const void> value = entry.value.lock();
    if (value && entry.key == key && std::ranges::all_of(entry.files, &FileStamp::isCurrent)) {
        cache_.find<void>(slot); // That marks it as used.
    } else if (!make) {
        return Derived<void>{};
    } else {
        building_.insert(key);
        lock.unlock();
        Result<Made> made = Made{};
        const Result<> ran = guarded([&] { made = make(value.get()); });
        if (ran && made)
            cache_.keep(slot, value = made->value, made->bytes, type);
        lock.lock();
        building_.erase(key);
        built_.notify_all();
        TILTH_CHECK(ran);
        TILTH_CHECK(made);
        std::erase_if(entries_, [](const auto& other) { return other.second.value.expired(); });
        entry = entries_[slot] = {key, made->files, value};
    }
    Hash digest = Hash().add(key);
    for (const FileStamp& file : entry.files)
        digest.add(file.changed.time_since_epoch().count()).add(file.size);
    return Derived<void>{value, digest.value()};
}

Query::Query(Project snapshot, Job work, std::shared_ptr<Evaluator> evaluator)
    : project(std::move(snapshot)), job(std::move(work)), evaluator_(std::move(evaluator)) {
    if (Result<TerrainRecipe> recipe = recipeOf(project)) {
        shape = recipe->terrain.shape();
        setTerrain(*std::move(recipe));
    }
}

void Query::setTerrain(TerrainRecipe recipe) {
    const std::uint64_t digest = recipe.digest(recipe.terrain.shape());
    terrain = {std::make_shared<const TerrainRecipe>(std::move(recipe)), digest};
}

Query Query::during(Job other) const {
    Query query = *this;
    query.job = std::move(other);
    return query;
}

Query Query::on(const GridShape& grid) const {
    Query query = *this;
    query.shape = grid;
    return query;
}

Query Query::withVoidsFilled() const {
    TerrainRecipe recipe = *terrain;
    for (LayerRecipe& layer : recipe.layers)
        if (const Parameter* fills = layer.settings.kind().find("fill-voids"))
            layer.settings = *layer.settings.with({{fills, true}});
    Query query = *this;
    query.setTerrain(std::move(recipe));
    return query;
}

Result<> Query::needTerrain() const {
    return terrain ? Result<>() : recipeOf(project).error();
}

} // namespace tilth
