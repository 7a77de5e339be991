#include "base/Text.h"

#include <fmt/format.h>
#include <iconv.h>

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstring>

namespace tilth {
namespace {

bool isControl(unsigned char byte) {
    return byte < 0x20;
}

bool isUtf8(std::string_view text) {
    // Most text is ASCII, which can be told eight bytes at a time.
    for (std::uint64_t eight = 0; text.size() >= sizeof eight; text.remove_prefix(sizeof eight)) {
        std::memcpy(&eight, text.data(), sizeof eight);
        if ((eight & 0x8080808080808080) != 0)
            break;
    }
    for (size_t at = 0; at < text.size();) {
        const auto lead = std::uint8_t(text[at++]);
        const int length = std::countl_one(lead);
        if (length == 0)
            continue;
        if (length == 1 || length > 4 || at + length - 1 > text.size())
            return false;
        std::uint32_t letter = lead & (0x7f >> length);
        for (const size_t end = at + length - 1; at < end; ++at) {
            if (std::countl_one(std::uint8_t(text[at])) != 1)
                return false;
            letter = letter << 6 | (text[at] & 0x3f);
        }
        // Each letter has one spelling, and UTF-16's surrogates have none.
        constexpr std::array<std::uint32_t, 5> least{0, 0, 0x80, 0x800, 0x10000};
        if (letter < least[length] || letter > 0x10ffff || (letter >= 0xd800 && letter < 0xe000))
            return false;
    }
    return true;
}

/// Bytes that mean nothing in the encoding are dropped.
std::string recode(std::string_view bytes, const char* encoding) {
    std::string input(bytes);
    std::string output(3 * bytes.size(), '\0');
    char* from = input.data();
    char* to = output.data();
    size_t unread = input.size();
    size_t room = output.size();
    iconv_t converter = iconv_open("UTF-8", encoding);
    while (iconv(converter, &from, &unread, &to, &room) == size_t(-1) && unread > 0) {
        ++from;
        --unread;
    }
    iconv_close(converter);
    output.resize(output.size() - room);
    return output;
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

bool isPlainText(std::string_view text) {
    return isUtf8(text) && std::ranges::none_of(text, isControl);
}

std::string toUtf8(std::string_view bytes) {
    if (bytes.starts_with("\xef\xbb\xbf")) {
        std::string text(bytes.substr(3));
        if (isUtf8(text))
            return text;
        // iconv would let code points beyond U+10FFFF through, so they get a byte that it refuses.
        for (size_t at = 0; at < text.size(); ++at)
            if (text.compare(at, 2, "\xf4\x90") >= 0)
                text[at] = '\xff';
        return recode(text, "UTF-8");
    }
    if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff"))
        return recode(bytes, "UTF-16");
    if (bytes.size() > 3 && bytes[0] != 0 && bytes[1] == 0 && bytes[3] == 0)
        return recode(bytes, "UTF-16LE");
    return isUtf8(bytes) ? std::string(bytes) : recode(bytes, "WINDOWS-1252");
}

std::string asPlainText(std::string_view text) {
    std::string plain = isUtf8(text) ? std::string(text) : recode(text, "WINDOWS-1252");
    std::ranges::replace_if(plain, isControl, ' ');
    return std::string(trim(plain));
}

} // namespace tilth
