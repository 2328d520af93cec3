// Bit-sliced Life. A count is held as one plane of bits for each binary digit, so that every vector
// instruction works on as many cells as it has bits. The neighbourhood is summed along x, then z, then y.
#include "voxel/life_step.hpp"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "base/parallel.hpp"
#include "voxel/neighbours.hpp"
#include "voxel/rows.hpp"
#include "voxel/simd_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "voxel/life_step.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#ifndef VOXWAY_LIFE_STEP_ONCE
#define VOXWAY_LIFE_STEP_ONCE
namespace voxway::voxel {
namespace {

/// A rule as a polynomial over GF(2), its algebraic normal form, which takes no branch to evaluate. Its
/// variables are the digits of the total, which counts a cell with its neighbours.
struct Polynomial {
  int digits = 3;  ///< Totals with more digits than this give a dead cell.
  /// Each depends on the cell itself: bit 0 is its value for a dead cell, and bit 1 for a live one.
  std::array<std::uint8_t, 32> coefficients = {};
};

Polynomial polynomial_of(const LifeRule& rule) {
  Polynomial polynomial;
  auto& terms = polynomial.coefficients;
  const Word survival = Word{rule.survival} << 1;
  while (((rule.birth | survival) >> (1 << polynomial.digits)) != 0) ++polynomial.digits;
  for (std::size_t i = 0; i < terms.size(); ++i) terms[i] = (rule.birth >> i & 1) | (survival >> i & 1) << 1;
  for (std::size_t variable = 1; variable < terms.size(); variable *= 2) {
    for (std::size_t i = 0; i < terms.size(); ++i) {
      if ((i & variable) != 0) terms[i] ^= terms[i ^ variable];
    }
  }
  return polynomial;
}

/// One task: a band of rows, through a run of slices.
struct Band {
  const BitGrid& cells;
  BitGrid& next;
  const Polynomial& rule;
  int neighbours;
  Border border;
  int first_y;
  int rows;
  int first_z;
  int end_z;
};

}  // namespace
}  // namespace voxway::voxel
#endif

HWY_BEFORE_NAMESPACE();
namespace voxway::voxel::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::ScalableTag<Word>;
using Bits = hn::Vec<Tag>;
constexpr Tag tag;
constexpr std::size_t cache_line_words = 8;
constexpr std::size_t lanes = hn::MaxLanes(tag);

/// Keeps GCC from loading a vector again for each use, since loads limit this kernel.
HWY_INLINE Bits load(const Word* at) {
  Bits bits = hn::LoadU(tag, at);
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_SSE4
  asm("" : "+x"(bits.raw));
#endif
  return bits;
}

/// A count for each cell, lowest digit first. The compiler drops the work on digits that are always zero.
struct Count {
  Bits ones, twos, fours, eights, sixteens;
};

struct DigitSum {
  Bits digit, carry;
};

HWY_INLINE DigitSum add_digits(Bits a, Bits b, Bits c) {
  const Bits either = hn::Xor(a, b);
  return {hn::Xor(either, c), hn::Or(hn::And(a, b), hn::And(either, c))};
}

/// Each term is below 16, and the sum below 32. With 3 `digits`, `eights` only says that the sum is 8 or
/// more.
template <int digits = 5>
HWY_INLINE Count add(const Count& a, const Count& b, const Count& c) {
  const DigitSum ones = add_digits(a.ones, b.ones, c.ones);
  const DigitSum twos = add_digits(a.twos, b.twos, c.twos);
  const DigitSum fours = add_digits(a.fours, b.fours, c.fours);
  const DigitSum all_twos = add_digits(twos.digit, ones.carry, hn::Zero(tag));
  const DigitSum all_fours = add_digits(twos.carry, all_twos.carry, fours.digit);
  if constexpr (digits == 3) {
    const Bits more = hn::Or3(fours.carry, all_fours.carry, hn::Or3(a.eights, b.eights, c.eights));
    return {ones.digit, all_twos.digit, all_fours.digit, more, hn::Zero(tag)};
  }
  const DigitSum eights = add_digits(a.eights, b.eights, c.eights);
  const DigitSum all_eights = add_digits(fours.carry, all_fours.carry, eights.digit);
  return {ones.digit, all_twos.digit, all_fours.digit, all_eights.digit,
          hn::Or(eights.carry, all_eights.carry)};
}

/// Points to the vector that a coefficient stands for. To load it is cheaper than to work it out.
using Coefficient = const Bits*;

HWY_INLINE Bits evaluate(const Coefficient* terms) { return **terms; }

/// The variables come highest first.
template <class... Lower>
HWY_INLINE Bits evaluate(const Coefficient* terms, Bits highest, Lower... lower) {
  const Bits factor = evaluate(terms + (1 << sizeof...(lower)), lower...);
  return hn::Xor(evaluate(terms, lower...), hn::And(highest, factor));
}

template <int digits>
HWY_INLINE Bits lives(const Coefficient* terms, const Count& total) {
  if constexpr (digits == 3)
    return hn::AndNot(total.eights, evaluate(terms, total.fours, total.twos, total.ones));
  return evaluate(terms, total.sixteens, total.eights, total.fours, total.twos, total.ones);
}

