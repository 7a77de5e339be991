#include "base/Text.h"
#include "exporters/bundle/Level.h"

#include <pugixml.hpp>

#include <numeric>
#include <sstream>

namespace tilth {

namespace {

using Element = pugi::xml_node;

glm::dvec3 vectorFrom(const Manifest& list) {
    return {list[0].get<double>(), list[1].get<double>(), list[2].get<double>()};
}

std::string spelt(glm::dvec3 vector) {
    return fmt::format("{} {} {}", vector.x + 0.0, vector.y + 0.0, vector.z + 0.0);
}

/// `path` may be nested, such as "surface/friction".
template <class Value>
void put(Element parent, std::string_view path, const Value& value) {
    for (const std::string_view step : words(path, "/"))
        parent = parent.child(std::string(step).c_str()) ? parent.child(std::string(step).c_str())
                                                         : parent.append_child(std::string(step).c_str());
    parent.text() = fmt::format("{}", value).c_str();
}

struct Pose3 {
    glm::dvec3 position{};
    glm::dquat rotation{1, 0, 0, 0};

    static Pose3 of(const Manifest& entry) {
        const Manifest& turn = entry["rotation"];
        return {vectorFrom(entry["position"]), {turn[3].get<double>(), vectorFrom(turn)}};
    }
    /// Gazebo has X east, Y north and Z up. A link keeps Y as its own up, as its meshes have it.
    static Pose3 upright() { return {{}, glm::angleAxis(glm::radians(90.0), glm::dvec3(1, 0, 0))}; }
    Pose3 operator*(const Pose3& inner) const {
        return {position + rotation * inner.position, rotation * inner.rotation};
    }
    Pose3 inverse() const { return {glm::conjugate(rotation) * -position, glm::conjugate(rotation)}; }

    void writeTo(Element holder) const {
        // Yaw is found first and taken out, so that roll stays right where the pitch is a right angle.
        const glm::dvec3 ahead = rotation * glm::dvec3(1, 0, 0);
        const double yaw = std::atan2(ahead.y, ahead.x);
        const double pitch = std::atan2(-ahead.z, std::hypot(ahead.x, ahead.y));
        const glm::dquat rest = glm::conjugate(glm::dquat(glm::dvec3(0, pitch, yaw))) * rotation;
        put(holder, "pose", spelt(position) + ' ' + spelt({2 * std::atan2(rest.x, rest.w), pitch, yaw}));
    }
};

class WorldWriter {
public:
    explicit WorldWriter(Level& level)
        : level_(level), manifest_(level.manifest), nodes_(manifest_["nodes"]) {
        Element sdf = document_.append_child("sdf");
        sdf.append_attribute("version") = "1.9";
        world_ = named(sdf, "world", "tilth");
    }

    std::string write() {
        addSetting();
        addGround();
        addPlants();
        addNodes();
        for (const Manifest& joint : manifest_["joints"])
            addJoint(joint);
        std::ostringstream text;
        document_.save(text, "  ");
        return text.str();
    }

private:
    static Element named(Element parent, const char* kind, const std::string& name) {
        Element child = parent.append_child(kind);
        child.append_attribute("name") = name.c_str();
        return child;
    }

    /// SDF keeps some names for itself, takes :: for a scope, and wants each name once.
    std::string freeName(std::string wanted) {
        std::ranges::replace(wanted, ':', '_');
        if (wanted.starts_with("__"))
            wanted.insert(0, "n");
        std::string name = wanted;
        for (int number = 2; !names_.insert(name).second; ++number)
            name = fmt::format("{}-{}", wanted, number);
        return name;
    }

