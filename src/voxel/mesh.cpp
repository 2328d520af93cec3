// Surface meshes. Exposed faces are found 64 at a time, then merged greedily: as wide as possible, then as
// high as possible.
#include <algorithm>
#include <bit>
#include <memory>

#include "base/parallel.hpp"
#include "voxel/chunk.hpp"
#include "voxel/rows.hpp"
#include "voxway/voxel.hpp"

namespace voxway {
namespace voxel {
namespace {

constexpr int side_count = 6;

/// Below this many cells, handing a chunk's sides to other threads costs more than it saves.
constexpr Index parallel_cells = Index{1} << 18;

/// Meshes the faces of a chunk that look one way along `axis`.
template <Axis axis>
class SideMesher {
 public:
  SideMesher(const BitGrid& solid, const Grid3D<std::uint8_t>& materials, const Chunk& chunk, bool positive)
      : solid_(solid),
        materials_(materials.empty() ? nullptr : &materials),
        first_(chunk.first),
        end_(chunk.first + Cell{chunk.size.x, chunk.size.y, chunk.size.z}),
        first_word_(first_.x / word_bits),
        row_words_((end_.x - 1) / word_bits - first_word_ + 1),
        slice_words_(row_words_ * chunk.size.y),
        positive_(positive),
        faces_(new Word[slice_words_ * chunk.size.z]) {}

  std::vector<Quad> quads(const MeshOptions& options) {
    find_faces(BorderedRows(solid_, options.border));
    std::vector<Quad> found;
    const Word* slice = faces_.get();
    for (int z = first_.z; z < end_.z; ++z, slice += slice_words_) {
      const Word* const end = slice + slice_words_;
      const auto has_face = [](Word word) { return word != 0; };
      for (const Word* word = slice; (word = std::find_if(word, end, has_face)) != end;) {
        const std::size_t place = word - slice;
        const int x = (first_word_ + static_cast<int>(place % row_words_)) * word_bits;
        const int y = first_.y + static_cast<int>(place / row_words_);
        while (*word != 0) take({x + std::countr_zero(*word), y, z}, options.greedy, found.emplace_back());
      }
    }
    return found;
  }

 private:
  void find_faces(const BorderedRows& rows) {
    const int step = positive_ ? 1 : -1;
    const Word first_mask = all_bits << first_.x % word_bits;
    const Word last_mask = all_bits >> (-end_.x & (word_bits - 1));
    const std::size_t words = row_words_;
    Word* out = faces_.get();
    for (int z = first_.z; z < end_.z; ++z) {
      for (int y = first_.y; y < end_.y; ++y, out += words) {
        const Word* const own = solid_.row(y, z).data();
        const Word* const front = axis == Axis::x   ? own
                                  : axis == Axis::y ? rows.row(y + step, z)
                                                    : rows.row(y, z + step);
        for (std::size_t i = 0, w = first_word_; i < words; ++i, ++w) {
          out[i] = own[w] & ~(axis != Axis::x ? front[w]
                              : positive_     ? rows.after(own, w)
                                              : rows.before(own, w));
        }
        out[0] &= first_mask;
        out[words - 1] &= last_mask;
      }
    }
  }

  /// Makes the quad that starts at a face, and removes all the faces that it covers.
  void take(Cell first, bool greedy, Quad& quad) {
    const std::uint8_t material = materials_ ? (*materials_)[first] : 1;
    const Cell room = to_slice_axes(end_ - first, axis);
    const int width = greedy ? run(first, room.x, material) : 1;
    constexpr Cell up = from_slice_axes(Cell{0, 1, 0}, axis);
    int height = 0;
    Cell strip = first;
    do {
      clear(strip, width);
      strip = strip + up;
    } while (++height < room.y && greedy && run(strip, width, material) == width);
    quad = {first, width, height, axis, positive_, material};
  }

  Word* word_of(Cell c) const {
    return &faces_[(c.z - first_.z) * slice_words_ + (c.y - first_.y) * row_words_ + (c.x >> 6) -
                   first_word_];
  }

