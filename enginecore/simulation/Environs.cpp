#include "simulation/Environs.h"

#include "evaluation/GroundProducts.h"
#include "evaluation/ScatterInstances.h"
#include "evaluation/WaterProducts.h"
#include "project/TerrainQueries.h"
#include "scene/Primitives.h"

namespace tilth {

struct PlantColliders {
    struct Form {
        std::shared_ptr<const MeshTree> mesh;
        glm::dmat4 inPlant;
    };
    struct Copy {
        const Plant* plant;
        size_t form;
    };

    std::vector<ScatterInstances> scatters; ///< They own the plants.
    std::vector<Form> forms;
    std::vector<Copy> copies;
    BoxTree tree;

    glm::dmat4 transformOf(const Copy& copy) const {
        return glm::dmat4(copy.plant->transform()) * forms[copy.form].inPlant;
    }

    void add(const ScatterInstances& scatter) {
        static const auto post = std::make_shared<const MeshTree>(cylinderMesh(8));
        const Scatter& settings = scatter.planting->scatter();
        const size_t first = forms.size();
        for (const ScatterInstances::Model& model : scatters.emplace_back(scatter).models) {
            const Box bounds = model.stored->atRest->tree()->bounds();
            // It reaches below the plant's foot, where the ground falls away.
            const glm::dmat4 trunk =
                glm::scale(glm::translate(glm::dmat4(1), {0, bounds.max.y / 2 - settings.trunk, 0}),
                           {settings.trunk, bounds.max.y + 2 * settings.trunk, settings.trunk});
            forms.push_back(settings.collides == Scatter::Collides::Trunk
                                ? Form{post, trunk}
                                : Form{model.stored->atRest->tree(), glm::dmat4(1)});
        }
        for (const auto& tile : scatter.planting->tiles())
            for (const Plant& plant : tile->plants) {
                const Copy& copy = copies.emplace_back(&plant, first + plant.form());
                tree.items().push_back(
                    {OrientedBox(forms[copy.form].mesh->bounds(), transformOf(copy)).bounds(),
                     std::uint32_t(copies.size() - 1)});
            }
    }
};

Scenery Environs::scenery(const Project& project) const {
    DrawList list;
    instances->addFixed(list, false);
    return {ground, [sets = list.objects, project, scattered = plants](const Box& box, const auto& visit) {
                for (const auto& set : sets)
                    set->world().forTrianglesNear(box, [&](World::Handle handle, const Triangle& triangle) {
                        const Id owner = set->all()[handle].owner;
                        const Node* node = project.find(owner);
                        const Entity* entity = node ? node->as<Entity>() : nullptr;
                        visit(triangle, {entity ? entity->friction : Entity{}.friction,
                                         entity ? entity->bounce : 1, double(owner)});
                    });
                if (scattered)
                    scattered->tree.query([&](const Box& other) { return other.overlaps(box); },
                                          [&](std::uint32_t number) {
                                              const PlantColliders::Copy& copy = scattered->copies[number];
                                              scattered->forms[copy.form].mesh->forTrianglesNear(
                                                  scattered->transformOf(copy), box,
                                                  [&](const Triangle& triangle) {
                                                      visit(triangle, {Entity{}.friction, 1, -1.0 - number});
                                                  });
                                          });
            }};
}

glm::dvec4 Environs::waterAt(Point place, double seaLevel) const {
    constexpr double wildest = 3; // Metres a second.
    glm::dvec4 sum(0);
    double weights = 0;
    for (int corner = 0; corner < 4 && water && water->shape.extent().contains(place); ++corner) {
        const glm::dvec2 at = water->shape.sampleAt(place);
        const glm::ivec2 sample = glm::ivec2(at) + glm::ivec2(corner & 1, corner >> 1);
        const glm::dvec2 share = 1.0 - glm::abs(at - glm::dvec2(sample));
        if (const float level = water->levels.clamped(sample.x, sample.y); !std::isnan(level)) {
            sum += share.x * share.y *
                   glm::dvec4(toWorld(Point(water->flows.clamped(sample.x, sample.y)) * (wildest / 127), 0),
                              level);
            weights += share.x * share.y;
        }
    }
    return weights > 0 ? sum / weights : glm::dvec4(0, 0, 0, seaLevel);
}

Result<Environs> environsOf(const Query& query) {
    Environs all;
    TILTH_TRY(all.ground, groundOf(query.silent()));
    TILTH_TRY(all.instances, instancesOf(query));
    if (all.ground && hasInlandWater(query.project)) {
        TILTH_TRY(all.water, waterOf(query.on(query.shape.thinnedTo(2048)).silent()));
    }
    const auto collides = [](const Scatter& scatter) { return scatter.collides != Scatter::Collides::Never; };
    if (std::ranges::none_of(query.project.every<Scatter>(), collides))
        return all;
    Warnings toldWhenDrawn;
    TILTH_TRY(const auto scatters, scatterOf(query.silent(), *all.instances, toldWhenDrawn));
    auto plants = std::make_shared<PlantColliders>();
    for (const ScatterInstances& scatter : scatters)
        if (collides(scatter.planting->scatter()))
            plants->add(scatter);
    plants->tree.build();
    all.plants = std::move(plants);
    return all;
}

} // namespace tilth
