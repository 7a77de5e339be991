#include "render/SkyPass.h"

namespace tilth {

namespace {

/// The faces of a cube map must be squares of one size.
void fillCube(const Skybox& faces) {
    int side = 1;
    for (const SharedTexture& face : faces)
        side = std::max(side, face ? std::min(face->image.columns(), 2048) : 1);
    for (int index = 0; index < 6; ++index) {
        // A cube map is left-handed, so the shader turns Z round, and its two faces swap.
        const SharedTexture& face = faces[index < 4 ? index : 9 - index];
        Image square(side, side, {128, 128, 128});
        for (int y = 0; face && y < side; ++y)
            for (int x = 0; x < side; ++x)
                square(x, y) = face->image(x * face->image.columns() / side, y * face->image.rows() / side);
        glTexImage2D(GL_TEXTURE_CUBE_MAP_POSITIVE_X + index, 0, GL_RGBA8, side, side, 0, GL_RGBA,
                     GL_UNSIGNED_BYTE, square.values().data());
    }
    glGenerateMipmap(GL_TEXTURE_CUBE_MAP);
    glTexParameteri(GL_TEXTURE_CUBE_MAP, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
}

} // namespace

Result<> SkyPass::draw(const Frame& frame) {
    const bool boxed = frame.list.skybox != Skybox{};
    TILTH_TRY(const gl::Program* program, frame.use("sky", gl::switchesOn({{"SKYBOX", boxed}})));
    if (boxed) {
        glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
        glActiveTexture(GL_TEXTURE0 + SkyUnit);
        glBindTexture(GL_TEXTURE_CUBE_MAP, cube_);
        if (std::exchange(uploaded_, frame.list.skybox) != frame.list.skybox)
            fillCube(uploaded_);
        program->set("skybox", SkyUnit);
    }
    glBindVertexArray(noVertices_);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    return {};
}

} // namespace tilth
