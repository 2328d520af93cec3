#include "oracles/expect.hpp"

#include <cstdlib>
#include <sstream>

namespace voxway::test {
namespace {

std::string as_flags(Point from, Point to, const Agent& agent) {
  std::ostringstream flags;
  flags << " [--from " << from << " --to " << to << " --radius " << agent.radius << " --height "
        << agent.height << " --step " << agent.step << " --slope " << agent.slope << ']';
  return flags.str();
}

}  // namespace

scenes::Placement random_placement(Random& random) {
  scenes::Placement placement{random.between(0, 360),
                              {random.between(-20, 20), random.between(-5, 5), random.between(-20, 20)}};
  if (random.chance(0.2)) placement.degrees = 45 * random.below(8);
  if (random.chance(0.25)) placement.shift = placement.shift + Point{690'000, 520, -5'400'000};
  return placement;
}

double plan_length(const Route& route) {
  double length = 0;
  for (std::size_t i = 1; i < route.points.size(); ++i)
    length += distance(plan(route.points[i - 1]), plan(route.points[i]));
  return length;
}

Route cross_scene(const Model& model, const RouteOptions& options, const BakeOptions& bake) {
  return World::bake(model, bake).route(model.site.places.front().at, model.site.places.back().at, options);
}

testing::AssertionResult failure(const Model& model, const std::string& what) {
  const char* folder = std::getenv("VOXWAY_TEST_DUMP");
  if (folder == nullptr) return testing::AssertionFailure() << what;
  static int count = 0;
  std::string name = testing::UnitTest::GetInstance()->current_test_info()->name();
  name.erase(0, name.rfind('/') + 1);
  const std::string path = std::string(folder) + "/" + name + std::to_string(++count) + ".obj";
  std::ofstream file(path);
  file.precision(17);
  for (const Point p : model.vertices) file << "v " << p.x << ' ' << p.y << ' ' << p.z << '\n';
  for (const auto& [a, b, c] : model.triangles) file << "f " << a + 1 << ' ' << b + 1 << ' ' << c + 1 << '\n';
  return testing::AssertionFailure() << what << " in " << path;
}

testing::AssertionResult is_safe(const Model& model, const Route& route, const Agent& agent, Status status) {
  if (route.status != status || route.points.empty())
    return failure(model, "status " + std::to_string(static_cast<int>(route.status)) +
                              (route.why ? ": " + route.why->text : ""));
  double length = 0;
  for (std::size_t i = 1; i < route.points.size(); ++i)
    length += distance(route.points[i - 1], route.points[i]);
  for (const Ride& ride : route.links)
    length -= distance(route.points.at(ride.index), route.points.at(ride.index + 1));
  std::string fault = SafetyCheck(model).fault(route, agent);
  if (std::abs(length - route.length) > 1e-3) fault += " the length is not that of the points";
  if (fault.empty()) return testing::AssertionSuccess();
  return failure(model, fault + as_flags(route.points.front(), route.points.back(), agent));
}

bool is_in_solid(const World& world, Point point, const Agent& agent) {
  const std::optional<Point> spot = world.snap(point, {.agent = agent, .snap = 2 * agent.height});
  return spot && world.is_clear(point, point, {.agent = agent}) &&
         !world.is_clear(point, *spot, {.agent = {0, agent.height, agent.step, agent.slope}});
}

testing::AssertionResult has_floor_at(const Model& model, const World& world,
                                      const std::vector<Point>& points, const Agent& agent) {
  const SafetyCheck check(model, SafetyCheck::Doubt::strict);
  const Agent larger{agent.radius + 0.06, agent.height + 0.02, agent.step - 0.03, agent.slope - 1};
  for (const Point point : points) {
    // An end moves out of the floor inside a pillar, so there it is enough that this floor is known.
    const std::optional<Point> spot = world.snap(point, {.agent = agent});
    if ((!spot || distance(plan(*spot), plan(point)) > 0.03) && !is_in_solid(world, point, agent) &&
        check.fault({.points = {point}}, larger).empty())
      return failure(model, "no place to stand" + as_flags(point, point, agent));
  }
  return testing::AssertionSuccess();
}

testing::AssertionResult is_crossed(const Model& model, const RouteOptions& options,
                                    const BakeOptions& bake) {
  const Point from = model.site.places.front().at;
  const Point to = model.site.places.back().at;
  const Route route = cross_scene(model, options, bake);
  if (route.status != Status::found) return is_safe(model, route) << as_flags(from, to, options.agent);
  if (distance(route.points.front(), from) > 0.01 || distance(route.points.back(), to) > 0.01)
    return failure(model, "an end has moved" + as_flags(from, to, options.agent));
  return is_safe(model, route, options.agent);
}

}  // namespace voxway::test
