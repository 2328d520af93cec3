#include "io/dxf/labels.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <string_view>

#include "base/names.hpp"
#include "base/ranges.hpp"
#include "io/lines.hpp"
#include "io/model/read_options.hpp"
#include "site/building/rooms.hpp"

namespace voxway::dxf {
namespace {

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

/// The runs of letters in folded text. What is not ASCII counts as a letter, but for the signs of sizes.
std::vector<std::string> words_in(std::string text) {
  for (const std::string_view sign : {"±", "×", "°", "ø", "′", "−"}) {
    for (std::size_t at = 0; (at = text.find(sign)) != std::string::npos;) text.replace(at, sign.size(), " ");
  }
  std::vector<std::string> words(1);
  for (const char letter : text) {
    const bool is_letter = static_cast<unsigned char>(letter) >= 0x80 || (letter >= 'a' && letter <= 'z');
    if (is_letter) words.back() += letter;
    if (!is_letter && !words.back().empty()) words.emplace_back();
  }
  if (words.back().empty()) words.pop_back();
  return words;
}

/// Figures with nothing but units and the abbreviations that go with them, or the mark of a door or a window.
bool is_measure(const std::string& line, bool is_room_tag) {
  static const std::set<std::string> units = {"m",    "mm",   "cm",  "sf",  "sq",   "sqm",  "sqft",   "ft",
                                              "in",   "qm",   "x",   "м",   "мм",   "кв",   "平方米", "平米",
                                              "area", "面积", "ffl", "fl",  "el",   "lvl",  "ch",     "okff",
                                              "rh",   "lh",   "brh", "hsp", "high", "wide", "clg"};
  static const std::set<std::string> marks = {"d",  "w",  "dw", "sd",  "c",   "lc",
                                              "gc", "mc", "fm", "tlm", "mlc", "h"};
  const std::vector<std::string> words = words_in(folded(line));
  static const std::set<std::string> arrows = {"up", "dn", "down", "上", "下"};
  if (ranges::none_of(line, is_digit))
    return words.empty() || line.size() == 1 || arrows.contains(folded(line));
  const auto is_unit = [&](const std::string& word) { return units.contains(word); };
  if (line.find('=') != std::string::npos || (!words.empty() && ranges::all_of(words, is_unit))) return true;
  // A mark has a serial number or a size, as in D12 or M0921. A room's number has three digits, as in C101.
  const auto digits = ranges::count_if(line, is_digit);
  // A door or a window is also marked with its size and a few letters, as in 2668, 5050 XO or FM甲1021a.
  const auto size = ranges::find_if(line, is_digit);
  const bool has_size = digits == 4 && line.end() - size >= 4 && std::all_of(size, size + 4, is_digit);
  const auto is_code = [](const std::string& word) {
    return word.size() < 3 || (word.size() < 6 && word.starts_with("fm"));
  };
  if (has_size && !is_room_tag && ranges::all_of(words, is_code)) return true;
  if (!words.empty()) return words.size() == 1 && marks.contains(words[0]) && digits != 3;
  // Bare figures are a room's number only as in 101, 2.14 or 1-05. A level has three decimals, or a sign.
  const std::size_t point = line.find('.');
  return !site::is_room_number(line) || !is_digit(line[0]) || digits < 3 || digits > 4 ||
         (point != std::string::npos && (line.size() - point != 3 || line.ends_with('0')));
}

/// "Kitchen" for "Kitchen 12.5 m²".
std::string without_area(const std::string& line) {
  const std::string plain = folded(line);
  const std::size_t unit = line.find_last_of(' ');
  if (unit == std::string::npos || ranges::none_of(std::array{"m2", "м2", "qm", " sf", "sqm"},
                                                   [&](const char* end) { return plain.ends_with(end); }))
    return line;
  const std::size_t figure = is_digit(line[unit + 1]) ? unit : line.find_last_of(' ', unit - 1);
  return figure != std::string::npos && is_digit(line[figure + 1]) ? line.substr(0, figure) : line;
}

}  // namespace

std::vector<Text> with_lines_joined(std::vector<Text> texts) {
  constexpr double widest_leading = 1.9;  // In heights, like the next.
  constexpr double furthest_aside = 3;
  std::vector<site::Segment> points;
  points.reserve(texts.size());
  for (const Text& text : texts) points.push_back({text.at, text.at});
  const site::SegmentIndex index(std::move(points));
  std::vector<std::size_t> next(texts.size(), SIZE_MAX);
  std::vector<bool> follows(texts.size());
  for (std::size_t i = 0; i < texts.size(); ++i) {
    const Text& upper = texts[i];
    const Vec2 under = upper.at + Vec2{0, upper.height};
    for (const std::uint32_t k : index.near(under, furthest_aside * std::min(upper.height, 2.0))) {
      const double leading = (texts[k].at.z - upper.at.z) / upper.height;
      if (follows[k] || texts[k].layer != upper.layer ||
          std::abs(texts[k].height / upper.height - 1) > 0.05 || !(leading > 1 && leading < widest_leading))
        continue;
      follows[next[i] = k] = true;
      break;
    }
  }
  std::vector<Text> joined;
  for (std::size_t i = 0; i < texts.size(); ++i) {
    if (follows[i]) continue;
    Text& text = joined.emplace_back(std::move(texts[i]));
    for (std::size_t k = next[i]; k != SIZE_MAX; k = next[k]) text.words += '\n' + texts[k].words;
  }
  return joined;
}

std::vector<std::string> labels_in(const Text& text) {
  constexpr std::size_t longest = 60;
  static const std::vector<std::string> notes = {"dim", "title", "border", "axis", "grid"};
  static const std::vector<std::string> room_tags = {"room", "area", "space", "iden", "raum", "房"};
  if (text.words.size() > 4 * longest || matches_any(notes, text.layer)) return {};
  std::string name, number;
  for (Lines lines(text.words); lines.next_filled();) {
    const std::string line = without_area(std::string(lines.text()));
    if (line.ends_with(':') && name.empty()) return {};
    if (is_measure(line, matches_any(room_tags, text.layer))) continue;
    if (site::is_room_number(line) && number.empty()) {
      number = line;
    } else {
      name += (name.empty() ? "" : " ") + line;
    }
  }
  constexpr int most_words = 6;
  if (name.size() > longest || std::count(name.begin(), name.end(), ' ') >= most_words) return {};
  std::vector<std::string> labels = {name, number};
  std::erase(labels, "");
  return labels;
}

}  // namespace voxway::dxf
