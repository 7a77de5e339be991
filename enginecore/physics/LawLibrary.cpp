#include "physics/LawLibrary.h"

#include "base/Settings.h"
#include "base/Text.h"
#include "base/system/Installation.h"
#include "base/system/SharedLibrary.h"

#include <algorithm>
#include <ranges>
#include <set>

namespace tilth {

namespace {

std::string_view orEmpty(const char* text) {
    return text ? text : "";
}

bool isWord(const char* text) {
    return text && isPlainText(text) && words(text, " =").size() == 1 && words(text, " =").front() == text;
}

Result<Parameter> parameterFrom(const TilthParameter& given) {
    if (!isWord(given.key))
        return fail("a parameter's key is not one word");
    const Range limits{given.min, given.max};
    Parameter row{{.label = given.label ? given.label : given.key,
                   .help = orEmpty(given.help),
                   .unit = orEmpty(given.unit),
                   .limits = limits,
                   .slider = limits,
                   .choices = words(orEmpty(given.choices))},
                  given.key,
                  given.initial};
    if (!row.choices.empty()) {
        row.initial = int(given.initial);
        row.limits = {0, double(row.choices.size() - 1)};
    } else if (given.initial > 0 && limits.max > 100 * given.initial) {
        row.slider = {std::max(limits.min, given.initial / 1000), std::min(limits.max, given.initial * 1000)};
        row.logarithmic = true;
    } else if (limits.span() > 1000) {
        row.slider = {std::max(limits.min, given.initial - 10), std::min(limits.max, given.initial + 10)};
    }
    if (!(limits.span() > 0) && row.choices.empty())
        return fail("{}: its min is not below its max", given.key);
    TILTH_CHECK(row.validate(row.initial).at(given.key));
    return row;
}

} // namespace

Result<LoadedLaw> LoadedLaw::of(const TilthLaw& law) {
    if (law.version != TILTH_LAW_VERSION)
        return fail("it was built for version {} of the law interface, and this Tilth has version {}",
                    law.version, TILTH_LAW_VERSION);
    if (!isWord(law.name) || !law.step || unsigned(law.stage) > TilthAdvance)
        return fail("a law needs a name of one word, a stage and a step function");
    if ((law.needCount > 0 && !law.needs) || (law.parameterCount > 0 && !law.parameters))
        return fail("its needs or parameters are counted but not given");
    for (const TilthNeed& need : std::span(law.needs, law.needCount))
        if (!need.name || unsigned(need.layout) > TilthField || unsigned(need.type) > TilthInt32 ||
            need.components < 1 || need.components > TILTH_MOST_COMPONENTS)
            return fail("its need '{}' has no name, or an impossible layout, type or number of components",
                        orEmpty(need.name));
    LoadedLaw loaded{&law};
    for (const TilthParameter& given : std::span(law.parameters, law.parameterCount)) {
        TILTH_TRY(loaded.parameters.emplace_back(), parameterFrom(given));
    }
    return loaded;
}

std::vector<double> LoadedLaw::defaults() const {
    std::vector<double> values(parameters.size());
    std::ranges::transform(std::span(calls->parameters, values.size()), values.begin(),
                           &TilthParameter::initial);
    return values;
}

Result<> LoadedLaw::assign(std::vector<double>& values, std::string_view key, std::string_view text) const {
    const Kind table{.name = name(), .parameters = parameters};
    TILTH_TRY(const Parameter* row, table.require(key));
    TILTH_TRY(const Value value, row->parse(text).at(key));
    TILTH_CHECK(row->validate(value).at(key));
    values[row - table.parameters.data()] =
        row->holds<int>() ? std::get<int>(value) : std::get<double>(value);
    return {};
}

Value LoadedLaw::valueOf(const std::vector<double>& values, size_t index) const {
    return parameters[index].holds<int>() ? Value(int(values[index])) : Value(values[index]);
}

const LawLibrary& LawLibrary::installed() {
    static const LawLibrary library = [] {
        LawLibrary found;
        for (const auto& folder : {libraryFolder() / "tilth/laws", userFolder() / "laws"})
            if (std::error_code unreadable; is_directory(folder, unreadable))
                found.addFolder(folder);
        return found;
    }();
    return library;
}

void LawLibrary::addFolder(const std::filesystem::path& folder) {
    std::error_code error;
    std::set<std::filesystem::path> files;
    for (const auto& entry :
         std::filesystem::directory_iterator(std::filesystem::absolute(folder, error), error))
        if (entry.path().extension() == ".so")
            files.insert(entry.path());
    if (error)
        refusals_.push_back(fmt::format("{}: {}", folder.string(), lowerCase(error.message())));
    for (const auto& file : files)
        if (const Result<> added = addFile(file); !added)
            refusals_.push_back(
                fmt::format("{} is refused as a law: {}", file.string(), added.error().message));
}

Result<> LawLibrary::addFile(const std::filesystem::path& file) {
    TILTH_TRY(void* entry, loadSymbol(file, "tilthLaw"));
    if (const TilthLaw* law = reinterpret_cast<decltype(&tilthLaw)>(entry)()) {
        TILTH_TRY(LoadedLaw loaded, LoadedLaw::of(*law));
        laws_.insert_or_assign(law->name, std::move(loaded));
    }
    return {};
}

const LoadedLaw* LawLibrary::find(std::string_view name) const {
    const auto found = laws_.find(name);
    return found == laws_.end() ? nullptr : &found->second;
}

Result<const LoadedLaw*> LawLibrary::require(std::string_view name) const {
    if (const LoadedLaw* law = find(name))
        return law;
    return fail("no law named '{}' is installed; there are {}", name,
                fmt::join(laws_ | std::views::keys, ", "));
}

} // namespace tilth