    void addSetting() {
        for (const auto& [file, name] : {std::pair{"physics", "Physics"},
                                         {"user-commands", "UserCommands"},
                                         {"scene-broadcaster", "SceneBroadcaster"}})
            named(world_, "plugin", fmt::format("gz::sim::systems::{}", name)).append_attribute("filename") =
                fmt::format("gz-sim-{}-system", file).c_str();
        Element physics = named(world_, "physics", "physics");
        physics.append_attribute("type") = "dart";
        put(physics, "max_step_size", 0.001);
        put(physics, "real_time_factor", 1);
        put(physics, "dart/collision_detector", "bullet");
        put(world_, "gravity", "0 0 -9.81");
        put(world_, "scene/ambient", "0.45 0.5 0.55 1");
        put(world_, "scene/background", "0.65 0.78 0.92 1");
        if (manifest_.contains("place")) {
            const Manifest& place = manifest_["place"];
            const Element earth = world_.append_child("spherical_coordinates");
            put(earth, "surface_model", "EARTH_WGS84");
            put(earth, "world_frame_orientation", "ENU");
            put(earth, "latitude_deg", place["latitude"].get<double>());
            put(earth, "longitude_deg", place["longitude"].get<double>());
            put(earth, "elevation", 0);
            put(earth, "heading_deg", place["heading_deg"].get<double>());
        }
        const Element sun = addLight("sun", "directional", glm::dvec3(1), manifest_["sun"]["energy"]);
        put(sun, "direction", spelt(Pose3::upright().rotation * -vectorFrom(manifest_["sun"]["towards"])));
        put(sun, "cast_shadows", true);
    }

    Element addLight(const std::string& name, const char* type, glm::dvec3 colour, double intensity) {
        Element light = named(world_, "light", freeName(name));
        light.append_attribute("type") = type;
        put(light, "diffuse", spelt(colour) + " 1");
        put(light, "intensity", intensity);
        return light;
    }

    Element addFixedLink(const std::string& name) {
        const Element model = named(world_, "model", freeName(name));
        put(model, "static", true);
        return named(model, "link", "link");
    }

    static Element addMesh(Element link, const char* role, const std::string& name, const Manifest& file,
                           const Pose3& pose, glm::dvec3 scale = glm::dvec3(1)) {
        const Element part = named(link, role, name);
        pose.writeTo(part);
        put(part, "geometry/mesh/uri", file.get<std::string>());
        put(part, "geometry/mesh/scale", spelt(scale));
        return part;
    }

    void addGround() {
        for (const std::string part : {"ground", "water", "roads", "bridges"}) {
            if (!manifest_.contains(part))
                continue;
            const Element link = addFixedLink(part);
            addMesh(link, "visual", "visual", manifest_[part]["mesh"], Pose3::upright());
            // Not as a heightmap, which Gazebo's physics narrows, and splits along the other diagonals.
            if (part == "ground" || part == "bridges")
                addMesh(link, "collision", "collision", manifest_[part]["mesh"], Pose3::upright());
        }
    }

    /// Gazebo has no instancing, so it gets those nearest to the first body or camera.
    void addPlants() {
        constexpr size_t most = 2000;
        std::vector<const Level::Planted*> nearest;
        nearest.reserve(level_.planted.size());
        for (const Level::Planted& plant : level_.planted)
            nearest.push_back(&plant);
        auto focus = std::ranges::find_if(nodes_, [](const Manifest& node) { return node.contains("body"); });
        if (focus == nodes_.end())
            focus =
                std::ranges::find_if(nodes_, [](const Manifest& node) { return node.contains("camera"); });
        const glm::vec3 middle =
            focus == nodes_.end() ? glm::dvec3(0) : vectorFrom((*focus)["world"]["position"]);
        if (nearest.size() > most) {
            std::ranges::stable_sort(nearest, {}, [&](const Level::Planted* plant) {
                return glm::distance(plant->stance.translation, middle);
            });
            level_.warnings.push_back(fmt::format(
                "Gazebo has no instancing, so its world has the {} of {} plants that are nearest to {}",
                withThousands(most), withThousands(std::ssize(nearest)),
                focus == nodes_.end() ? "the origin" : (*focus)["name"].get<std::string>()));
            nearest.resize(most);
        }
        const Element link = nearest.empty() ? Element() : addFixedLink("plants");
        for (int number = 0; const Level::Planted* plant : nearest)
            addMesh(link, "visual", fmt::format("plant-{}", ++number),
                    manifest_["models"][plant->model]["file"],
                    Pose3::upright() * Pose3{plant->stance.translation, plant->stance.rotation},
                    plant->stance.scale);
    }

