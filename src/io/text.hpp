// Words and numbers in text files.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace voxway {

/// Changes ASCII letters only.
std::string lower_case(std::string_view text);

/// Text in a code page that iconv knows, as UTF-8. Empty if a byte is not of that page.
std::optional<std::string> to_utf8(std::string text, const char* code_page);

/// Text that is UTF-8 stays. Any other is taken to be in `code_page`, or else in Latin-1.
std::string as_utf8(std::string text, const char* code_page = "CP1252");

/// Without the spaces, tabs and line ends around it.
std::string_view trimmed(std::string_view text);

/// Removes and returns the first word, which is empty at the end of the text.
std::string_view take_word(std::string_view& text);

/// The finite number that the whole of `text` spells, whatever the locale. Space around it is allowed.
std::optional<double> parse_number(std::string_view text);

/// Whether the text is "NaN" or an infinity, as a scanner writes where a ray met nothing.
bool is_missing_number(std::string_view text);

/// The number that the next word spells. Anything else is an Error.
double take_number(std::string_view& text);

/// The start of `text`, fit to stand in a one-line message.
std::string excerpt(std::string_view text);

}  // namespace voxway
