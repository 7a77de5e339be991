#include "project/SeasonQueries.h"

#include "geo/Georeference.h"
#include "io/WeatherReader.h"
#include "project/Edits.h"
#include "project/SensorEdits.h"
#include "project/TerrainQueries.h"
#include "terrain/Sun.h"

namespace tilth {

Weather weatherOf(const Project& project, const Ground& ground) {
    if (const auto* own = project.only<Weather>())
        return *own;
    const std::optional<double> latitude = latitudeOf(project);
    return {.latitude = latitude ? std::round(*latitude * 1e4) / 1e4 : project.onlyOrUsual<Sun>().latitude,
            .elevation =
                std::clamp(std::round(ground.range().min + ground.range().span() / 2), -500.0, 9000.0)};
}

Soil soilOf(const Project& project) {
    return project.onlyOrUsual<Soil>();
}

Probes probesOf(const Project& project) {
    Probes probes{.sites = sensorPositions(project)};
    for (const Node* node : project.all(Sensor::kind()))
        probes.names.push_back(node->name);
    return probes;
}

Result<Project> importWeather(const Project& project, const Path& file, DateOrder order, const Job& job,
                              Warnings& warnings) {
    TILTH_CHECK(recipeOf(project));
    TILTH_TRY(const WeatherRecord record, readWeather(file, order, warnings));
    TILTH_TRY(const SharedGround ground, groundOf(project, job));
    Weather weather = weatherOf(project, *ground);
    weather.start = formatDate(record.start);
    weather.data = makeBlob(
        {reinterpret_cast<const char*>(record.days.data()), std::span(record.days).size_bytes()}, ".f32");
    return setOnly(project, weather);
}

Result<std::map<std::string, Fit>> fitToFiles(const Project& project, const Season& season,
                                              const std::vector<Path>& files, DateOrder order,
                                              Warnings& warnings) {
    const Probes probes = probesOf(project);
    std::vector<Measurement> all;
    for (const Path& file : files) {
        TILTH_TRY(const std::vector<Measurement> rows, readMeasurements(file, order, warnings));
        if (Warnings causes; dailyMeans(season, probes, rows, causes).empty())
            return fail("{}: no reading is of one of the scene's sensors on one of the weather's days; {}",
                        file.string(), fmt::join(causes, "; "));
        all.insert(all.end(), rows.begin(), rows.end());
    }
    const std::vector<Measurement> means = dailyMeans(season, probes, all, warnings);
    std::map<std::string, Fit> fits;
    for (const bool ofTemperature : {false, true})
        if (const Fit fit = fitTo(season, probes, means, ofTemperature); fit.count > 0)
            fits[ofTemperature ? "temperature" : "moisture"] = fit;
    return fits;
}

Result<std::vector<JudgedLayout>> compareLayouts(const Project& project, const Season& season,
                                                 const Job& job) {
    if (!project.only<Sensor>())
        return fail("the scene has no sensors to compare; place some first");
    TILTH_TRY(Region outline, fieldOf(project));
    const RegionIndex field(std::move(outline));
    const Probes own = probesOf(project);
    std::vector<JudgedLayout> judged{{"this scene", judgeLayout(season, own, field)}};
    Project bare = project;
    for (const Node* sensor : project.all(Sensor::kind()))
        bare.erase(sensor->id);

    constexpr std::array<std::string_view, 5> names{"cover", "lloyd", "hex", "grid", "lloyd by wetness"};
    for (int index = 0; index < std::ssize(names); ++index) {
        SensorPlan plan = *project.only<SensorPlan>();
        plan.goal = Goal::Count;
        plan.count = int(own.sites.size());
        plan.layout = index < 4 ? Layout(index) : Layout::Lloyd;
        plan.weighting = index < 4 ? Weighting::None : Weighting::Wetness;
        TILTH_TRY(const Project asked, setOnly(bare, plan));
        const Result<Project> planned = planProject(asked, job.part(index / 5.0, (index + 1) / 5.0));
        TILTH_CHECK(job.proceed());
        // The scene's constraints may rule a layout out.
        if (planned)
            judged.push_back({std::string(names[index]), judgeLayout(season, probesOf(*planned), field)});
    }
    return judged;
}

Result<Season> seasonOf(const Project& project, const Job& job) {
    TILTH_CHECK(recipeOf(project));
    TILTH_TRY(const SharedGround ground, groundOf(project, job.silent()));
    return Season::simulate(*ground, soilOf(project), weatherOf(project, *ground), job);
}

} // namespace tilth
