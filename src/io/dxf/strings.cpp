#include "io/dxf/strings.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <map>
#include <optional>
#include <set>

#include "base/ranges.hpp"
#include "io/text.hpp"

namespace voxway::dxf {
namespace {

/// The two bytes that four hexadecimal digits spell.
std::optional<std::string> code_unit(std::string_view digits) {
  unsigned unit = 0;
  const std::string four(digits.substr(0, 4));
  if (four.size() < 4 || std::from_chars(four.data(), four.data() + 4, unit, 16).ptr != four.data() + 4)
    return {};
  return std::string{static_cast<char>(unit >> 8), static_cast<char>(unit)};
}

std::string unescaped(std::string_view text) {
  constexpr std::array multibyte_pages = {"CP932", "CP950", "CP949", "JOHAB", "CP936"};
  std::string plain;
  while (!text.empty()) {
    std::string units;
    for (; text.starts_with("\\U+") && code_unit(text.substr(3)); text.remove_prefix(7))
      units += code_unit(text.substr(3)).value_or("");
    if (!units.empty()) {
      plain += to_utf8(units, "UTF-16BE").value_or("?");
    } else if (text.starts_with("\\M+") && text.size() > 4 && text[3] >= '1' && text[3] <= '5' &&
               code_unit(text.substr(4))) {
      plain += to_utf8(code_unit(text.substr(4)).value_or(""), multibyte_pages[text[3] - '1']).value_or("?");
      text.remove_prefix(8);
    } else {
      plain += text[0];
      text.remove_prefix(1);
    }
  }
  return plain;
}

}  // namespace

Decoder::Decoder(std::string_view version, std::string_view code_page, std::string_view file) {
  const std::string page = lower_case(code_page);
  if (page.starts_with("ansi_") || page.starts_with("dos")) {
    code_page_ = "CP" + page.substr(page[0] == 'a' ? 5 : 3);
  } else if (!page.empty()) {
    code_page_ = page == "ksc5601" ? "CP949" : page;
  }
  // Since AutoCAD 2007 text is UTF-8, and some other programs write that in any version. Two bytes of an East
  // Asian page can pass for it, but not a whole file in which there are characters of three bytes.
  const std::set<std::string> east_asian = {"CP932",  "CP936", "CP949",  "CP950",
                                            "CP1361", "big5",  "gb2312", "johab"};
  const auto leads_three_bytes = [](unsigned char byte) { return byte >= 0xE3 && byte <= 0xED; };
  prefers_code_page_ = version < "AC1021" && east_asian.contains(code_page_) &&
                       !(ranges::any_of(file, leads_three_bytes) && to_utf8(std::string(file), "UTF-8"));
}

std::string Decoder::operator()(std::string_view text) const {
  const auto is_ascii = [](unsigned char byte) { return byte < 0x80; };
  if (prefers_code_page_ && !ranges::all_of(text, is_ascii)) {
    if (const auto converted = to_utf8(std::string(text), code_page_.c_str())) return unescaped(*converted);
  }
  return unescaped(as_utf8(std::string(text), code_page_.c_str()));
}

std::string plain_text(std::string_view text, bool is_mtext) {
  std::string plain;
  while (!text.empty()) {
    const char code = text.size() > 1 ? text[1] : '\0';
    const bool is_ascii = static_cast<unsigned char>(text.size() > 2 && code == '%' ? text[2] : code) < 0x80;
    std::size_t used = 1;
    if (text.starts_with("%%") && text.size() > 2 && is_ascii) {
      const std::map<std::string, const char*> signs = {{"d", "°"}, {"p", "±"}, {"c", "Ø"}, {"%", "%"}};
      if (const auto sign = signs.find(lower_case(text.substr(2, 1))); sign != signs.end())
        plain += sign->second;
      used = 3;
    } else if (text.starts_with("^J") || text.starts_with("^I")) {
      plain += code == 'J' ? '\n' : ' ';
      used = 2;
    } else if (is_mtext && text[0] == '\\' && is_ascii) {
      const bool has_value = std::string_view("ACcFfHQTWpS").find(code) != std::string_view::npos;
      used = has_value ? std::min(text.find(';'), text.size() - 1) + 1 : 2;
      if (code == 'S') {
        const std::string_view stacked = text.substr(2, used - std::min<std::size_t>(used, 3));
        std::remove_copy(stacked.begin(), stacked.end(), std::back_inserter(plain), '^');
      }
      if (code == 'P' || code == 'N' || code == '~') plain += code == '~' ? ' ' : '\n';
      if (code == '\\' || code == '{' || code == '}') plain += code;
    } else if (!is_mtext || (text[0] != '{' && text[0] != '}')) {
      plain += text[0];
    }
    text.remove_prefix(std::min(used, text.size()));
  }
  return as_utf8(std::string(trimmed(plain)));
}

}  // namespace voxway::dxf
