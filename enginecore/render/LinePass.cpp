#include "render/LinePass.h"

namespace tilth {

LinePass::LinePass() {
    glBindVertexArray(array_);
    glBindBuffer(GL_ARRAY_BUFFER, ends_);
    gl::attribute(0, 3, GL_FLOAT, sizeof(LineEnd), offsetof(LineEnd, position));
    gl::attribute(1, 4, GL_UNSIGNED_BYTE, sizeof(LineEnd), offsetof(LineEnd, colour));
    gl::attribute(2, 1, GL_FLOAT, sizeof(LineEnd), offsetof(LineEnd, pixels));
}

Result<> LinePass::draw(const Frame& frame) {
    const std::vector<LineEnd>& lines = frame.list.lines;
    if (lines.empty())
        return {};
    TILTH_CHECK(frame.programs.use("line"));
    glBindVertexArray(array_);
    gl::upload<LineEnd>(GL_ARRAY_BUFFER, ends_, lines, GL_STREAM_DRAW);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glDepthMask(GL_FALSE);
    glDrawArrays(GL_LINES, 0, GLsizei(lines.size()));
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
    return {};
}

} // namespace tilth
