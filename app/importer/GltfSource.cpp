#include "GltfSource.h"

#include "base/Text.h"

namespace tilth {

namespace {

template <class Stored>
double storedAt(const unsigned char* bytes, bool isFraction) {
    Stored value{};
    std::memcpy(&value, bytes, sizeof value);
    return isFraction ? std::max(double(value) / std::numeric_limits<Stored>::max(), -1.0) : value;
}

/// Elements of one type in a buffer view, all of which lie within it.
class Elements {
public:
    Elements(const tinygltf::Model& model, int viewIndex, size_t offset, size_t count, int type,
             size_t components, bool isFraction)
        : type_(type), size_(size_t(tinygltf::GetComponentSizeInBytes(type))), isFraction_(isFraction) {
        const tinygltf::BufferView& view = model.bufferViews.at(viewIndex);
        const std::vector<unsigned char>& data = model.buffers.at(view.buffer).data;
        stride_ = view.byteStride > 0 ? view.byteStride : size_ * components;
        if (size_ > 4 || std::max({view.byteOffset, view.byteLength, offset, count}) > data.size() ||
            view.byteOffset + view.byteLength > data.size() ||
            (count > 0 && offset + (count - 1) * stride_ + size_ * components > view.byteLength))
            throw std::out_of_range("accessor");
        start_ = data.data() + view.byteOffset + offset;
    }

