#include "Models.h"

#include "Clips.h"
#include "Convert.h"
#include "Textures.h"
#include "base/Text.h"

#include <assimp/DefaultIOSystem.h>
#include <assimp/Importer.hpp>
#include <assimp/commonMetaData.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <algorithm>
#include <cmath>
#include <filesystem>

namespace tilth {

namespace {

/// Notes what a model is made from, and keeps it from opening devices and pipes.
class NotedFiles : public Assimp::DefaultIOSystem {
public:
    explicit NotedFiles(std::vector<std::string>& opened) : opened_(opened) {}

    Assimp::IOStream* Open(const char* file, const char* mode) override {
        if (std::error_code error; *mode != 'r' || !std::filesystem::is_regular_file(file, error))
            return nullptr;
        opened_.emplace_back(file);
        return DefaultIOSystem::Open(file, mode);
    }

private:
    std::vector<std::string>& opened_;
};

class SceneConverter {
public:
    SceneConverter(const aiScene& scene, TextureFinder& textures, Asset& asset)
        : scene_(scene), textures_(textures), asset_(asset) {
        aiString format;
        if (scene.mMetaData)
            scene.mMetaData->Get(AI_METADATA_SOURCE_FORMAT, format);
        isGltf_ = std::string_view(format.C_Str()).find("glTF") != std::string_view::npos;
    }

    Result<> convert() {
        if (float centimetres = 0;
            scene_.mMetaData && scene_.mMetaData->Get("UnitScaleFactor", centimetres) && centimetres > 0)
            asset_.joints.front().rest.scale = glm::vec3(centimetres / 100);
        addJoints(*scene_.mRootNode, 0);
        for (const auto& [mesh, joint] : placed_)
            if (mesh->mPrimitiveTypes & aiPrimitiveType_TRIANGLE)
                TILTH_CHECK(addPart(*mesh, joint));
        if (asset_.parts.empty())
            return fail("it has no faces to draw, only points, lines, cameras or lights");
        return {};
    }

private:
    void addJoints(const aiNode& node, int parent) {
        aiVector3D scale;
        aiQuaternion rotation;
        aiVector3D translation;
        node.mTransformation.Decompose(scale, rotation, translation);
        const int joint = int(asset_.joints.size());
        asset_.joints.push_back({node.mName.C_Str(),
                                 parent,
                                 {toGlm(translation), glm::normalize(toGlm(rotation)), toGlm(scale)}});
        for (const unsigned mesh : std::span(node.mMeshes, node.mNumMeshes))
            placed_.emplace_back(scene_.mMeshes[mesh], joint);
        for (const aiNode* child : std::span(node.mChildren, node.mNumChildren))
            addJoints(*child, joint);
    }

    /// Only glTF gives linear light; the older formats hold what their authors saw on the screen.
    glm::vec3 lightOf(glm::vec3 colour) const {
        colour = glm::clamp(colour, 0.0f, 1.0f);
        return isGltf_ ? colour : glm::pow(colour, glm::vec3(2.2f));
    }

    Material materialOf(const aiMesh& mesh) {
        const aiMaterial& source = *scene_.mMaterials[mesh.mMaterialIndex];
        const auto colour = [&](const char* key, unsigned type, unsigned index, float usual) {
            aiColor3D value(usual);
            source.Get(key, type, index, value);
            return lightOf({value.r, value.g, value.b});
        };
        Material material{.diffuse = colour(AI_MATKEY_COLOR_DIFFUSE, 0.8f)};
        float shininess = 0;
        float strength = 1;
        source.Get(AI_MATKEY_SHININESS, shininess);
        source.Get(AI_MATKEY_SHININESS_STRENGTH, strength);
        if (shininess > 1) {
            material.shininess = std::clamp(shininess, 8.0f, 256.0f);
            material.specular = colour(AI_MATKEY_COLOR_SPECULAR, 0.1f) * std::clamp(strength, 0.0f, 0.5f);
        }
        // An emission colour that only scales a map would light the whole surface.
        if (source.GetTextureCount(aiTextureType_EMISSIVE) == 0)
            material.emission = colour(AI_MATKEY_COLOR_EMISSIVE, 0);
        // Exporters disagree on whether 0 is clear or solid, and nobody models what cannot be seen.
        if (float opacity = 1; source.Get(AI_MATKEY_OPACITY, opacity) == AI_SUCCESS && opacity > 0)
            material.opacity = std::min(opacity, 1.0f);
        if (aiString name;
            mesh.HasTextureCoords(0) && source.GetTexture(aiTextureType_DIFFUSE, 0, &name) == AI_SUCCESS)
            material.texture =
                name.data[0] == '$' ? nullptr : textures_.named(name.C_Str()); // $ marks Assimp's stand-in.
        if (!isGltf_ && (material.texture || mesh.HasVertexColors(0)))
            material.diffuse = glm::vec3(1);
        return material;
    }

