#include "Tidying.h"

#include "base/Text.h"

namespace tilth {

namespace {

constexpr double farFromOrigin = 1e5;

/// Calls `visit(numbers, place)` for each line that gives a vertex. `numbers` is the text of its three
/// coordinates.
template <class Visit>
void forEachVertexLine(std::string_view text, Visit visit) {
    for (const std::string_view line : words(text, "\r\n"))
        if (const auto given = words(line); given.size() >= 4 && (given[0] == "v" || given[0] == "vertex"))
            if (const auto x = parseNumber(given[1]), y = parseNumber(given[2]), z = parseNumber(given[3]);
                x && y && z)
                visit(std::string_view(given[1].begin(), given[3].end()), glm::dvec3(*x, *y, *z));
}

void tidySkin(Asset::Part& part) {
    std::vector<Asset::Bone> bones;
    const auto numberOf = [&](const Asset::Bone& bone) {
        const auto number = std::ranges::find(bones, bone.joint, &Asset::Bone::joint) - bones.begin();
        if (number == std::ssize(bones))
            bones.push_back(bone);
        return int(number);
    };
    std::vector<int> numbers(part.bones.size());
    std::ranges::transform(part.bones, numbers.begin(), numberOf);
    for (Asset::Influence& influence : part.influences) {
        Asset::Influence merged;
        int used = 0;
        for (int slot = 0; slot < 4; ++slot)
            if (influence.weights[slot] > 0 && std::isfinite(influence.weights[slot])) {
                const int bone = numbers.at(influence.bones[slot]);
                int to = 0;
                while (to < used && merged.bones[to] != bone)
                    ++to;
                used = std::max(used, to + 1);
                merged.bones[to] = bone;
                merged.weights[to] += influence.weights[slot];
            }
        influence =
            used > 0 ? Asset::Influence{merged.bones, merged.weights / glm::dot(merged.weights, glm::vec4(1))}
                     : Asset::Influence{{numberOf({part.joint}), 0, 0, 0}, {1, 0, 0, 0}};
    }
    part.bones = std::move(bones);
}

} // namespace

glm::dvec3 mapOffsetOf(glm::dvec3 least, glm::dvec3 most) {
    const glm::dvec3 middle = (least + most) / 2.0;
    const double far = std::max(farFromOrigin, 10 * glm::distance(least, most));
    return glm::mix(glm::dvec3(0), glm::round(middle), glm::greaterThan(glm::abs(middle), glm::dvec3(far)));
}

std::string mapOffsetWarning(const Path& file, glm::dvec3 offset) {
    return fmt::format("{}: it is in map coordinates, so {:.0f}, {:.0f}, {:.0f} is taken as its origin to "
                       "keep its precision{}",
                       file.string(), offset.x, offset.y, offset.z,
                       offset.y != 0 && offset.z == 0 ? "; set model-up=z if it lies on its side" : "");
}

glm::dvec3 removeMapOffset(std::string& text) {
    glm::dvec3 least(INFINITY);
    glm::dvec3 most(-INFINITY);
    forEachVertexLine(text, [&](std::string_view, glm::dvec3 place) {
        least = glm::min(least, place);
        most = glm::max(most, place);
    });
    const glm::dvec3 offset = mapOffsetOf(least, most);
    if (offset == glm::dvec3(0))
        return offset;
    std::string moved;
    const char* copied = text.data();
    forEachVertexLine(text, [&](std::string_view numbers, glm::dvec3 place) {
        place -= offset;
        fmt::format_to(std::back_inserter(moved), "{}{:.6f} {:.6f} {:.6f}",
                       std::string_view(copied, std::to_address(numbers.begin())), place.x, place.y, place.z);
        copied = numbers.data() + numbers.size();
    });
    text = moved + text.substr(copied - text.data());
    return offset;
}

void tidy(const Path& file, ImportedFile& imported) {
    glm::dvec3 least(INFINITY);
    glm::dvec3 most(-INFINITY);
    for (Asset::Part& part : imported.asset.parts) {
        tidySkin(part);
        glm::mat4 toModel(1);
        for (int joint = part.joint; joint >= 0; joint = imported.asset.joints[joint].parent)
            toModel = imported.asset.joints[joint].rest.matrix() * toModel;
        for (Vertex& vertex : part.mesh.vertices) {
            const glm::dvec3 place = toModel * glm::vec4(vertex.position, 1);
            least = glm::min(least, place);
            most = glm::max(most, place);
            for (glm::vec2* uv : {&vertex.uv, &vertex.secondUv})
                *uv = std::isfinite(uv->x + uv->y) ? *uv : glm::vec2(0);
        }
    }
    const glm::vec3 offset = glm::abs(mapOffsetOf(least, most));
    if (const float furthest = std::max({offset.x, offset.y, offset.z}); furthest > 0)
        imported.warnings.push_back(fmt::format(
            "{}: its coordinates lose precision, since it lies {:.0f} m from its origin: they are rounded to "
            "{:.2g} m. Save it as OBJ, or about a local origin",
            file.string(), furthest, std::nextafter(furthest, INFINITY) - furthest));
}

} // namespace tilth
