// Baking, bytes, changes and parts.
#include <array>
#include <cstring>
#include <limits>
#include <utility>

#include "calls.hpp"

namespace voxway::c {
namespace {

void append(const voxway_mesh& mesh, Model& model) {
  std::array<float, 3> vertex;
  const std::size_t stride = mesh.stride == 0 ? sizeof vertex : mesh.stride;
  if (stride < sizeof vertex) throw Error("stride is in bytes, and must be 0 or at least 12");
  const std::size_t first = model.vertices.size();
  if (mesh.vertex_count > std::numeric_limits<std::uint32_t>::max() - first)
    throw Error("a model may have at most 2^32 vertices", Error::Code::too_large);
  if (mesh.name != nullptr || !model.objects.empty())
    model.objects.push_back({text_of(mesh.name), std::uint32_t(model.triangles.size())});
  for (std::size_t i = 0; i < mesh.vertex_count; ++i) {
    std::memcpy(vertex.data(), reinterpret_cast<const char*>(&given(mesh.vertices, "vertices")) + i * stride,
                sizeof vertex);
    model.vertices.push_back({vertex[0], vertex[1], vertex[2]});
  }
  const auto corner = [&](std::size_t i) {
    const std::size_t index = mesh.indices != nullptr ? mesh.indices[i] : i;
    if (index >= mesh.vertex_count) {
      throw Error("triangle " + std::to_string(i / 3) + " of the mesh \"" + text_of(mesh.name) +
                  "\" has vertex " + std::to_string(index) + ", but there are " +
                  std::to_string(mesh.vertex_count));
    }
    return std::uint32_t(first + index);
  };
  for (std::size_t i = 0; i < mesh.triangle_count; ++i)
    model.triangles.push_back({corner(3 * i), corner(3 * i + 1), corner(3 * i + 2)});
}

BakeOptions bake_options_of(const voxway_bake_options& options) {
  BakeOptions made = {.cell = options.cell, .agent = from_c(options.agent), .gap = options.gap};
  if (const auto bounds = std::to_array(options.bounds); bounds != std::array<double, 4>{})
    made.bounds = bounds;
  if (options.progress != nullptr) {
    made.progress = [options](double share) {
      if (options.progress(options.user, share) != 0)
        throw Error("the bake was cancelled", Error::Code::cancelled);
    };
  }
  return made;
}

Obstacle obstacle_of(const voxway_obstacle& obstacle) {
  Obstacle made = {obstacle.is_cylinder != 0 ? Obstacle::Shape::cylinder : Obstacle::Shape::box,
                   from_c(obstacle.at), from_c(obstacle.size), obstacle.yaw, text_of(obstacle.name)};
  if (obstacle.mesh == nullptr) return made;
  Model model;
  append(*obstacle.mesh, model);
  made.shape = Obstacle::Shape::mesh;
  made.size = Obstacle{}.size;
  for (const auto& [a, b, c] : model.triangles)
    made.triangles.push_back({model.vertices[a], model.vertices[b], model.vertices[c]});
  return made;
}

Link link_of(const voxway_link& link) {
  static_assert(int(LinkKind::jump) == VOXWAY_JUMP);
  if (link.kind < VOXWAY_LIFT || link.kind > VOXWAY_JUMP)
    throw Error("a link's kind must be a voxway_link_kind");
  Link made = {text_of(link.name), LinkKind(link.kind), {}, {}, link.one_way != 0, link.closed != 0};
  for (const voxway_point stop : given(link.stops, link.stop_count, "stops"))
    made.stops.push_back(from_c(stop));
  if (link.cost != 0) made.cost = link.cost;
  if (link.capacity != 0) made.capacity = link.capacity;
  return made;
}

/// `out` is null unless it succeeds.
template <class Make>
voxway_code make_world(voxway_world** out, const Make& make) {
  return guarded([&] {
    given(out, "the world to make") = nullptr;
    *out = new voxway_world{make()};
  });
}

template <class Change>
voxway_code change(voxway_world* world, const Change& change) {
  return guarded([&] { change(given(world, "world").world); });
}

}  // namespace
}  // namespace voxway::c

