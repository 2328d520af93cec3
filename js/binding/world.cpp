// The functions behind WorldCalls in js/src/calls.ts.
#include "voxway/world.hpp"

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "fields.hpp"
#include "voxway/audit.hpp"

/// Supplied by JavaScript. Returns 0 to end the bake.
extern "C" int voxway_progress(double share);

namespace voxway::wire {
namespace {

struct Plan : PlanOptions {
  BitGrid walls;
};

void set_bounds(BakeOptions& options, const std::optional<std::vector<double>>& bounds) {
  if (bounds && bounds->size() != 4) throw Error("bounds must be four numbers: x0, z0, x1 and z1");
  if (bounds) options.bounds = {(*bounds)[0], (*bounds)[1], (*bounds)[2], (*bounds)[3]};
}

World* runtime(const World* world, const Agent& agent) { return new World(world->runtime(agent)); }

World* bake(Model&& model, const std::vector<Plan>& plans, BakeOptions&& options) {
  for (const Plan& plan : plans) add_plan(model, plan.walls, plan);
  options.progress = [](double share) {
    if (voxway_progress(share) == 0) throw Error("the bake was stopped");
  };
  return new World(World::bake(std::move(model), options));
}

World* from_bytes(std::span<const std::byte> bytes) { return new World(World::from_bytes(bytes)); }

std::vector<std::byte> to_bytes(const World* world) { return world->to_bytes(); }

World* compact(const World* world, const Agent& agent) { return new World(world->compact(agent)); }

bool is_compact(const World* world) { return world->is_compact(); }

Route tour(const World* world, const End& from, const std::vector<End>& via, const std::vector<End>& goals,
           const RouteOptions& options) {
  return world->tour(from, via, goals, options);
}

std::vector<std::vector<double>> matrix(const World* world, const std::vector<End>& from,
                                        const std::vector<End>& to, const RouteOptions& options) {
  return world->matrix(from, to, options);
}

Audit audit(const World* world, const AuditOptions& options) { return voxway::audit(*world, options); }

const Model& model(const World* world) { return world->model(); }

void set_cell(World* world, Cell cell, bool solid) { world->set_cell(cell, solid); }

}  // namespace
}  // namespace voxway::wire

#include "world_calls.hpp"