    double operator()(size_t element, size_t component) const {
        const unsigned char* bytes = start_ + element * stride_ + component * size_;
        switch (type_) {
        case TINYGLTF_COMPONENT_TYPE_BYTE:
            return storedAt<std::int8_t>(bytes, isFraction_);
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
            return storedAt<std::uint8_t>(bytes, isFraction_);
        case TINYGLTF_COMPONENT_TYPE_SHORT:
            return storedAt<std::int16_t>(bytes, isFraction_);
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
            return storedAt<std::uint16_t>(bytes, isFraction_);
        case TINYGLTF_COMPONENT_TYPE_FLOAT:
            return storedAt<float>(bytes, false);
        default:
            return storedAt<std::uint32_t>(bytes, isFraction_);
        }
    }

private:
    int type_;
    size_t size_;
    bool isFraction_;
    size_t stride_ = 0;
    const unsigned char* start_ = nullptr;
};

nlohmann::json jsonOfValue(const tinygltf::Value& value) {
    if (value.IsNumber())
        return value.IsInt() ? nlohmann::json(value.GetNumberAsInt())
                             : nlohmann::json(value.GetNumberAsDouble());
    if (value.IsBool())
        return value.Get<bool>();
    if (value.IsString())
        return value.Get<std::string>();
    nlohmann::json json = value.IsArray() ? nlohmann::json::array() : nlohmann::json::object();
    for (int index = 0; index < int(value.ArrayLen()); ++index)
        json.push_back(jsonOfValue(value.Get(index)));
    for (const std::string& key : value.Keys())
        json[key] = jsonOfValue(value.Get(key));
    return json;
}

bool readNoted(std::vector<unsigned char>* out, std::string* problem, const std::string& file, void* noted) {
    const Result<std::string> bytes = readFile(file);
    static_cast<std::vector<std::string>*>(noted)->push_back(file);
    if (bytes)
        out->assign(bytes->begin(), bytes->end());
    else
        *problem += bytes.error().message;
    return bool(bytes);
}

/// Later versions of the library have one more callback, and ignore them all if any is missing.
template <class Callbacks>
Callbacks readingOnly(std::vector<std::string>& noted) {
    Callbacks files{};
    files.FileExists = [](const std::string& file, void*) { return bool(readableSize(file)); };
    files.ExpandFilePath = [](const std::string& file, void*) { return file; };
    files.ReadWholeFile = readNoted;
    files.WriteWholeFile = [](std::string*, const std::string&, const std::vector<unsigned char>&, void*) {
        return false;
    };
    if constexpr (requires { files.GetFileSizeInBytes; })
        files.GetFileSizeInBytes = [](size_t* bytes, std::string*, const std::string& file, void*) {
            const Result<std::uint64_t> size = readableSize(file);
            *bytes = size ? *size : 0;
            return bool(size);
        };
    files.user_data = &noted;
    return files;
}

bool keepEncoded(tinygltf::Image* image, int, std::string*, std::string*, int, int,
                 const unsigned char* bytes, int size, void*) {
    if (image->bufferView < 0) // The library has not checked that a view lies within its buffer.
        image->image.assign(bytes, bytes + size);
    return true;
}

} // namespace

Result<> GltfSource::load(const std::string& bytes) {
    tinygltf::TinyGLTF library;
    library.SetImageLoader(keepEncoded, nullptr);
    library.SetFsCallbacks(readingOnly<tinygltf::FsCallbacks>(imported_.files));
    imported_.files.push_back(file_);
    std::string problem;
    std::string remarks;
    const std::string folder = absolute(file_).parent_path();
    const bool isRead =
        bytes.starts_with("glTF")
            ? library.LoadBinaryFromMemory(&model, &problem, &remarks,
                                           reinterpret_cast<const unsigned char*>(bytes.data()),
                                           unsigned(bytes.size()), folder)
            : library.LoadASCIIFromString(&model, &problem, &remarks, bytes.data(), unsigned(bytes.size()),
                                          folder);

    const auto understood = words("KHR_draco_mesh_compression KHR_mesh_quantization KHR_texture_transform "
                                  "EXT_texture_webp EXT_mesh_gpu_instancing KHR_lights_punctual");
    for (const std::string& name : model.extensionsUsed) {
        if (std::ranges::count(understood, name) > 0 ||
            (name.starts_with("KHR_materials_") && name != "KHR_materials_variants"))
            continue;
        if (std::ranges::count(model.extensionsRequired, name) > 0 &&
            name.find("texture") == std::string::npos && name.find("techniq") == std::string::npos)
            return fail("it needs the extension {}, which Tilth cannot read; save it without",
                        asPlainText(name));
        warn(fmt::format("the extension {} is ignored", asPlainText(name)));
    }
    return isRead ? Result<>() : fail("it cannot be read as a model: {:.200}", asPlainText(trim(problem)));
}

void GltfSource::warn(const std::string& what) {
    if (std::string warning = fmt::format("{}: {}", file_.string(), what);
        std::ranges::count(imported_.warnings, warning) == 0)
        imported_.warnings.push_back(std::move(warning));
}

GltfSource::Json GltfSource::jsonOf(const tinygltf::ExtensionMap& extensions) {
    return jsonOfValue(tinygltf::Value(extensions));
}

template <class T>
std::vector<T> GltfSource::numbersOf(int accessor, size_t components) const {
    const tinygltf::Accessor& source = model.accessors.at(accessor);
    const auto stored = size_t(tinygltf::GetNumComponentsInType(source.type));
    if (source.count > size_t(1) << 28)
        throw std::out_of_range("count");
    std::vector<T> numbers(source.count * components, source.bufferView < 0 ? 0 : 1);
    const auto copy = [&](const Elements& from, size_t element, size_t to) {
        for (size_t component = 0; component < std::min(stored, components); ++component)
            numbers.at(to * components + component) = T(from(element, component));
    };
    if (source.bufferView >= 0) {
        const Elements dense(model, source.bufferView, source.byteOffset, source.count, source.componentType,
                             stored, source.normalized);
        for (size_t element = 0; element < source.count; ++element)
            copy(dense, element, element);
    }
    if (const auto& sparse = source.sparse; sparse.isSparse) {
        const Elements places(model, sparse.indices.bufferView, sparse.indices.byteOffset, sparse.count,
                              sparse.indices.componentType, 1, false);
        const Elements values(model, sparse.values.bufferView, sparse.values.byteOffset, sparse.count,
                              source.componentType, stored, source.normalized);
        for (size_t element = 0; element < size_t(sparse.count); ++element)
            copy(values, element, size_t(places(element, 0)));
    }
    return numbers;
}
template std::vector<float> GltfSource::numbersOf(int, size_t) const;

std::vector<std::uint32_t> GltfSource::readIndices(int accessor) const {
    return numbersOf<std::uint32_t>(accessor, 1);
}

SharedTexture GltfSource::picture(int image) {
    const auto [entry, isNew] = pictures_.try_emplace(image);
    const tinygltf::Image& source = model.images.at(image);
    if (!isNew)
        return entry->second;
    if (source.image.empty() && source.bufferView < 0)
        return entry->second = textures_.named(source.uri);
    std::string bytes(source.image.begin(), source.image.end());
    if (source.bufferView >= 0) {
        const tinygltf::BufferView& view = model.bufferViews.at(source.bufferView);
        const std::vector<unsigned char>& data = model.buffers.at(view.buffer).data;
        bytes = std::string_view(reinterpret_cast<const char*>(data.data()), data.size())
                    .substr(view.byteOffset, view.byteLength);
    }
    if (const Result<SharedTexture> decoded = decodeTexture(bytes))
        entry->second = *decoded;
    else
        warn(fmt::format("image {}: {}", image, decoded.error().message));
    return entry->second;
}

} // namespace tilth
