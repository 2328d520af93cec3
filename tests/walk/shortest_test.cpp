// Routes on a level floor are within 2% of the shortest, and priced ones within 5% of the cheapest.
#include "oracles/shortest.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <sstream>

#include "oracles/expect.hpp"

namespace voxway::test {
namespace {

/// What a route may lose of its radius.
constexpr double radius_allowance = 0.01;
/// Points count to the millimetre.
constexpr double millimetre = 0.001;

Point on_level(Spot at, double height = 0) { return {at.real(), height, at.imag()}; }
Spot spot_of(Point at) { return {at.x, at.z}; }

/// A square floor about the origin with boxes and thin walls, as a model and as the oracle's level.
class Yard {
 public:
  static constexpr double half = 5;

  /// Seeds take turns: all on a lattice, where gaps are exactly a disc wide; the same turned as a whole; and
  /// each obstacle turned by itself.
  explicit Yard(int seed) : random(seed), radius(std::array{0.25, 0.0, 0.1, 0.37}[seed % 4]), seed_(seed) {
    if (seed % 3 == 1) turn_ = std::polar(1.0, random.between(0, 7));
    const auto floor = rectangle({-half, -half}, {2 * half, 2 * half}, 1);
    scenes::add_quad(model, on_level(floor[0]), on_level(floor[1]), on_level(floor[2]), on_level(floor[3]));
    for (int i = 0; i < 4; ++i) level.walls.push_back({floor[i], floor[(i + 1) % 4]});
    while (obstacles_.size() < 8) add_obstacle();
  }

  /// A multiple of half a metre where the seed has a lattice.
  double measure(double low, double high) {
    const double value = random.between(low, high);
    return seed_ % 3 == 2 ? value : std::round(2 * value) / 2;
  }

  void add_zone(Spot low, Spot size, double price) {
    level.areas.push_back({low, low + size, price});
    model.site.zones.push_back({"Zone", on_level(low, -1), on_level(low + size, 1), price});
  }

  /// Points anywhere, then points round one corner, which make short trips.
  std::vector<Spot> some_ends(int anywhere, int near_a_corner) {
    std::vector<Spot> spots;
    const auto add = [&](int count, Spot centre, double reach) {
      for (int tries = 0; count > 0 && tries < 200; ++tries) {
        const Spot at = centre + reach * Spot{random.between(-1, 1), random.between(-1, 1)};
        if (!has_room_at(at)) continue;
        spots.push_back(at);
        --count;
      }
    };
    add(anywhere, 0, half);
    add(near_a_corner, obstacles_[0][0], radius + 0.3);
    return connected(spots);
  }

  [[nodiscard]] bool has_room_at(Spot at) const {
    const Spot unturned = at / turn_;
    return std::max(std::abs(unturned.real()), std::abs(unturned.imag())) < half &&
           level.clearance(at) >= radius + radius_allowance;
  }

  /// Those that lead to the open corner. The others are in a box or a pocket, from which an end moves out.
  [[nodiscard]] std::vector<Spot> connected(std::vector<Spot> spots) const {
    spots.push_back(turn_ * open_corner);
    const std::vector<double> lengths = shortest_lengths(level, radius, spots).back();
    std::vector<Spot> kept;
    for (std::size_t i = 0; i + 1 < spots.size(); ++i)
      if (std::isfinite(lengths[i])) kept.push_back(spots[i]);
    return kept;
  }

  [[nodiscard]] RouteOptions options() const { return {.agent = {.radius = radius}, .why = false}; }

  [[nodiscard]] std::string trip(Spot from, Spot to) const {
    std::ostringstream text;
    text.precision(17);
    text << "seed " << seed_ << ", radius " << radius << ", from " << from << " to " << to;
    return text.str();
  }

  Random random;
  double radius;
  Model model;
  Level level;

 private:
  using Outline = std::array<Spot, 4>;
  /// No obstacle is within a metre of it.
  static constexpr Spot open_corner = {1 - half, 1 - half};

  [[nodiscard]] Outline rectangle(Spot corner, Spot size, Spot direction) const {
    Outline outline = {Spot(), Spot(size.real(), 0), size, Spot(0, size.imag())};
    for (Spot& at : outline) at = turn_ * (corner + direction * at);
    return outline;
  }

