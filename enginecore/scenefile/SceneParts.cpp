#include "base/Parallel.h"
#include "base/Text.h"
#include "scenefile/SceneReader.h"

#include <atomic>
#include <set>

namespace tilth {
namespace {

constexpr std::string_view declaration = R"(<?xml version="1.0" encoding="UTF-8"?>)";

/// Cuts at lines that seem to start a node of the top level. If one does not, the part before it is not
/// well-formed.
class PartCutter {
public:
    struct Part {
        std::string scene; ///< Made into a whole one.
        std::ptrdiff_t linesBefore;
    };

    explicit PartCutter(std::istream& xml) : xml_(xml), end_(findEnd()) {}

    bool isWorthIt() const { return ahead_.starts_with(declaration) && end_ < ahead_.size(); }
    bool isDone() const { return ahead_.empty(); }

    Part next() {
        const std::string_view text(ahead_.data(), end_);
        Part part{fmt::format("{}{}{}{}", isFirst_ ? "" : declaration, isFirst_ ? "" : "<scene>", text,
                              end_ < ahead_.size() ? "</scene>" : ""),
                  lines_};
        isFirst_ = false;
        lines_ += std::ranges::count(text, '\n');
        ahead_.erase(0, end_);
        end_ = findEnd();
        return part;
    }

private:
    size_t findEnd() {
        constexpr size_t partBytes = 256 << 10;
        constexpr std::string_view start = "\n  <";
        for (size_t from = partBytes;;) {
            const size_t found = ahead_.find(start, from);
            if (found != std::string::npos && found + start.size() < ahead_.size()) {
                if (ahead_[found + start.size()] != '/')
                    return found;
                from = found + 1;
            } else if (xml_) {
                const size_t had = ahead_.size();
                from = std::max(from + start.size(), had) - start.size();
                ahead_.resize(had + partBytes);
                ahead_.resize(had + size_t(xml_.read(&ahead_[had], partBytes).gcount()));
            } else {
                return ahead_.size();
            }
        }
    }

    std::istream& xml_;
    std::string ahead_;
    size_t end_; // Of the next part.
    std::ptrdiff_t lines_ = 0;
    bool isFirst_ = true;
};

/// False if they break a rule together that none breaks alone.
bool mayBeJoined(const std::vector<ReadNodes>& parts) {
    std::set<const Kind*> seen;
    for (const ReadNodes& part : parts) {
        // What the root holds besides nodes is kept by the first part alone.
        if (part.numbersTopLevel || (&part != parts.data() && part.nodes.front().foreign))
            return false;
        for (const Node& node : std::span(part.nodes).subspan(1))
            if (!seen.insert(&node.kind()).second && findNodeKind(node.kind().name)->single)
                return false;
    }
    return true;
}

ReadNodes joined(std::vector<ReadNodes> parts) {
    size_t count = 0;
    for (const ReadNodes& part : parts)
        count += part.nodes.size();
    ReadNodes whole = std::move(parts.front());
    whole.nodes.reserve(count);
    for (ReadNodes& part : std::span(parts).subspan(1)) {
        const size_t shift = whole.nodes.size() - 1;
        for (Node& node : std::span(part.nodes).subspan(1)) {
            node.parent = node.parent == Id::Root ? Id::Root : Id{size_t(node.parent) + shift};
            whole.nodes.push_back(std::move(node));
        }
        whole.unknowns.insert(whole.unknowns.end(), part.unknowns.begin(), part.unknowns.end());
        part = {};
    }
    return whole;
}

} // namespace

std::optional<ReadNodes> readNodesInParts(std::istream& xml, const Path& file, const SceneRoot& surroundings,
                                          const Job& job) {
    const auto size = double(xml.seekg(0, std::ios::end).tellg());
    PartCutter cutter(xml.seekg(0));
    const auto data = std::make_shared<SceneSources::DataFiles>();
    std::vector<ReadNodes> parts;
    std::atomic<bool> isFit = cutter.isWorthIt();
    size_t nodes = 0;
    for (double done = 0; isFit && !cutter.isDone(); job.report(std::min(done / size, 1.0))) {
        std::vector<PartCutter::Part> texts;
        while (std::ssize(texts) < 16 * threadCount() && !cutter.isDone())
            done += double(texts.emplace_back(cutter.next()).scene.size());
        const size_t first = parts.size();
        parts.resize(first + texts.size());
        parallelFor(int(texts.size()), [&](int index) {
            const auto& [text, linesBefore] = texts[index];
            // The limits on includes, and the encoding, are of the file as a whole.
            if (!isFit || text.find("<include") != std::string::npos || xmlToUtf8(text) != text) {
                isFit = false;
                return;
            }
            SceneSources sources(surroundings.folders, data);
            const Result<SceneSources::Piece> root = sources.open(text, file, linesBefore);
            if (Result<ReadNodes> read = root ? readNodes(sources, *root, job.silent()) : root.error())
                parts[first + index] = *std::move(read);
            else
                isFit = false;
        });
        for (const ReadNodes& part : std::span(parts).subspan(first))
            nodes += part.nodes.size() - 1;
        isFit = isFit && nodes <= limits::nodes;
    }
    return isFit && !xml.bad() && mayBeJoined(parts) ? std::optional(joined(std::move(parts))) : std::nullopt;
}

} // namespace tilth
