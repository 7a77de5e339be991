#include "render/PlantPass.h"

namespace tilth {
namespace {

float gapTo(const Box& box, glm::vec3 point) {
    return glm::distance(point, glm::clamp(point, box.min, box.max));
}

/// By distance and not by depth, so that turning the camera changes no plant.
float pixelAt(const View& view, float distance) {
    return float(view.camera.heightAtDepth(distance) / view.size.y);
}

std::uint64_t modelsKeyOf(const Stand& stand) {
    Hash key;
    for (const Stand::Look& look : stand.looks)
        key.add(look.model->serial());
    return key.value();
}

std::vector<const Object*> addressesOf(const std::vector<Object>& objects) {
    std::vector<const Object*> addresses(objects.size());
    std::ranges::transform(objects, addresses.begin(), [](const Object& object) { return &object; });
    return addresses;
}

} // namespace

std::vector<PlantPass::SharedTile> PlantPass::growRoundCamera(const Planting& planting, const Frame& frame,
                                                              double range) {
    const glm::dvec3 eye = frame.view.camera.eye;
    const Extent around = Extent{toMap(eye), toMap(eye)}.grown(range);
    const bool isNear =
        !frame.view.camera.orthographic() && eye.y - frame.list.ground->heightNear(toMap(eye)) < 2 * range;
    std::vector<SharedTile> grown;
    for (const SharedTile& tile : planting.tiles()) {
        const auto kept = cells_.extract(tile);
        if (!isNear || !tile->extent.overlaps(around))
            continue;
        const Point count = glm::ceil(tile->extent.size() / (planting.scatter().range / 2));
        const auto cornerAt = [&](int x, int y) {
            return glm::mix(tile->extent.min, tile->extent.max, Point(x, y) / count);
        };
        const auto cellAt = [&](Point point) {
            return glm::ivec2(
                glm::clamp((point - tile->extent.min) / tile->extent.size() * count, Point(0), count - 1.0));
        };
        for (int y = cellAt(around.min).y; y <= cellAt(around.max).y; ++y)
            for (int x = cellAt(around.min).x; x <= cellAt(around.max).x; ++x) {
                SharedTile& cell = cells_[tile][{x, y}] = kept ? kept.mapped()[{x, y}] : nullptr;
                if (!cell) {
                    Planting::Tile own{{cornerAt(x, y), cornerAt(x + 1, y + 1)}};
                    for (const Plant& plant : own.plants = planting.grow(own.extent))
                        own.origins.add(plant.position);
                    cell = std::make_shared<const Planting::Tile>(std::move(own));
                }
                grown.push_back(cell);
            }
    }
    return grown;
}

Result<> PlantPass::prepare(const Frame& frame, MeshPass& meshes) {
    const auto isGone = [](const auto& entry) { return entry.first.expired(); };
    staged_.clear();
    std::erase_if(cells_, isGone);
    std::erase_if(uploaded_, isGone);
    if (constexpr size_t mostKept = 32; impostors_.size() > mostKept + frame.list.stands.size())
        impostors_.clear();

    const Quality& quality = frame.view.quality;
    const glm::vec3 eye = frame.view.camera.eye;
    for (const Stand& stand : frame.list.stands) {
        const std::uint64_t key = modelsKeyOf(stand);
        if (!impostors_.contains(key)) {
            TILTH_TRY(Impostors made, Impostors::of(frame, stand, meshes));
            impostors_.emplace(key, std::move(made));
        }
        const Scatter& scatter = stand.planting->scatter();
        Staged& staged = staged_.emplace_back(&stand, &impostors_.at(key));
        staged.range = float(scatter.range * (quality.surfaceDetail ? 1 : 0.5));
        staged.tiles = staged.range > 0 ? growRoundCamera(*stand.planting, frame, staged.range)
                                        : stand.planting->tiles();
        std::erase_if(staged.tiles, [](const SharedTile& tile) { return tile->plants.empty(); });
        std::ranges::stable_sort(staged.tiles, {},
                                 [&](const SharedTile& tile) { return gapTo(tile->origins, eye); });
        for (size_t form = 0; form < stand.looks.size(); ++form) {
            const glm::vec3 size = staged.impostors->sizes[form];
            const float across = 2 * std::max(size.y, size.z);
            // One picture cannot show all sides of a model that is not round.
            const auto pixels = float(quality.cellPixels * (stand.looks[form].isGrown ? 27 : 4));
            const auto scale = float(scatter.size * stand.planting->forms()[form].size);
            const auto largest = float(scale * (1 + scatter.variation));
            staged.forms.emplace_back(size, across / pixels);
            staged.reach = std::max(staged.reach, largest * (std::abs(size.x) + across));
            staged.typicalSize += scale * across / float(stand.looks.size());
            staged.coarsestMesh = std::max(staged.coarsestMesh, largest * across / pixels);
        }
        const size_t count = stand.planting->count();
        frame.statistics.objectsTotal += int(count);
        frame.statistics.trianglesTotal += std::int64_t(count) * stand.looks.front().model->triangles();
    }
    return {};
}

std::vector<Object> PlantPass::meshesIn(const Frame& frame, const Frustum& frustum, bool cast) const {
    const glm::vec3 eye = frame.view.camera.eye;
    const float nearestPixel = pixelAt(frame.view, 0);
    const float pixelGrowth = pixelAt(frame.view, 1) - nearestPixel;
    std::vector<Object> objects;
    for (const Staged& staged : staged_)
        for (const SharedTile& tile : staged.tiles) {
            if ((cast && staged.range > 0) ||
                pixelAt(frame.view, gapTo(tile->origins, eye)) > staged.coarsestMesh)
                break;
            for (const Plant& plant : tile->plants) {
                const float distance = glm::distance(plant.position, eye);
                if (nearestPixel + pixelGrowth * distance > plant.scale * staged.forms[plant.form()].w ||
                    (staged.range > 0 && distance > staged.range) ||
                    (frame.view.culls &&
                     !frustum.mayContain(Box{plant.position, plant.position}.grown(staged.reach))))
                    continue;
                const Stand::Look& look = staged.stand->looks[plant.form()];
                objects.push_back({.model = look.model,
                                   .transform = plant.transform(),
                                   .tint = plant.tint,
                                   .sway = look.sway});
            }
        }
    // What is hidden then fails the depth test before it is shaded.
    std::ranges::stable_sort(objects, {}, [&](const Object& object) {
        return glm::distance(glm::vec3(object.transform[3]), eye);
    });
    return objects;
}

void PlantPass::bind(const SharedTile& tile) {
    const auto [entry, isNew] = uploaded_.try_emplace(tile);
    glActiveTexture(GL_TEXTURE0 + PaintUnit);
    glBindTexture(GL_TEXTURE_BUFFER, entry->second.texture);
    if (!isNew)
        return;
    // Two texels for each. They are shuffled, so that any first few are a fair sample.
    std::vector<std::array<glm::vec4, 2>> texels;
    texels.reserve(tile->plants.size());
    Random random(tile->plants.size());
    for (const Plant& plant : tile->plants) {
        texels.push_back(
            {glm::vec4(plant.position, plant.scale), glm::vec4(toLinear(plant.tint), plant.form())});
        std::swap(texels.back(), texels[random.below(int(texels.size()))]);
    }
    gl::upload<std::array<glm::vec4, 2>>(GL_TEXTURE_BUFFER, entry->second.buffer, texels);
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F, entry->second.buffer);
}

