#include "render/Gl.h"

#include "base/Resources.h"

#include <array>

namespace tilth::gl {
namespace {

Result<> attachShader(GLuint program, GLenum stage, const std::string& source) {
    const GLuint shader = glCreateShader(stage);
    const char* text = source.c_str();
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    GLint compiled = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    std::array<char, 2048> log{};
    glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return compiled ? Result<>() : fail("the graphics driver cannot compile it: {}", log.data());
}

} // namespace

GLuint create(Type type) {
    GLuint name = 0;
    switch (type) {
    case Type::Buffer:
        glGenBuffers(1, &name);
        break;
    case Type::Texture:
        glGenTextures(1, &name);
        break;
    case Type::VertexArray:
        glGenVertexArrays(1, &name);
        break;
    case Type::Framebuffer:
        glGenFramebuffers(1, &name);
        break;
    case Type::Renderbuffer:
        glGenRenderbuffers(1, &name);
        break;
    case Type::Program:
        name = glCreateProgram();
        break;
    }
    return name;
}

void destroy(Type type, GLuint name) {
    if (name == 0)
        return;
    switch (type) {
    case Type::Buffer:
        glDeleteBuffers(1, &name);
        break;
    case Type::Texture:
        glDeleteTextures(1, &name);
        break;
    case Type::VertexArray:
        glDeleteVertexArrays(1, &name);
        break;
    case Type::Framebuffer:
        glDeleteFramebuffers(1, &name);
        break;
    case Type::Renderbuffer:
        glDeleteRenderbuffers(1, &name);
        break;
    case Type::Program:
        glDeleteProgram(name);
        break;
    }
}

void attribute(GLuint location, int components, GLenum type, size_t stride, size_t offset, bool perInstance) {
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, components, type, type == GL_UNSIGNED_BYTE, GLsizei(stride),
                          bufferOffset(offset));
    glVertexAttribDivisor(location, perInstance ? 1 : 0);
}

std::vector<std::string_view> switchesOn(std::initializer_list<std::pair<std::string_view, bool>> switches) {
    std::vector<std::string_view> names;
    for (const auto& [name, on] : switches)
        if (on)
            names.push_back(name);
    return names;
}

int limitOf(GLenum name) {
    GLint limit = 0;
    glGetIntegerv(name, &limit);
    return limit;
}

std::string_view driverName() {
    return reinterpret_cast<const char*>(glGetString(GL_RENDERER));
}

Result<> checkAccepted() {
    const GLenum error = glGetError();
    if (error == GL_NO_ERROR)
        return {};
    if (error == GL_OUT_OF_MEMORY)
        return fail("the graphics driver has no room for this scene");
    return fail("the graphics driver refused part of this scene, with error {:#x}. It takes pictures of at "
                "most {} pixels a side",
                error, limitOf(GL_MAX_TEXTURE_SIZE));
}

void printDebugOutput() {
    if (!epoxy_has_gl_extension("GL_KHR_debug"))
        return;
    glEnable(GL_DEBUG_OUTPUT);
    glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    glDebugMessageCallback(
        [](GLenum source, GLenum type, GLuint, GLenum severity, GLsizei, const GLchar* message, const void*) {
            const bool isToldElsewhere =
                source == GL_DEBUG_SOURCE_SHADER_COMPILER && type == GL_DEBUG_TYPE_ERROR;
            if (severity != GL_DEBUG_SEVERITY_NOTIFICATION && !isToldElsewhere)
                fmt::print(stderr, "OpenGL: {}\n", message);
        },
        nullptr);
}

void attachShadowMap(int unit, const Texture& texture, glm::ivec2 size) {
    glActiveTexture(GL_TEXTURE0 + unit);
    fillTexture(texture, {GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT, GL_FLOAT}, size.x, size.y, nullptr);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    // Softpipe blends the depths and then compares, so that what lies behind a surface would move a shadow on
    // it.
    if (driverName() == "softpipe")
        for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
            glTexParameteri(GL_TEXTURE_2D, filter, GL_NEAREST);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, texture, 0);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
}

