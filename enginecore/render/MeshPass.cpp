#include "render/MeshPass.h"

#include <tuple>

namespace tilth {

namespace {

int detailLevel(const Model& model, const glm::mat4& transform, const View& view) {
    if (model.levels().size() == 1)
        return 0;
    const Sphere round = OrientedBox(model.tree()->bounds(), transform).sphere();
    const double nearest = std::max(view.camera.depthOf(round.centre) - round.radius, 0.0);
    const double stretch =
        std::max({glm::length(transform[0]), glm::length(transform[1]), glm::length(transform[2])});
    const double allowedPixels = view.quality.cellPixels / 8;
    return model.levelFor(allowedPixels * view.metresPerPixel(nearest) / stretch);
}

void drawRun(Model::Run run, size_t instances) {
    glDrawElementsInstanced(GL_TRIANGLES, GLsizei(run.count), GL_UNSIGNED_INT,
                            gl::bufferOffset(run.first * sizeof(std::uint32_t)), GLsizei(instances));
}

} // namespace

std::vector<MeshPass::Batch> MeshPass::batched(std::span<const Object* const> objects, const View& view) {
    // In an order that culling does not change.
    std::map<std::tuple<std::uint64_t, Id, int>, Batch> byKey;
    for (const Object* object : objects) {
        const glm::mat4 transform = object->transformIn(view);
        const int level = detailLevel(*object->model, transform, view);
        const std::tuple key(object->model->serial(), object->material ? object->owner : Id::None, level);
        byKey.try_emplace(key, Batch{object, level})
            .first->second.instances.push_back({transform, object->tint});
    }
    std::vector<Batch> batches;
    batches.reserve(byKey.size());
    for (auto& [key, batch] : byKey)
        batches.push_back(std::move(batch));
    return batches;
}

void MeshPass::bind(const Batch& batch) {
    const auto [entry, isNew] = models_.try_emplace(batch.sample->model);
    const Uploaded& buffers = entry->second;
    glBindVertexArray(buffers.array);
    gl::upload<Instance>(GL_ARRAY_BUFFER, buffers.instances, batch.instances, GL_STREAM_DRAW);
    if (!isNew)
        return;
    gl::attribute(3, 4, GL_UNSIGNED_BYTE, sizeof(Instance), offsetof(Instance, tint), true);
    for (int column = 0; column < 4; ++column)
        gl::attribute(4 + column, 4, GL_FLOAT, sizeof(Instance), column * sizeof(glm::vec4), true);
    const Mesh& mesh = batch.sample->model->mesh();
    gl::upload<std::uint32_t>(GL_ELEMENT_ARRAY_BUFFER, buffers.indices, mesh.indices);
    gl::upload<Vertex>(GL_ARRAY_BUFFER, buffers.vertices, mesh.vertices);
    gl::attribute(0, 3, GL_FLOAT, sizeof(Vertex), offsetof(Vertex, position));
    gl::attribute(1, 3, GL_FLOAT, sizeof(Vertex), offsetof(Vertex, normal));
    gl::attribute(2, 4, GL_UNSIGNED_BYTE, sizeof(Vertex), offsetof(Vertex, colour));
    gl::attribute(8, 2, GL_FLOAT, sizeof(Vertex), offsetof(Vertex, uv));
}

void MeshPass::bind(const SharedTexture& texture) {
    const auto [entry, isNew] = textures_.try_emplace(texture);
    gl::bindTexture(PhotoUnit, entry->second);
    if (!isNew)
        return;
    const Image& image = texture->image;
    gl::fillTexture(entry->second, {GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE}, image.columns(),
                    image.rows(), image.values().data());
    gl::repeatWithMipmaps();
}

void MeshPass::drawShapes(std::span<const Object* const> objects, const View& view) {
    for (const Batch& batch : batched(objects, view)) {
        bind(batch);
        for (const Model::Run run : batch.sample->model->levels()[batch.level].runs)
            drawRun(run, batch.instances.size());
    }
}

Result<> MeshPass::drawUnlit(const Frame& frame, std::span<const Object* const> objects,
                             const glm::mat4& toMap, bool withColour) {
    for (const Batch& batch : batched(objects, frame.view)) {
        bind(batch);
        const std::vector<Model::Run>& runs = batch.sample->model->levels()[batch.level].runs;
        for (size_t surface = 0; surface < runs.size(); ++surface) {
            const Material& material = batch.sample->materialOf(surface);
            if (material.opacity < 0.5)
                continue;
            const bool hasHoles = material.texture && material.texture->hasHoles;
            const bool isTextured = hasHoles || (withColour && material.texture);
            TILTH_TRY(const gl::Program* program,
                      frame.programs.use("unlit", gl::switchesOn({{"TEXTURE", isTextured},
                                                                  {"HOLES", hasHoles},
                                                                  {"COLOUR", withColour}})));
            program->set("picture", PhotoUnit);
            program->set("toMap", toMap);
            program->set("diffuse", material.diffuse);
            if (isTextured)
                bind(material.texture);
            drawRun(runs[surface], batch.instances.size());
        }
    }
    return {};
}

Result<> MeshPass::drawSurfaces(const Frame& frame, const Batch& batch, bool translucent) {
    bind(batch);
    const Model& model = *batch.sample->model;
    for (size_t surface = 0; surface < model.surfaces().size(); ++surface) {
        const Material& material = batch.sample->materialOf(surface);
        if ((material.opacity < 1) != translucent)
            continue;
        TILTH_TRY(const gl::Program* program,
                  frame.use("mesh", gl::switchesOn({{"TEXTURE", material.texture != nullptr},
                                                    {"HOLES", material.texture && material.texture->hasHoles},
                                                    {"SHINE", material.specular != glm::vec3(0)},
                                                    {"PLANT", batch.sample->sway > 0}})));
        program->set("sway", batch.sample->sway);
        program->set("ambient", material.ambient);
        program->set("diffuse", glm::vec4(material.diffuse, material.opacity));
        program->set("specular", glm::vec4(material.specular, std::pow(2 / (material.shininess + 2), 0.25f)));
        program->set("emission", material.emission);
        program->set("picture", PhotoUnit);
        if (material.texture)
            bind(material.texture);
        const Model::Run run = model.levels()[batch.level].runs[surface];
        drawRun(run, batch.instances.size());
        frame.statistics.trianglesDrawn += std::int64_t(run.count / 3 * batch.instances.size());
    }
    return {};
}

Result<> MeshPass::drawOpaque(const Frame& frame, std::span<const Object* const> objects) {
    const auto isGone = [](const auto& entry) { return entry.first.expired(); };
    std::erase_if(models_, isGone);
    std::erase_if(textures_, isGone);
    for (const Batch& batch : batched(objects, frame.view))
        TILTH_CHECK(drawSurfaces(frame, batch, false));
    return {};
}

Result<> MeshPass::drawTranslucent(const Frame& frame, std::span<const Object* const> objects) {
    std::vector<const Object*> sorted;
    std::ranges::copy_if(objects, std::back_inserter(sorted), &Object::isTranslucent);
    std::ranges::stable_sort(sorted, std::greater(), [&](const Object* object) {
        return frame.view.camera.depthOf(object->transform *
                                         glm::vec4(object->model->tree()->bounds().centre(), 1));
    });
    const gl::Blending blending(GL_SRC_ALPHA);
    for (const Object* object : sorted)
        TILTH_CHECK(drawSurfaces(frame, batched({&object, 1}, frame.view).front(), true));
    return {};
}

} // namespace tilth
