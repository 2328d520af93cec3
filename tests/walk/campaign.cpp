#include "walk/campaign.hpp"

#include <cstdlib>
#include <fstream>
#include <iomanip>
#include <sstream>

#include "geometry/tolerances.hpp"
#include "oracles/expect.hpp"
#include "oracles/reference.hpp"
#include "oracles/seeded_scenes.hpp"
#include "walk/scene_file.hpp"

namespace voxway::test {
namespace {

/// What the promise of completeness asks for beyond the radius: half a cell.
constexpr double spare = 0.025;

/// Mirrors, scales and places the points of a scene.
struct Similarity {
  scenes::Placement placement = {};
  double scale = 1;
  double mirror = 1;

  Point operator()(Point point) const { return placement(Point{point.x * mirror, point.y, point.z} * scale); }
  [[nodiscard]] Point undo(Point point) const {
    const Point back = scenes::Placement{-placement.degrees}(point - placement.shift) * (1 / scale);
    return {back.x * mirror, back.y, back.z};
  }
  [[nodiscard]] Agent operator()(const Agent& agent) const {
    // A ceiling may be 0.5 mm too low and a step as much too high, and that does not grow with a model.
    const double slack = height_tolerance * std::max(scale - 1, 0.0);
    return {agent.radius * scale, agent.height * scale - slack, agent.step * scale + slack, agent.slope};
  }
};

/// One form of a scene.
struct Variant {
  std::string name;
  Similarity map;
  World world;
  std::vector<std::pair<scenes::Placement, Point>> boxes = {};  ///< The live ones, with their sizes.
};

Variant bake_variant(std::string name, Model model, const Similarity& map, const Agent& agent) {
  for (Point& vertex : model.vertices) vertex = map(vertex);
  model.site = {};
  return {std::move(name), map,
          World::bake(std::move(model),
                      {.cell = 0.05 * map.scale, .agent = map(agent), .gap = 0.05 * map.scale})};
}

Model shuffled(Model model, Random& random) {
  model.objects.clear();
  for (std::size_t i = model.triangles.size(); i > 0; --i) {
    auto& triangle = model.triangles[i - 1];
    std::swap(triangle, model.triangles[random.below(static_cast<int>(i))]);
    std::swap(triangle[0], triangle[random.below(3)]);
  }
  return model;
}

/// Asks the variants of one model for the same routes.
class Trial {
 public:
  Trial(const Model& model, const Agent& agent, std::string name, Random& random, CampaignTally& tally)
      : model_(model),
        agent_(agent),
        name_(std::move(name)),
        random_(random),
        tally_(tally),
        check_(model),
        strict_(model, SafetyCheck::Doubt::strict),
        reference_(model, agent, 0.06),
        standing_(reference_.standing_points()) {}

  /// A corner, an edge's middle or an inner point of a triangle that is not steep, or else a place to stand.
  Point any_end() {
    if (!standing_.empty() && random_.chance(0.5)) return pick(standing_, random_);
    Triangle corners;
    for (int tries = 0; tries < 20; ++tries) {
      const auto [a, b, c] = pick(model_.triangles, random_);
      corners = {model_.vertices[a], model_.vertices[b], model_.vertices[c]};
      if (slope_of(corners) < agent_.slope) break;
    }
    const int corner = random_.below(3);
    const auto [low, high] = std::minmax({random_.between(0, 1), random_.between(0, 1)});
    return pick<Point>({corners[corner], (corners[corner] + corners[(corner + 1) % 3]) * 0.5,
                        corners[0] * low + corners[1] * (high - low) + corners[2] * (1 - high)},
                       random_);
  }