/// Steps a band. Each plane holds the band's rows end to end, with one more row above and below.
class BandStepper {
 public:
  explicit BandStepper(const Band& band)
      : band_(band),
        rows_(band.cells, band.border),
        row_words_(band.cells.words_per_row()),
        words_(row_words_ * (band.rows + 2)),
        // Loads reach a row past either end of a plane. What they find there is masked or never used.
        stride_(hwy::RoundUpTo(words_ + lanes, lanes)),
        storage_(stride_ * plane_count + 2 * row_words_ + lanes) {
    const auto address = reinterpret_cast<std::uintptr_t>(storage_.data() + row_words_) / sizeof(Word);
    planes_ = storage_.data() + row_words_ + (lanes - address % lanes) % lanes;
    const Word mask = band.cells.last_word_mask();
    std::fill_n(plane(not_padding), words_, all_bits);
    for (std::size_t row = 0; row < words_; row += row_words_) {
      plane(first_cells)[row] = 1;
      plane(last_cells)[row + row_words_ - 1] = mask ^ mask >> 1;
      plane(not_padding)[row + row_words_ - 1] = mask;
    }
  }

  /// `axes` is the most axes along which a neighbour differs from its cell.
  template <int axes>
  void run() {
    const bool flat = is_flat(band_.neighbours);
    Word* below = plane(slices);
    Word* here = below + planes_per_slice * stride_;
    Word* above = here + planes_per_slice * stride_;
    for (int z = flat ? band_.first_z : band_.first_z - 2; z < band_.end_z; ++z) {
      if (flat) {
        read_slice(z, here);
      } else {
        below = std::exchange(here, std::exchange(above, below));
        read_slice(z + 1, above);
      }
      if (z < band_.first_z) continue;
      sum_along_z<axes - 1>(below, here, above, plane(side_sums));
      if constexpr (axes < 3) sum_along_z<axes>(below, here, above, plane(own_sums));
      if (band_.rule.digits == 3) {
        decide<axes, 3>(here, z);
      } else {
        decide<axes, 5>(here, z);
      }
    }
  }

 private:
  static constexpr int planes_per_slice = 3;  // Its cells, and the two digits of their sums along x.
  enum Plane {
    first_cells,
    last_cells,
    not_padding,
    tail,  // Takes the last vector of a band, if the grid has no room for all of it.
    slices,
    side_sums = slices + 3 * planes_per_slice,  // What a row adds to the rows beside it: four digits.
    own_sums = side_sums + 4,                   // What it adds to itself, where that differs.
    plane_count = own_sums + 4
  };

  Word* plane(Plane which) const { return planes_ + which * stride_; }

  void read_slice(int z, Word* slice) {
    for (const int y : {band_.first_y - 1, band_.first_y + band_.rows}) {
      std::copy_n(rows_.row(y, z), row_words_, slice + (y - band_.first_y + 1) * row_words_);
      const Word* const next = rows_.row(y, z + 1);
      for (std::size_t w = 0; w < row_words_; w += cache_line_words) hwy::Prefetch(next + w);
      hwy::Prefetch(next + row_words_ - 1);
    }
    if (band_.border == Border::wrap || band_.cells.size().contains({0, 0, z})) {
      std::copy_n(rows_.row(band_.first_y, z), row_words_ * band_.rows, slice + row_words_);
    } else {
      std::fill_n(slice + row_words_, row_words_ * band_.rows, band_.border == Border::fill ? all_bits : 0);
    }
    if (band_.border == Border::ignore) sum_along_x<Border::ignore>(slice);
    if (band_.border == Border::fill) sum_along_x<Border::fill>(slice);
    if (band_.border == Border::wrap) sum_along_x<Border::wrap>(slice);
  }

  template <Border border>
  void sum_along_x(Word* slice) const {
    const std::size_t words = words_, stride = stride_, across = row_words_ - 1;
    const int last_bit = (band_.cells.size().x - 1) % word_bits;
    const Word* const firsts = plane(first_cells);
    const Word* const lasts = plane(last_cells);
    for (std::size_t i = 0; i < words; i += lanes) {
      const Word* const at = slice + i;
      const Bits own = load(at), first = hn::Load(tag, firsts + i), last = hn::Load(tag, lasts + i);
      Bits before = hn::Or(hn::Add(own, own), hn::ShiftRight<word_bits - 1>(hn::LoadU(tag, at - 1)));
      Bits after = hn::Or(hn::ShiftRight<1>(own), hn::ShiftLeft<word_bits - 1>(hn::LoadU(tag, at + 1)));
      before = border == Border::fill ? hn::Or(first, before) : hn::AndNot(first, before);
      after = border == Border::fill ? hn::Or(last, after) : hn::AndNot(last, after);
      if constexpr (border == Border::wrap) {
        before = hn::OrAnd(before, first, hn::ShiftRightSame(hn::LoadU(tag, at + across), last_bit));
        after = hn::OrAnd(after, last, hn::ShiftLeftSame(hn::LoadU(tag, at - across), last_bit));
      }
      const DigitSum sum = add_digits(before, own, after);
      hn::Store(sum.digit, tag, slice + stride + i);
      hn::Store(sum.carry, tag, slice + 2 * stride + i);
    }
  }

