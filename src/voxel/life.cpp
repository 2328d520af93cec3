// Life: its rules as text, and its two grids.
#include <algorithm>
#include <charconv>
#include <string_view>

#include "voxel/life_step.hpp"
#include "voxel/neighbours.hpp"
#include "voxel/rows.hpp"
#include "voxway/voxel.hpp"

namespace voxway {
namespace {

class RuleParser {
 public:
  RuleParser(const std::string& rule, int neighbours) : rule_(rule), neighbours_(neighbours) {
    for (const char letter : rule) {
      if (letter != ' ') text_ += letter == 'b' ? 'B' : letter == 's' ? 'S' : letter;
    }
    has_lists_ = text_.find_first_of(",-") != std::string::npos;
  }

  /// The counts that follow 'B' or 'S', as bits.
  [[nodiscard]] std::uint32_t counts(char letter) const {
    const std::string_view text = text_;
    const std::size_t slash = text.find('/');
    if (slash == std::string::npos) refuse("it has no '/' between birth and survival");
    const std::string_view part = text[0] == letter ? text.substr(0, slash) : text.substr(slash + 1);
    if (!part.starts_with(letter)) refuse(std::string("it has no part that starts with ") + letter);
    return has_lists_ ? from_list(part.substr(1)) : from_digits(part.substr(1));
  }

 private:
  [[noreturn]] void refuse(const std::string& cause) const {
    throw Error("the rule \"" + rule_ + "\" is not valid: " + cause +
                ". Write it like B3/S45, or like B13-14,17-19/S13-26 where counts pass 9");
  }

  [[nodiscard]] int count(std::string_view digits) const {
    unsigned value = 0;
    const auto read = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    if (digits.empty()) refuse("a count is missing");
    if (read.ptr != digits.data() + digits.size()) refuse("it has something other than a count after B or S");
    if (read.ec != std::errc{} || value > static_cast<unsigned>(neighbours_)) {
      refuse("the count " + std::string(digits) + " is above the " + std::to_string(neighbours_) +
             " neighbours of a cell");
    }
    return static_cast<int>(value);
  }

  [[nodiscard]] std::uint32_t from_digits(std::string_view digits) const {
    std::uint32_t bits = 0;
    for (std::size_t i = 0; i < digits.size(); ++i) bits |= 1U << count(digits.substr(i, 1));
    // Nobody lists the counts 1 and 0 as "10", so that was probably meant as ten.
    const std::string both(digits);
    if (neighbours_ > 9 && (both == "10" || both == "11" || both == "20" || both == "21" || both == "22")) {
      refuse(both + " could be one count or two; write " + both + "-" + both + " for one");
    }
    return bits;
  }

  [[nodiscard]] std::uint32_t from_list(std::string_view list) const {
    std::uint32_t bits = 0;
    while (!list.empty()) {
      const std::string_view item = list.substr(0, list.find(','));
      const std::size_t dash = item.find('-');
      const int low = count(item.substr(0, dash));
      const int high = dash == std::string::npos ? low : count(item.substr(dash + 1));
      if (low > high) refuse("the range " + std::string(item) + " runs backwards");
      bits |= static_cast<std::uint32_t>(voxel::bits_between(low, high + 1));
      list.remove_prefix(std::min(item.size() + 1, list.size()));
    }
    return bits;
  }

  const std::string& rule_;
  int neighbours_;
  std::string text_;
  bool has_lists_;
};

}  // namespace

Life::Life(BitGrid cells, const LifeOptions& options)
    : cells_(std::move(cells)),
      next_(cells_.size()),
      neighbours_(voxel::checked_neighbours(options.neighbours)),
      border_(options.border) {
  const RuleParser parser(options.rule, neighbours_);
  birth_ = parser.counts('B');
  survival_ = parser.counts('S');
}

void Life::step() {
  voxel::life_step(cells_, {birth_, survival_, neighbours_}, border_, next_);
  std::swap(cells_, next_);
}

}  // namespace voxway
