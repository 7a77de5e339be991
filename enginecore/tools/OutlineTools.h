#pragma once

#include "sensors/Field.h"
#include "terrain/Mask.h"
#include "tools/Tool.h"

namespace tilth {

/// Moves, adds and removes the corners of one node's outline.
class OutlineEditTool : public Tool {
public:
    explicit OutlineEditTool(Id node) : node_(node) {}

    std::string hint() const override;
    ToolMarks marks(const Project& project) const override;
    bool grab(const Project& project, const Pointer& pointer) override;
    ToolStep drag(const Project& project, const Pointer& pointer) override;
    ToolStep doubleClick(const Project& project, const Pointer& pointer) override;

private:
    struct Corner {
        size_t part;
        size_t ring;
        size_t index;
        bool isNew; ///< It is to be made, on the edge that ends at `index`.
    };
    std::optional<Corner> cornerAt(const Project& project, const Pointer& pointer) const;

    Id node_;
    Corner held_{};
};

/// Draws a ring, click by click.
class OutlineDrawTool : public Tool {
public:
    enum class Purpose { NewField, Pivot, FieldPart, FieldHole, Exclusion, Mask };

    /// `holder` is for a mask.
    explicit OutlineDrawTool(Purpose purpose, Id holder = Id::None) : purpose_(purpose), holder_(holder) {}

    std::string hint() const override;
    ToolMarks marks(const Project&) const override { return {corners_, true}; }
    ToolStep click(const Project& project, const Pointer& pointer) override;
    ToolStep doubleClick(const Project& project, const Pointer&) override { return confirm(project); }
    ToolStep confirm(const Project& project) override;

private:
    ToolStep changeFields(const Project& project, const Region& drawn) const;

    Purpose purpose_;
    Id holder_;
    Ring corners_;
};

} // namespace tilth