  /// What a row of a slice adds to a total, if neighbours in it may differ along `axes` more axes.
  template <int axes>
  static HWY_INLINE Count row_sum(const Word* at, std::size_t stride) {
    const Bits none = hn::Zero(tag);
    if constexpr (axes >= 1) return {load(at + stride), load(at + 2 * stride), none, none, none};
    return {axes == 0 ? load(at) : none, none, none, none, none};
  }

  template <int axes>
  void sum_along_z(const Word* below, const Word* here, const Word* above, Word* out) const {
    const std::size_t words = words_, stride = stride_;
    for (std::size_t i = 0; i < words; i += lanes) {
      const Count sum = add(row_sum<axes - 1>(below + i, stride), row_sum<axes - 1>(above + i, stride),
                            row_sum<axes>(here + i, stride));
      hn::Store(sum.ones, tag, out + i);
      hn::Store(sum.twos, tag, out + stride + i);
      hn::Store(sum.fours, tag, out + 2 * stride + i);
      hn::Store(sum.eights, tag, out + 3 * stride + i);
    }
  }

  static HWY_INLINE Count load_sum(const Word* at, std::size_t stride) {
    return {load(at), load(at + stride), load(at + 2 * stride), hn::LoadU(tag, at + 3 * stride),
            hn::Zero(tag)};
  }

  /// Sums along y and applies the rule, which gives the band's part of slice `z`.
  template <int axes, int digits>
  void decide(const Word* here, int z) const {
    const std::size_t row = row_words_, words = row * band_.rows, stride = stride_;
    const Word* const sides = plane(side_sums);
    const Word* const own = plane(axes < 3 ? own_sums : side_sums) + row;
    const Word* const mask = plane(not_padding);
    Bits values[] = {hn::Zero(tag), hn::Zero(tag), hn::Zero(tag), hn::Set(tag, all_bits)};
    Coefficient terms[1 << digits];
    for (int i = 0; i < 1 << digits; ++i) terms[i] = &values[band_.rule.coefficients[i]];
    Word* const out = band_.next.row(band_.first_y, z).data();
    // A band's slices lie too far apart for the processor to fetch the next by itself.
    const int last_z = band_.cells.size().z - 1;
    const Word* const next_in = band_.cells.row(band_.first_y, std::min(z + 2, last_z)).data();
    const Word* const next_out = band_.next.row(band_.first_y, std::min(z + 1, last_z)).data();
    for (std::size_t i = 0; i < words; i += lanes) {
      hwy::Prefetch(next_in + i);
      hwy::Prefetch(next_out + i);
      values[0b10] = hn::LoadU(tag, here + row + i);
      values[0b01] = hn::Not(values[0b10]);
      const Count total = add<digits>(load_sum(sides + i, stride), load_sum(own + i, stride),
                                      load_sum(sides + 2 * row + i, stride));
      const Bits alive = hn::And(lives<digits>(terms, total), hn::Load(tag, mask + i));
      if (HWY_LIKELY(i + lanes <= words)) {
        hn::StoreU(alive, tag, out + i);
      } else {
        hn::Store(alive, tag, plane(tail));
      }
    }
    std::copy_n(plane(tail), words % lanes, out + words - words % lanes);
  }

  const Band& band_;
  BorderedRows rows_;
  std::size_t row_words_;
  std::size_t words_;
  std::size_t stride_;
  std::vector<Word> storage_;
  Word* planes_;  // Aligned to a vector.
};

void step_band(const Band& band) {
  BandStepper stepper(band);
  if (band.neighbours <= 6) return stepper.run<1>();
  if (band.neighbours == 18) return stepper.run<2>();
  stepper.run<3>();
}

}  // namespace
}  // namespace voxway::voxel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace voxway::voxel {

HWY_EXPORT(step_band);

void life_step(const BitGrid& cells, const LifeRule& rule, Border border, BitGrid& next) {
  constexpr std::size_t band_words = 256;  // Keeps the planes of a band in the first-level cache.
  constexpr int fewest_rows = 8;           // A band also reads the two rows beside it.
  constexpr int slices_per_task = 64;
  if (cells.empty()) return;
  const Size size = cells.size();
  const Polynomial polynomial = polynomial_of(rule);
  const int rows = std::max(fewest_rows, static_cast<int>(band_words / cells.words_per_row()));
  const std::size_t bands = hwy::DivCeil(size.y, rows);
  parallel_for(bands * hwy::DivCeil(size.z, slices_per_task), [&](std::size_t task) {
    const int y = static_cast<int>(task % bands) * rows;
    const int z = static_cast<int>(task / bands) * slices_per_task;
    const Band band = {cells,
                       next,
                       polynomial,
                       rule.neighbours,
                       border,
                       y,
                       std::min(rows, size.y - y),
                       z,
                       std::min(z + slices_per_task, size.z)};
    HWY_DYNAMIC_DISPATCH(step_band)(band);
  });
}

}  // namespace voxway::voxel
#endif