void bindTexture(int unit, GLuint texture) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, texture);
}

void fillTexture(const Texture& texture, PixelFormat format, int columns, int rows, const void* pixels) {
    glBindTexture(GL_TEXTURE_2D, texture);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glTexImage2D(GL_TEXTURE_2D, 0, format.stored, columns, rows, 0, format.channels, format.type, pixels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

void repeatWithMipmaps(GLenum target) {
    glGenerateMipmap(target);
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glTexParameteri(target, GL_TEXTURE_WRAP_S, GL_REPEAT);
    glTexParameteri(target, GL_TEXTURE_WRAP_T, GL_REPEAT);
}

void reserveLayers(const Texture& texture, GLint stored, glm::ivec2 size, int layers) {
    glBindTexture(GL_TEXTURE_2D_ARRAY, texture);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, stored, size.x, size.y, layers, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 nullptr);
    for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
        glTexParameteri(GL_TEXTURE_2D_ARRAY, filter, GL_LINEAR);
    for (const GLenum wrap : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
        glTexParameteri(GL_TEXTURE_2D_ARRAY, wrap, GL_CLAMP_TO_EDGE);
}

void fillLayer(int layer, const Window& window, const void* pixels) {
    glTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, window.column, window.row, layer, window.columns, window.rows, 1,
                    GL_RGBA, GL_UNSIGNED_BYTE, pixels);
}

Result<Program> Program::build(std::string_view name, const std::vector<std::string_view>& switches,
                               std::string_view surface) {
    std::string preamble = "#version 330 core\n";
    for (const std::string_view macro : switches)
        preamble += fmt::format("#define {}\n", macro);
    preamble += resources().at("shaders/common.glsl");
    std::string lighting;
    for (const char* file : {"shaders/light.glsl", "shaders/water.glsl", "shaders/materials.glsl"})
        lighting += resources().at(file);

    if (!surface.empty())
        lighting += fmt::format("{}#line {}\n{}\n", resources().at("shaders/surface.glsl"),
                                linesBeforeSurface + 1, surface);
    Program built;
    for (const auto& [stage, extension] :
         {std::pair{GL_VERTEX_SHADER, "vert"}, {GL_GEOMETRY_SHADER, "geom"}, {GL_FRAGMENT_SHADER, "frag"}}) {
        const std::string file = fmt::format("shaders/{}.{}", name, extension);
        if (const auto source = resources().find(file); source != resources().end())
            TILTH_CHECK(attachShader(built.program_, stage,
                                     fmt::format("{}{}#line 1\n{}", preamble,
                                                 stage == GL_FRAGMENT_SHADER ? lighting : "", source->second))
                            .at(file));
    }
    glLinkProgram(built.program_);
    GLint linked = 0;
    glGetProgramiv(built.program_, GL_LINK_STATUS, &linked);
    if (!linked) {
        std::array<char, 2048> log{};
        glGetProgramInfoLog(built.program_, log.size(), nullptr, log.data());
        return fail("the graphics driver cannot link the {} shaders: {}", name, log.data());
    }
    if (const GLuint block = glGetUniformBlockIndex(built.program_, "Frame"); block != GL_INVALID_INDEX)
        glUniformBlockBinding(built.program_, block, 0);
    return built;
}

Result<const Program*> Programs::use(std::string_view name, const std::vector<std::string_view>& switches,
                                     std::string_view surface) {
    const std::string key = fmt::format("{} {}\n{}", name, fmt::join(switches, " "), surface);
    auto found = built_.find(key);
    if (found == built_.end())
        found = built_.emplace(key, Program::build(name, switches, surface)).first;
    TILTH_CHECK(found->second);
    found->second->use();
    return &*std::as_const(found->second);
}

} // namespace tilth::gl
