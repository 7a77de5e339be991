#include "project/Network.h"

#include "base/Parallel.h"
#include "geo/RegionAlgebra.h"
#include "project/Edits.h"
#include "project/SensorEdits.h"
#include "project/TerrainQueries.h"
#include "sensors/Field.h"
#include "sensors/Viewshed.h"

namespace tilth {

namespace {

const RegionalPlan* planUsualFor(const Project& project) {
    const auto lonLat = lonLatOf(project);
    return lonLat ? planUsualAt(*lonLat) : nullptr;
}

size_t indexOfGateway(const Project& project, Id id) {
    const std::vector<const Node*> nodes = project.all(Gateway::kind());
    return size_t(std::ranges::find(nodes, id, &Node::id) - nodes.begin()) % nodes.size();
}

} // namespace

Network Network::of(const Stage& stage, SharedGround ground, std::uint64_t groundDigest,
                    const Network* previous) {
    const Project& project = stage.project();
    Network network{{{}, std::move(ground)}, {}, sensorPositions(project)};
    network.place = Settings(georeferenceOf(project)).digest();
    const RegionalPlan* usual = network.usualPlan =
        previous && previous->place == network.place ? previous->usualPlan : planUsualFor(project);
    network.land.radio =
        (project.only<Radio>() ? *project.only<Radio>() : Radio::under(usual)).settled(usual);
    Hash hash = Hash().add(groundDigest).add(Settings(network.land.radio).digest());
    if (const auto* canopy = project.only<Canopy>(); canopy && !canopy->hidden) {
        network.land.canopy = canopy->heights;
        hash.add(Settings(*canopy).digest());
    }
    DrawList fixed;
    stage.addFixed(fixed, false);
    for (const auto& set : fixed.objects) {
        network.land.objects.emplace_back(set, &set->world());
        for (const Object& object : set->all())
            hash.add(object.model->serial())
                .add({reinterpret_cast<const char*>(&object.transform), sizeof object.transform});
    }
    for (const Node* node : project.all(Gateway::kind())) {
        network.gateways.push_back(*node->as<Gateway>());
        hash.add(node->settings.digest());
    }
    network.digest = hash.value();

    network.links.resize(network.gateways.empty() ? 0 : network.sites.size());
    const size_t known = previous && previous->digest == network.digest ? previous->links.size() : 0;
    parallelFor(int(network.links.size()), [&](int index) {
        network.links[index] = size_t(index) < known && previous->sites[index] == network.sites[index]
                                   ? previous->links[index]
                                   : network.land.link(network.gateways, network.sites[index]);
    });
    return network;
}

Result<Network> Network::of(const Project& project, const Job& job) {
    TILTH_CHECK(recipeOf(project));
    TILTH_TRY(SharedGround ground, groundOf(project, job));
    TILTH_TRY(const Stage stage, Stage::build(project, Id::None, nullptr, job));
    return of(stage, std::move(ground), 0);
}

Radio radioOf(const Project& project) {
    return project.only<Radio>() ? *project.only<Radio>() : Radio::under(planUsualFor(project));
}

Warnings Network::warnings() const {
    Warnings all = gateways.empty() ? Warnings{} : land.radio.objections(usualPlan);
    if (const auto unknown = std::ranges::count(links, false, &Link::isKnown); unknown > 0)
        all.push_back(fmt::format("{} of the paths cross ground without heights, so those links are unknown, "
                                  "and their figures take the gaps to be clear",
                                  unknown));
    return all;
}

int Network::busiestFactor() const {
    int most = 7;
    for (const Link& link : links)
        most = std::max(most, link.spreadingFactor > 0 ? link.spreadingFactor : land.radio.highestFactor());
    return most;
}

const Link* Network::weakest() const {
    return links.empty() ? nullptr : &*std::ranges::min_element(links, {}, &Link::margin);
}

Grid<float> Network::viewshedMap() const {
    const GridShape& shape = land.ground->shape();
    Grid<float> map(shape.columns, shape.rows);
    for (const Gateway& gateway : gateways) {
        const glm::ivec2 eye = glm::clamp(shape.sampleAt(gateway.position()) + 0.5, glm::dvec2(0),
                                          glm::dvec2(shape.columns - 1, shape.rows - 1));
        std::ranges::transform(
            viewshed(land.ground->surface(), shape, eye, gateway.mast, land.radio.antenna, radioEarthRadius)
                .values(),
            map.values(), map.values().begin(), [](Sight sight, float before) {
                return sight == Sight::Seen || before == 1 ? 1 : sight == Sight::Unknown ? NAN : before;
            });
    }
    return map;
}

Result<Project> withBestGateway(Project project, Id gateway, const Job& job) {
    if (!project.only<Sensor>())
        return fail("the scene has no sensors for a gateway to hear; place some first");
    if (!project.only<Gateway>()) {
        TILTH_TRY(project, addNode(project, {.settings = Gateway{}}));
    }
    TILTH_TRY(const Network network, Network::of(project, job.silent()));
    TILTH_TRY(Region field, fieldOf(project));
    constexpr double clearOfEdge = 0.5;
    for (const Node* zone : project.all(Exclusion::kind()))
        field = differenceOf(field, outsetRegion(*zone->as<Exclusion>()->outline,
                                                 project.onlyOrUsual<SensorPlan>().setback + clearOfEdge));
    if (field.empty())
        return fail("the exclusion zones leave no room in the field for a gateway; give its place instead");
    const size_t index = indexOfGateway(project, gateway);
    TILTH_TRY(const Gateway best, network.land.bestSite(network.gateways, index, network.sites,
                                                        RegionIndex(std::move(field)), job));
    return setSettings(project, project.all(Gateway::kind())[index]->id, best);
}

Result<Project> withLowestMast(const Project& project, Id gateway, double margin, const Job& job) {
    if (!project.only<Gateway>())
        return fail("the scene has no gateway yet");
    TILTH_TRY(const Network network, Network::of(project, job));
    const size_t index = indexOfGateway(project, gateway);
    const auto mast = network.land.lowestMast(network.gateways, index, network.sites, margin);
    if (!mast)
        return fail("even a mast of 100 m there leaves some sensor less than {:g} dB; add another gateway",
                    margin);
    return setValues(project, project.all(Gateway::kind())[index]->id,
                     {{Gateway::kind().find("mast"), *mast}});
}

} // namespace tilth