  /// A box, a wall of 2 cm, or a sheet. It may cross others, and the floor's edge.
  void add_obstacle() {
    const Spot corner{measure(1 - half, half - 1), measure(1 - half, half - 1)};
    const double length = measure(0.5, 4);
    const double thickness = std::array{measure(0.5, 1.5), 0.02, 0.0}[random.below(3)];
    const Spot direction = seed_ % 3 == 2
                               ? std::polar(1.0, random.between(0, 7))
                               : std::array<Spot, 4>{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}}[random.below(4)];
    const Outline outline = rectangle(corner, {length, thickness}, direction);
    Level sides;
    for (int i = 0; i < (thickness > 0 ? 4 : 1); ++i)
      sides.walls.push_back({outline[i], outline[(i + 1) % 4]});
    if (sides.clearance(turn_ * open_corner) < 1) return;

    constexpr double top = 2.5;
    for (const auto& [from, to] : sides.walls) {
      scenes::add_quad(model, on_level(from), on_level(to), on_level(to, top), on_level(from, top));
      level.walls.push_back({from, to});
    }
    if (thickness > 0)
      scenes::add_quad(model, on_level(outline[0], top), on_level(outline[1], top), on_level(outline[2], top),
                       on_level(outline[3], top));
    obstacles_.push_back(outline);
  }

  int seed_;
  Spot turn_ = 1;
  std::vector<Outline> obstacles_;
};

/// What a route's own points cost, at the cheaper side of a border that they follow. Infinite unless it joins
/// the ends.
double cost_of_line(const Level& level, const Route& route, Spot from, Spot to) {
  if (route.status != Status::found || std::abs(spot_of(route.points.front()) - from) > millimetre ||
      std::abs(spot_of(route.points.back()) - to) > millimetre)
    return INFINITY;
  double cost = 0;
  for (std::size_t i = 1; i < route.points.size(); ++i)
    cost += level.cost(spot_of(route.points[i - 1]), spot_of(route.points[i]), millimetre);
  return cost;
}

TEST(Shortest, ARouteIsWithinTwoPerCentOfTheShortest) {
  int trips = 0, bent = 0;
  for (int seed = 0; seed < seeds(48); ++seed) {
    Yard yard(seed);
    const World world = World::bake(yard.model);
    const std::vector<Spot> ends = yard.some_ends(8, 6);
    const Table shortest = shortest_lengths(yard.level, yard.radius, ends);
    const Table least = shortest_lengths(yard.level, yard.radius - radius_allowance, ends);
    for (std::size_t i = 0; i < ends.size(); ++i) {
      for (std::size_t j = 0; j < ends.size(); ++j) {
        const Route route = world.route(on_level(ends[i]), on_level(ends[j]), yard.options());
        const double length = cost_of_line(yard.level, route, ends[i], ends[j]);
        EXPECT_LE(length, 1.02 * shortest[i][j] + millimetre) << yard.trip(ends[i], ends[j]);
        EXPECT_GE(length, least[i][j] - millimetre) << yard.trip(ends[i], ends[j]);
        ++trips;
        bent += shortest[i][j] > std::abs(ends[i] - ends[j]) + millimetre;
      }
    }
  }
  EXPECT_GT(bent, trips / 3);
  EXPECT_GT(trips, 100 * seeds(48));
}

/// A kind of priced zones.
struct Pricing {
  const char* name;
  std::vector<double> prices;  ///< One for each zone.
  bool is_strip = false;       ///< Long and narrow, and not a patch.
  double least_width = 1;
  double most_width = 3;
  double spread = 3.5;  ///< How far from the middle of the floor the zones are.

