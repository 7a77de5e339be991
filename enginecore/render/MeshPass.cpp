#include "render/MeshPass.h"

namespace tilth {
namespace {

struct InstanceData {
    glm::mat4 transform;
    Colour tint;
};

int detailLevel(const Model& model, const glm::mat4& transform, const View& view) {
    const Sphere round = OrientedBox(model.tree()->bounds(), transform).sphere();
    const double nearest = std::max(view.camera.depthOf(round.centre) - round.radius, 0.0);
    const double stretch =
        std::max({glm::length(transform[0]), glm::length(transform[1]), glm::length(transform[2])});
    const double allowedPixels = view.quality.cellPixels / 8;
    return model.levelFor(allowedPixels * view.metresPerPixel(nearest) / stretch);
}

} // namespace

const MeshPass::Uploaded& MeshPass::uploaded(const std::shared_ptr<const Model>& model) {
    const auto [entry, isNew] = models_.try_emplace(model);
    const Uploaded& buffers = entry->second;
    if (!isNew)
        return buffers;
    glBindVertexArray(buffers.array);
    gl::upload<std::uint32_t>(GL_ELEMENT_ARRAY_BUFFER, buffers.indices, model->mesh().indices);
    gl::upload<Vertex>(GL_ARRAY_BUFFER, buffers.vertices, model->mesh().vertices);
    gl::attribute(0, 3, GL_FLOAT, sizeof(Vertex), offsetof(Vertex, position));
    gl::attribute(1, 3, GL_FLOAT, sizeof(Vertex), offsetof(Vertex, normal));
    gl::attribute(2, 4, GL_UNSIGNED_BYTE, sizeof(Vertex), offsetof(Vertex, colour));
    glBindBuffer(GL_ARRAY_BUFFER, buffers.instances);
    gl::attribute(3, 4, GL_UNSIGNED_BYTE, sizeof(InstanceData), offsetof(InstanceData, tint), true);
    for (int column = 0; column < 4; ++column)
        gl::attribute(4 + column, 4, GL_FLOAT, sizeof(InstanceData), column * sizeof(glm::vec4), true);
    return buffers;
}

std::int64_t MeshPass::draw(const Objects& objects, std::span<const std::uint32_t> chosen, const View& view) {
    std::erase_if(models_, [](const auto& entry) { return entry.first.expired(); });
    // By each model's first object, so that culling does not change the order of what is left.
    std::map<std::pair<std::uint32_t, int>, std::vector<InstanceData>> batches;
    for (const std::uint32_t index : chosen) {
        const Object& object = objects.all()[index];
        const glm::mat4 transform = object.transformIn(view);
        batches[{objects.firstWithModelOf(index), detailLevel(*object.model, transform, view)}].push_back(
            {transform, object.tint});
    }
    std::int64_t triangles = 0;
    for (const auto& [key, instances] : batches) {
        const std::shared_ptr<const Model>& model = objects.all()[key.first].model;
        const Model::Level& level = model->levels()[key.second];
        const Uploaded& buffers = uploaded(model);
        glBindVertexArray(buffers.array);
        gl::upload<InstanceData>(GL_ARRAY_BUFFER, buffers.instances, instances, GL_STREAM_DRAW);
        glDrawElementsInstanced(GL_TRIANGLES, GLsizei(level.indexCount), GL_UNSIGNED_INT,
                                gl::bufferOffset(level.firstIndex * sizeof(std::uint32_t)),
                                GLsizei(instances.size()));
        triangles += std::int64_t(level.indexCount / 3 * instances.size());
    }
    return triangles;
}

} // namespace tilth
