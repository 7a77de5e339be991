#include "io/table/ProbeTable.h"

#include "base/Parallel.h"
#include "base/Text.h"
#include "io/table/TableDates.h"
#include "io/table/WeatherReader.h"

#include <fmt/ranges.h>
#include <ranges>
#include <set>

namespace tilth {
namespace {

std::optional<Quantity> quantityOf(const ColumnRole* role) {
    const auto* found = role ? std::ranges::find(quantityNames, role->name) : quantityNames.end();
    return found == quantityNames.end() ? std::nullopt
                                        : std::optional(Quantity(found - quantityNames.begin()));
}

/// A column of readings.
struct ValueColumn {
    int column;
    std::optional<Quantity> quantity; ///< Left out if each row names it.
    int probe = -1;                   ///< Below 0 if each row names it.
    size_t place = 0;                 ///< Among the columns of its quantity and probe,
    size_t siblings = 1;              ///< of which there are so many.
};

struct PieceOfLog {
    ProbeSamples samples;
    std::map<std::string, size_t> strangers; ///< Rows by unknown id.
    std::set<std::string> otherQuantities;
    bool usedPlan = false;
    Result<> outcome;
};

class ProbeTableReader {
public:
    ProbeTableReader(const TableColumns& columns, const std::vector<KnownProbe>& known, Warnings& warnings)
        : columns_(columns), known_(known), warnings_(warnings) {
        for (int probe = 0; probe < std::ssize(known); ++probe)
            probes_[known[probe].name] = probe;
        for (int probe = 0; probe < std::ssize(known); ++probe)
            probes_.try_emplace(lowerCase(known[probe].name), probe);
    }

    Result<> arrange(const Path& file) {
        TILTH_CHECK(findColumnsOfProbes());
        const bool isByProbe = !values_.empty();
        for (int index = 0; !isByProbe && index < table().columns(); ++index)
            if (quantityOf(columns_[index].role))
                values_.push_back({index, quantityOf(columns_[index].role)});
        if (values_.empty() && columns_.find("value") && columns_.find("quantity"))
            values_.push_back({*columns_.find("value")});
        else
            columns_.drop("value quantity");
        if (values_.empty())
            return fail(
                "{}: it needs a column of moisture, temperature or conductivity, or columns named after the "
                "scene's sensors; name one with --column moisture=HEADING. Its headings are {}",
                table().name(), columns_.listOfHeadings());
        if (!isByProbe && !columns_.find("id")) {
            columns_.all().push_back({.heading = loggerName(columns_, file), .role = findRole("id")});
            warn(fmt::format("no column names the sensors, so all its rows are taken for {}; --column "
                             "id=NAME gives another",
                             columns_.all().back().heading));
        }
        TILTH_CHECK(settleDepths());
        return settleUnits();
    }