    /// The node itself if it is a body, or the nearest above it that is; -1 if there is none.
    int carrierOf(int node) const {
        return node < 0 || nodes_[node].contains("body") ? node : carrierOf(nodes_[node]["parent"]);
    }

    void addNodes() {
        // Joints stand within a model, so joined bodies share one.
        std::vector<int> leaders(nodes_.size());
        std::iota(leaders.begin(), leaders.end(), 0);
        for (const Manifest& joint : manifest_["joints"])
            if (joint["second"] >= 0)
                std::ranges::replace(leaders, int(leaders[joint["second"]]), int(leaders[joint["first"]]));
        std::map<int, Element> models;
        for (int number = 0; number < std::ssize(nodes_); ++number) {
            const Manifest& node = nodes_[number];
            const Pose3 inWorld = Pose3::upright() * Pose3::of(node["world"]);
            if (node.contains("light"))
                addLamp(node, inWorld);
            if (node.contains("camera"))
                addCamera(node, inWorld);
            if (node.contains("body")) {
                Element& model = models[leaders[number]];
                const Manifest& leader = nodes_[leaders[number]];
                const Pose3 origin{bodyPose(leader).position};
                if (!model)
                    origin.writeTo(model = named(world_, "model", freeName(leader["name"])));
                addBody(number, model, origin);
            }
            if (node["model"] >= 0)
                addModel(number, inWorld);
        }
    }

    static Pose3 bodyPose(const Manifest& node) { return Pose3::upright() * Pose3::of(node["body"]); }

    void addModel(int number, const Pose3& inWorld) {
        const Manifest& node = nodes_[number];
        const int carrier = carrierOf(number);
        const Element link = carrier < 0 ? addFixedLink(node["name"]) : links_[carrier];
        if (carrier < 0)
            inWorld.writeTo(link.parent());
        const Pose3 pose = carrier < 0 ? Pose3{} : bodyPose(nodes_[carrier]).inverse() * inWorld;
        const Manifest& file = manifest_["models"][node["model"].get<int>()]["file"];
        const glm::dvec3 scale = vectorFrom(node["world"]["scale"]) * vectorFrom(node["model_scale"]);
        addMesh(link, "visual", fmt::format("visual-{}", number), file, pose, scale);
        if (carrier < 0)
            addMesh(link, "collision", "collision", file, pose, scale);
        else if (carrier == number && !link.child("collision"))
            addSurface(addMesh(link, "collision", "collision", file, pose, scale), node["body"]);
    }

    static void addSurface(Element collision, const Manifest& body) {
        put(collision, "surface/friction/ode/mu", body["friction"].get<double>());
        put(collision, "surface/friction/ode/mu2", body["friction"].get<double>());
        put(collision, "surface/bounce/restitution_coefficient", body["bounce"].get<double>());
    }

    void addBody(int number, Element model, const Pose3& modelPose) {
        const Manifest& node = nodes_[number];
        const Manifest& body = node["body"];
        const Element link = links_[number] = named(model, "link", fmt::format("link-{}", number));
        (modelPose.inverse() * bodyPose(node)).writeTo(link);
        const glm::dvec3 size = glm::max(vectorFrom(body["size"]), 1e-3);
        const double widest = std::max({size.x, size.y, size.z});
        const std::string shape = body["shape"];
        const glm::dvec3 spread =
            shape == "sphere" ? glm::dvec3(widest * widest / 20)
            : shape == "cylinder"
                ? glm::dvec3(size.x * size.x / 16, size.y * size.y / 12, size.x * size.x / 16)
                : size * size / 12.0;
        const double mass = body["mass"];
        put(link, "inertial/mass", mass);
        put(link, "inertial/inertia/ixx", mass * (spread.y + spread.z));
        put(link, "inertial/inertia/iyy", mass * (spread.x + spread.z));
        put(link, "inertial/inertia/izz", mass * (spread.x + spread.y));
        if ((shape == "hull" || shape == "cone") && node["model"] >= 0)
            return; // Its mesh collides.
        const Element collision = named(link, "collision", "collision");
        if (shape == "sphere") {
            put(collision, "geometry/sphere/radius", widest / 2);
        } else if (shape == "cylinder") {
            Pose3::upright().writeTo(collision);
            put(collision, "geometry/cylinder/radius", size.x / 2);
            put(collision, "geometry/cylinder/length", size.y);
        } else {
            put(collision, "geometry/box/size", spelt(size));
        }
        addSurface(collision, body);
    }

