#pragma once

namespace tilth::limits {

constexpr int samplesInMemory = 16'385;       ///< A side.
constexpr int samplesInTiledExport = 131'073; ///< A side.
constexpr int nodes = 1'000'000;
constexpr int xmlDepth = 256;
constexpr int nodeDepth = xmlDepth - 6; ///< Leaves room for the elements within a node.
constexpr int includeDepth = 32;
constexpr int includedMebibytes = 512; ///< Of XML, with each file counted as often as it is included.
constexpr int weatherDays = 200 * 366;
constexpr int sensors = 100'000;

} // namespace tilth::limits