    void addBones(const aiMesh& mesh, Asset::Part& part) const {
        for (const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) {
            part.influences.resize(mesh.mNumVertices);
            for (const aiVertexWeight& weight : std::span(bone->mWeights, bone->mNumWeights))
                for (int slot = 0; slot < 4 && weight.mWeight > 0; ++slot)
                    if (Asset::Influence& on = part.influences[weight.mVertexId]; on.weights[slot] == 0) {
                        on.bones[slot] = int(part.bones.size());
                        on.weights[slot] = weight.mWeight;
                        break;
                    }
            part.bones.push_back(
                {std::max(jointNamed(asset_, bone->mName.C_Str()), 0), toGlm(bone->mOffsetMatrix)});
        }
    }

    static void addTargets(const aiMesh& mesh, Asset::Part& part) {
        for (const aiAnimMesh* shape : std::span(mesh.mAnimMeshes, mesh.mNumAnimMeshes)) {
            std::vector<Asset::Offset>& target = part.targets.emplace_back(mesh.mNumVertices);
            for (unsigned index = 0;
                 shape->mVertices && index < std::min(shape->mNumVertices, mesh.mNumVertices); ++index) {
                const Vertex& base = part.mesh.vertices[index];
                target[index] = {toGlm(shape->mVertices[index]) - base.position,
                                 shape->mNormals ? toGlm(shape->mNormals[index]) - base.normal
                                                 : glm::vec3(0)};
            }
            part.restWeights.push_back(shape->mWeight);
        }
    }

    Result<> addPart(const aiMesh& mesh, int joint) {
        Asset::Part part{.material = materialOf(mesh), .joint = joint};
        part.mesh.vertices.resize(mesh.mNumVertices);
        for (unsigned index = 0; index < mesh.mNumVertices; ++index) {
            Vertex& vertex = part.mesh.vertices[index];
            vertex.position = toGlm(mesh.mVertices[index]);
            if (!std::isfinite(glm::length(vertex.position)))
                return fail("a vertex lies at infinity, or is not a number");
            vertex.normal = mesh.HasNormals() ? glm::normalize(toGlm(mesh.mNormals[index])) : glm::vec3(NAN);
            if (std::isnan(glm::length(vertex.normal)))
                vertex.normal = {0, 1, 0};
            if (mesh.HasTextureCoords(0))
                vertex.uv = {mesh.mTextureCoords[0][index].x, 1 - mesh.mTextureCoords[0][index].y};
            if (const aiColor4D* colours = mesh.mColors[0])
                vertex.colour = fromLinear(lightOf({colours[index].r, colours[index].g, colours[index].b}));
        }
        for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces))
            if (face.mNumIndices == 3)
                part.mesh.indices.insert(part.mesh.indices.end(), face.mIndices, face.mIndices + 3);
        addBones(mesh, part);
        addTargets(mesh, part);
        if (!part.mesh.indices.empty())
            asset_.parts.push_back(std::move(part));
        return {};
    }

    const aiScene& scene_;
    TextureFinder& textures_;
    Asset& asset_;
    bool isGltf_ = false;
    std::vector<std::pair<const aiMesh*, int>> placed_;
};

} // namespace

Result<> importModel(const Path& file, const std::string& type, const std::vector<Path>& folders,
                     ImportedFile& imported) {
    TILTH_TRY(const std::string bytes, readFile(file));
    const bool isMd2 = bytes.starts_with("IDP2");
    Assimp::Importer importer;
    importer.SetIOHandler(new NotedFiles(imported.files));
    importer.SetPropertyFloat(AI_CONFIG_PP_GSN_MAX_SMOOTHING_ANGLE, 50);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    // An MD2's vertices must stay in one order through all its frames.
    const unsigned steps =
        aiProcess_ValidateDataStructure |
        (isMd2 ? 0
               : aiProcess_Triangulate | aiProcess_SortByPType | aiProcess_GenSmoothNormals |
                     aiProcess_GenUVCoords | aiProcess_TransformUVCoords | aiProcess_LimitBoneWeights);
    const aiScene* scene = importer.ReadFile(file.string(), steps);
    if (!scene && !type.empty())
        scene = importer.ReadFileFromMemory(bytes.data(), bytes.size(), steps, type.c_str());
    // Assimp's joining of vertices does not look at morph targets.
    if (scene && !isMd2 &&
        std::ranges::none_of(std::span(scene->mMeshes, scene->mNumMeshes),
                             [](const aiMesh* mesh) { return mesh->mNumAnimMeshes + mesh->mNumBones > 0; }))
        scene = importer.ApplyPostProcessing(aiProcess_JoinIdenticalVertices);
    if (!scene || !scene->mRootNode)
        return fail("it cannot be read as a model: {:.200}", asPlainText(importer.GetErrorString()));

    TextureFinder textures(*scene, file, folders, imported);
    TILTH_CHECK(SceneConverter(*scene, textures, imported.asset).convert());
    readClips(*scene, imported.asset);
    if (!isMd2)
        return {};
    Material& skin = imported.asset.parts.front().material;
    skin.texture = skin.texture ? skin.texture : textures.namesake();
    if (skin.texture) {
        skin.diffuse = glm::vec3(1);
        imported.warnings.clear();
    }
    return readKeyFrames(bytes, imported.asset);
}

} // namespace tilth
