// libpng compresses on one thread, and that is nearly all that an export costs. Here bands of rows are
// deflated side by side and joined into one stream, which zlib allows where each band ends on a whole byte.
#include "base/Parallel.h"
#include "io/OutputSet.h"
#include "io/RasterWriter.h"

#include <utility>
#include <zlib.h>

namespace tilth {
namespace {

struct PngLayout {
    int columns;
    int rows;
    int channels;
    int bytesInSample;
    /// Gives one row as PNG stores it. Any thread may call it.
    std::function<void(int row, std::uint8_t* bytes)> pack;

    size_t pixelBytes() const { return size_t(channels) * bytesInSample; }
    size_t rowBytes() const { return pixelBytes() * columns; }
};

std::string bigEndian(std::uint32_t number) {
    return {char(number >> 24), char(number >> 16), char(number >> 8), char(number)};
}

std::string pngChunk(std::string_view type, std::string_view data) {
    std::string chunk = bigEndian(std::uint32_t(data.size())).append(type).append(data);
    return chunk += bigEndian(crc32_z(0, reinterpret_cast<const Bytef*>(&chunk[4]), chunk.size() - 4));
}

/// Paeth's filter. Both rows have a pixel of zeros before them.
void filterRow(const std::uint8_t* row, const std::uint8_t* above, size_t count, size_t pixel,
               std::uint8_t* __restrict out) {
    for (size_t at = 0; at < count; ++at) {
        const int left = row[at];
        const int up = above[at + pixel];
        const int corner = above[at];
        const int offLeft = std::abs(up - corner);
        const int offUp = std::abs(left - corner);
        const int offCorner = std::abs(left + up - 2 * corner);
        const int other = offUp <= offCorner ? up : corner;
        out[at] = std::uint8_t(row[at + pixel] - (offLeft <= std::min(offUp, offCorner) ? left : other));
    }
}

struct DeflatedBand {
    std::string chunk;
    uLong checksum = 0;
    size_t plainBytes = 0;
};

DeflatedBand deflateBand(const PngLayout& layout, int first, int end) {
    constexpr std::uint8_t paeth = 4;
    const size_t pixel = layout.pixelBytes();
    std::vector<std::uint8_t> plain((layout.rowBytes() + 1) * (end - first), paeth);
    std::vector<std::uint8_t> above(pixel + layout.rowBytes());
    std::vector<std::uint8_t> row = above;
    if (first > 0)
        layout.pack(first - 1, &above[pixel]);
    for (int y = first; y < end; ++y, row.swap(above)) {
        layout.pack(y, &row[pixel]);
        filterRow(row.data(), above.data(), layout.rowBytes(), pixel,
                  &plain[(layout.rowBytes() + 1) * (y - first) + 1]);
    }

    // Heights barely compress; higher levels cost several times as long.
    z_stream stream{};
    if (deflateInit2(&stream, 2, Z_DEFLATED, -MAX_WBITS, 8, Z_DEFAULT_STRATEGY) != Z_OK)
        throw std::bad_alloc();
    const std::unique_ptr<z_stream, decltype(&deflateEnd)> ending(&stream, deflateEnd);
    constexpr size_t flushBytes = 16;
    std::string packed(deflateBound(&stream, plain.size()) + flushBytes, '\0');
    stream.next_in = plain.data();
    stream.avail_in = uInt(plain.size());
    stream.next_out = reinterpret_cast<Bytef*>(packed.data());
    stream.avail_out = uInt(packed.size());
    deflate(&stream, end == layout.rows ? Z_FINISH : Z_SYNC_FLUSH);
    packed.resize(stream.total_out);
    return {pngChunk("IDAT", packed), adler32_z(1, plain.data(), plain.size()), plain.size()};
}

Result<std::string> encodeLayout(const PngLayout& layout, const Job& job) {
    const int rowsInBand = int((size_t(1) << 19) / layout.rowBytes()) + 1;
    std::vector<DeflatedBand> bands((layout.rows + rowsInBand - 1) / rowsInBand);
    TILTH_CHECK(parallelFor(int(bands.size()), job, [&](int band) {
        bands[band] = deflateBand(layout, band * rowsInBand, std::min((band + 1) * rowsInBand, layout.rows));
    }));

    const char colourType = layout.channels == 1 ? 0 : layout.channels == 3 ? 2 : 6;
    std::string png = "\x89PNG\r\n\x1a\n";
    png += pngChunk("IHDR", bigEndian(layout.columns) + bigEndian(layout.rows) +
                                std::string{char(8 * layout.bytesInSample), colourType, 0, 0, 0});
    png += pngChunk("IDAT", "\x78\x01"); // zlib's header.
    size_t size = 2 * png.size();
    for (const DeflatedBand& band : bands)
        size += band.chunk.size();
    png.reserve(size);
    uLong checksum = 1;
    for (DeflatedBand& band : bands) {
        png += std::exchange(band.chunk, {});
        checksum = adler32_combine(checksum, band.checksum, z_off_t(band.plainBytes));
    }
    png += pngChunk("IDAT", bigEndian(checksum)) + pngChunk("IEND", {});
    return png;
}

Result<> writeEncoded(const Path& file, const Result<std::string>& png) {
    return png ? writeBytes(file, *png) : png.error();
}

} // namespace

Result<> writePng(const Path& file, const Grid<std::uint16_t>& grey, const Job& job) {
    const auto pack = [&](int row, std::uint8_t* bytes) {
        for (const std::uint16_t level : grey.row(row)) {
            *bytes++ = std::uint8_t(level >> 8);
            *bytes++ = std::uint8_t(level);
        }
    };
    return writeEncoded(file, encodeLayout({grey.columns(), grey.rows(), 1, 2, pack}, job));
}

Result<> writePng(const Path& file, const Grid<std::uint8_t>& grey, const Job& job) {
    const auto pack = [&](int row, std::uint8_t* bytes) { std::ranges::copy(grey.row(row), bytes); };
    return writeEncoded(file, encodeLayout({grey.columns(), grey.rows(), 1, 1, pack}, job));
}

Result<> writePng(const Path& file, const Image& image, const Job& job) {
    return writeEncoded(file, encodePng(image, job));
}

Result<std::string> encodePng(const Image& image, const Job& job) {
    const bool opaque =
        std::ranges::all_of(image.values(), [](Colour colour) { return colour.alpha == 255; });
    const auto pack = [&](int row, std::uint8_t* bytes) {
        for (const Colour colour : image.row(row))
            bytes = std::copy_n(std::array{colour.red, colour.green, colour.blue, colour.alpha}.begin(),
                                opaque ? 3 : 4, bytes);
    };
    return encodeLayout({image.columns(), image.rows(), opaque ? 3 : 4, 1, pack}, job);
}

} // namespace tilth