Result<> PlantPass::drawImpostors(const Frame& frame, const Frustum& frustum, const Casting* casting) {
    const View& view = frame.view;
    glBindVertexArray(noVertices_);
    for (const Staged& staged : staged_) {
        if (staged.tiles.empty() || (casting && staged.range > 0))
            continue;
        TILTH_TRY(const gl::Program* program,
                  casting ? frame.programs.use("impostor", {"CASTING"}) : frame.use("impostor"));
        glActiveTexture(GL_TEXTURE0 + PhotoUnit);
        glBindTexture(GL_TEXTURE_2D_ARRAY, staged.impostors->pictures);
        program->set("pictures", PhotoUnit);
        program->set("plants", PaintUnit);
        program->set("forms", staged.forms);
        program->set("range", staged.range);
        program->set("toMap", casting ? casting->toMap : glm::mat4(1));
        program->set("pixelSize", casting && !casting->withMeshes
                                      ? glm::vec2(1e9f, 0)
                                      : glm::vec2(pixelAt(view, 0), pixelAt(view, 1) - pixelAt(view, 0)));
        for (const SharedTile& tile : staged.tiles) {
            const float gap = gapTo(tile->origins, view.camera.eye);
            const float least =
                casting ? 2 * casting->texel : float(0.6 * view.quality.cellPixels) * pixelAt(view, gap);
            const float widening = std::max(least / staged.typicalSize, 1.0f);
            const auto count = GLsizei(double(tile->plants.size()) / (widening * widening) +
                                       Random(tile->plants.size()).unit());
            if (count == 0 || (staged.range > 0 && gap > staged.range) ||
                (view.culls && !frustum.mayContain(tile->origins.grown(staged.reach * widening))))
                continue;
            bind(tile);
            glVertexAttrib1f(1, widening);
            glDrawArrays(GL_TRIANGLES, 0, 6 * count);
            frame.statistics.objectsDrawn += casting ? 0 : count;
            frame.statistics.trianglesDrawn += casting ? 0 : 2 * count;
        }
    }
    return {};
}

Result<> PlantPass::draw(const Frame& frame, MeshPass& meshes) {
    const std::vector<Object> near = meshesIn(frame, frame.frustum, false);
    TILTH_CHECK(meshes.drawOpaque(frame, addressesOf(near)));
    return drawImpostors(frame, frame.frustum, nullptr);
}

Result<> PlantPass::drawShadows(const Frame& frame, MeshPass& meshes, const Casting& casting) {
    const Frustum lit(casting.toMap);
    if (casting.withMeshes) {
        const std::vector<Object> near = meshesIn(frame, lit, true);
        TILTH_CHECK(meshes.drawUnlit(frame, addressesOf(near), casting.toMap, false));
    }
    return drawImpostors(frame, lit, &casting);
}

} // namespace tilth