    Result<> read(int index, DateOrder order, PieceOfLog& piece) const {
        TILTH_TRY(const TableColumns part, columns_.piece(index, order));
        const Table& rows = part.table();
        piece.samples.resize(known_.size());
        TILTH_TRY(const std::vector<TimeStamp> stamps,
                  rows.rows() > 0 ? stampsIn(part) : std::vector<TimeStamp>());
        const int name = part.find("id").value_or(-1);
        const int depthColumn = part.find("depth").value_or(-1);
        const int quantityColumn = part.find("quantity").value_or(-1);
        std::map<std::string, std::optional<Quantity>, std::less<>> meanings;
        for (size_t row = 0; row < rows.rows(); ++row) {
            const std::string_view id = name < 0                ? ""
                                        : name < rows.columns() ? rows.text(row, name)
                                                                : std::string_view(part[name].heading);
            const int ofRow = name < 0 ? 0 : probeNamed(id);
            if (ofRow < 0) {
                ++piece.strangers[id.empty() ? "(blank)" : asPlainText(id)];
                continue;
            }
            const double seconds = std::round(3600 * stamps[row].hours());
            if (seconds < 0 || seconds >= 4e9)
                return fail("{}: {} is not between 1970 and 2096", rows.placeOf(row),
                            formatDate(stamps[row].date));
            for (const ValueColumn& source : values_) {
                std::optional<Quantity> quantity = source.quantity;
                if (!quantity) {
                    const auto [meaning, isNew] =
                        meanings.try_emplace(std::string(rows.text(row, quantityColumn)));
                    if (isNew)
                        meaning->second = quantityOf(meaningOf(meaning->first, TableKind::Readings).role);
                    if (isNew && !meaning->second)
                        piece.otherQuantities.insert(asPlainText(meaning->first));
                    quantity = meaning->second;
                }
                TILTH_TRY(const double given, quantity ? part.number(row, source.column) : double(NAN));
                if (std::isnan(given))
                    continue;
                const int probe = source.probe < 0 ? ofRow : source.probe;
                TILTH_TRY(const double depth, depthColumn >= 0 ? depthInRow(part, row, depthColumn)
                                                               : depthOf(source, known_[probe], piece));
                const double value = source.quantity                   ? part[source.column].unit.of(given)
                                     : *quantity == Quantity::Moisture ? given * namedMoistureScale_
                                                                       : given;
                piece.samples[probe][Gauge::at(*quantity, depth)].push_back(
                    {std::uint32_t(seconds), float(std::clamp(value, -1e30, 1e30))});
            }
        }
        for (auto& gauges : piece.samples)
            for (auto& [gauge, samples] : gauges)
                samples.shrink_to_fit();
        return {};
    }

private:
    const Table& table() const { return columns_.table(); }
    void warn(std::string_view text) const {
        warnings_.push_back(fmt::format("{}: {}", table().name(), text));
    }

    /// Below 0 if there is none.
    int probeNamed(std::string_view id) const {
        auto found = probes_.find(id);
        if (found == probes_.end())
            found = probes_.find(lowerCase(id.starts_with('\'') ? id.substr(1) : id));
        return found == probes_.end() ? -1 : found->second;
    }

    /// Headings such as CAF003 or "CAF003 temp 30cm".
    Result<> findColumnsOfProbes() {
        std::vector<std::string> strangers;
        std::vector<std::tuple<int, int, size_t>> found; // The column, its probe, and where the name ends.
        for (int index = 0; index < std::ssize(table().headings()); ++index) {
            const std::string_view heading = table().headings()[index];
            size_t end = heading.size();
            while (end > 0 && end != std::string_view::npos && probeNamed(heading.substr(0, end)) < 0)
                end = heading.find_last_of(" _:([", end - 1);
            const Column& column = columns_[index];
            if (end > 0 && end != std::string_view::npos && !namesDate(heading))
                found.emplace_back(index, probeNamed(heading.substr(0, end)), end);
            else if (column.role && column.role->name == "id" &&
                     (column.isChosen || probeNamed(column.example) >= 0))
                return {};
            else if (!column.role ? !column.isAside && !column.preview.empty()
                                  : column.role->name == "id" || quantityOf(column.role))
                strangers.push_back(column.heading);
        }
        if (found.empty())
            return {};
        for (Column& column : columns_.all())
            if (std::ranges::count(strangers, column.heading) > 0)
                column.role = nullptr;
        bool isAssumed = false;
        for (const auto& [index, probe, end] : found) {
            const Meaning meaning =
                meaningOf(std::string_view(table().headings()[index]).substr(end), TableKind::Readings);
            const std::optional<Quantity> quantity =
                quantityOf(columns_[index].isChosen ? columns_[index].role : meaning.role);
            columns_[index].role = nullptr;
            if (!quantity && meaning.isAside)
                continue;
            isAssumed = isAssumed || !quantity;
            values_.push_back({index, quantity.value_or(Quantity::Moisture), probe});
            TILTH_CHECK(columns_.give(index, nameOf(*values_.back().quantity)).at(table().name()));
        }
        columns_.drop("id");
        if (isAssumed)
            warn("columns that name only a sensor are taken for moisture; --column temperature=HEADING says "
                 "otherwise");
        if (!strangers.empty())
            warn(fmt::format("these columns name no sensor of the scene, and are left out: {}",
                             someOf(strangers, 20)));
        return {};
    }

