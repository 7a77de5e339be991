#include "base/Text.h"

#include <fmt/format.h>
#include <unicode/ucnv.h>
#include <unicode/unistr.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <span>

namespace tilth {
namespace {

bool isControl(unsigned char byte) {
    return byte < 0x20;
}

bool isUtf8(std::string_view text) {
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
    UChar32 letter = 0;
    for (size_t at = 0; at < text.size() && letter >= 0;)
        // NOLINTNEXTLINE(bugprone-inc-dec-in-conditions): it is within ICU's macro.
        U8_NEXT(bytes, at, text.size(), letter);
    return letter >= 0;
}

} // namespace

std::string_view trim(std::string_view text) {
    const auto isBlank = [](char letter) {
        return letter == ' ' || letter == '\t' || letter == '\r' || letter == '\n';
    };
    while (!text.empty() && isBlank(text.front()))
        text.remove_prefix(1);
    while (!text.empty() && isBlank(text.back()))
        text.remove_suffix(1);
    return text;
}

std::string lowerCase(std::string_view text) {
    std::string lower(text);
    for (char& c : lower)
        if (c >= 'A' && c <= 'Z')
            c += 'a' - 'A';
    return lower;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> pieces;
    for (size_t start = 0; start <= text.size();) {
        const size_t end = std::min(text.find(separator, start), text.size());
        pieces.push_back(trim(text.substr(start, end - start)));
        start = end + 1;
    }
    return pieces;
}

std::vector<std::string_view> words(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> found;
    for (size_t start = text.find_first_not_of(separators); start != std::string_view::npos;) {
        const size_t end = text.find_first_of(separators, start);
        found.push_back(text.substr(start, end - start));
        start = text.find_first_not_of(separators, end);
    }
    return found;
}

std::optional<double> parseNumber(std::string_view text) {
    text = trim(text);
    if (text.starts_with('+') && !text.starts_with("+-"))
        text.remove_prefix(1);
    double number = 0;
    const char* end = text.data() + text.size();
    const auto parsed = std::from_chars(std::to_address(text.begin()), end, number);
    if (parsed.ec != std::errc() || parsed.ptr != end || !std::isfinite(number))
        return std::nullopt;
    return number;
}

std::string formatNumber(double number) {
    return fmt::format("{}", number == 0 ? 0.0 : number);
}

std::string withThousands(long long number) {
    std::string text = std::to_string(number);
    for (int at = int(text.size()) - 3; at > (number < 0 ? 1 : 0); at -= 3)
        text.insert(at, 1, ',');
    return text;
}

std::string counted(long long number, std::string_view noun) {
    return fmt::format("{} {}{}", withThousands(number), noun, number == 1 ? "" : "s");
}

std::string someOf(const std::vector<std::string>& names, size_t most) {
    const std::string listed =
        fmt::format("{}", fmt::join(std::span(names).first(std::min(names.size(), most)), ", "));
    return names.size() > most
               ? fmt::format("{} and {} more", listed, withThousands(std::int64_t(names.size() - most)))
               : listed;
}

bool isPlainText(std::string_view text) {
    return isUtf8(text) && std::ranges::none_of(text, isControl);
}

std::string toUtf8(std::string_view bytes, const std::string& legacy) {
    UErrorCode status = U_ZERO_ERROR;
    int mark = 0;
    const std::string start(bytes.substr(0, 4));
    const char* encoding = ucnv_detectUnicodeSignature(start.c_str(), int(start.size()), &mark, &status);
    if (!encoding || (mark == 3 && isUtf8(bytes)))
        encoding = bytes.size() > 1 && bytes[1] == 0 ? "UTF-16LE"
                   : isUtf8(bytes)                   ? nullptr
                   : legacy.empty()                  ? "windows-1252"
                                                     : legacy.c_str();
    std::string text;
    return !encoding ? std::string(bytes.substr(mark))
                     : icu::UnicodeString(bytes.data() + mark, int(bytes.size()) - mark, encoding)
                           .toUTF8String(text);
}

std::string asPlainText(std::string_view text) {
    std::string plain = toUtf8(text);
    std::ranges::replace_if(plain, isControl, ' ');
    return std::string(trim(plain));
}

} // namespace tilth
