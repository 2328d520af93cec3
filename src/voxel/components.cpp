// Connected components, by union-find over the runs of solid cells along x (He, Chao and Suzuki, 2008).
// Runs are never listed: a run's number is a count of the bits at which runs start, and the places where
// the runs of two rows touch are found 64 cells at a time.
#include <algorithm>
#include <limits>
#include <memory>
#include <numeric>
#include <utility>
#include <vector>

#include "base/parallel.hpp"
#include "voxel/neighbours.hpp"
#include "voxel/rows.hpp"
#include "voxway/voxel.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "voxel/components.cpp"
#include "voxel/simd.hpp"

HWY_BEFORE_NAMESPACE();
namespace voxway::voxel::HWY_NAMESPACE {
namespace {

/// One word of a row.
struct Stretch {
  Word cells = 0;
  Word shifted = 0;  ///< The cells at x - 1.
  std::uint32_t runs_before = 0;

  [[nodiscard]] Word starts() const { return cells & ~shifted; }
  [[nodiscard]] Word near() const { return cells | shifted; }
  /// The number, from 1, of the last run to start at or before the lowest set bit of `bits`.
  [[nodiscard]] std::uint32_t run_at(Word bits) const {
    return runs_before + static_cast<std::uint32_t>(hwy::PopCount(starts() & (bits ^ (bits - 1))));
  }
};

/// One bit for each pair of runs that share an x.
HWY_INLINE Word overlaps(const Stretch& a, const Stretch& b) {
  return (a.starts() & b.cells) | (b.starts() & a.cells);
}

/// The same, with the pairs in which one run starts right after the other ends.
HWY_INLINE Word contacts(const Stretch& a, const Stretch& b) {
  return (a.starts() & b.near()) | (b.starts() & a.near());
}

class Labeller {
 public:
  Labeller(const BitGrid& solid, int neighbours)
      : size_(solid.size()),
        words_(solid.words().data()),
        row_(solid.words_per_row()),
        slice_(row_ * size_.y),
        neighbours_(neighbours),
        runs_before_(slice_ * size_.z + 1) {}

  Components label() {
    constexpr int slices_per_task = 32;
    count_runs();
    // A task joins only its own runs, so tasks share nothing. The seams between them come after.
    parallel_for(hwy::DivCeil(size_.z, slices_per_task), [&](std::size_t task) {
      const int first = static_cast<int>(task) * slices_per_task;
      for (int z = first; z < std::min(first + slices_per_task, size_.z); ++z) {
        join_within(z);
        if (z > first) join_to_previous(z);
      }
    });
    for (int z = slices_per_task; z < size_.z; z += slices_per_task) join_to_previous(z);
    const std::uint32_t count = number_roots();
    Components result = {Grid3D<std::uint32_t>(size_), count};
    parallel_for(size_.z, [&](std::size_t z) { paint(static_cast<int>(z), result.labels); });
    return result;
  }

 private:
  /// Word `i` of the grid, which is word `w` of its row.
  HWY_INLINE Stretch stretch(std::size_t i, std::size_t w) const {
    return {words_[i], words_[i] << 1 | (w > 0 ? words_[i - 1] >> (word_bits - 1) : 0), runs_before_[i]};
  }

  void count_runs() {
    std::uint64_t runs = 0;
    for (std::size_t row = 0; row < slice_ * size_.z; row += row_) {
      for (std::size_t w = 0; w < row_; ++w) {
        runs += hwy::PopCount(stretch(row + w, w).starts());
        runs_before_[row + w + 1] = static_cast<std::uint32_t>(runs);
      }
    }
    if (runs >= std::numeric_limits<std::uint32_t>::max()) {
      throw Error("the grid has more than 2^32 separate runs of solid cells; label it in parts",
                  Error::Code::too_large);
    }
    parents_.reset(new std::uint32_t[runs + 1]);
    detail::prefer_huge_pages(parents_.get(), runs * sizeof(std::uint32_t));
  }

  /// Rem's algorithm, with splicing. A parent is never above its child, so a root is its set's first run.
  HWY_INLINE void join(const Stretch& a, const Stretch& b, Word places) const {
    std::uint32_t* const parents = parents_.get();
    for (; places != 0; places &= places - 1) {
      std::uint32_t one = a.run_at(places), other = b.run_at(places);
      while (parents[one] != parents[other]) {
        if (parents[one] < parents[other]) std::swap(one, other);
        const std::uint32_t next = std::exchange(parents[one], parents[other]);
        one = next;
      }
    }
  }

