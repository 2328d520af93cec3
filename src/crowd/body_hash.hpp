// The bodies of a crowd at one moment, in a spatial hash (Teschner et al., 2003).
#pragma once

#include <cmath>
#include <cstdint>
#include <vector>

#include "geometry/vector.hpp"

namespace voxway::crowd {

/// What others can see of a person.
struct SeenBody {
  Vec2 at;
  Vec2 goal;
  Vec2 wish;
  double rank;
  float height;
  float radius;
  std::uint32_t id;
  std::uint32_t leader;
  bool standing;
};

class BodyHash {
 public:
  /// Feet that differ by more than this are on different storeys.
  static constexpr double same_storey = 1.3;

  /// Empties it, for about this many bodies that mostly look no further than `side`.
  void reset(std::size_t count, double side) {
    std::size_t slots = 16;
    while (slots < 2 * count) slots *= 2;
    firsts_.assign(slots, -1);
    entries_.clear();
    inverse_ = 1 / side;
  }

  void add(const SeenBody& body) {
    const Key key = {square(body.at.x), layer(body.height), square(body.at.z)};
    std::int32_t& first = firsts_[slot_of(key)];
    entries_.push_back({body, key, first});
    first = std::int32_t(entries_.size() - 1);
  }

  /// Calls `visit(body)` for each on the same storey whose centre is within `reach` in plan.
  template <class Visit>
  void near(Point feet, double reach, Visit visit) const {
    const Vec2 at = plan(feet);
    for (std::int32_t y = layer(feet.y - same_storey); y <= layer(feet.y + same_storey); ++y) {
      for (std::int32_t z = square(at.z - reach); z <= square(at.z + reach); ++z) {
        for (std::int32_t x = square(at.x - reach); x <= square(at.x + reach); ++x) {
          const Key key = {x, y, z};
          for (std::int32_t i = firsts_[slot_of(key)]; i >= 0; i = entries_[i].next) {
            const SeenBody& body = entries_[i].body;
            if (dot(body.at - at, body.at - at) < reach * reach && entries_[i].key == key &&
                std::abs(body.height - feet.y) < same_storey)
              visit(body);
          }
        }
      }
    }
  }

 private:
  struct Key {
    std::int32_t x;
    std::int32_t y;
    std::int32_t z;
    bool operator==(const Key&) const = default;
  };
  struct Entry {
    SeenBody body;
    Key key;
    std::int32_t next;
  };

  [[nodiscard]] std::int32_t square(double at) const { return std::int32_t(std::floor(at * inverse_)); }
  /// Most floors are near a height of 0, which is in the middle of a layer.
  static std::int32_t layer(double height) {
    return std::int32_t(std::floor(height / (2.2 * same_storey) + 0.5));
  }
  [[nodiscard]] std::size_t slot_of(Key key) const {
    return (std::uint32_t(key.x) + std::uint32_t(key.z) * 0x9E3779B1U + std::uint32_t(key.y) * 0x85EBCA77U) &
           (firsts_.size() - 1);
  }

  std::vector<std::int32_t> firsts_;
  std::vector<Entry> entries_;
  double inverse_ = 1;
};

}  // namespace voxway::crowd
