#include "io/RasterReader.h"
#include "io/RasterWriter.h"

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <ImfOutputFile.h>
#include <ImfStdIO.h>

#include <cstring>
#include <fstream>

namespace tilth {

Result<RasterSource> openExrRaster(const Path& file) {
    try {
        Imf::InputFile input(file.c_str());
        const Imath::Box2i box = input.header().dataWindow();
        TILTH_CHECK(
            checkRasterSize(1.0 + box.max.x - box.min.x, 1.0 + box.max.y - box.min.y).at(file.string()));
        const Imf::ChannelList& channels = input.header().channels();
        if (channels.begin() == channels.end())
            return fail("{}: the picture has no channels", file.string());
        const char* channel = channels.findChannel("R")   ? "R"
                              : channels.findChannel("Y") ? "Y"
                                                          : channels.begin().name();
        Grid<float> values(box.size().x + 1, box.size().y + 1);
        Imf::FrameBuffer buffer;
        buffer.insert(channel, Imf::Slice::Make(Imf::FLOAT, values.values().data(), box));
        input.setFrameBuffer(buffer);
        input.readPixels(box.min.y, box.max.y);
        return RasterSource::inMemory({.format = "OpenEXR"}, std::move(values));
    } catch (const std::exception& error) {
        return fail("{}: the file is damaged or cut short: {}", file.string(), error.what());
    }
}

Result<> writeExr(const Path& file, const Grid<float>& values) {
    try {
        Imf::Header header(values.columns(), values.rows());
        Imf::FrameBuffer buffer;
        for (const char* channel : {"R", "G", "B"}) {
            header.channels().insert(channel, Imf::Channel(Imf::FLOAT));
            buffer.insert(channel, Imf::Slice::Make(Imf::FLOAT, values.values().data(), header.dataWindow()));
        }
        // The library finishes the file in a destructor that swallows errors, so the stream is ours to ask.
        std::ofstream out(file, std::ios::binary);
        {
            Imf::StdOFStream stream(out, file.c_str());
            Imf::OutputFile output(stream, header);
            output.setFrameBuffer(buffer);
            output.writePixels(values.rows());
        }
        out.close();
        return out ? Result<>() : fail("{}", std::strerror(errno));
    } catch (const std::exception& error) {
        return fail("{}", error.what());
    }
}

} // namespace tilth
