// The bodies of a crowd at one moment, in a spatial hash (Teschner et al., 2003).
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

#include "geometry/polygon.hpp"

namespace voxway::crowd {

/// Who has right of way: a person's own, or that of the leader whom they make way for.
struct Precedence {
  double rank = infinity;  ///< The lower goes first.
  std::uint32_t leader = 0;
  float stalled = 0;  ///< Seconds since the leader last got on.
  std::int16_t priority = 0;
  std::int16_t urgency = 0;
};

/// What others can see of a person.
struct SeenBody {
  enum class Kind : std::uint8_t {
    walker,
    stander,
    driven,
    rider,
    landing  ///< No body, but the room that a rider is about to need.
  };

  Vec2 at;
  float feet;
  float height;  ///< Those whose feet are further above or below are on another deck.
  float radius;
  float speed;
  std::uint32_t id;
  std::uint32_t index;       ///< Among those who are not gone.
  std::uint32_t stands_for;  ///< The tag of the goal at which they stand, or 0.
  Kind kind;
  Vec2 goal;
  Vec2 wish;
  Precedence precedence;
};

class BodyHash {
 public:
  /// No body counts as higher on level floor, as none can stand that near over another.
  static constexpr double same_storey = 1.3;

  /// Empties it, for about this many bodies that mostly look no further than `side`.
  void reset(std::size_t count, double side) {
    std::size_t slots = 16;
    while (slots < 2 * count) slots *= 2;
    firsts_.assign(slots, -1);
    entries_.clear();
    bodies_.clear();
    inverse_ = 1 / side;
  }

  void add(const SeenBody& body) {
    const std::uint32_t key = key_of(square(body.at.x), layer(body.feet), square(body.at.z));
    std::int32_t& first = firsts_[key & (firsts_.size() - 1)];
    entries_.push_back({body.at, body.feet, body.height, key, first});
    bodies_.push_back(body);
    first = std::int32_t(entries_.size() - 1);
  }

  /// Those on the deck of a body of this height whose centres are within `reach` in plan. They last until the
  /// next is added.
  std::span<const SeenBody* const> find(Point feet, double height, double reach,
                                        std::vector<const SeenBody*>& storage) const {
    if (storage.size() <= bodies_.size()) storage.resize(bodies_.size() + 1);
    const SeenBody** const found = storage.data();
    std::size_t count = 0;
    const Vec2 at = plan(feet);
    for (std::int32_t y = layer(feet.y - height), top = layer(feet.y + height); y <= top; ++y) {
      for (std::int32_t z = square(at.z - reach), last_z = square(at.z + reach); z <= last_z; ++z) {
        for (std::int32_t x = square(at.x - reach), last_x = square(at.x + reach); x <= last_x; ++x) {
          const std::uint32_t key = key_of(x, y, z);
          for (std::int32_t i = firsts_[key & (firsts_.size() - 1)]; i >= 0; i = entries_[i].next) {
            const Entry& entry = entries_[i];
            found[count] = &bodies_[i];
            // A branch here would be guessed wrongly half the time.
            count += int(dot(entry.at - at, entry.at - at) < reach * reach) & int(entry.key == key) &
                     int(std::abs(entry.feet - feet.y) < std::min<double>(height, entry.height));
          }
        }
      }
    }
    return {found, count};
  }

 private:
  struct Entry {
    Vec2 at;
    float feet;
    float height;
    std::uint32_t key;
    std::int32_t next;
  };

  static std::int32_t floor_of(double value) {
    return std::int32_t(value) - int(value < std::int32_t(value));
  }
  [[nodiscard]] std::int32_t square(double at) const { return floor_of(at * inverse_); }
  /// Most floors are near a height of 0, which is in the middle of a layer.
  static std::int32_t layer(double height) { return floor_of(height * (1 / (2.2 * same_storey)) + 0.5); }
  /// No two squares that are near each other have the same.
  static std::uint32_t key_of(std::int32_t x, std::int32_t y, std::int32_t z) {
    return std::uint32_t(x) + std::uint32_t(z) * 0x9E3779B1U + std::uint32_t(y) * 0x85EBCA77U;
  }

  std::vector<std::int32_t> firsts_;
  std::vector<Entry> entries_;
  std::vector<SeenBody> bodies_;
  double inverse_ = 1;
};

}  // namespace voxway::crowd
