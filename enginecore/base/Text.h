#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Nothing here depends on the locale.
namespace tilth {

std::string_view trim(std::string_view text);
std::string lowerCase(std::string_view text);

/// The trimmed pieces between separators, empty ones included.
std::vector<std::string_view> split(std::string_view text, char separator);

/// The runs of characters between any of `separators`.
std::vector<std::string_view> words(std::string_view text, std::string_view separators = " \t\r\n");

/// A finite number with a decimal point, and nothing else but white space.
std::optional<double> parseNumber(std::string_view text);

/// The shortest text that parseNumber turns back into the same number.
std::string formatNumber(double number);

/// "16,385", for messages.
std::string withThousands(long long number);

/// "1 sensor", "2 sensors".
std::string counted(long long number, std::string_view noun);

/// "a, b and 3 more".
std::string someOf(const std::vector<std::string>& names, size_t most = 6);

/// Well-formed UTF-8 with no control characters, so that it survives every format.
bool isPlainText(std::string_view text);

/// From the bytes of a text file in UTF-8 or UTF-16, or else in the code page `legacy`. What is no letter
/// there becomes U+FFFD.
std::string toUtf8(std::string_view bytes, const std::string& legacy = {});

/// Makes a name from another program pass isPlainText.
std::string asPlainText(std::string_view text);

} // namespace tilth
