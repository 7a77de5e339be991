#pragma once

#include "base/Limits.h"
#include "project/NodeKinds.h"

#include <pugixml.hpp>

#include <map>
#include <mutex>

namespace tilth {

/// The XML of a scene and of all that it includes. Each file is parsed once.
class SceneSources {
public:
    struct Source;
    /// A piece of XML, and the file that it stands in.
    struct Piece {
        pugi::xml_node xml;
        const Source* source;
        pugi::xml_node include{}; ///< The element that stood for it, if any.

        std::string_view name() const { return xml.name(); }
        const Path& file() const;
        /// Such as "farm.xml, line 4".
        std::string place() const;
    };

    /// The data files that have been read.
    struct DataFiles {
        std::mutex mutex;
        std::map<Path, SharedBlob> blobs;
    };

    explicit SceneSources(std::vector<Path> folders = {},
                          std::shared_ptr<DataFiles> data = std::make_shared<DataFiles>())
        : folders_(std::move(folders)), data_(std::move(data)) {}

    /// Gives the root element. Fails on an include that is missing or leads back to itself, and on XML beyond
    /// the limits. `linesBefore` are those of the file that the text leaves out.
    Result<Piece> open(std::string_view xml, const Path& file, std::ptrdiff_t linesBefore = 0);
    /// With each include replaced by the root of its file.
    std::vector<Piece> children(const Piece& parent) const;
    /// Looks beside the file that names it, and then in the resource folders.
    Path find(std::string_view name, const Piece& namedIn) const;
    /// Each file is read once, however many nodes name it. Any thread may ask.
    Result<SharedBlob> data(const Path& file) const;

    struct Source {
        Path file;
        std::string text; ///< The document is parsed in place, and points into it.
        pugi::xml_document document;
        std::vector<std::ptrdiff_t> lineEnds;
        std::ptrdiff_t linesBefore = 0;
        struct Measure {
            int depth = 0;
            int includeDepth = 0;
            size_t nodes = 0;
            size_t includedBytes = 0;
        };
        std::optional<Measure> measure; ///< Set once all its includes are open.
    };

private:
    Result<const Source*> parse(std::string_view xml, const Path& file);
    Result<Source::Measure> measure(const Piece& piece, int depth, bool followsIncludes);
    Result<Source::Measure> follow(const Piece& include);

    std::vector<Path> folders_;
    std::map<Path, Source> sources_;
    std::map<pugi::xml_node, const Source*> included_;
    std::shared_ptr<DataFiles> data_;
    std::vector<std::string> opening_; // The names of the files that are being read, outermost first.
};

/// What the engine.xml beside a scene says, if there is one.
Result<SceneRoot> surroundingsOf(const Path& scene);

} // namespace tilth