  void lay_out(Yard& yard) const {
    for (const double price : prices) {
      const double width =
          is_strip ? yard.random.between(least_width, most_width) : yard.measure(least_width, most_width);
      const double length = is_strip ? yard.measure(4, 8) : yard.measure(least_width, most_width);
      const Spot size = yard.random.chance(0.5) ? Spot(width, length) : Spot(length, width);
      const Spot middle{yard.measure(-spread, spread), yard.measure(-spread, spread)};
      yard.add_zone(middle - Spot(std::floor(size.real()), std::floor(size.imag())) / 2.0, size, price);
    }
  }
};

std::ostream& operator<<(std::ostream& out, const Pricing& pricing) { return out << pricing.name; }

/// Holds figures to the cheapest costs between some ends.
class CostCheck {
 public:
  CostCheck(const Yard& yard, const std::vector<Spot>& ends)
      : yard_(yard), ends_(ends), cheapest_(cheapest_costs(yard.level, yard.radius, ends)) {}

  void expect_no_dearer(const char* what, std::size_t from, std::size_t to, double cost) const {
    if (!(cost <= 1.05 * cheapest_[from][to] + millimetre)) fail(what, from, to, cost);
  }

  void expect(const char* what, std::size_t from, std::size_t to, double cost) {
    expect_no_dearer(what, from, to, cost);
    const auto is_too_low = [&](const Table& oracle) {
      return cost < 0.95 * oracle[from][to] / (1 + cheapest_error) - millimetre;
    };
    if (is_too_low(cheapest_) && is_too_low(least())) fail(what, from, to, cost);
  }

 private:
  void fail(const char* what, std::size_t from, std::size_t to, double cost) const {
    ADD_FAILURE() << what << " is " << cost / cheapest_[from][to] << " of the cheapest, "
                  << cheapest_[from][to] << ": " << yard_.trip(ends_[from], ends_[to]);
  }

  /// The costs for a slightly smaller disc, which may have a way of its own. Few scenes need them.
  const Table& least() {
    if (least_.empty()) least_ = cheapest_costs(yard_.level, yard_.radius - radius_allowance, ends_);
    return least_;
  }

