#include "enginecore/FullScene.h"

#include "base/Date.h"
#include "base/Text.h"
#include "commands/Console.h"
#include "enginecore/GeoFixtures.h"

namespace tilth::test {
namespace {

void writeSources(const Scratch& folder) {
    const std::array place{499'804.0, 8.0, 0.0, 5'400'196.0, 0.0, -8.0};
    const auto write = [&](const char* name, const auto& value) {
        RasterFile{gridOf(49, 49, value), place, "EPSG:32632", -9999}.write(folder / name);
    };
    write("dem.tif", [](int x, int y) {
        return x < 3 && y < 3 ? -9999 : 6 * std::sin((x - 24) / 5.0) * std::sin((y - 24) / 4.0);
    });
    write("canopy.tif", [](int x, int) { return x > 28 && x < 34 ? 25 : 0; });
    write("yield.tif", [](int x, int y) { return x * y; });
    RasterFile{gridOf(12, 12, [](int x, int y) { return 0x203040 + 0x100c00 * ((x + y) % 7); }), place,
               "EPSG:32632"}
        .writeRgb(folder / "photo.tif");
    RasterFile{gridOf(4, 4, [](int x, int y) { return 0x902010 + 0x003030 * ((x + y) % 4); }),
               {},
               "",
               {},
               "Byte",
               "PNG"}
        .writeRgb(folder / "picture.png");
    folder.write("glow.glsl",
                 "uniform float gain = 0.3;\nvoid surface(inout Surface s) { s.emission = vec3(gain); }\n");
    std::string weather = "Date,Tmax,Tmin,Rain,Wind\n";
    for (int day = 0; day < 70; ++day)
        weather +=
            fmt::format("{},{},12,{},3\n",
                        formatDate(*parseDate("2024-05-01", DateOrder::Unknown) + std::chrono::days(day)),
                        28 + day % 5, day % 30 == 9 ? 25 : 0);
    folder.write("weather.csv", weather);
    std::string readings = "id,date,VWC_30cm,VWC_200cm\n";
    for (int row = 0; row < 3 * 40; ++row)
        readings +=
            fmt::format("{},{},{:.4f},0.3{}\n",
                        row % 3 == 0   ? "S001"
                        : row % 3 == 1 ? "well"
                                       : "ford",
                        formatDate(Date(std::chrono::year(2024) / 5 / 1) + std::chrono::days(row / 3)),
                        0.3 - 0.001 * row + 0.001 * (row % 5), row % 7);
    folder.write("readings.csv", readings);
}

} // namespace

Project afterLine(const Project& project, const std::string& line) {
    Warnings warnings;
    return must(runInConsole(Query(project), line, warnings).at(line)).project.value_or(project);
}

Project fullScene(const Scratch& folder, int seed) {
    writeSources(folder);
    Random random(seed);
    // Each word after the name is a --set.
    const auto add = [](const std::string& text) {
        const auto given = words(text);
        std::string line = fmt::format("add {} --name {}", given[0], given[1]);
        for (const std::string_view word : given | std::views::drop(2))
            line += word.starts_with('@') ? fmt::format(" --parent {}", word.substr(1))
                                          : fmt::format(" --set {}", word);
        return line;
    };
    std::vector<std::string> lines{
        fmt::format("new --dem {} --photo {}", folder / "dem.tif", folder / "photo.tif"),
        "add field --set 'outline=POLYGON((-150 -150,150 -150,150 140,-150 150))'",
        "add exclusion --name pond --set 'outline=POLYGON((40 40,120 40,120 120,40 120))'",
        add(fmt::format("perlin noise height=2 scale=90 seed={}", seed)),
        add("ridged ridges height=1 scale=120"),
        add("billow billows height=1 scale=120"),
        add("cellular cells height=1 scale=120"),
        add("dunes dunes height=1"),
        add("white-noise grit height=0.1"),
        add(fmt::format("stamp hill east={:.1f} north=-100 radius=60 height=25", random.between(-120, -90))),
        add("erosion erosion talus=15 valleys=0.3"),
        add("hardness granite @erosion amount=2"),
        add("rain rain @erosion amount=1 elsewhere=0.5"),
        add("mask uplands @rain type=height min=0 max=100 softness=2"),
        add("layer-group cold strength=0.3"),
        add("glacier glacier @cold"),
        add("snow snow @cold depth=0.5 slides=15"),
        add("terrace terrace step=3 strength=0.3"),
        add("curve curve low=-10 high=30 strength=0.2"),
        add("clamp clamp min=-5 max=20"),
        add("coast coast level=-3 reach=4"),
        add("smooth smooth strength=0.5"),
        add("falloff falloff level=-3 strength=0.3"),
        fmt::format("brush raise --at {:.1f},80 --strength 3", random.between(-60, 0)),
        "add spline --name road --set 'points=-170,60 -40,30 60,-60 170,-70' --set grade=3",
        "add spline --name track --set 'points=-40,30 -60,90 -20,150' --set grade=2",
        add("tint dry colour=#c08040"),
        add("mask slopes @dry min=3 max=12 softness=2"),
        add("mask brushed @noise type=painted"),
        "brush paint --on brushed --at 60,90 --radius 90 --strength 1",
        add("ground-material shingle source=gravel tile-size=30 recolour=0.3"),
        add("mask hollows @shingle type=height min=-9 max=1 softness=2"),
        add("scatter stones model=rock density=6 size=3"),
        add("scatter trees density=12 clumping=0.3"),
        add("species birches @trees"),
        add("lake tarn east=-60 north=-50"),
        add("rivers rivers min-area=0.6 width=60 depth=3"),
        add("water sea level=-3"),
        add("sun sun"),
        add("wind wind"),
        add(fmt::format("sky sky top={0} bottom={0} left={0} right={0} front={0} back={0}",
                        folder / "picture.png")),
        add("camera view position=0,42,9 rotation=-8,0,0"),
        add("group yard position=0,40,0"),
        add("entity floor @yard shape=box size=14,0.2,8 position=0,-0.1,0"),
        add(fmt::format("material paint @floor specular=#ffffff shininess=2 texture={}",
                        folder / "picture.png")),
        add("entity farmer @yard model=figure clip=1 clip-at=0.3 next-clip=2 next-at=1 fade=8 state=loop "
            "position=0,0,3"),
        add(fmt::format("entity crate @yard shape=box mass={:.1f} position=-2,0.7,0 velocity=2,0,0",
                        random.between(1, 9))),
        add("entity lid @yard shape=box mass=2 position=-2,1.9,0.3"),
        add("joint hinge @yard from=crate to=lid position=-2,1.3,0.5"),
        add("entity hut shape=box size=9,9,9 position=-20,0,-110"),
        add("footing ground-floor @hut pad-width=30"),
        add("target level folder=level"),
        add("light lamp @yard position=1,2,2 range=6"),
        add(fmt::format("emitter fire @yard position=2,0,1 picture={}", folder / "picture.png")),
        add("point-mass a @yard position=3,0.3,0 charge=0.5 velocity=1,0,0"),
        add("point-mass b @yard position=4,0.3,1"),
        add("point-mass c @yard position=5,0.6,-1"),
        add("point-mass d @yard position=4,1,0"),
        add("spring spring @yard from=a to=b damping=1"),
        add("surface sail @yard a=a b=b c=c hardness=500 damping=5"),
        add("point-mass bead @yard position=-6,2,-3"),
        add("rail rail @yard body=bead position=-2,0,-3"),
        add("rope rope @yard position=-2,2.4,0.3 end=1,1,0 length=1.6 segments=6 pins=end tied-to=lid "
            "ties=start"),
        add("cloth cloth @yard position=-1.5,2.5,2 width=1 height=1 segments=6 pins=top-left "
            "rotation=20,0,0"),
        add("jelly jelly @yard position=1,0.4,3 size=0.6 mass=99 segments=2 rotation=0,0,10"),
        add("liquid liquid @yard position=2,0.5,-3 segments=3 size=0.6"),
        add("vehicle car @yard position=-1,0.3,3.5 size=0.6,0.2,1 wheel-radius=0.15 travel=0.1 throttle=0.5 "
            "mass=90 traction=600"),
        add("entity drone @yard shape=cone size=0.7"),
        add("follow round @drone lift=43 seconds=9 spline=rail"),
        add("entity owl @yard shape=cone size=0.7 position=2,3,0"),
        add("look-at stare @owl target=drone"),
        add("reach grasp @farmer bone=right_forearm target=lamp"),
        add("track dusk @lamp key=intensity"),
        "set 'dusk.keys=0=1 20=9' round.lift=2 round.spline= 'round.points=-3,40,0 0,41,0 3,40,0'",
        add("room cell @hut position=0,0,0 size=8.8,8.8,8.8"),
        add("portal hatch @hut position=0,0,4.4"),
        add("endless-land beyond reach=300"),
        add("rockfall rockfall east=-90 north=-85 count=40 radius=25 drop=20"),
        add("flood flood seconds=20 inflow=30 east=20 cells=32"),
        add("force-field earth"),
        add("force-field charged kind=electric vector=1,0,0 min=-9,30,-9 max=9,50,9"),
        add("physics physics step=0.01"),
        add("law motion"),
        add("law gravity"),
        add("law electric"),
        add("law contact"),
        add("soil soil cells=12 sowing=110 irrigation=20 start-depletion=60"),
        fmt::format("plan --count 4 --radius 80 --layout lloyd --weight {} --seed {}", folder / "yield.tif",
                    seed),
        "set S001.locked=true",
        fmt::format("import --layer yield={}", folder / "yield.tif"),
        "zones --layers yield --count 2",
        add("handover handover title=Plan sensor-yearly=20"),
        add("gateway-site barn east=-120 north=60"),
        fmt::format("links --gateway 9,48.753 --canopy {}", folder / "canopy.tif"),
        fmt::format("season --weather {} --keep", folder / "weather.csv"),
        add("sensor well east=40 north=30"),
        add("sensor ford east=-60 north=-30"),
        fmt::format("import --readings {}", folder / "readings.csv"),
        "remove well",
        "remove ford",
    };
    Project project;
    const Query query(project); // One for all lines, so that the terrain is not made for each.
    for (Warnings warnings; const std::string& line : lines)
        project = must(runInConsole(query.about(project), line, warnings).at(line)).project.value_or(project);
    return project;
}

} // namespace tilth::test
