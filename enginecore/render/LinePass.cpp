#include "render/LinePass.h"

namespace tilth {

LinePass::LinePass() {
    glBindVertexArray(array_);
    glBindBuffer(GL_ARRAY_BUFFER, ends_);
    gl::attribute(0, 3, GL_FLOAT, sizeof(LineEnd), offsetof(LineEnd, position));
    gl::attribute(1, 4, GL_UNSIGNED_BYTE, sizeof(LineEnd), offsetof(LineEnd, colour));
    gl::attribute(2, 2, GL_FLOAT, sizeof(LineEnd), offsetof(LineEnd, pixels));
}

Result<> LinePass::draw(const Frame& frame) {
    const std::vector<LineEnd>& lines = frame.list.lines;
    if (lines.empty())
        return {};
    TILTH_CHECK(frame.programs.use("line"));
    glBindVertexArray(array_);
    gl::upload<LineEnd>(GL_ARRAY_BUFFER, ends_, lines, GL_STREAM_DRAW);
    const gl::Blending blending(GL_SRC_ALPHA);
    glDrawArrays(GL_LINES, 0, GLsizei(lines.size()));
    return {};
}

} // namespace tilth