  /// One variant shows that a route exists with room to spare. Every variant then has to find one as short.
  void compare(const std::vector<Variant>& variants) {
    // The depth that makes a tread does not grow with a model, so an enlarged one may have ways of its own.
    const Variant& picked = pick(variants, random_);
    const Variant& leader = picked.map.scale > 1 ? variants[0] : picked;
    const Point from = any_end();
    const Point to = any_end();
    const RouteOptions options = {.agent = agent_,
                                  .margin = random_.chance(0.1) ? 0.2 : 0,
                                  .closest = random_.chance(0.2),
                                  .smooth = random_.chance(0.2),
                                  .why = random_.chance(0.02)};
    if (const auto route = ask(leader, from, to, options); !route || route->status != Status::found) {
      if (route) check_refusal(leader, from, to);
      return;
    }
    RouteOptions plain = {.agent = agent_, .why = false};
    plain.agent.radius += spare;
    const auto wide = ask(leader, from, to, plain);
    if (!wide || wide->status != Status::found) return;
    plain.agent = agent_;
    const bool on_hills =
        name_.find("hills") != std::string::npos || name_.find("terrain") != std::string::npos;
    // Voxels take up the spare room, and then the polygon round a corner may reach over an end.
    const double most_moved = name_.find("scan") == std::string::npos ? 0.01 : 0.01 + corner_excess;
    for (const Variant& variant : variants) {
      const bool reversed = random_.chance(0.5);
      const Point start = reversed ? wide->points.back() : wide->points.front();
      const Point goal = reversed ? wide->points.front() : wide->points.back();
      const auto route = ask(variant, start, goal, plain);
      if (!route) continue;
      ++tally_.compared;
      // A step is climbed over a stride, whose length depends on the tread, and an end on a riser is on
      // either side. A low box on the shortest way in plan need not be gone round.
      const auto is_short = [&] {
        return plan_length(*route) <= plan_length(*wide) ||
               route->length <= (on_hills ? 1.1 : 1.02) * wide->length + agent_.step / 2 +
                                    std::abs(route->points.front().y - start.y) +
                                    std::abs(route->points.back().y - goal.y);
      };
      const bool agrees = route->status == Status::found && is_short() &&
                          distance(plan(route->points.back()), plan(goal)) <= most_moved;
      if (!agrees && !moves_out(variant, start) && !moves_out(variant, goal)) {
        report(variant, start, goal, plain,
               "status " + std::to_string(static_cast<int>(route->status)) + " and length " +
                   std::to_string(route->length) + ", but " + leader.name + " has " +
                   std::to_string(wide->length));
      }
    }
  }

 private:
  /// The route, back in the scene's own coordinates. Empty after a fault.
  std::optional<Route> ask(const Variant& variant, Point from, Point to, const RouteOptions& options) {
    RouteOptions mapped = options;
    mapped.agent = variant.map(options.agent);
    mapped.snap *= variant.map.scale;
    mapped.margin *= variant.map.scale;
    std::string fault;
    Route route;
    try {
      route = variant.world.route(variant.map(from), variant.map(to), mapped);
      if (!route.points.empty() && !variant.world.is_valid(route, mapped)) fault = "is_valid is false";
    } catch (const Error& error) {
      fault = error.what();
    }
    for (Point& point : route.points) point = variant.map.undo(point);
    route.length /= variant.map.scale;
    if (fault.empty() && !route.points.empty()) {
      const bool fine = ++tally_.routes % 64 == 0;
      // A coarse feeler may stride over a riser and a chamfer at once, so the fine one has the last word.
      if (fine || !check_.fault(route, options.agent, SafetyCheck::Sampling::coarse).empty())
        fault = check_.fault(route, options.agent);
    }
    if (fault.empty()) return route;
    report(variant, from, to, options, fault);
    return {};
  }

  /// The reference knows no solids, nor does a compact world, and a larger agent may find no place outside
  /// one.
  [[nodiscard]] bool moves_out(const Variant& variant, Point end) const {
    const auto holds_end = [&](const auto& box) {
      const Point own = Similarity{box.first}.undo(end);
      return std::abs(own.x) < box.second.x / 2 && std::abs(own.z) < box.second.z / 2 && own.y > -0.001 &&
             own.y < box.second.y / 2;
    };
    // A live box may cover all the floor that there is.
    return is_in_solid(variant.world, variant.map(end), variant.map(agent_)) ||
           (std::any_of(variant.boxes.begin(), variant.boxes.end(), holds_end) &&
            !variant.world.snap(variant.map(end), {.agent = variant.map(agent_)}));
  }

  void check_refusal(const Variant& variant, Point from, Point to) {
    ++tally_.refusals;
    std::optional<Route> plain = reference_.route(from, to);
    if (!plain || moves_out(variant, from) || moves_out(variant, to)) return;
    plain->points.insert(plain->points.begin(), from);
    plain->points.push_back(to);
    // A cell hides what is smaller than itself, so the reference's route counts only if it is safe.
    if (strict_.fault(*plain, {agent_.radius + spare, agent_.height, agent_.step, agent_.slope}).empty())
      report(variant, from, to, {.agent = agent_}, "refused, but the reference has a route");
  }

