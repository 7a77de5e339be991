#include "base/Text.h"
#include "io/RasterReader.h"

#include <bit>
#include <cmath>

namespace tilth {
namespace {

Grid<float> decodeRaw(std::string_view bytes, glm::ivec2 size, int width, bool bigEndian) {
    Grid<float> values(size.x, size.y);
    const auto* next = reinterpret_cast<const unsigned char*>(bytes.data());
    for (float& value : values.values()) {
        std::uint32_t word = 0;
        for (int index = 0; index < width; ++index)
            word |= std::uint32_t(*next++) << 8 * (bigEndian ? width - 1 - index : index);
        value = width == 4 ? std::bit_cast<float>(word) : float(word);
    }
    return values;
}

/// Land is smooth, and the wrong byte order is not.
double roughness(const Grid<float>& values) {
    double sum = 0;
    for (size_t index = 1; index < values.values().size(); ++index) {
        const double step = std::abs(values.values()[index] - values.values()[index - 1]);
        sum += step < 65535 ? step : 65535;
    }
    return sum;
}

} // namespace

Result<RasterSource> openRawRaster(const Path& file, const RawLayout& layout, Warnings& warnings) {
    TILTH_TRY(const std::uint64_t actual, readableSize(file));
    const int bits = layout.bits.value_or(extensionOf(file) == ".r32" ? 32 : 16);
    if (bits != 8 && bits != 16 && bits != 32)
        return fail("{}: a sample has 8, 16 or 32 bits, not {}", file.string(), bits);
    const int width = bits / 8;

    const glm::ivec2 size =
        layout.size.value_or(glm::ivec2(int(std::lround(std::sqrt(double(actual) / width)))));
    TILTH_CHECK(checkRasterSize(size.x, size.y).at(file.string()));
    if (const std::uint64_t expected = std::uint64_t(size.x) * size.y * width; expected != actual)
        return fail("{}: {} x {} samples of {} bits take {} bytes, but the file has {}. If it is whole, give "
                    "its --size and --bits",
                    file.string(), size.x, size.y, bits, expected, actual);

    TILTH_TRY(const std::string bytes, readFile(file));
    const glm::ivec2 sample(size.x, std::min(size.y, 64));
    const std::string_view middle =
        std::string_view(bytes).substr(size_t(size.y - sample.y) / 2 * size.x * width);
    if (size.x > 16 &&
        roughness(decodeRaw(middle, sample, width, layout.bigEndian)) >
            8 * roughness(decodeRaw(middle, sample, width, !layout.bigEndian)) &&
        roughness(decodeRaw(middle, sample, width, layout.bigEndian)) > 4000.0 * sample.x * sample.y)
        warnings.push_back(
            fmt::format("{}: the heights look like noise, and would be smooth with --byte-order {}",
                        file.string(), layout.bigEndian ? "little" : "big"));
    return RasterSource::inMemory({.format = fmt::format("{}-bit RAW", bits),
                                   .coding = bits == 8    ? Coding::Levels8
                                             : bits == 16 ? Coding::Levels16
                                                          : Coding::Lengths},
                                  decodeRaw(bytes, size, width, layout.bigEndian));
}

} // namespace tilth
