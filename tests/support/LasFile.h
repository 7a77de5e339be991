#pragma once

#include "io/Files.h"

#include <cstring>
#include <fstream>
#include <glm/glm.hpp>

namespace tilth::test {

struct LasPoint {
    glm::dvec3 place; ///< From the file's offset.
    int kind = 2;
};

/// LAS 1.2 with points of format 0, or 1.4 with format 6, in millimetres from 500,000 E, 5,000,000 N.
template <class PointAt>
std::string writeLas(const Path& file, std::uint32_t count, bool isLate, PointAt pointAt) {
    const auto put = [](std::string& bytes, size_t at, auto value) {
        std::memcpy(&bytes[at], &value, sizeof value);
    };
    std::string head(isLate ? 375 : 227, '\0');
    std::string record(isLate ? 30 : 20, '\0');
    head.replace(0, 4, "LASF");
    head[24] = 1;
    head[25] = char(isLate ? 4 : 2);
    put(head, 94, std::uint16_t(head.size()));
    put(head, 96, std::uint32_t(head.size()));
    head[104] = char(isLate ? 6 : 0);
    put(head, 105, std::uint16_t(record.size()));
    put(head, isLate ? 247 : 107, count);
    put(head, 131, glm::dvec3(0.001));
    put(head, 155, glm::dvec3(500'000, 5'000'000, 0));
    std::ofstream out(file, std::ios::binary);
    out << head;
    for (std::uint32_t index = 0; index < count; ++index) {
        const LasPoint point = pointAt(index);
        put(record, 0, glm::ivec3(glm::round(point.place * 1000.0)));
        record[isLate ? 16 : 15] = char(point.kind);
        out << record;
    }
    return file;
}

} // namespace tilth::test
