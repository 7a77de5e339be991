#include "io/OutputSet.h"

#include "enginecore/Fixtures.h"

namespace tilth::test {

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

} // namespace tilth::test
