#include "exporters/RunExport.h"

#include "exporters/Performance.h"
#include "io/Csv.h"
#include "io/Files.h"
#include "io/OutputSet.h"
#include "project/BodyLinks.h"
#include "project/Names.h"

namespace tilth {

std::string nameOfBody(const Project& project, Id id) {
    const Node& node = *project.find(id);
    const auto isBody = [](const Node* other) { return other->kind().find("mass") || isSwarm(*other); };
    return std::ranges::count_if(project.named(node.name), isBody) > 1 ? pathOf(project, node) : node.name;
}

RunTable::RunTable(const Project& project, std::shared_ptr<const Cast> cast) : cast_(std::move(cast)) {
    for (const Cast::Role& role : cast_->roles)
        names_.push_back(csvText(nameOfBody(project, role.id)));
}

void RunTable::add(const Instant& instant) {
    for (size_t index = 0; const auto& [id, place, v, w] : cast_->bodiesAt(instant)) {
        const glm::dquat q = rotationOf(place);
        fmt::format_to(std::back_inserter(text_),
                       "{:.10g},{},{},{},{},{},{},{},{:.9g},{:.9g},{:.9g},{:.9g},{:.9g},{:.9g},{:.9g}\n",
                       instant.seconds, names_[index++], place[3].x, place[3].y, place[3].z, v.x, v.y, v.z,
                       q.x + 0.0, q.y + 0.0, q.z + 0.0, q.w, w.x, w.y, w.z);
    }
}

Result<> RunTable::write(const Path& file) const {
    OutputSet output;
    TILTH_CHECK(output.add(file, text_));
    TILTH_CHECK(output.commit());
    return {};
}

Result<> checkRunFile(const Path& file) {
    return extensionOf(file) == ".csv" || extensionOf(file) == ".glb"
               ? Result<>()
               : fail("a run is written as .csv or .glb");
}

Result<> exportRun(const Query& query, const Recording& recording, const Path& file, Warnings& warnings) {
    TILTH_CHECK(checkRunFile(file).at(file.string()));
    if (recording.wasThinned())
        warnings.push_back(
            fmt::format("the recording was full, so it holds only one step in {}", recording.stride()));
    if (extensionOf(file) == ".csv") {
        RunTable table(query.project, recording.cast);
        for (size_t index = 0; index < recording.size(); ++index) {
            TILTH_CHECK(query.job.proceed());
            table.add(recording[index]);
        }
        return table.write(file);
    }
    const Performance run{recording.size(),
                          [&](size_t frame) { return recording.cast->momentAt(recording[frame]); }};
    TILTH_TRY(const ExportReport report,
              exportProject(query, {.file = file, .performance = std::make_shared<const Performance>(run)}));
    warnings += report.warnings;
    return {};
}

} // namespace tilth
