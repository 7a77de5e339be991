#include "io/OutputSet.h"

#include "enginecore/Fixtures.h"
#include "io/RasterWriter.h"

#include <sys/resource.h>

#include <csignal>

namespace tilth::test {
namespace {

/// As on a disk with room for only so many bytes in a file.
Result<> withRoomFor(rlim_t bytes, const std::function<Result<>()>& write) {
    rlimit before{};
    ::getrlimit(RLIMIT_FSIZE, &before);
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    const rlimit tight{bytes, before.rlim_max};
    ::setrlimit(RLIMIT_FSIZE, &tight);
    Result<> written = write();
    ::setrlimit(RLIMIT_FSIZE, &before);
    std::signal(SIGXFSZ, handler);
    return written;
}

} // namespace

TEST(OutputSet, AFailureLeavesEveryOldFileAndNoNewOne) {
    const Scratch scratch;
    scratch.write("a.txt", "old");
    {
        OutputSet output;
        must(output.add(scratch / "a.txt", "new"));
        must(output.addFolder(scratch / "data"));
        must(output.add(scratch / "data/b.txt", "new"));
        EXPECT_THAT(messageOf(output.addWith(scratch / "c.txt",
                                             [](const Path&) { return fail("the disk is full"); })),
                    AllOf(HasSubstr("c.txt"), HasSubstr("the disk is full")));
    }
    EXPECT_EQ(scratch.read("a.txt"), "old");
    EXPECT_EQ(scratch.fileCount(), 1);
}

TEST(OutputSet, KeepsLinksAndPermissions) {
    namespace fs = std::filesystem;
    const Scratch scratch;
    const fs::perms mode = fs::perms::owner_read | fs::perms::owner_write | fs::perms::group_read;
    fs::permissions(scratch.write("real.txt", "old"), mode);
    fs::create_symlink("real.txt", scratch / "link.txt");
    OutputSet output;
    must(output.add(scratch / "link.txt", "new"));
    must(output.commit());
    EXPECT_TRUE(fs::is_symlink(scratch / "link.txt"));
    EXPECT_EQ(scratch.read("real.txt"), "new");
    EXPECT_EQ(fs::status(scratch / "real.txt").permissions(), mode);
}

TEST(OutputSet, NamesAMissingFolder) {
    const Scratch scratch;
    EXPECT_THAT(messageOf(OutputSet().add(scratch / "nowhere/a.txt", "")), HasSubstr("there is no folder"));
    EXPECT_THAT(messageOf(OutputSet().add(scratch.folder(), "")), HasSubstr("it is a folder"));
}

TEST(RasterWriters, NoticeADiskThatFillsWithinTheLastBytes) {
    const Scratch scratch;
    Random random(3);
    const Grid<float> heights = randomHeights(90, 70, random);
    const auto levels = heights.map([&](float) { return std::uint16_t(random.between(0, 65535)); });
    const std::map<std::string, std::function<Result<>(const Path&)>> writers{
        {"png", [&](const Path& file) { return writePng(file, levels, {}); }},
        {"tif", [&](const Path& file) { return writeGeoTiff(file, heights, {}, {}); }},
        {"asc", [&](const Path& file) { return writeAsc(file, heights, {}, {}); }},
        {"exr", [&](const Path& file) { return writeExr(file, heights); }},
        {"r16", [&](const Path& file) { return writeRaw(file, levels); }}};
    for (const auto& writer : writers) {
        const Path file = scratch / ("a." + writer.first);
        must(writer.second(file));
        const rlim_t size = file_size(file);
        for (const rlim_t missing : {0, 1, 13, 200, 5000})
            EXPECT_EQ(
                bool(withRoomFor(size - missing, [&] { return OutputSet().addWith(file, writer.second); })),
                missing == 0)
                << writer.first << " lacks " << missing;
    }
}

} // namespace tilth::test
