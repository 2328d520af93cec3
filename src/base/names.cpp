#include "base/names.hpp"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <numeric>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/sort_stably.hpp"

#ifdef __EMSCRIPTEN__
/// JavaScript has Unicode's tables already. Returns the bytes written.
extern "C" std::size_t voxway_fold(const char* text, std::size_t size, char* out, std::size_t room);
#else
#include <utf8proc.h>

#endif

namespace voxway {
namespace {

bool is_lower_ascii(char letter) { return letter >= 'a' && letter <= 'z'; }
bool is_upper_ascii(char letter) { return letter >= 'A' && letter <= 'Z'; }
bool is_continuation(char byte) { return (std::uint8_t(byte) & 0xC0) == 0x80; }
/// The letters of two bytes are those of the alphabets that put spaces between words.
bool leads_letter(char byte) { return std::uint8_t(byte) >= 0xC3 && std::uint8_t(byte) <= 0xDF; }

std::string fold_unicode(std::string text) {
#ifdef __EMSCRIPTEN__
  constexpr std::size_t most_growth = 11;  // In UTF-8, by Unicode Standard Annex 15.
  std::string out(most_growth * text.size(), '\0');
  out.resize(voxway_fold(text.data(), text.size(), out.data(), out.size()));
  return out;
#else
  utf8proc_uint8_t* out = nullptr;
  const utf8proc_ssize_t size = utf8proc_map(
      reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &out,
      utf8proc_option_t(UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD));
  if (size >= 0) text.assign(reinterpret_cast<const char*>(out), std::size_t(size));
  std::free(out);
  return text;
#endif
}

/// A mismatch goes back to the last star, which then takes one more character.
bool matches_whole(std::string_view pattern, std::string_view name) {
  const auto after = [&](std::size_t at) {
    for (++at; at < name.size() && is_continuation(name[at]);) ++at;
    return at;
  };
  std::size_t next = 0;
  std::size_t after_star = std::string_view::npos;
  std::size_t taken = 0;
  for (std::size_t at = 0; at < name.size();) {
    if (next < pattern.size() && pattern[next] == '*') {
      after_star = ++next;
      taken = at;
    } else if (next < pattern.size() && (pattern[next] == '?' || pattern[next] == name[at])) {
      at = pattern[next++] == '?' ? after(at) : at + 1;
    } else if (after_star != std::string_view::npos) {
      next = after_star;
      at = taken = after(taken);
    } else {
      return false;
    }
  }
  return pattern.find_first_not_of('*', next) == std::string_view::npos;
}

bool starts_a_word(const std::string& pattern, std::string_view name) {
  const std::string all = folded(name);
  for (std::size_t at = all.find(pattern); at != std::string::npos; at = all.find(pattern, at + 1)) {
    const bool after_letter =
        at > 0 && (is_lower_ascii(all[at - 1]) || (at > 1 && leads_letter(all[at - 2])));
    if (!after_letter || !(is_lower_ascii(all[at]) || leads_letter(all[at]))) return true;
    for (std::size_t hump = 1; hump < name.size(); ++hump) {
      if (is_lower_ascii(name[hump - 1]) && is_upper_ascii(name[hump]) &&
          folded(name.substr(0, hump)).size() == at)
        return true;
    }
  }
  return false;
}

/// Levenshtein's distance, or 0 if the name holds what was typed.
std::size_t unlikeness(const std::string& typed, const std::string& name) {
  constexpr std::size_t longest = 200;
  if (name.empty() || typed.size() > longest || name.size() > longest) return SIZE_MAX;
  if (name.find(typed) != std::string::npos) return 0;
  std::vector<std::size_t> row(name.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : typed) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      diagonal = std::exchange(
          row[i], std::min({row[i] + 1, row[i - 1] + 1, diagonal + (letter == name[i - 1] ? 0 : 1)}));
    }
  }
  return row.back();
}

}  // namespace

std::string folded(std::string_view name) {
  std::string text(name);
  bool ascii = true;
  for (char& letter : text) {
    if (is_upper_ascii(letter)) letter = char(letter - 'A' + 'a');
    ascii = ascii && std::uint8_t(letter) < 0x80;
  }
  return ascii ? text : fold_unicode(std::move(text));
}

Pattern::Pattern(std::string_view text)
    : text_(folded(text)), has_wildcards_(text.find_first_of("*?") != std::string_view::npos) {}

bool Pattern::matches(std::string_view name) const {
  if (text_.empty() || name.empty()) return false;
  return has_wildcards_ ? matches_whole(text_, folded(name)) : starts_a_word(text_, name);
}

Suggestions suggest(std::string_view typed, std::span<const std::string> names) {
  std::vector<std::pair<std::size_t, std::size_t>> ranked;
  const std::string plain = folded(typed);
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (!names[i].empty()) ranked.emplace_back(unlikeness(plain, folded(names[i])), i);
  }
  sort_stably(ranked.begin(), ranked.end());
  const std::size_t close = 1 + typed.size() / 3;
  Suggestions found = {{}, !ranked.empty() && ranked[0].first <= close};
  for (const auto& [difference, index] : ranked) {
    if (!found.close || difference <= close) found.indices.push_back(index);
  }
  return found;
}

std::string short_list(std::span<const std::string> items) {
  constexpr std::size_t most_listed = 8;
  std::string text;
  for (std::size_t i = 0; i < std::min(items.size(), most_listed); ++i)
    (text += i == 0 ? "" : ", ") += items[i];
  if (items.size() > most_listed) text += " and " + std::to_string(items.size() - most_listed) + " more";
  return text;
}

}  // namespace voxway
