#include "world/fields.hpp"

#include <cmath>
#include <utility>

#include "base/parallel.hpp"
#include "base/per_thread.hpp"
#include "navigator/checks.hpp"
#include "route/cost_field.hpp"
#include "world/view.hpp"

namespace voxway {
namespace {

std::vector<navmesh::Position> positions_on(const navmesh::Lattice& given, View& view) {
  constexpr double most_samples = 50e6;
  const scene::LocalFrame& frame = view.frame();
  const navmesh::NavMesh& navmesh = view.navigator().navmesh();
  const double spacing = given.spacing;
  const Vec2 origin = {-std::fmod(frame.origin.x, spacing), -std::fmod(frame.origin.z, spacing)};
  const navmesh::Lattice lattice = {frame.to_local(spacing), frame.to_local(given.within),
                                    origin * frame.scale};
  const bool is_length = spacing > 0 && spacing <= farthest;
  const double work = is_length ? lattice_work(navmesh, lattice) : infinity;
  if (work > most_samples) {
    throw Error(
        "spacing must be a number of metres above 0 that gives at most 50 million samples. Try a larger one",
        is_length ? Error::Code::too_large : Error::Code::bad_input);
  }
  std::vector<navmesh::Position> positions;
  positions.reserve(std::size_t(1.05 * work));
  add_positions(navmesh, lattice, positions);
  return positions;
}

}  // namespace

std::vector<Field> fields_on(std::span<const navmesh::Lattice> lattices, const World& world,
                             std::span<const End> goals, const RouteOptions& options) {
  constexpr double most_clearance = 2;
  if (options.fly) throw Error("a field is for walking, and cannot be made for flight");
  if (options.body) throw Error("a field is for a disc, and cannot be made for a long body");
  View view(*state_of(world), options);
  const std::vector<LocalEnd> places = view.ends(goals, "to");
  const scene::LocalFrame& frame = view.frame();
  const Navigator& navigator = view.navigator();
  const route::CostField costs(navigator.graph(), locate(navigator, places, view.options().snap),
                               view.options().agent.stairs);
  std::vector<Field> fields(lattices.size());
  for (std::size_t k = 0; k < fields.size(); ++k) {
    const std::vector<navmesh::Position> positions = positions_on(lattices[k], view);
    Field& field = fields[k] = {lattices[k].spacing, std::vector<Field::Sample>(positions.size())};
    parallel_for_ranges(positions.size(), [&](std::size_t i) {
      VOXWAY_PER_THREAD(walls, navmesh::WallFinder);
      field.samples[i] = {
          frame.to_model(positions[i].point()), frame.to_model(costs.cost_from(positions[i])),
          frame.to_model(walls.clearance(navigator.navmesh(), positions[i], frame.to_local(most_clearance)))};
    });
  }
  return fields;
}

Field World::field(std::span<const End> goals, double spacing, const RouteOptions& options) const {
  const navmesh::Lattice everywhere = {spacing};
  return std::move(fields_on({&everywhere, 1}, *this, goals, options)[0]);
}

}  // namespace voxway
