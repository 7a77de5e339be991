#pragma once

#include "project/Project.h"

#include <deque>

namespace tilth {

/// Undo and redo as a list of Projects. When they hold more than the budget, the oldest are forgotten.
class History {
public:
    explicit History(Project first = {}, size_t budgetBytes = size_t(512) << 20);

    /// The preview if there is one, else the last committed project.
    const Project& current() const { return preview_ ? *preview_ : committed(); }
    const Project& committed() const { return steps_[position_].project; }

    /// Shows a project without recording it, as during a drag.
    void preview(Project project) { preview_ = std::move(project); }
    void discardPreview() { preview_.reset(); }
    /// Records one step and ends any preview. A project that differs in nothing is not recorded.
    void commit(Project project, std::string label);

    /// Swaps the last committed project for one that follows from it. That is no step, and nothing new to
    /// save.
    void amend(Project project);

    bool canUndo() const { return position_ > 0; }
    bool canRedo() const { return position_ + 1 < steps_.size(); }
    std::string undoLabel() const { return canUndo() ? steps_[position_].label : ""; }
    std::string redoLabel() const { return canRedo() ? steps_[position_ + 1].label : ""; }
    void undo();
    void redo();

    void markSaved(const Project& project) { saved_ = project; }
    bool isModified() const { return !committed().isSameVersion(saved_); }

    /// An estimate of what the steps hold beyond one project.
    size_t bytes() const { return bytes_; }

private:
    struct Step {
        Project project;
        std::string label;
        size_t bytes = 0; ///< What it and the step before do not share.
    };

    std::deque<Step> steps_;
    size_t position_ = 0;
    std::optional<Project> preview_;
    Project saved_;
    size_t budget_;
    size_t bytes_ = 0;
};

} // namespace tilth
