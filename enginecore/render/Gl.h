#pragma once

#include "base/Grid.h"
#include "base/Result.h"

#include <epoxy/gl.h>
#include <glm/glm.hpp>

#include <map>
#include <span>
#include <string_view>

// Owners for OpenGL objects, for this module's sources only. The context must be current whenever one is
// made, used or destroyed.
namespace tilth::gl {

enum class Type { Buffer, Texture, VertexArray, Framebuffer, Renderbuffer, Program };

GLuint create(Type type);
void destroy(Type type, GLuint name);

template <Type Which>
class Object {
public:
    Object() : name_(create(Which)) {}
    Object(Object&& other) noexcept : name_(std::exchange(other.name_, 0)) {}
    Object& operator=(Object&& other) noexcept {
        std::swap(name_, other.name_);
        return *this;
    }
    ~Object() { destroy(Which, name_); }

    operator GLuint() const { return name_; }

private:
    GLuint name_;
};

using Buffer = Object<Type::Buffer>;
using Texture = Object<Type::Texture>;
using VertexArray = Object<Type::VertexArray>;
using Framebuffer = Object<Type::Framebuffer>;
using Renderbuffer = Object<Type::Renderbuffer>;

template <class T>
void upload(GLenum target, const Buffer& buffer, std::span<const T> values, GLenum usage = GL_STATIC_DRAW) {
    glBindBuffer(target, buffer);
    glBufferData(target, GLsizeiptr(values.size_bytes()), values.data(), usage);
}

/// Points an attribute into the bound array buffer. Bytes become fractions.
void attribute(GLuint location, int components, GLenum type, size_t stride, size_t offset,
               bool perInstance = false);

/// OpenGL takes offsets into buffers as pointers.
inline const void* bufferOffset(size_t bytes) {
    return reinterpret_cast<const void*>(bytes); // NOLINT(performance-no-int-to-ptr)
}

/// The names of the shader switches that are on.
std::vector<std::string_view> switchesOn(std::initializer_list<std::pair<std::string_view, bool>> switches);

void bindTexture(int unit, GLuint texture);
/// Such as GL_MAX_SAMPLES.
int limitOf(GLenum name);
std::string_view driverName();
/// Fails if the driver has refused any call since the last time.
Result<> checkAccepted();
/// Prints the driver's own warnings to standard error from now on, if it has any to give.
void printDebugOutput();
/// Makes room in a texture of depths that shaders compare with, as all that the bound framebuffer has.
void attachShadowMap(int unit, const Texture& texture, glm::ivec2 size);

struct PixelFormat {
    GLint stored;
    GLenum channels;
    GLenum type;
};

/// Binds the texture to the active unit and fills it. It is filtered linearly and clamped at its edges.
void fillTexture(const Texture& texture, PixelFormat format, int columns, int rows, const void* pixels);

/// For the texture that is bound, once it is filled.
void repeatWithMipmaps(GLenum target = GL_TEXTURE_2D);
/// Binds an array of RGBA bytes to the active unit, and makes room in it. It is filtered and clamped as
/// above.
void reserveLayers(const Texture& texture, GLint stored, glm::ivec2 size, int layers);
/// Fills a window of one layer of the array that is bound.
void fillLayer(int layer, const Window& window, const void* pixels);

/// While it lives, what is drawn is laid over the picture and leaves the depths alone.
struct Blending {
    explicit Blending(GLenum sourceFactor) {
        glEnable(GL_BLEND);
        glBlendFuncSeparate(sourceFactor, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
        glDepthMask(GL_FALSE);
    }
    Blending(const Blending&) = delete;
    Blending& operator=(const Blending&) = delete;
    ~Blending() {
        glDepthMask(GL_TRUE);
        glDisable(GL_BLEND);
    }
};

/// A surface's lines are numbered on from this, since Mesa's messages do not always name the right source.
constexpr int linesBeforeSurface = 100'000;

/// The shaders resources/shaders/NAME.vert, .frag and perhaps .geom, each after common.glsl and .frag also
/// after light.glsl.
class Program {
public:
    /// Each of `switches` is defined as a macro. A software renderer runs both sides of every branch, so
    /// features are compiled out rather than skipped. `surface` goes before the .frag.
    static Result<Program> build(std::string_view name, const std::vector<std::string_view>& switches = {},
                                 std::string_view surface = {});

    void use() const { glUseProgram(program_); }
    /// The program must be in use.
    void set(const char* uniform, int value) const { glUniform1i(locate(uniform), value); }
    void set(const char* uniform, float value) const { glUniform1f(locate(uniform), value); }
    void set(const char* uniform, glm::vec2 value) const { glUniform2fv(locate(uniform), 1, &value.x); }
    void set(const char* uniform, glm::vec3 value) const { glUniform3fv(locate(uniform), 1, &value.x); }
    void set(const char* uniform, glm::vec4 value) const { glUniform4fv(locate(uniform), 1, &value.x); }

    void set(const char* uniform, const glm::mat4& value) const {
        glUniformMatrix4fv(locate(uniform), 1, GL_FALSE, &value[0].x);
    }
    void set(const char* uniform, const std::vector<glm::vec4>& values) const {
        glUniform4fv(locate(uniform), GLsizei(values.size()), &values.front().x);
    }

private:
    GLint locate(const char* uniform) const { return glGetUniformLocation(program_, uniform); }

    Object<Type::Program> program_;
};

/// Builds each program when it is first asked for.
class Programs {
public:
    /// Puts the program in use.
    Result<const Program*> use(std::string_view name, const std::vector<std::string_view>& switches = {},
                               std::string_view surface = {});

private:
    std::map<std::string, Result<Program>> built_;
};

} // namespace tilth::gl
