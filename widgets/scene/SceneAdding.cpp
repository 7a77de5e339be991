// The part of SceneActions that makes new nodes.
#include "scene/SceneActions.h"

#include "base/Text.h"
#include "common/Actions.h"
#include "common/Strings.h"
#include "common/Theme.h"
#include "inspector/FileField.h"
#include "project/Links.h"
#include "project/Names.h"
#include "scene/Bodies.h"
#include "scene/BuiltInModels.h"
#include "scene/Light.h"
#include "scene/Particles.h"
#include "viewport/Viewport.h"

#include "project/LawEdits.h"
#include "project/SceneGraph.h"
#include <QFileInfo>

namespace tilth {

glm::dvec3 SceneActions::placeFor(const Settings& settings) const {
    const Project& project = session_.project();
    const Node* selected = session_.selected();
    if (selected && selected->as<Entity>() && (settings.as<Emitter>() || settings.as<Light>()))
        return standingOf(project, selected->id).position();

    constexpr double room = 1.5;
    constexpr int mostSteps = 8;
    const glm::dvec3 middle = viewport_.placeToAdd();
    const SharedGround& ground = results_.latest().ground();
    const std::vector<const Node*> entities = project.all(Entity::kind());
    for (int step = 0; settings.as<Entity>() && step < mostSteps; ++step) {
        const int sideways = step % 2 == 0 ? -step / 2 : (step + 1) / 2;
        const Point place = toMap(middle + viewport_.camera().right() * (sideways * 1.1 * room));
        if (std::ranges::none_of(entities, [&](const Node* other) {
                return glm::distance(toMap(other->as<Entity>()->place.position), place) < room;
            }))
            return toWorld(place, ground ? ground->heightNear(place) : middle.y);
    }
    return middle;
}

void SceneActions::add(std::string_view name, Settings settings, bool staysPut) {
    if (session_.selectIfOnly(settings.kind()))
        return;
    const Node* selected = session_.selected();
    const bool intoSelected = settings.as<Finish>();
    const glm::dvec3 middle = glm::round(placeFor(settings) * 100.0) / 100.0 + 0.0;
    const bool added =
        session_.edit(tr("Add %1").arg(toQString(name)), [&](const Project& project) -> Result<Project> {
            if (intoSelected && (!selected || !selected->as<Entity>()))
                return fail("select an entity first, to give it the material");
            if (const Parameter* position = settings.kind().find("position"); position && !staysPut) {
                TILTH_TRY(
                    settings,
                    settings.with({{position, middle + std::get<glm::dvec3>(settings.get(*position))}}));
            }
            return addNode(project, {.name = freeName(project, name),
                                     .settings = settings,
                                     .parent = intoSelected ? selected->id : Id::None});
        });
    if (!added)
        return;
    session_.select(session_.project().newest());
    // From where a whole terrain is seen, a person is less than a pixel tall.
    constexpr double leastPixelsPerMetre = 6;
    if (!staysPut && placementOf(*session_.selected()) &&
        viewport_.view().metresPerPixel(viewport_.camera().depthOf(middle)) > 1 / leastPixelsPerMetre)
        viewport_.focusOn(Box{middle, middle}.grown(3));
}

void SceneActions::addModel(const QString& file) {
    if (!file.isEmpty())
        add(asPlainText(toPath(file).stem().string()), Entity{.model = toPath(file).string()});
}

void SceneActions::fillAddMenu(QMenu& menu) {
    const auto offer = [this](QMenu& holder, std::string_view name, const Settings& settings) {
        QAction* action =
            addNamedAction(holder, settings.kind().name, capitalised(toQString(name).replace('-', ' ')), {},
                           [this, name, settings] { add(name, settings); });
        action->setObjectName("add-" + toQString(name));
    };
    addNamedAction(menu, "entity", tr("&Model from a file…"), {}, [this] {
        addModel(chooseFile(&viewport_, FileUse::Model, QFileInfo(session_.file()).path()));
    });
    QMenu& primitives = *menu.addMenu(themedIcon("entity"), tr("Primitive"));
    QMenu& models = *menu.addMenu(themedIcon("entity"), tr("Built-in model"));
    const auto& shapes = Entity::kind().find("shape")->choices;
    for (const std::string_view name : builtInModelNames())
        if (const auto shape = std::ranges::find(shapes, name); shape != shapes.end())
            offer(primitives, name,
                  Entity{.place = {.position = {0, 0.5, 0}}, .shape = Shape(shape - shapes.begin())});
        else if (name == "figure" || name == "morph")
            offer(models, name,
                  Entity{.model = std::string(name), .clip = 0, .playing = Entity::Playing::Loop});
        else
            offer(models, name, Entity{.model = std::string(name)});
    QMenu& lights = *menu.addMenu(themedIcon("light"), tr("Light"));
    offer(lights, "point-light", Light{.place = {.position = {0, 2, 0}}});
    offer(lights, "directional-light",
          Light{.place = {.position = {0, 4, 0}, .rotation = {-45, 0, 0}},
                .type = Light::Type::Directional,
                .intensity = 0.5});
    QMenu& particles = *menu.addMenu(themedIcon("emitter"), tr("Particles"));
    for (int preset = 0; const std::string_view name : Emitter::kind().find("preset")->choices)
        offer(particles, name, Emitter{.preset = Emitter::Preset(preset++)});
    QMenu& physics = *menu.addMenu(themedIcon("physics"), tr("Physics"));
    offer(physics, "falling-box",
          Entity{.place = {{0, 5, 0}, {20, 0, 10}},
                 .shape = Shape::Box,
                 .colour = Colour::fromHex(0xc98f4e),
                 .mass = 20});
    offer(physics, "falling-ball",
          Entity{.place = {{0, 5, 0}},
                 .shape = Shape::Sphere,
                 .colour = Colour::fromHex(0xd55e00),
                 .mass = 5,
                 .bounce = 0.6});
    offer(physics, "point-mass", PointMass{.place = {{0, 3, 0}}});
    offer(physics, "force-field", ForceField{});
    offer(physics, "time-step", Stepping{});
    for (const Kind* kind : {&Spring::kind(), &Skin::kind(), &Joint::kind()})
        addNamedAction(physics, kind->name, tr("%1 between the selected").arg(translated(kind->label)), {},
                       [this, kind] {
                           arrange(tr("Add %1").arg(toQString(kind->name)),
                                   [kind](const Project& project, const auto& ids) -> Result<Arranged> {
                                       TILTH_TRY(const Project changed, addLink(project, *kind, ids));
                                       return Arranged{changed, {changed.newest()}};
                                   });
                       });
    offer(menu, "group", Group{});
    offer(menu, "material", Finish{});
    offer(menu, "wind", Wind{});
    offer(menu, "skybox", Sky{});
}

} // namespace tilth