  void report(const Variant& variant, Point from, Point to, const RouteOptions& options,
              const std::string& fault) {
    std::ostringstream text;
    text.precision(17);  // Most faults are of an end or a line that lies exactly on something.
    text << name_ << ", " << variant.name << ": " << fault << " [";
    if (const char* folder = std::getenv("VOXWAY_TEST_DUMP")) {
      const std::string path = std::string(folder) + '/' + name_.substr(0, name_.find(" (")) + '-' +
                               std::to_string(tally_.faults.size()) + ".vxw";
      const std::vector<std::byte> bytes = variant.world.to_bytes();
      std::ofstream(path, std::ios::binary)
          .write(reinterpret_cast<const char*>(bytes.data()), std::streamsize(bytes.size()));
      text << std::quoted(path) << ' ';
    }
    for (const auto& [flag, end] :
         {std::pair("--from ", variant.map(from)), std::pair(" --to ", variant.map(to))})
      text << flag << end.x << ',' << end.y << ',' << end.z;
    const Agent agent = variant.map(options.agent);
    text << " --radius " << agent.radius << " --height " << agent.height << " --step " << agent.step
         << " --slope " << agent.slope << " --snap " << options.snap * variant.map.scale << " --margin "
         << options.margin * variant.map.scale << (options.smooth ? " --smooth" : "")
         << (options.closest ? " --closest" : "") << ']';
    tally_.faults.push_back(text.str());
  }

  const Model& model_;
  Agent agent_;
  std::string name_;
  Random& random_;
  CampaignTally& tally_;
  SafetyCheck check_;
  SafetyCheck strict_;
  Reference reference_;
  std::vector<Point> standing_;
};

std::pair<std::string, Model> seeded_scene(std::uint64_t seed, Random& random) {
  switch (seed % 16) {
    case 0:
      return {"office", small_office(random)};
    case 1:
      return {"scan", scan(random)};
    case 2:
    case 3:
      return {"room", scenes::cluttered_room(random.next(), 10, 18)};
    case 4:
    case 5:
      return {"hills", hills(random)};
    case 6:
    case 7:
    case 8:
      return {"terrain", terrain(random)};
    case 9:
    case 10:
    case 11:
      return {"junkyard", junkyard(random)};
    default:
      return {"kit", asset_kit(random)};
  }
}

}  // namespace

void try_scene(std::uint64_t seed, CampaignTally& tally) {
  Random random(seed);
  const auto [kind, model] = seeded_scene(seed, random);
  const std::string name = "seed " + std::to_string(seed) + " (" + kind + ")";
  save_if_asked({model, random}, name);
  try_model(name, model, random, tally);
}

void try_model(const std::string& name, const Model& model, Random& random, CampaignTally& tally) {
  constexpr int pairs = 100;
  Agent agent = {random.between(0.05, 0.4), random.between(1.2, 2), random.between(0.19, 0.3),
                 random.between(35, 50)};
  if (random.chance(0.2)) agent = {};
  ++tally.scenes;

  std::vector<Variant> variants;
  variants.push_back(bake_variant("aligned", model, {}, agent));
  variants.push_back(bake_variant("turned", model, {random_placement(random)}, agent));
  variants.push_back(bake_variant("mirrored and shuffled", shuffled(model, random),
                                  {.placement = {90.0 * random.below(4)}, .mirror = -1}, agent));
  variants.push_back(
      bake_variant("scaled", model, {{random.between(0, 360)}, pick<double>({0.1, 0.25, 3}, random)}, agent));
  Trial trial(model, agent, name, random, tally);
  for (int i = 0; i < pairs; ++i) trial.compare(variants);

  Model changed = model;
  std::vector<Variant> twins = {variants[random.below(2)]};
  Variant& live = twins[0];
  live.name += " with live boxes";
  for (int count = 1 + random.below(4); count > 0; --count) {
    const Point size = {random.between(0.1, 1.5),
                        random.chance(0.2) ? random.between(0.05, 0.5) : random.between(0.6, 2.5),
                        random.between(0.1, 1.5)};
    const scenes::Placement at = {random.chance(0.3) ? 0 : random.between(0, 360), trial.any_end()};
    live.world.move(live.world.add({.size = size, .yaw = at.degrees + live.map.placement.degrees}),
                    live.map(at.shift));
    live.boxes.emplace_back(at, size);
    scenes::add_box(changed, {-size.x / 2, 0, -size.z / 2}, {size.x / 2, size.y, size.z / 2}, at);
  }
  twins.push_back(bake_variant("with baked boxes", changed, {}, agent));
  const std::uint64_t before = tally.compared;
  Trial live_trial(changed, agent, name, random, tally);
  for (int i = 0; i < pairs / 2; ++i) live_trial.compare(twins);
  tally.live += tally.compared - before;

  const Variant& full = pick(variants, random);
  if (full.map.scale > 1) return;  // It may have ways of its own.
  const std::vector<Variant> forms = {
      full, {full.name + " and compact", full.map, World::from_bytes(full.world.compact().to_bytes())}};
  for (int i = 0; i < pairs / 4; ++i) trial.compare(forms);
}

}  // namespace voxway::test