  void join_within(int z) const {
    const std::size_t first = z * slice_, end = first + slice_;
    std::iota(&parents_[runs_before_[first]] + 1, &parents_[runs_before_[end]] + 1, runs_before_[first] + 1);
    const bool diagonal = neighbours_ > 6;
    for (std::size_t row = first + row_; row < end; row += row_) {
      for (std::size_t w = 0; w < row_; ++w) {
        const Stretch a = stretch(row + w, w), b = stretch(row - row_ + w, w);
        join(a, b, diagonal ? contacts(a, b) : overlaps(a, b));
      }
    }
  }

  /// Leaves out each pair that is already joined through the other rows of a square of four.
  void join_to_previous(int z) const {
    if (is_flat(neighbours_)) return;
    const std::size_t first = z * slice_;
    for (std::size_t row = first; row < first + slice_; row += row_) {
      for (std::size_t w = 0, i = row; w < row_; ++w, ++i) {
        const Stretch a = stretch(i, w), b = stretch(i - slice_, w);
        const Stretch beside_a = row > first ? stretch(i - row_, w) : Stretch{};
        const Stretch beside_b = row > first ? stretch(i - row_ - slice_, w) : Stretch{};
        if (neighbours_ == 6) {
          join(a, b, overlaps(a, b) & ~(beside_a.cells & beside_b.cells));
          continue;
        }
        const auto across = [&](const Stretch& p, const Stretch& q) {
          return neighbours_ == 26 ? contacts(p, q) : overlaps(p, q);
        };
        join(a, b, contacts(a, b) & ~(beside_a.near() & beside_b.near()));
        join(a, beside_b, across(a, beside_b) & ~(beside_a.near() | b.near()));
        join(beside_a, b, across(beside_a, b) & ~(a.near() | beside_b.near()));
      }
    }
  }

  /// Replaces each run's parent with its label.
  std::uint32_t number_roots() const {
    std::uint32_t* const parents = parents_.get();
    std::uint32_t count = 0;
    for (std::uint32_t run = 1, last = runs_before_.back(); run <= last; ++run) {
      const std::uint32_t parent = parents[run];
      parents[run] = count + 1;  // What a root reads as its own label.
      parents[run] = parents[parent];
      count += parent == run;
    }
    return count;
  }

  void paint(int z, Grid3D<std::uint32_t>& labels) const {
    for (int y = 0; y < size_.y; ++y) {
      std::uint32_t* out = &labels[Cell{0, y, z}];
      for (std::size_t w = 0, i = z * slice_ + y * row_; w < row_; ++w, ++i, out += word_bits) {
        const Stretch here = stretch(i, w);
        if (here.cells == all_bits) {
          std::fill_n(out, word_bits, parents_[here.run_at(1)]);
          continue;
        }
        for (Word cells = here.cells; cells != 0; cells &= cells - 1) {
          out[hwy::Num0BitsBelowLS1Bit_Nonzero64(cells)] = parents_[here.run_at(cells)];
        }
      }
    }
  }

  Size size_;
  const Word* words_;
  std::size_t row_;  // In words, like `slice_`.
  std::size_t slice_;
  int neighbours_;
  std::vector<std::uint32_t> runs_before_;  // For each word.
  std::unique_ptr<std::uint32_t[]> parents_;
};

Components label_runs(const BitGrid& solid, int neighbours) { return Labeller(solid, neighbours).label(); }

}  // namespace
}  // namespace voxway::voxel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace voxway {
namespace voxel {
namespace {

HWY_EXPORT(label_runs);

Components label(const BitGrid& solid, int neighbours) {
  return HWY_DYNAMIC_DISPATCH(label_runs)(solid, neighbours);
}

}  // namespace
}  // namespace voxel

Components components(const BitGrid& solid, int neighbours) {
  voxel::checked_neighbours(neighbours);
  return solid.empty() ? Components{Grid3D<std::uint32_t>(solid.size())} : voxel::label(solid, neighbours);
}

}  // namespace voxway
#endif
