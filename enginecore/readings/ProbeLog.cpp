#include "readings/ProbeLog.h"

#include "base/Text.h"

namespace tilth {
namespace {

/// In the data, before each gauge's samples.
struct GaugeHeader {
    Gauge gauge;
    std::uint32_t count;
};

/// Nothing if the bytes are not whole gauges.
std::optional<Gauges> gaugesIn(std::string_view bytes) {
    Gauges gauges;
    while (bytes.size() >= sizeof(GaugeHeader)) {
        const auto& header = *reinterpret_cast<const GaugeHeader*>(bytes.data());
        bytes.remove_prefix(sizeof header);
        if (header.count == 0 || header.count > bytes.size() / sizeof(Sample) ||
            header.gauge.quantity > Quantity::Conductivity || !Range{0, 100}.contains(header.gauge.depth()) ||
            gauges.contains(header.gauge))
            return std::nullopt;
        gauges[header.gauge] = {reinterpret_cast<const Sample*>(bytes.data()), header.count};
        bytes.remove_prefix(header.count * sizeof(Sample));
    }
    return bytes.empty() ? std::optional(gauges) : std::nullopt;
}

} // namespace

const Kind& Readings::kind() {
    static const Kind table = makeKind<Readings>(
        "readings", "Readings", "What real probes have reported.",
        {parameter("depth", &Readings::depth,
                   {.label = "Depth",
                    .help = "That maps and the weekly report show, or the nearest that was measured.",
                    .unit = "m",
                    .limits = {0, 100},
                    .slider = {0, 1.5}})});
    return table;
}

Result<Ruling> Ruling::parse(std::string_view text) {
    const Error unclear =
        fail("'{:.70}' is not like 'accept moisture 0.3 2021-04-03 2021-04-20'", trim(text));
    const auto all = words(text);
    if (all.empty() || (all[0] != "accept" && all[0] != "reject"))
        return unclear;
    Ruling ruling{all[0] == "accept"};
    auto rest = std::span(all).subspan(1);
    if (const auto* name = rest.size() > 1 ? std::ranges::find(quantityNames, rest[0]) : quantityNames.end();
        name != quantityNames.end()) {
        const double depth = parseNumber(rest[1]).value_or(-1);
        if (!Range{0, 100}.contains(depth))
            return unclear;
        ruling.gauge = Gauge::at(Quantity(name - quantityNames.begin()), depth);
        rest = rest.subspan(2);
    }
    if (rest.empty())
        return ruling;
    const Result<Date> from = parseDate(rest.front(), DateOrder::Unknown);
    const Result<Date> to = parseDate(rest.back(), DateOrder::Unknown);
    if (rest.size() > 2 || !from || !to || *from > *to)
        return unclear;
    ruling.from = *from;
    ruling.to = *to;
    return ruling;
}

std::string Ruling::text() const {
    return fmt::format("{}{}{}", accepts ? "accept" : "reject",
                       gauge ? fmt::format(" {} {}", nameOf(gauge->quantity), gauge->depth()) : "",
                       from == Date::min() ? "" : fmt::format(" {} {}", formatDate(from), formatDate(to)));
}

const Kind& ProbeLog::kind() {
    using P = ProbeLog;
    static const Kind table = makeKind<P>(
        "probe-log", "Probe's log", "All that one probe has reported. It stays when its sensor is removed.",
        {parameter("sensor", &P::sensor,
                   {.label = "Sensor", .help = "The name of the sensor that it belongs to."}),
         parameter("east", &P::east,
                   {.label = "East",
                    .help = "Where it stood, for when its sensor is gone.",
                    .unit = "m",
                    .internal = true}),
         parameter("north", &P::north,
                   {.label = "North", .help = "Likewise.", .unit = "m", .internal = true}),
         parameter("data", &P::data,
                   {.label = "Data", .help = "A file of its readings, as they came.", .internal = true}),
         parameter("rulings", &P::rulings,
                   {.label = "Rulings",
                    .help = "What overrules the checks, such as accept moisture 0.3 2021-04-03 2021-04-20, "
                            "with semicolons between. Later ones win."})});
    return table;
}

Result<> ProbeLog::check() const {
    for (const std::string_view ruling : words(rulings, ";"))
        if (!trim(ruling).empty())
            TILTH_CHECK(Ruling::parse(ruling).at("rulings"));
    if (data && !gaugesIn(data->bytes))
        return fail("data: this is not a probe's log");
    for (const auto& [gauge, samples] : gauges())
        if (std::ranges::adjacent_find(samples, std::greater_equal(), &Sample::time) != samples.end())
            return fail("data: its times are out of order");
    return {};
}

Gauges ProbeLog::gauges() const {
    return data ? *gaugesIn(data->bytes) : Gauges();
}

SharedBlob ProbeLog::dataOf(const Gauges& gauges) {
    std::string bytes;
    for (const auto& [gauge, samples] : gauges) {
        const GaugeHeader header{gauge, std::uint32_t(samples.size())};
        bytes.append(reinterpret_cast<const char*>(&header), sizeof header);
        bytes.append(reinterpret_cast<const char*>(samples.data()), samples.size_bytes());
    }
    bytes.shrink_to_fit();
    return makeBlob(std::move(bytes), ".log");
}

std::vector<Ruling> ProbeLog::allRulings() const {
    std::vector<Ruling> all;
    for (const std::string_view text : words(rulings, ";"))
        if (const Result<Ruling> ruling = Ruling::parse(text))
            all.push_back(*ruling);
    return all;
}

std::vector<Sample> merge(std::span<const Sample> old, std::vector<Sample> incoming, Merged& tally) {
    incoming.insert(incoming.begin(), old.begin(), old.end());
    if (!std::ranges::is_sorted(incoming, {}, &Sample::time))
        std::ranges::stable_sort(incoming, {}, &Sample::time);
    size_t kept = 0;
    for (const Sample sample : incoming)
        if (kept == 0 || sample.time != incoming[kept - 1].time)
            incoming[kept++] = sample;
        else if (std::abs(sample.value - incoming[kept - 1].value) <= 1e-6 * std::abs(sample.value))
            ++tally.known;
        else if (tally.contrary++ == 0)
            tally.firstContrary = sample;
    incoming.resize(kept);
    tally.added += kept - old.size();
    return incoming;
}

} // namespace tilth