using namespace voxway;
using namespace voxway::c;

voxway_bake_options voxway_default_bake_options() {
  const BakeOptions options;
  return {to_c(options.agent), options.cell, options.gap, {}, nullptr, nullptr, 0};
}

voxway_code voxway_bake(const voxway_mesh* meshes, size_t count, const voxway_bake_options* options,
                        voxway_world** world) {
  return make_world(world, [&] {
    const voxway_bake_options chosen = options != nullptr ? *options : voxway_default_bake_options();
    Model model = {.up = chosen.z_up != 0 ? Up::z : Up::y};
    for (const voxway_mesh& mesh : given(meshes, count, "meshes")) append(mesh, model);
    return World::bake(std::move(model), bake_options_of(chosen));
  });
}

voxway_code voxway_world_runtime(const voxway_world* world, const voxway_agent* agent,
                                 voxway_world** runtime) {
  return make_world(runtime, [&] {
    return given(world, "world")
        .world.runtime(agent != nullptr ? std::optional(from_c(*agent)) : std::nullopt);
  });
}

voxway_code voxway_world_to_bytes(const voxway_world* world, void* bytes, size_t capacity, size_t* size) {
  return guarded([&] {
    const std::vector<std::byte> saved = given(world, "world").world.to_bytes();
    given(size, "size") = saved.size();
    return write(saved, given(static_cast<std::byte*>(bytes), capacity, "bytes"),
                 [](std::byte byte) { return byte; });
  });
}

voxway_code voxway_world_from_bytes(const void* bytes, size_t size, voxway_world** world) {
  return make_world(
      world, [&] { return World::from_bytes(given(static_cast<const std::byte*>(bytes), size, "bytes")); });
}

void voxway_world_free(voxway_world* world) { delete world; }

voxway_code voxway_world_add(voxway_world* world, const voxway_obstacle* obstacle, uint32_t* id) {
  return change(world, [&](World& changed) {
    uint32_t& out = given(id, "id");
    out = uint32_t(changed.add(obstacle_of(given(obstacle, "obstacle"))));
  });
}

voxway_code voxway_world_move(voxway_world* world, uint32_t id, voxway_point at, double yaw) {
  return change(world, [&](World& changed) { changed.move(ObstacleId{id}, from_c(at), yaw); });
}

voxway_code voxway_world_remove(voxway_world* world, uint32_t id) {
  return change(world, [&](World& changed) { changed.remove(ObstacleId{id}); });
}

voxway_code voxway_world_add_zone(voxway_world* world, const voxway_zone* zone) {
  return change(world, [&](World& changed) {
    const voxway_zone& box = given(zone, "zone");
    changed.add_zone({text_of(box.name), from_c(box.min), from_c(box.max), box.cost, box.closed != 0});
  });
}

voxway_code voxway_world_remove_zone(voxway_world* world, const char* name) {
  return change(world, [&](World& changed) { changed.remove_zone(text_of(name)); });
}

voxway_code voxway_world_add_link(voxway_world* world, const voxway_link* link) {
  return change(world, [&](World& changed) { changed.add_link(link_of(given(link, "link"))); });
}

voxway_code voxway_world_remove_link(voxway_world* world, const char* name) {
  return change(world, [&](World& changed) { changed.remove_link(text_of(name)); });
}

voxway_code voxway_world_set_closed(voxway_world* world, const char* name, int32_t closed) {
  return change(world, [&](World& changed) { changed.set_closed(text_of(name), closed != 0); });
}

voxway_code voxway_world_join(voxway_world* world, const voxway_world* part, uint32_t* id) {
  return change(world, [&](World& changed) {
    uint32_t& out = given(id, "id");
    out = uint32_t(changed.join(given(part, "part").world));
  });
}

voxway_code voxway_world_remove_part(voxway_world* world, uint32_t id) {
  return change(world, [&](World& changed) { changed.remove_part(PartId{id}); });
}
