#include "base/names.hpp"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/sort_stably.hpp"

#ifdef __EMSCRIPTEN__
/// JavaScript has Unicode's tables already. Returns the bytes written.
extern "C" std::size_t voxway_fold(const char* text, std::size_t size, char* out, std::size_t room,
                                   bool strips_accents);
#elif defined(VOXWAY_UTF8PROC)
#include <utf8proc.h>
#endif

namespace voxway {
namespace {

bool is_lower_ascii(char letter) { return letter >= 'a' && letter <= 'z'; }
bool is_upper_ascii(char letter) { return letter >= 'A' && letter <= 'Z'; }
bool is_continuation(char byte) { return (std::uint8_t(byte) & 0xC0) == 0x80; }
/// The letters of two bytes are those of the alphabets that put spaces between words.
bool leads_letter(char byte) { return std::uint8_t(byte) >= 0xC3 && std::uint8_t(byte) <= 0xDF; }

std::string fold_unicode(std::string text, [[maybe_unused]] bool strips_accents) {
#ifdef __EMSCRIPTEN__
  constexpr std::size_t most_growth = 11;  // In UTF-8, by Unicode Standard Annex 15.
  std::string out(most_growth * text.size(), '\0');
  out.resize(voxway_fold(text.data(), text.size(), out.data(), out.size(), strips_accents));
  return out;
#elif defined(VOXWAY_UTF8PROC)
  utf8proc_uint8_t* out = nullptr;
  const utf8proc_ssize_t size =
      utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &out,
                   utf8proc_option_t(UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_COMPAT |
                                     UTF8PROC_CASEFOLD | (strips_accents ? UTF8PROC_STRIPMARK : 0)));
  if (size >= 0) text.assign(reinterpret_cast<const char*>(out), std::size_t(size));
  std::free(out);
  return text;
#else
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

std::string fold(std::string_view name, bool strips_accents) {
  std::string text(name);
  bool ascii = true;
  for (char& letter : text) {
    if (is_upper_ascii(letter)) letter = char(letter - 'A' + 'a');
    ascii = ascii && std::uint8_t(letter) < 0x80;
  }
  return ascii ? text : fold_unicode(std::move(text), strips_accents);
}

/// Each character's bytes as one number, and 0 for spaces and punctuation. There is a 0 at either end.
std::vector<std::uint32_t> characters_of(std::string_view name) {
  std::vector<std::uint32_t> characters(1);
  for (const char byte : unaccented(name) + ' ') {
    const bool is_kept = is_lower_ascii(byte) || (byte >= '0' && byte <= '9') || std::uint8_t(byte) >= 0x80;
    if (!is_continuation(byte) || characters.back() == 0) characters.push_back(0);
    if (is_kept) characters.back() = characters.back() << 8 | std::uint8_t(byte);
  }
  return characters;
}

/// Whether two characters are letters, or digits, of one word. Each ideograph is a word.
bool are_in_one_word(std::uint32_t before, std::uint32_t after) {
  return before != 0 && after != 0 && (before | after) <= 0xFFFF && (before <= '9') == (after <= '9');
}

constexpr std::uint32_t unfinished_word = 1;
constexpr std::uint32_t inside_a_word = 4;
constexpr std::uint32_t slip = 64;
constexpr std::uint32_t no_match = 1 << 20;

/// The least cost of finding a word anywhere in a name (Sellers 1980). A swap of two letters is one slip.
std::uint32_t cost_of_word(std::span<const std::uint32_t> word, std::span<const std::uint32_t> name) {
  const std::size_t width = name.size() - 1;
  // The cell (k, i) is for the first k letters of the word, ending with name[i].
  std::vector<std::uint32_t> costs((word.size() + 1) * width);
  std::uint32_t least = no_match;
  for (std::size_t k = 0; k <= word.size(); ++k) {
    for (std::size_t i = 0; i < width; ++i) {
      const std::size_t cell = k * width + i;
      const bool is_inside = are_in_one_word(name[i], name[i + 1]);
      // A few letters are inside too many words by chance.
      std::uint32_t cost = !is_inside ? 0 : word.size() > 3 ? inside_a_word : no_match;
      if (k > 0) cost = costs[cell - width] + slip;
      if (k > 0 && i > 0)
        cost = std::min(cost, std::min(costs[cell - 1] + slip,
                                       costs[cell - width - 1] + (word[k - 1] == name[i] ? 0 : slip)));
      if (k > 1 && i > 1 && word[k - 1] == name[i - 1] && word[k - 2] == name[i])
        cost = std::min(cost, costs[cell - 2 * width - 2] + slip);
      costs[cell] = cost;
      if (k == word.size()) least = std::min(least, cost + (is_inside ? unfinished_word : 0));
    }
  }
  return least / slip <= (word.size() + 1) / 4 ? least : no_match;
}

}  // namespace

std::string folded(std::string_view name) { return fold(name, false); }
std::string unaccented(std::string_view name) { return fold(name, true); }

Pattern::Pattern(std::string_view text)
    : text_(folded(text)), has_wildcards_(text.find_first_of("*?") != std::string_view::npos) {}

bool Pattern::matches(std::string_view name) const {
  if (text_.empty() || name.empty()) return false;
  return has_wildcards_ ? matches_whole(text_, folded(name)) : starts_a_word(text_, name);
}

std::vector<double> unlikeness(std::string_view typed, std::span<const std::string> names) {
  constexpr std::size_t longest = 1000;  // Bytes.
  const std::vector<std::uint32_t> words = characters_of(typed.substr(0, longest));
  std::vector<double> costs(names.size());
  double limit = no_match;
  for (std::size_t n = 0; n < names.size(); ++n) {
    const std::vector<std::uint32_t> name = characters_of(std::string_view(names[n]).substr(0, longest));
    for (std::size_t first = 1, end = 1; end < words.size() && costs[n] < limit; ++end) {
      if (words[end] != 0) continue;
      if (end > first) costs[n] += cost_of_word({&words[first], end - first}, name);
      first = end + 1;
    }
    if (costs[n] < slip) limit = slip;
  }
  for (double& cost : costs) {
    if (cost >= limit) cost = std::numeric_limits<double>::infinity();
  }
  return costs;
}

Suggestions suggest(std::string_view typed, std::span<const std::string> names) {
  const std::vector<double> costs = unlikeness(typed, names);
  Suggestions found;
  for (const double cost : costs) found.close = found.close || cost < no_match;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (!names[i].empty() && (!found.close || costs[i] < no_match)) found.indices.push_back(i);
  }
  sort_stably(found.indices.begin(), found.indices.end(),
              [&](std::size_t a, std::size_t b) { return costs[a] < costs[b]; });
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
