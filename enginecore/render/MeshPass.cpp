#include "render/MeshPass.h"
#include "base/Text.h"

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

/// Even clear glass shows a little.
float seenOpacityOf(const Material& material) {
    return material.opacity * (1 - 0.75f * material.transmission);
}

/// For the alpha of its picture and vertices.
float cutoffOf(const Material& material) {
    return material.cutoff /
           (material.alpha == Material::Alpha::Mask ? std::max(material.opacity, 1e-6f) : 1);
}

std::vector<std::string_view> switchesFor(const Material& material, bool isPlant) {
    return gl::switchesOn(
        {{"TEXTURE", material.colourMap.texture != nullptr},
         {"FINISH_MAP", material.finishMap.texture != nullptr},
         {"NORMAL_MAP", material.normalMap.texture != nullptr},
         {"OCCLUSION_MAP", material.occlusionMap.texture != nullptr},
         {"EMISSION_MAP", material.emissionMap.texture != nullptr},
         {"HOLES", material.cutsOut()},
         {"BLEND", material.alpha == Material::Alpha::Blend},
         {"SHINE", material.isLit && (material.specular != glm::vec3(0) || material.metallic > 0)},
         {"UNLIT", !material.isLit},
         {"PLANT", isPlant}});
}

/// Drivers write the place as 0:12(5): or as 0(12) :, where 12 is the line.
std::string problemOf(const SurfaceShader& shader, std::string_view log) {
    log = log.substr(std::min(log.find("compile it: ") + 12, log.size()));
    for (const std::string_view line : words(log, "\n")) {
        const size_t cause = line.find("error");
        const std::vector<std::string_view> place = words(line.substr(0, cause), ":() ");
        if (const double number = place.size() > 1 ? parseNumber(place[1]).value_or(0) : 0;
            cause != std::string_view::npos && number > gl::linesBeforeSurface)
            return fmt::format("{}, line {}: {}", shader.file, number - gl::linesBeforeSurface,
                               asPlainText(line.substr(cause)));
    }
    return fmt::format("{}: it must define void surface(inout Surface s). The driver says: {:.200}",
                       shader.file, asPlainText(log));
}

void drawRun(Model::Run run, size_t instances) {
    glDrawElementsInstanced(GL_TRIANGLES, GLsizei(run.count), GL_UNSIGNED_INT,
                            gl::bufferOffset(run.first * sizeof(std::uint32_t)), GLsizei(instances));
}

} // namespace

std::vector<MeshPass::Batch> MeshPass::batched(std::span<const Object* const> objects, const View& view) {
    // In an order that culling does not change.
    std::map<std::tuple<std::uint64_t, Id, int, bool>, Batch> byKey;
    for (const Object* object : objects) {
        const glm::mat4 transform = object->transformIn(view);
        const int level = detailLevel(*object->model, transform, view);
        const bool isMirrored = glm::determinant(glm::mat3(transform)) < 0;
        const std::tuple key(object->model->serial(), object->material ? object->owner : Id::None, level,
                             isMirrored);
        byKey.try_emplace(key, Batch{object, level, isMirrored})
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
    gl::attribute(9, 2, GL_FLOAT, sizeof(Vertex), offsetof(Vertex, secondUv));
}

void MeshPass::bind(const gl::Program& program, const std::string& name, int unit, const TextureMap& map,
                    bool isColour) {
    if (!map.texture)
        return;
    const auto [entry, isNew] = textures_[isColour].try_emplace(map.texture);
    gl::bindTexture(unit, entry->second);
    if (const Image& image = map.texture->image; isNew) {
        gl::fillTexture(entry->second, {isColour ? GL_SRGB8_ALPHA8 : GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE},
                        image.columns(), image.rows(), image.values().data());
        gl::repeatWithMipmaps();
    }
    const Mapping& mapping = map.mapping;
    constexpr std::array wraps{GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT};
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wraps[int(mapping.wrap[0])]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wraps[int(mapping.wrap[1])]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, mapping.isSmooth ? GL_LINEAR : GL_NEAREST);

    const glm::mat3 matrix = mapping.matrix();
    program.set((name + "Map").c_str(), unit);
    program.set((name + "Mapping").c_str(),
                std::vector<glm::vec4>{{glm::vec2(matrix[0]), glm::vec2(matrix[1])},
                                       {mapping.offset, mapping.uvSet, mapping.strength}});
}

void MeshPass::drawShapes(std::span<const Object* const> objects, const View& view) {
    for (const Batch& batch : batched(objects, view)) {
        bind(batch);
        for (const Model::Run run : batch.sample->model->levels()[batch.level].runs)
            drawRun(run, batch.instances.size());
    }
}