    Result<> settleDepths() {
        const std::vector<double>& given = columns_.options().depths;
        const auto byRow = columns_.find("depth");
        if (byRow && !given.empty())
            return fail("--depths: {} has its depths in the column {}; --column depth= leaves that out",
                        table().name(), columns_[*byRow].heading);
        for (ValueColumn& source : values_) {
            const auto isSibling = [&](const ValueColumn& other) {
                return other.quantity == source.quantity && other.probe == source.probe;
            };
            source.place = std::count_if(values_.data(), &source, isSibling);
            source.siblings = std::ranges::count_if(values_, isSibling);
            Column& column = columns_[source.column];
            if (byRow && source.siblings > 1)
                return fail(
                    "{}: it has a column of depths and several of {}; choose one with --column '{}={}'",
                    table().name(), column.role->name, column.role->name, column.heading);
            if (!given.empty() && given.size() != source.siblings)
                return fail("--depths: it gives {}, but {} has {} of {}", given.size(), table().name(),
                            counted(std::int64_t(source.siblings), "column"), column.role->name);
            column.depth =
                byRow ? std::nullopt
                : !given.empty()
                    ? given[source.place]
                    : depthIn(std::string_view(column.heading)
                                  .substr(source.probe < 0 ? 0 : known_[source.probe].name.size()));
            if (column.depth > 100)
                return fail("{}: {} is no depth in the soil; give them with --depths", table().name(),
                            column.heading);
        }
        return {};
    }

    Result<> settleUnits() {
        // No soil is more water than not, so such values are percent.
        glm::ivec2 overOne(0);
        const auto isGuessed = [&](const ValueColumn& source) {
            return source.quantity == Quantity::Moisture &&
                   columns_[source.column].basis == Column::Basis::Assumed;
        };
        for (const ValueColumn& source : values_)
            for (const float value :
                 isGuessed(source) ? columns_[source.column].preview : std::vector<float>())
                overOne += glm::ivec2(value > 1, 1);
        for (size_t row = 0; !values_[0].quantity && row < table().rows(); row += table().rows() / 499 + 1)
            if (const Result<double> value = columns_.number(row, values_[0].column);
                value && !std::isnan(*value) &&
                quantityOf(
                    meaningOf(table().text(row, *columns_.find("quantity")), TableKind::Readings).role) ==
                    Quantity::Moisture)
                overOne += glm::ivec2(*value > 1, 1);
        if (2 * overOne.x > overOne.y) {
            for (const ValueColumn& source : values_ | std::views::filter(isGuessed))
                columns_[source.column].unit = *parseUnit("%", Dimension::Moisture);
            namedMoistureScale_ = 0.01;
            warn("its moisture is taken as percent");
        }
        if (!values_[0].quantity)
            warn("any temperatures in it are taken as °C, and conductivity as dS/m");
        for (const ValueColumn& source : values_)
            if (const Column& column = columns_[source.column];
                source.quantity && column.basis == Column::Basis::Assumed) {
                const double most = std::array{1.0, 45.0, 50.0}[size_t(*source.quantity)];
                if (2 * std::ranges::count_if(column.preview,
                                              [&](float value) { return column.unit.of(value) > most; }) >
                        std::ssize(column.preview) &&
                    source.probe < 0)
                    return fail("{}: most of {} cannot be in {}; give its unit with {}", table().name(),
                                column.heading, column.unit.name, columns_.flagFor(source.column, "UNIT"));
            }
        return {};
    }

    static Result<double> depthInRow(const TableColumns& part, size_t row, int index) {
        const Column& column = part[index];
        const Result<double> given = part.table().number(row, index);
        const std::optional<double> depth =
            given ? column.unit.of(std::abs(*given)) : depthIn(part.table().text(row, index));
        if (!depth)
            return given.error();
        if (*depth > (given && column.basis == Column::Basis::Assumed ? 3.5 : 100))
            return fail("{}: a depth of {} is hardly in {}; give its unit with {}", part.table().placeOf(row),
                        part.table().text(row, index), column.unit.name, part.flagFor(index, "cm"));
        return *depth;
    }

