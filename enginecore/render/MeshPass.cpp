#include "render/MeshPass.h"

#include <glm/gtc/matrix_transform.hpp>

namespace tilth {

const MeshPass::Uploaded& MeshPass::uploaded(const std::shared_ptr<const Mesh>& mesh) {
    const auto [entry, isNew] = meshes_.try_emplace(mesh);
    const Uploaded& buffers = entry->second;
    if (!isNew)
        return buffers;
    glBindVertexArray(buffers.array);
    gl::upload<std::uint32_t>(GL_ELEMENT_ARRAY_BUFFER, buffers.indices, mesh->indices);
    gl::upload<Vertex>(GL_ARRAY_BUFFER, buffers.vertices, mesh->vertices);
    gl::attribute(0, 3, GL_FLOAT, sizeof(Vertex), offsetof(Vertex, position));
    gl::attribute(1, 3, GL_FLOAT, sizeof(Vertex), offsetof(Vertex, normal));
    gl::attribute(2, 4, GL_UNSIGNED_BYTE, sizeof(Vertex), offsetof(Vertex, colour));
    glBindBuffer(GL_ARRAY_BUFFER, buffers.instances);
    gl::attribute(3, 4, GL_UNSIGNED_BYTE, sizeof(Instance), offsetof(Instance, tint), true);
    for (int column = 0; column < 4; ++column)
        gl::attribute(4 + column, 4, GL_FLOAT, sizeof(Instance), column * sizeof(glm::vec4), true);
    return buffers;
}

Result<> MeshPass::draw(const Frame& frame) {
    std::erase_if(meshes_, [](const auto& entry) { return entry.first.expired(); });
    const View& view = frame.view;
    for (const MeshBatch& batch : frame.list.meshes) {
        TILTH_CHECK(frame.programs.use("mesh", frame.switches()));
        std::vector<Instance> instances = batch.instances;
        for (Instance& instance : instances) {
            const double metresPerPixel =
                view.camera.heightAtDepth(view.camera.depthOf(instance.transform[3])) * view.pixelRatio /
                view.size.y;
            instance.transform = glm::scale(
                instance.transform, glm::vec3(std::max(1.0, batch.leastPixelsPerMetre * metresPerPixel)));
        }
        const Uploaded& buffers = uploaded(batch.mesh);
        glBindVertexArray(buffers.array);
        gl::upload<Instance>(GL_ARRAY_BUFFER, buffers.instances, instances, GL_STREAM_DRAW);
        glDrawElementsInstanced(GL_TRIANGLES, GLsizei(batch.mesh->indices.size()), GL_UNSIGNED_INT, nullptr,
                                GLsizei(instances.size()));

        frame.statistics.objectsDrawn += int(instances.size());
        frame.statistics.objectsTotal += int(batch.instances.size());
        frame.statistics.trianglesDrawn += std::int64_t(batch.mesh->triangles() * instances.size());
        frame.statistics.trianglesTotal += std::int64_t(batch.mesh->triangles() * batch.instances.size());
    }
    return {};
}

} // namespace tilth
