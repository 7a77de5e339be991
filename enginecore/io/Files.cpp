#include "io/Files.h"

#include "base/Text.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <fstream>
#include <pugixml.hpp>
#include <unicode/ucnv.h>

namespace tilth {

std::string extensionOf(const Path& file) {
    return lowerCase(file.extension().string());
}

Result<std::uint64_t> readableSize(const Path& file) {
    std::error_code error;
    const auto status = std::filesystem::status(file, error);
    if (status.type() == std::filesystem::file_type::not_found)
        return fail("{}: there is no such file", file.string());
    if (!error && !is_regular_file(status))
        return fail("{}: this is {}, not a file", file.string(),
                    is_directory(status) ? "a folder" : "a device or pipe");
    if (error || !std::ifstream(file))
        return fail("{}: cannot be read: {}", file.string(), error ? error.message() : std::strerror(errno));
    return std::uint64_t(std::filesystem::file_size(file, error));
}

FileStamp FileStamp::of(const Path& file) {
    std::error_code missing;
    return {file, std::filesystem::last_write_time(file, missing), std::filesystem::file_size(file, missing)};
}

Result<std::string> readFile(const Path& file, std::uint64_t most) {
    TILTH_TRY(const std::uint64_t size, readableSize(file));
    std::string bytes(std::min(size, most), '\0');
    if (!std::ifstream(file, std::ios::binary).read(bytes.data(), std::streamsize(bytes.size())))
        return fail("{}: cannot be read to its end", file.string());
    return bytes;
}

int lineAt(std::string_view text, std::ptrdiff_t offset) {
    return 1 + int(std::ranges::count(text.substr(0, std::max<std::ptrdiff_t>(offset, 0)), '\n'));
}

Result<std::string> readText(const Path& file) {
    TILTH_TRY(std::string text, readFile(file));
    text = toUtf8(text);
    return withPlainSigns(text);
}

std::string withPlainSigns(std::string_view text) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 6> lookalikes{
        {{"\u00a0", " "}, {"\u202f", " "}, {"\u2009", " "}, {"\u2212", "-"}, {"\ufeff", ""}, {"\u200b", ""}}};
    std::string plain;
    plain.reserve(text.size());
    for (std::string_view rest = text; !rest.empty();) {
        const auto* found =
            rest[0] & 0x80 ? std::ranges::find_if(
                                 lookalikes, [&](const auto& pair) { return rest.starts_with(pair.first); })
                           : lookalikes.end();
        const auto* next = std::find_if(rest.begin() + 1, rest.end(), [](char byte) { return byte & 0x80; });
        const std::string_view taken =
            found == lookalikes.end() ? std::string_view(rest.begin(), next) : found->first;
        plain += found == lookalikes.end() ? taken : found->second;
        rest.remove_prefix(taken.size());
    }
    return plain;
}

std::string xmlToUtf8(std::string_view bytes) {
    pugi::xml_document prologue;
    prologue.load_buffer(bytes.data(), std::min<size_t>(bytes.size(), 200), pugi::parse_declaration,
                         pugi::encoding_utf8);
    UErrorCode status = U_ZERO_ERROR;
    const char* known =
        ucnv_getStandardName(prologue.child("xml").attribute("encoding").value(), "IANA", &status);
    // Windows programs declare these, and write their own code page.
    const std::string declared = known ? known : "";
    const bool isHabit =
        declared.starts_with("UTF") || declared == "ANSI_X3.4-1968" || declared == "ISO_8859-1:1987";
    return toUtf8(bytes, isHabit ? "" : declared);
}

std::string asFileName(std::string_view name) {
    std::string safe(name);
    std::ranges::replace_if(
        safe, [](char c) { return std::string_view(R"( /\:*?"<>|)").find(c) != std::string_view::npos; },
        '_');
    return safe;
}

} // namespace tilth