    Result<double> depthOf(const ValueColumn& source, const KnownProbe& probe, PieceOfLog& piece) const {
        if (const std::optional<double> depth = columns_[source.column].depth)
            return *depth;
        if (probe.depths.size() != source.siblings)
            return fail("{}: nothing tells the depth of {}; give those of its {} of {} from left to right, "
                        "in metres, such as --depths 0.3,0.6",
                        table().name(), columns_[source.column].heading,
                        counted(std::int64_t(source.siblings), "column"), columns_[source.column].role->name);
        piece.usedPlan = true;
        return probe.depths[source.place];
    }

    const TableColumns& columns_;
    const std::vector<KnownProbe>& known_;
    Warnings& warnings_;
    std::map<std::string, int, std::less<>> probes_;
    std::vector<ValueColumn> values_;
    double namedMoistureScale_ = 1;
};

/// One piece may not show what another does.
DateOrder orderOfAllPieces(const TableColumns& columns) {
    DateOrder order =
        columns.options().order != DateOrder::Unknown ? columns.options().order : columns.dialect().order;
    for (int index = 0; order == DateOrder::Unknown && columns.table().pieces() > 1 && columns.find("date") &&
                        index < columns.table().pieces();
         ++index)
        if (const Result<TableColumns> part = columns.piece(index, order))
            order = orderShownIn(*part);
    return order;
}

/// Without the file's text, which is freed on return.
Result<std::vector<PieceOfLog>> piecesOfLog(const Path& file, const std::vector<KnownProbe>& known,
                                            const TableOptions& options, const Job& job, Warnings& warnings) {
    TILTH_TRY(const TableColumns columns, TableColumns::read(file, TableKind::Readings, options, warnings));
    // This settles which columns hold the time, before threads share them. Each piece reports its own faults.
    static_cast<void>(stampsIn(columns));
    ProbeTableReader reader(columns, known, warnings);
    TILTH_CHECK(reader.arrange(file));
    const DateOrder order = orderOfAllPieces(columns);
    std::vector<PieceOfLog> pieces(columns.table().pieces());
    TILTH_CHECK(parallelFor(int(pieces.size()), job, [&](int index) {
        pieces[index].outcome = reader.read(index, order, pieces[index]);
    }));
    return pieces;
}

} // namespace

Result<ProbeSamples> readProbeTable(const Path& file, const std::vector<KnownProbe>& known,
                                    TableOptions options, const Job& job, Warnings& warnings) {
    options.keepsDepths = true;
    TILTH_TRY(std::vector<PieceOfLog> pieces, piecesOfLog(file, known, options, job, warnings));
    PieceOfLog all{ProbeSamples(known.size())};
    size_t strange = 0;
    for (PieceOfLog& piece : pieces) {
        TILTH_CHECK(piece.outcome);
        for (size_t probe = 0; probe < known.size(); ++probe)
            for (const auto& [gauge, samples] : std::exchange(piece.samples[probe], {}))
                std::ranges::copy(samples, std::back_inserter(all.samples[probe][gauge]));
        for (const auto& [name, rows] : piece.strangers)
            strange += all.strangers[name] = rows;
        all.otherQuantities.merge(piece.otherQuantities);
        all.usedPlan = all.usedPlan || piece.usedPlan;
    }
    const auto ids = all.strangers | std::views::keys;
    const std::string strangers = someOf({ids.begin(), ids.end()}, 30);
    if (std::ranges::all_of(all.samples, [](const auto& gauges) { return gauges.empty(); }))
        return strange == 0 ? fail("{}: it holds no readings", file.string())
                            : fail("{}: the scene has no sensor called {}. Bring the sensors first, or for "
                                   "one logger's file give --column id=NAME",
                                   file.string(), strangers);
    if (strange > 0)
        warnings.push_back(fmt::format("{}: {} left out, since the scene has no sensor called {}",
                                       file.string(), counted(std::int64_t(strange), "row"), strangers));
    if (!all.otherQuantities.empty())
        warnings.push_back(fmt::format("{}: its rows of {} are left out", file.string(),
                                       someOf({all.otherQuantities.begin(), all.otherQuantities.end()})));
    if (all.usedPlan)
        warnings.push_back(fmt::format(
            "{}: it tells no depths, so those of the plan are taken; --depths gives others", file.string()));
    return std::move(all.samples);
}

} // namespace tilth