    void addJoint(const Manifest& entry) {
        const std::map<std::string, const char*> types{
            {"ball", "ball"}, {"hinge", "revolute"}, {"slider", "prismatic"}, {"fixed", "fixed"}};
        // Where it can, a link is the child of one joint only, since the physics takes no loops.
        int child = entry["first"];
        int parent = entry["second"];
        if (parent >= 0 &&
            (held_.contains(child) || std::ranges::any_of(manifest_["joints"], [&](const Manifest& other) {
                 return other["first"] == child && other["second"] < 0;
             })))
            std::swap(child, parent);
        if (!held_.insert(child).second)
            level_.warnings.push_back(
                fmt::format("{} gives a body a second parent, which Gazebo's usual physics refuses",
                            entry["name"].get<std::string>()));
        Element joint = named(links_[child].parent(), "joint", freeName(entry["name"]));
        joint.append_attribute("type") = types.at(entry["type"]);
        (Pose3::of(nodes_[child]["body"]).inverse() * Pose3::of(entry)).writeTo(joint);
        put(joint, "parent", parent < 0 ? "world" : links_[parent].attribute("name").value());
        put(joint, "child", links_[child].attribute("name").value());
        if (entry["type"] == "hinge" || entry["type"] == "slider")
            put(joint, "axis/xyz", "0 1 0");
    }

    void addLamp(const Manifest& node, const Pose3& pose) {
        const Manifest& settings = node["light"];
        const double range = settings["range_m"];
        const Element light = addLight(node["name"], range > 0 ? "point" : "directional",
                                       vectorFrom(settings["colour"]), settings["intensity"]);
        Pose3{pose.position}.writeTo(light);
        put(light, "direction", spelt(pose.rotation * glm::dvec3(0, 0, -1)));
        if (range == 0)
            return;
        put(light, "attenuation/range", range);
        put(light, "attenuation/constant", 0.5);
        put(light, "attenuation/linear", 0);
        put(light, "attenuation/quadratic", 12.5 / (range * range));
    }

    void addCamera(const Manifest& node, const Pose3& pose) {
        constexpr glm::ivec2 pixels(1280, 720);
        const Element link = addFixedLink(node["name"]);
        // Its cameras look along X, with Z up.
        (pose * Pose3{{}, glm::quat_cast(glm::dmat3({0, 0, -1}, {-1, 0, 0}, {0, 1, 0}))})
            .writeTo(link.parent());
        Element sensor = named(link, "sensor", "camera");
        sensor.append_attribute("type") = "camera";
        put(sensor, "update_rate", 10);
        put(sensor, "camera/horizontal_fov",
            2 * std::atan(std::tan(glm::radians(node["camera"]["fov_deg"].get<double>()) / 2) * pixels.x /
                          pixels.y));
        put(sensor, "camera/image/width", pixels.x);
        put(sensor, "camera/image/height", pixels.y);
        put(sensor, "camera/clip/near", 0.1);
        put(sensor, "camera/clip/far", 20'000);
    }

    Level& level_;
    const Manifest& manifest_;
    const Manifest& nodes_;
    pugi::xml_document document_;
    Element world_;
    std::set<std::string> names_{"world", "link"};
    std::map<int, Element> links_; // Of bodies, by node.
    std::set<int> held_;
};

} // namespace

Result<> addGazeboWorld(Level& level) {
    TILTH_CHECK(level.folder.add("world.sdf", WorldWriter(level).write()));
    return {};
}

} // namespace tilth
