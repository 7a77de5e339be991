#include "Models.h"

#include "Clips.h"
#include "Convert.h"
#include "Gltf.h"
#include "Textures.h"
#include "Tidying.h"
#include "base/Text.h"
#include "io/MeshWriter.h"

#include <assimp/DefaultIOSystem.h>
#include <assimp/Importer.hpp>
#include <assimp/commonMetaData.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <algorithm>
#include <assimp/MemoryIOWrapper.h>
#include <cmath>
#include <filesystem>

namespace tilth {

namespace {

/// Notes what a model is made from, and keeps it from opening devices and pipes.
class NotedFiles : public Assimp::IOSystem {
public:
    /// The model's own file is read from `bytes`.
    NotedFiles(std::vector<std::string>& opened, const Path& model, const std::string& bytes)
        : opened_(opened), model_(model), bytes_(bytes) {}

    Assimp::IOStream* Open(const char* file, const char* mode) override {
        if (std::error_code error; *mode != 'r' || !std::filesystem::is_regular_file(file, error))
            return nullptr;
        opened_.emplace_back(file);
        if (model_ == file)
            return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes_.data()),
                                              bytes_.size());
        return disk_.Open(file, mode);
    }
    void Close(Assimp::IOStream* stream) override { disk_.Close(stream); }
    bool Exists(const char* file) const override { return disk_.Exists(file); }
    char getOsSeparator() const override { return disk_.getOsSeparator(); }
    bool ComparePaths(const char* one, const char* other) const override {
        return disk_.ComparePaths(one, other);
    }

private:
    Assimp::DefaultIOSystem disk_;
    std::vector<std::string>& opened_;
    const Path& model_;
    const std::string& bytes_;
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
        asset_.joints.front().rest.rotation = uprightTurn();
        // From 5.4 on, Assimp puts the same turn and scale on an FBX's root, which has no transform of its
        // own.
        if (scene_.mMetaData && scene_.mMetaData->HasKey("UpAxis"))
            scene_.mRootNode->mTransformation = {};
        addJoints(*scene_.mRootNode, 0);
        for (const auto& [mesh, joint] : placed_)
            if (mesh->mPrimitiveTypes & aiPrimitiveType_TRIANGLE)
                TILTH_CHECK(addPart(*mesh, joint));

        return {};
    }

private:
    /// FBX names its axes.
    glm::quat uprightTurn() const {
        const auto axis = [&](const std::string& name, int usual) {
            int sign = 1;
            if (scene_.mMetaData && scene_.mMetaData->Get(name, usual))
                scene_.mMetaData->Get(name + "Sign", sign);
            return glm::mat3(sign < 0 ? -1 : 1)[std::clamp(usual, 0, 2)];
        };
        const glm::vec3 up = axis("UpAxis", 1);
        const glm::vec3 front = axis("FrontAxis", 2);
        return glm::dot(up, front) != 0
                   ? glm::quat(up, glm::vec3(0, 1, 0))
                   : glm::quat_cast(glm::transpose(glm::mat3(glm::cross(up, front), up, front)));
    }

    TextureMap mapOf(const aiMesh& mesh, aiTextureType type) {
        aiString name;
        unsigned uvSet = 0;
        std::array<aiTextureMapMode, 3> modes{};
        if (!mesh.HasTextureCoords(0) ||
            scene_.mMaterials[mesh.mMaterialIndex]->GetTexture(type, 0, &name, nullptr, &uvSet, nullptr,
                                                               nullptr, modes.data()) != AI_SUCCESS ||
            name.data[0] == '$') // That marks Assimp's stand-in.
            return {};
        TextureMap map{textures_.named(name.C_Str()), {.uvSet = int(uvSet == 1 && mesh.HasTextureCoords(1))}};
        for (const int axis : {0, 1})
            map.mapping.wrap[axis] = modes[axis] == aiTextureMapMode_Clamp    ? Mapping::Wrap::Clamp
                                     : modes[axis] == aiTextureMapMode_Mirror ? Mapping::Wrap::Mirror
                                                                              : Mapping::Wrap::Repeat;
        return map;
    }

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
            material.roughness = roughnessOf(std::clamp(shininess, 8.0f, 256.0f));
            material.specular = colour(AI_MATKEY_COLOR_SPECULAR, 0.1f) * std::clamp(strength, 0.0f, 0.5f);
        }
        material.emissionMap = mapOf(mesh, aiTextureType_EMISSIVE);
        // An emission colour that only scales a missing map would light the whole surface.
        if (material.emissionMap.texture || source.GetTextureCount(aiTextureType_EMISSIVE) == 0)
            material.emission = colour(AI_MATKEY_COLOR_EMISSIVE, 0);
        // Exporters disagree on whether 0 is clear or solid, and nobody models what cannot be seen.
        if (float opacity = 1; source.Get(AI_MATKEY_OPACITY, opacity) == AI_SUCCESS && opacity > 0)
            material.opacity = std::min(opacity, 1.0f);
        material.colourMap = mapOf(mesh, aiTextureType_DIFFUSE);
        material.normalMap = mapOf(mesh, aiTextureType_NORMALS);
        if (!isGltf_ && (material.colourMap.texture || mesh.HasVertexColors(0)))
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
            if (mesh.HasTextureCoords(1))
                vertex.secondUv = {mesh.mTextureCoords[1][index].x, 1 - mesh.mTextureCoords[1][index].y};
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

Result<> importThroughAssimp(const Path& file, const std::string& bytes, const std::string& type,
                             const std::vector<Path>& folders, ImportedFile& imported) {
    const bool isMd2 = bytes.starts_with("IDP2");
    Assimp::Importer importer;
    importer.SetIOHandler(new NotedFiles(imported.files, file, bytes));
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

    TextureFinder textures(scene, file, folders, imported);
    TILTH_CHECK(SceneConverter(*scene, textures, imported.asset).convert());
    readClips(*scene, imported.asset);
    if (bytes.starts_with(stlHeader))
        imported.asset.joints.front().rest.rotation = glm::quat(glm::vec3(0, 0, 1), glm::vec3(0, 1, 0));
    if (!isMd2 || imported.asset.parts.empty())
        return {};
    Material& skin = imported.asset.parts.front().material;
    SharedTexture& picture = skin.colourMap.texture;
    picture = picture ? picture : textures.namesake();
    if (picture) {
        skin.diffuse = glm::vec3(1);
        imported.warnings.clear();
    }
    return readKeyFrames(bytes, imported.asset);
}

} // namespace

Result<> importModel(const Path& file, const std::string& type, const std::vector<Path>& folders,
                     ImportedFile& imported) {
    TILTH_TRY(std::string bytes, readFile(file));
    if (extensionOf(file) == ".obj" || type == "obj" ||
        (bytes.starts_with("solid") && bytes.find('\0') == std::string::npos))
        if (const glm::dvec3 offset = removeMapOffset(bytes); offset != glm::dvec3(0))
            imported.warnings.push_back(mapOffsetWarning(file, offset));
    TILTH_CHECK(isGltf2(bytes) ? importGltf(file, bytes, folders, imported)
                               : importThroughAssimp(file, bytes, type, folders, imported));
    if (imported.asset.parts.empty())
        return fail("it has no faces to draw, only points, lines, cameras or lights");
    tidy(file, imported);
    return {};
}

} // namespace tilth