  const Yard& yard_;
  const std::vector<Spot>& ends_;
  Table cheapest_;
  Table least_;
};

/// The costs of some samples of the field towards the first end. Their points are added to the ends.
std::vector<double> sample_field(const World& world, Yard& yard, std::vector<Spot>& ends) {
  const Field field = world.field(std::array{End(on_level(ends[0]))}, 0.5, yard.options());
  std::vector<Spot> spots;
  std::vector<double> all;
  for (int tries = 0; tries < 200 && spots.size() < 8; ++tries) {
    const Field::Sample& sample = field.samples.at(yard.random.below(static_cast<int>(field.samples.size())));
    if (std::abs(sample.at.y) > millimetre || !yard.has_room_at(spot_of(sample.at))) continue;
    spots.push_back(spot_of(sample.at));
    all.push_back(sample.cost);
  }
  std::vector<double> costs;
  for (const Spot at : yard.connected(spots)) {
    ends.push_back(at);
    costs.push_back(all[std::ranges::find(spots, at) - spots.begin()]);
  }
  return costs;
}

class Cheapest : public testing::TestWithParam<Pricing> {};

TEST_P(Cheapest, RoutesTheMatrixAndTheFieldAreWithinFivePerCent) {
  std::size_t samples = 0;
  for (int seed = 0; seed < seeds(6); ++seed) {
    Yard yard(seed);
    GetParam().lay_out(yard);
    const World world = World::bake(yard.model);
    std::vector<Spot> ends = yard.some_ends(6, 2);
    if (ends.empty()) continue;
    const std::vector<double> field = sample_field(world, yard, ends);
    CostCheck check(yard, ends);
    for (std::size_t i = 0; i < field.size(); ++i)
      check.expect("the field", ends.size() - field.size() + i, 0, field[i]);
    samples += field.size();

    std::vector<End> points;
    points.reserve(ends.size());
    for (const Spot at : ends) points.emplace_back(on_level(at));
    const Table matrix = world.matrix(points, points, yard.options());
    for (std::size_t i = 0; i < ends.size(); ++i) {
      for (std::size_t j = 0; j < ends.size(); ++j) {
        const Route route = world.route(points[i], points[j], yard.options());
        check.expect("a route's cost", i, j, route.cost);
        check.expect_no_dearer("a route's line", i, j, cost_of_line(yard.level, route, ends[i], ends[j]));
        check.expect("the matrix", i, j, matrix[i][j]);
      }
    }
  }
  EXPECT_GT(samples, 4U * seeds(6));
}

/// That no figure is above its counterpart by more than this share of that.
void expect_at_most(const Yard& yard, const std::vector<Spot>& ends, const Table& found, const Table& other,
                    double share) {
  for (std::size_t i = 0; i < ends.size(); ++i)
    for (std::size_t j = 0; j < i; ++j)
      EXPECT_LE(found[i][j], (1 + share) * other[i][j]) << yard.trip(ends[i], ends[j]);
}

TEST_P(Cheapest, TheOracleGainsLittleFromAQuarterOfItsSpacing) {
  for (int seed = 0; seed < seeds(1); ++seed) {
    Yard yard(seed);
    GetParam().lay_out(yard);
    const std::vector<Spot> ends = yard.some_ends(8, 2);
    expect_at_most(yard, ends, cheapest_costs(yard.level, yard.radius, ends),
                   cheapest_costs(yard.level, yard.radius, ends, usual_border_spacing / 4), cheapest_error);
  }
}

INSTANTIATE_TEST_SUITE_P(Zones, Cheapest,
                         testing::Values(Pricing{.name = "Dear", .prices = {1.5, 2, 3, 5}},
                                         Pricing{.name = "VeryDear", .prices = {30, 100, 1000}},
                                         Pricing{.name = "Thin",
                                                 .prices = {5, 20, 100},
                                                 .is_strip = true,
                                                 .least_width = 0.03,
                                                 .most_width = 0.2},
                                         Pricing{.name = "CheapLanes",
                                                 .prices = {0.2, 0.5, 0.7},
                                                 .is_strip = true,
                                                 .least_width = 0.3,
                                                 .most_width = 1.2},
                                         Pricing{.name = "Overlapping",
                                                 .prices = {0.4, 2, 3, 8},
                                                 .least_width = 2,
                                                 .most_width = 4,
                                                 .spread = 1.5}),
                         testing::PrintToStringParamName());

TEST(ShortestOracle, GoesRoundTheEndOfAWall) {
  const Level level = {.walls = {{{0, 0}, {0, -9}}}};
  const std::array<Spot, 2> ends = {{{-0.5, -2}, {0.5, -2}}};
  EXPECT_NEAR(shortest_lengths(level, 0.5, ends)[0][1], 4 + std::numbers::pi / 2, 1e-9);
  EXPECT_NEAR(shortest_lengths(level, 0, ends)[0][1], 2 * std::hypot(0.5, 2), 1e-5);
}

TEST(ShortestOracle, PassesAGapOfExactlyItsWidth) {
  const Level level = {.walls = {{{0, 0}, {0, -50}}, {{0, 1}, {0, 50}}}};
  const std::array<Spot, 2> ends = {{{-0.6, -2}, {0.6, -2}}};
  EXPECT_LT(shortest_lengths(level, 0.5, ends)[0][1], 6);
  EXPECT_GT(shortest_lengths(level, 0.5001, ends)[0][1], 90);
}

TEST(ShortestOracle, RefractsBySnellsLaw) {
  // The sines are 4/5 and 3/5, so the prices are as 3 to 4. Each leg is 5 m long.
  const Level level = {.areas = {{{0, -6}, {6, 6}, 4.0 / 3}}};
  const std::array<Spot, 2> ends = {{{-3, -3.95}, {4, 3.05}}};
  const double exact = 5 + 5 * 4.0 / 3;
  const double found = cheapest_costs(level, 0, ends)[0][1];
  EXPECT_GE(found, exact);
  EXPECT_LE(found, exact + millimetre);
}

TEST(ShortestOracle, TheTwoAgreeWithoutPrices) {
  for (int seed = 0; seed < seeds(12); ++seed) {
    Yard yard(seed);
    const std::vector<Spot> ends = yard.some_ends(8, 6);
    const Table exact = shortest_lengths(yard.level, yard.radius, ends);
    const Table found = cheapest_costs(yard.level, yard.radius, ends);
    expect_at_most(yard, ends, found, exact, cheapest_error);
    expect_at_most(yard, ends, exact, found, 1e-6);
  }
}

}  // namespace
}  // namespace voxway::test
