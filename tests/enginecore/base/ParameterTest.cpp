#include "base/Text.h"
#include "enginecore/Fixtures.h"
#include "project/NodeKinds.h"

namespace tilth::test {

TEST(Text, OnlyWellFormedUtf8IsPlain) {
    EXPECT_TRUE(isPlainText("eight by Поле é 田 \U0001f33e"));
    for (const char* text :
         {"\xc0\xaf", "\xe0\x80\xaf", "\xed\xa0\x80", "\xf4\x90\x80\x80", "eight by \xc3", "\xa9"}) {
        EXPECT_FALSE(isPlainText(text));
        EXPECT_TRUE(isPlainText(asPlainText(text)));
    }
}

TEST(Text, NumbersSurviveFormattingExactly) {
    Random random(1);
    for (int trial = 0; trial < 1000; ++trial) {
        const double number = std::ldexp(random.between(-1, 1), random.below(120) - 60);
        EXPECT_EQ(parseNumber(formatNumber(number)), number);
    }
    for (const char* text : {"", "nan", "inf", "1e999", "1,5", "1 2", "0x10", "+-1", "4m"})
        EXPECT_FALSE(parseNumber(text)) << text;
    EXPECT_EQ(parseNumber(" +2.5\n"), 2.5);
    EXPECT_EQ(withThousands(-1234567), "-1,234,567");
    EXPECT_EQ(withThousands(-123), "-123");
}

TEST(Parameter, EveryTableIsCompleteAndItsDefaultsRoundTrip) {
    for (const NodeKind& entry : nodeKinds()) {
        const Settings defaults(*entry.kind);
        EXPECT_TRUE(defaults.validate()) << entry.kind->name;
        for (const Parameter& parameter : entry.kind->parameters) {
            SCOPED_TRACE(parameter.key);
            EXPECT_FALSE(parameter.label.empty() || parameter.help.empty());
            EXPECT_TRUE(parameter.limits.contains(parameter.slider.min) &&
                        parameter.limits.contains(parameter.slider.max));
            EXPECT_TRUE(!parameter.logarithmic || parameter.slider.min > 0);
            if (!parameter.holds<SharedBlob>()) {
                EXPECT_TRUE(
                    must(defaults.with({{&parameter, must(parameter.parse(defaults.text(parameter)))}})) ==
                    defaults);
            }
        }
    }
}

TEST(Parameter, AFormerKeyStillFindsItsParameter) {
    struct Renamed {
        double size = 1;
    };
    const Kind kind =
        makeKind<Renamed>("renamed", "", "", {parameter("size", &Renamed::size, {.formerKeys = {"width"}})});
    EXPECT_EQ(kind.find("width"), kind.find("size"));
    EXPECT_THAT(messageOf(kind.require("depth")), AllOf(HasSubstr("depth"), HasSubstr("size")));
}

TEST(Region, TextRoundTripsAndBadTextIsRefused) {
    Random random(2);
    const Region region = awkwardRegion(random);
    EXPECT_EQ(must(parseRegion(formatRegion(region))), region);
    EXPECT_EQ(must(parseRegion("polygon((0 0, 0 2, 3 2, 3 0))")).area(), 6);
    for (const char* text : {"POLYGON((0 0, 1 1))", "POLYGON((0 0, 1 0, 1 x))", "POLYGON(",
                             "MULTIPOLYGON(())", "POINT(1 2)", "POLYGON())(("})
        EXPECT_FALSE(parseRegion(text)) << text;
}

TEST(ResultCache, ForgetsTheLeastRecentlyUsedOverItsBudget) {
    ResultCache cache(250);
    int made = 0;
    const auto obtain = [&](int key) {
        must(cache.obtain<Heights>(key, [&] {
            ++made;
            return Heights(5, 5);
        }));
    };
    for (const int key : {1, 2, 1, 3, 1})
        obtain(key);
    EXPECT_EQ(made, 3);
    EXPECT_TRUE(cache.find<Heights>(3));
    EXPECT_FALSE(cache.find<Heights>(2));
}

} // namespace tilth::test
