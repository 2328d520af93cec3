#include "geometry/predicates.hpp"

#include <array>
#include <utility>

namespace voxway {
namespace {

/// An exact sum, held as doubles that share no binary digit, the smallest first.
class Expansion {
 public:
  /// Dekker's product: the rounded result, and what rounding dropped.
  void add_product(double a, double b) {
    const double product = a * b;
    const auto [a_high, a_low] = halves(a);
    const auto [b_high, b_low] = halves(b);
    add(a_low * b_low - (((product - a_high * b_high) - a_low * b_high) - a_high * b_low));
    add(product);
  }

  /// It has the sign of the sum.
  [[nodiscard]] double largest() const { return count_ == 0 ? 0 : terms_[count_ - 1]; }

 private:
  /// Two numbers of 26 bits, whose products are exact.
  static std::pair<double, double> halves(double value) {
    const double spread = value * 134217729.0;
    const double high = spread - (spread - value);
    return {high, value - high};
  }

  void add(double value) {
    int kept = 0;
    for (int i = 0; i < count_; ++i) {
      const double sum = value + terms_[i];
      const double taken = sum - value;
      const double dropped = (value - (sum - taken)) + (terms_[i] - taken);
      if (dropped != 0) terms_[kept++] = dropped;
      value = sum;
    }
    if (value != 0) terms_[kept++] = value;
    count_ = kept;
  }

  std::array<double, 12> terms_ = {};
  int count_ = 0;
};

}  // namespace

double exact_orientation(Vec2 a, Vec2 b, Vec2 c) {
  if (((a.x == b.x || a.z == c.z) && (a.z == b.z || a.x == c.x)) || b == c) return 0;
  Expansion area;
  Vec2 from = c;
  for (const Vec2 to : {a, b, c}) {
    area.add_product(from.x, to.z);
    area.add_product(-from.z, to.x);
    from = to;
  }
  return area.largest();
}

bool is_in_circle(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
  constexpr double error_bound = 1.2e-15;  // Ten roundings.
  double determinant = 0;
  double magnitude = 0;
  const auto add = [&](Vec2 lifted, Vec2 p, Vec2 q) {
    determinant += dot(lifted, lifted) * cross(p, q);
    magnitude += dot(lifted, lifted) * (std::abs(p.x * q.z) + std::abs(p.z * q.x));
  };
  add(a - d, b - d, c - d);
  add(b - d, c - d, a - d);
  add(c - d, a - d, b - d);
  return determinant > error_bound * magnitude;
}

}  // namespace voxway
