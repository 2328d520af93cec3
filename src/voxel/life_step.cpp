// Bit-sliced Life. A count is held as one plane of bits for each binary digit, so that every vector
// instruction works on as many cells as it has bits. The neighbourhood is summed along x, then z, then y.
#include "voxel/life_step.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "base/compiler.hpp"
#include "base/parallel.hpp"
#include "voxel/neighbours.hpp"
#include "voxel/rows.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "voxel/life_step.cpp"
#include "voxel/simd.hpp"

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
#if defined(VOXWAY_GNU) && HWY_ARCH_X86 && HWY_TARGET <= HWY_SSE4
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

/// Turns totals into the band's part of slice `z` of the next generation.
template <int digits>
class Judge {
 public:
  HWY_INLINE Judge(const Band& band, int z)
      : values_{hn::Zero(tag), hn::Zero(tag), hn::Zero(tag), hn::Set(tag, all_bits)} {
    for (int i = 0; i < 1 << digits; ++i) terms_[i] = &values_[band.rule.coefficients[i]];
    const int last_z = band.cells.size().z - 1;
    next_in_ = band.cells.row(band.first_y, std::min(z + 2, last_z)).data();
    next_out_ = band.next.row(band.first_y, std::min(z + 1, last_z)).data();
  }

  /// For the vector at word `i` of the band.
  HWY_INLINE Bits lives(std::size_t i, Bits own, const Count& total) {
    // A band's slices lie too far apart for the processor to fetch the next by itself.
    hwy::Prefetch(next_in_ + i);
    hwy::Prefetch(next_out_ + i);
    values_[0b10] = own;
    values_[0b01] = hn::Not(own);
    if constexpr (digits == 3)
      return hn::AndNot(total.eights, evaluate(terms_, total.fours, total.twos, total.ones));
    else
      return evaluate(terms_, total.sixteens, total.eights, total.fours, total.twos, total.ones);
  }

 private:
  Bits values_[4];
  Coefficient terms_[1 << digits];
  const Word* next_in_;
  const Word* next_out_;
};

/// The planes of three slices that follow each other.
struct Ring {
  Word* below;
  Word* here;
  Word* above;
};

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
    const std::size_t slice_words = planes_per_slice * stride_;
    Ring ring = {plane(slices), plane(slices) + slice_words, plane(slices) + 2 * slice_words};
    for (int z = flat ? band_.first_z : band_.first_z - 2; z < band_.end_z; ++z) {
      if (flat) {
        read_slice(z, ring.here);
      } else {
        ring = {ring.here, ring.above, ring.below};
        read_slice(z + 1, ring.above);
      }
      if (z < band_.first_z) continue;
      if (band_.rule.digits > 3) {
        decide<axes, 5>(ring, z);
      } else if (axes == 3 && row_words_ % lanes == 0) {
        decide_by_columns(ring, z);
      } else {
        decide<axes, 3>(ring, z);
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
  static HWY_INLINE Count sum_along_z(const Ring& ring, std::size_t i, std::size_t stride) {
    return add(row_sum<axes - 1>(ring.below + i, stride), row_sum<axes - 1>(ring.above + i, stride),
               row_sum<axes>(ring.here + i, stride));
  }

  template <int axes>
  void store_sums(const Ring ring, Word* out) const {
    const std::size_t words = words_, stride = stride_;
    for (std::size_t i = 0; i < words; i += lanes) {
      const Count sum = sum_along_z<axes>(ring, i, stride);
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

  /// Sums along z and then y, and applies the rule.
  template <int axes, int digits>
  void decide(const Ring ring, int z) const {
    store_sums<axes - 1>(ring, plane(side_sums));
    if constexpr (axes < 3) store_sums<axes>(ring, plane(own_sums));
    const std::size_t row = row_words_, words = row * band_.rows, stride = stride_;
    const Word* const sides = plane(side_sums);
    const Word* const own = plane(axes < 3 ? own_sums : side_sums) + row;
    const Word* const mask = plane(not_padding);
    Word* const out = band_.next.row(band_.first_y, z).data();
    Judge<digits> judge(band_, z);
    for (std::size_t i = 0; i < words; i += lanes) {
      const Count total = add<digits>(load_sum(sides + i, stride), load_sum(own + i, stride),
                                      load_sum(sides + 2 * row + i, stride));
      const Bits alive =
          hn::And(judge.lives(i, hn::LoadU(tag, ring.here + row + i), total), hn::Load(tag, mask + i));
      if (HWY_LIKELY(i + lanes <= words)) {
        hn::StoreU(alive, tag, out + i);
      } else {
        hn::Store(alive, tag, plane(tail));
      }
    }
    std::copy_n(plane(tail), words % lanes, out + words - words % lanes);
  }

  /// The same where rows are whole vectors. Down a column of them, the sums along z can stay in registers.
  /// It serves the full cube with totals below 8; five-digit totals need too many registers to gain.
  void decide_by_columns(const Ring ring, int z) const {
    const std::size_t row = row_words_, words = row * band_.rows, stride = stride_;
    Word* const out = band_.next.row(band_.first_y, z).data();
    Judge<3> judge(band_, z);
    for (std::size_t column = 0; column < row; column += lanes) {
      const Bits mask = hn::Load(tag, plane(not_padding) + column);
      Count before = sum_along_z<3>(ring, column, stride),
            middle = sum_along_z<3>(ring, column + row, stride);
      for (std::size_t i = column; i < words; i += row) {
        const Count after = sum_along_z<3>(ring, i + 2 * row, stride);
        const Bits alive = judge.lives(i, hn::Load(tag, ring.here + row + i), add<3>(before, middle, after));
        hn::StoreU(hn::And(alive, mask), tag, out + i);
        before = middle;
        middle = after;
      }
    }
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