void MeshPass::drawSolid(std::span<const Object* const> objects, const View& view) {
    for (const Batch& batch : batched(objects, view)) {
        bind(batch);
        glCullFace(batch.isMirrored ? GL_FRONT : GL_BACK);
        for (size_t surface = 0; const Model::Run run : batch.sample->model->levels()[batch.level].runs) {
            if (!batch.sample->materialOf(surface).hasBack)
                glEnable(GL_CULL_FACE);
            if (batch.sample->isSolid(surface++))
                drawRun(run, batch.instances.size());
            glDisable(GL_CULL_FACE);
        }
    }
}

Result<const gl::Program*> MeshPass::programFor(const Frame& frame, const Object& object,
                                                const Material& material) {
    std::vector<std::string_view> switches = switchesFor(material, object.sway > 0);
    if (const auto mirror = frame.mirrors.find(object.owner);
        object.isMirror && mirror != frame.mirrors.end()) {
        switches.emplace_back("MIRROR");
        gl::bindTexture(MirrorUnit, mirror->second);
    }
    if (!object.shader || !frame.list.allowsShaders)
        return frame.use("mesh", switches);
    const SurfaceShader& shader = *object.shader;
    switches.emplace_back("SHINE");
    Result<const gl::Program*> program = frame.use("mesh", switches, shader.source);
    if (program) {
        lastGood_[shader.file] = object.shader;
    } else {
        if (const std::string problem = problemOf(shader, program.error().message);
            std::ranges::count(frame.statistics.problems, problem) == 0)
            frame.statistics.problems.push_back(problem);
        program = frame.use("mesh", switches,
                            lastGood_.contains(shader.file) ? lastGood_[shader.file]->source : "");
    }
    TILTH_CHECK(program);
    for (const auto& [name, number] : shader.numbers)
        (*program)->set(name.c_str(), number);
    for (const auto& [name, colour] : shader.colours)
        (*program)->set(name.c_str(), colour);
    return program;
}

Result<> MeshPass::drawUnlit(const Frame& frame, std::span<const Object* const> objects,
                             const glm::mat4& toMap, bool withColour) {
    for (const Batch& batch : batched(objects, frame.view)) {
        bind(batch);
        const std::vector<Model::Run>& runs = batch.sample->model->levels()[batch.level].runs;
        for (size_t surface = 0; surface < runs.size(); ++surface) {
            const Material& material = batch.sample->materialOf(surface);
            if (material.blends() && seenOpacityOf(material) < 0.5)
                continue;
            const bool isPictured = material.colourMap.texture != nullptr;
            const bool hasHoles =
                material.cutsOut() || (material.alpha == Material::Alpha::Blend && isPictured);
            const bool isTextured = isPictured && (hasHoles || withColour);
            TILTH_TRY(const gl::Program* program,
                      frame.programs.use("unlit", gl::switchesOn({{"TEXTURE", isTextured},
                                                                  {"HOLES", hasHoles},
                                                                  {"COLOUR", withColour}})));
            program->set("toMap", toMap);
            program->set("diffuse", material.diffuse);
            program->set("cutoff", cutoffOf(material));
            if (isTextured)
                bind(*program, "colour", FirstMapUnit, material.colourMap, true);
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
        if (material.blends() != translucent)
            continue;
        TILTH_TRY(const gl::Program* program, programFor(frame, *batch.sample, material));
        program->set("mirror", MirrorUnit);
        program->set("sway", batch.sample->sway);
        program->set("boundsMiddle", model.tree()->bounds().centre());
        program->set("boundsHalf", model.tree()->bounds().size() / 2.0f);
        program->set("ambient", material.ambient);
        program->set("diffuse", glm::vec4(material.diffuse, translucent ? seenOpacityOf(material) : 1));
        program->set("specular", glm::vec4(material.specular, material.roughness));
        program->set("metallic", material.metallic);
        program->set("emission", material.emission);
        program->set("cutoff", cutoffOf(material));
        bind(*program, "colour", FirstMapUnit, material.colourMap, true);
        bind(*program, "finish", FirstMapUnit + 1, material.finishMap, false);
        bind(*program, "normal", FirstMapUnit + 2, material.normalMap, false);
        bind(*program, "occlusion", FirstMapUnit + 3, material.occlusionMap, false);
        bind(*program, "emission", FirstMapUnit + 4, material.emissionMap, true);
        if (!material.hasBack)
            glEnable(GL_CULL_FACE);
        glCullFace(batch.isMirrored ? GL_FRONT : GL_BACK);
        const Model::Run run = model.levels()[batch.level].runs[surface];
        drawRun(run, batch.instances.size());
        glDisable(GL_CULL_FACE);
        frame.statistics.trianglesDrawn += std::int64_t(run.count / 3 * batch.instances.size());
    }
    return {};
}

Result<> MeshPass::drawOpaque(const Frame& frame, std::span<const Object* const> objects) {
    const auto isGone = [](const auto& entry) { return entry.first.expired(); };
    std::erase_if(models_, isGone);
    for (auto& textures : textures_)
        std::erase_if(textures, isGone);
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