  /// How many faces of one material follow each other from `first` along a quad's width, up to `most`.
  int run(Cell first, int most, std::uint8_t material) const {
    const Word* word = word_of(first);
    int length = 0;
    if constexpr (axis == Axis::x) {
      while (length < most && (word[length * row_words_] >> (first.x & 63) & 1) != 0) ++length;
    } else {
      length = std::countr_one(*word >> (first.x & 63));
      for (int reach = word_bits - (first.x & 63); length == reach && length < most; reach += word_bits) {
        length += std::countr_one(*++word);
      }
      length = std::min(length, most);
    }
    return materials_ ? alike(first, length, material) : length;
  }

  int alike(Cell first, int most, std::uint8_t material) const {
    const std::uint8_t* const cells = &(*materials_)[first];
    const std::size_t stride = axis == Axis::x ? solid_.size().x : 1;
    int length = 0;
    while (length < most && cells[length * stride] == material) ++length;
    return length;
  }

  void clear(Cell first, int width) {
    Word* const word = word_of(first);
    const int bit = first.x & 63;
    if constexpr (axis == Axis::x) {
      for (int i = 0; i < width; ++i) word[i * row_words_] &= ~(Word{1} << bit);
    } else {
      for_each_word(bit, bit + width, [&](int w, Word mask) { word[w] &= ~mask; });
    }
  }

  const BitGrid& solid_;
  const Grid3D<std::uint8_t>* materials_;
  Cell first_;
  Cell end_;
  int first_word_;  // The rows of `faces_` line up with the grid's words, so that nothing has to be shifted.
  std::size_t row_words_;
  std::size_t slice_words_;
  bool positive_;
  std::unique_ptr<Word[]> faces_;
};

std::vector<Quad> mesh_side(const BitGrid& solid, const Grid3D<std::uint8_t>& materials, const Chunk& chunk,
                            std::size_t side, const MeshOptions& options) {
  const bool positive = side % 2 == 1;
  if (side / 2 == 0) return SideMesher<Axis::x>(solid, materials, chunk, positive).quads(options);
  if (side / 2 == 1) return SideMesher<Axis::y>(solid, materials, chunk, positive).quads(options);
  return SideMesher<Axis::z>(solid, materials, chunk, positive).quads(options);
}

}  // namespace
}  // namespace voxel

Cell Quad::normal() const { return from_slice_axes(Cell{0, 0, positive ? 1 : -1}, axis); }

std::array<Cell, 4> Quad::corners() const {
  const Cell origin = positive ? cell + normal() : cell;
  Cell first = from_slice_axes(Cell{width, 0, 0}, axis);
  Cell second = from_slice_axes(Cell{0, height, 0}, axis);
  // Width crossed with height points up the x and z axes, but down y.
  if (positive == (axis == Axis::y)) std::swap(first, second);
  return {origin, origin + first, origin + first + second, origin + second};
}

std::vector<Quad> mesh(const BitGrid& solid, const MeshOptions& options) { return mesh(solid, {}, options); }

std::vector<Quad> mesh(const BitGrid& solid, const Grid3D<std::uint8_t>& materials,
                       const MeshOptions& options) {
  if (!materials.empty() && materials.size() != solid.size()) {
    throw Error("the materials and the solid cells differ in size; give one material for each cell");
  }
  const Chunk chunk = voxel::clipped(options.chunk.value_or(Chunk{{}, solid.size()}), solid.size());
  if (chunk.size.count() == 0) return {};

  std::array<std::vector<Quad>, voxel::side_count> sides;
  const auto mesh_one = [&](std::size_t side) {
    sides[side] = voxel::mesh_side(solid, materials, chunk, side, options);
  };
  if (chunk.size.count() >= voxel::parallel_cells) {
    parallel_for(sides.size(), mesh_one);
  } else {
    for (std::size_t side = 0; side < sides.size(); ++side) mesh_one(side);
  }

  std::size_t count = 0;
  for (const auto& side : sides) count += side.size();
  std::vector<Quad> quads;
  quads.reserve(count);
  for (const auto& side : sides) quads.insert(quads.end(), side.begin(), side.end());
  return quads;
}

}  // namespace voxway
