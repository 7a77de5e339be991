#include "scene/Entity.h"

#include "base/Text.h"

#include <algorithm>
#include <cmath>

namespace tilth {

const Kind& Group::kind() {
    static const Kind table = makeKind<Group>("group", "Group", "Holds scene nodes, which move with it.",
                                              including(&Group::place, Placement::parameters(true), {}));
    return table;
}

const Kind& Entity::kind() {
    using E = Entity;
    constexpr std::string_view mesh = "model/geometry/mesh";
    static const Kind table = makeKind<E>(
        "entity", "Entity", "A model or a primitive.",
        including(
            &E::place, Placement::parameters(true),
            {
                parameter(
                    "model", &E::model,
                    {.label = "Model",
                     .help = "A model file, or the name of a built-in model. With none, the shape is drawn.",
                     .file = FileUse::Model,
                     .element = mesh,
                     .attribute = "file"}),
                parameter("model-type", &E::modelType,
                          {.label = "Model type",
                           .help = "Such as md2, for a file whose name and content do not tell.",
                           .internal = true,
                           .element = mesh,
                           .attribute = "type",
                           .needs = {keyIsNot("model", "")}}),
                parameter("model-scale", &E::modelScale,
                          {.label = "Model scale",
                           .help = "Turns the model's units into metres, and leaves its children alone.",
                           .limits = {1e-9, 1e6},
                           .slider = {0.001, 100},
                           .logarithmic = true,
                           .element = mesh,
                           .attribute = "scale",
                           .needs = {keyIsNot("model", "")}}),
                parameter("model-up", &E::modelUp,
                          {.label = "Model's up",
                           .help = "The file's axis that points up. Where a file declares none, it is Y; "
                                   "most STL and survey files need Z.",
                           .choices = {"declared", "y", "z"},
                           .needs = {keyIsNot("model", "")}}),
                parameter("shape", &E::shape,
                          {.label = "Shape",
                           .help = "The primitive, and what collides. A hull wraps the model, concave keeps "
                                   "its hollows, and a compound is made of the entities that it holds.",
                           .choices = {"hull", "box", "sphere", "cylinder", "cone", "concave", "compound"},
                           .needs = {keyIs("model", "") || keyIsNot("mass", "0")}}),
                parameter(
                    "size", &E::size,
                    {.label = "Size",
                     .help = "The shape's full width, height and depth. At 0 it fits the model, or is 1 m.",
                     .unit = "m",
                     .limits = {0, 1e6},
                     .slider = {0, 10},
                     .uniform = true,
                     .needs = {keyIs("model", "") || keyIsNot("mass", "0")}}),
                parameter("colour", &E::colour,
                          {.label = "Colour", .help = "Multiplies the model's own colours."}),
                parameter("clip", &E::clip,
                          {.label = "Clip",
                           .help = "The clip that plays, by its name or counted from 0; -1 for none.",
                           .section = "Animation",
                           .element = "animation",
                           .attribute = "index"}),
                parameter("state", &E::playing,
                          {.label = "Play",
                           .help = "Whether the clip repeats, or stays on its last frame.",
                           .choices = {"once", "loop"},
                           .element = "animation",
                           .needs = {keyIsNot("clip", "-1") || keyIsNot("next-clip", "-1")}}),
                parameter("clip-at", &E::clipAt,
                          {.label = "Clip at",
                           .help = "When the clip began.",
                           .unit = "s",
                           .limits = {-1e6, 1e6},
                           .slider = {-10, 10},
                           .needs = {keyIsNot("clip", "-1")}}),
                parameter("next-clip", &E::nextClip,
                          {.label = "Next clip", .help = "A clip to fade into; -1 for none."}),
                parameter("next-at", &E::nextAt,
                          {.label = "Next at",
                           .help = "When the fade starts.",
                           .unit = "s",
                           .limits = {0, 1e6},
                           .slider = {0, 20},
                           .needs = {keyIsNot("next-clip", "-1")}}),
                parameter("fade", &E::fade,
                          {.label = "Cross-fade",
                           .help = "How long one clip takes to turn into another.",
                           .unit = "s",
                           .limits = {0, 1e3},
                           .slider = {0, 2},
                           .needs = {keyIsNot("next-clip", "-1")}}),
                parameter("plants-feet", &E::plantsFeet,
                          {.label = "Plants its feet",
                           .help = "Its legs bend to meet sloping ground.",
                           .needs = {keyIsNot("model", "")}}),
                parameter("clips", &E::clips,
                          {.label = "Key frames",
                           .help =
                               "Clips to use instead of the model's own, each as FIRST-LAST:MILLISECONDS, "
                               "with spaces between.",
                           .element = "model/geometry/mesh/animation"}),
                parameter(
                    "spin", &E::spin,
                    {.label = "Spin",
                     .help =
                         "A steady turn about its own axes. For a rigid body, the turn that it starts with.",
                     .unit = "°/s",
                     .limits = {-1e5, 1e5},
                     .slider = {-180, 180}}),
                parameter("mass", &E::mass,
                          {.label = "Mass",
                           .help = "Above 0 it is a rigid body. At 0 it stays put, and bodies collide with "
                                   "its triangles.",
                           .unit = "kg",
                           .limits = {0, 1e15},
                           .slider = {0, 200},
                           .section = "Physics"}),
                parameter("velocity", &E::velocity,
                          {.label = "Velocity",
                           .help = "At the start, in the world's axes.",
                           .unit = "m/s",
                           .slider = {-50, 50},
                           .needs = {keyIsNot("mass", "0")}}),
                parameter("friction", &E::friction,
                          {.label = "Friction",
                           .help = "It is multiplied by that of what it touches.",
                           .limits = {0, 10},
                           .slider = {0, 2}}),
                parameter("bounce", &E::bounce,
                          {.label = "Bounce",
                           .help = "The share of its speed that it keeps in a collision. It is multiplied by "
                                   "that of what it hits.",
                           .limits = {0, 1}}),
                parameter("ragdoll", &E::isRagdoll,
                          {.label = "Ragdoll",
                           .help = "Each bone of its model becomes a body, so that it falls limp.",
                           .needs = {keyIsNot("mass", "0")}}),
            }));
    return table;
}

Result<> Entity::check() const {
    TILTH_CHECK(parseClips(clips).at("clips"));
    for (const auto& [key, text] : {std::pair{"clip", &clip}, {"next-clip", &nextClip}})
        if (const auto number = parseNumber(*text);
            number && (*number != std::floor(*number) || !Range{-1, 9999}.contains(*number)))
            return fail("{}: {} is neither a name, nor a whole number from -1 to 9,999", key, *text);
    return {};
}

std::string Entity::modelName() const {
    return !model.empty() || !isPrimitive() ? model : std::string(kind().find("shape")->choices[int(shape)]);
}

glm::dvec3 Entity::meshScale() const {
    return model.empty() ? glm::mix(size, glm::dvec3(1), glm::equal(size, glm::dvec3(0)))
                         : glm::dvec3(modelScale);
}

Result<std::vector<Asset::Clip>> parseClips(std::string_view text) {
    std::vector<Asset::Clip> clips;
    for (const std::string_view word : words(text)) {
        std::vector<double> numbers;
        for (const std::string_view piece : words(word, "-:"))
            numbers.push_back(parseNumber(piece).value_or(NAN));
        const auto isFrame = [](double number) { return number == std::floor(number) && number < 1e9; };
        if (numbers.size() != 3 || std::ranges::count(word, '-') != 1 || !isFrame(numbers[0]) ||
            !isFrame(numbers[1]) || std::isnan(numbers[2]))
            return fail("'{:.40}' is not a first frame, a last frame and milliseconds, such as 0-39:4000",
                        word);
        if (numbers[1] < numbers[0] || numbers[2] <= 0)
            return fail("clip {} must end after it starts, and last some time", clips.size());
        clips.push_back(
            {.seconds = numbers[2] / 1000, .firstFrame = int(numbers[0]), .lastFrame = int(numbers[1])});
    }
    return clips;
}

const Kind& MaterialOverride::kind() {
    using F = MaterialOverride;
    static const Kind table = makeKind<F>(
        "material", "Material", "Replaces the materials of the entity that holds it.",
        {parameter("diffuse", &F::diffuse, {.label = "Diffuse", .help = "The surface's own colour."}),
         parameter(
             "ambient", &F::ambient,
             {.label = "Ambient", .help = "Filters the light of the sky, which is all that shadows get."}),
         parameter("specular", &F::specular,
                   {.label = "Specular", .help = "The colour of highlights; black for none."}),
         parameter("emission", &F::emission,
                   {.label = "Emission", .help = "Light of its own, which shows in the dark."}),
         parameter("shininess", &F::shininess,
                   {.label = "Shininess",
                    .help = "Higher gives smaller highlights.",
                    .limits = {1, 1024},
                    .logarithmic = true,
                    .needs = {keyIsNot("specular", "#000000") || keyIsNot("metallic", "0")}}),
         parameter("metallic", &F::metallic,
                   {.label = "Metallic", .help = "At 1 it mirrors in its diffuse colour.", .limits = {0, 1}}),
         parameter(
             "opacity", &F::opacity,
             {.label = "Opacity", .help = "Below 1, what lies behind shows through.", .limits = {0, 1}}),
         parameter("texture", &F::texture,
                   {.label = "Texture",
                    .help = "A picture that multiplies the diffuse colour.",
                    .file = FileUse::Picture}),
         parameter("mirror", &F::isMirror,
                   {.label = "Mirror", .help = "Its flat side reflects the scene, in its diffuse colour."}),
         parameter(
             "shader", &F::shader,
             {.label = "Shader",
              .help = "A file with a GLSL function for its surface. It runs only once shaders are allowed.",
              .file = FileUse::Shader}),
         parameter("shader-values", &F::shaderValues,
                   {.label = "Shader's values",
                    .help = "For its uniforms, each as NAME=VALUE, with spaces between.",
                    .internal = true,
                    .needs = {keyIsNot("shader", "")}})});
    return table;
}

Material MaterialOverride::material(SharedTexture picture) const {
    return {.ambient = toLinear(ambient),
            .diffuse = toLinear(diffuse),
            .specular = toLinear(specular),
            .emission = toLinear(emission),
            .roughness = roughnessOf(float(shininess)),
            .metallic = float(metallic),
            .opacity = float(opacity),
            .colourMap = {std::move(picture)}};
}

} // namespace tilth
