// What is in a world: what it was made from, and the live changes to it.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "base/persistent_map.hpp"
#include "navmesh/links.hpp"
#include "scene/local_frame.hpp"
#include "voxway/world.hpp"

namespace voxway {

/// Some floor for one agent, in local coordinates.
struct Part {
  std::shared_ptr<const navmesh::NavMesh> navmesh;
  std::vector<navmesh::Leap> leaps;
  Box bounds;  ///< Only what is inside them counts.
};

using Parts = std::vector<std::shared_ptr<const Part>>;

/// What never changes.
struct Source {
  Model model;          ///< That of a runtime world has only its site.
  BakeOptions options;  ///< In the model's metres.
  scene::LocalFrame frame;
  std::shared_ptr<const Part> part = {};  ///< The first floor of a runtime world, and null in any other.

  /// In local coordinates, at every height.
  [[nodiscard]] Box bounds() const {
    if (!options.bounds) return Box::all();
    const auto corner = [&](double x, double z) {
      return frame.to_local(frame.up == Up::y ? Point{x, 0, z} : Point{x, z, 0});
    };
    const auto [x0, z0, x1, z1] = *options.bounds;
    return Box::none().with(corner(x0, z0)).with(corner(x1, z1)).grown({0, infinity, 0});
  }
};

struct PlacedObstacle {
  Obstacle obstacle;
  bool is_stood_on = false;  ///< An end has been on its top, which therefore has to be floor.
};

/// A copy costs nothing, and neither does finding what two copies have in common. All but the parts are in
/// the model's coordinates.
struct Contents {
  std::shared_ptr<const Source> source;
  PersistentMap<PlacedObstacle> obstacles = {};
  PersistentMap<Zone> zones = {};  ///< The keys of the model's own are their indices, as for the links.
  PersistentMap<Link> links = {};
  PersistentMap<bool> voxels = {};  ///< Those that are not as in the model.
  PersistentMap<Parts> parts = {};
  std::uint32_t last_obstacle = 0;
  std::uint32_t last_part = 0;
  std::uint64_t next_key = 0;  ///< For a zone or a link.

  /// With the zones and links of its model.
  static Contents of(std::shared_ptr<const Source> source) {
    Contents contents = {std::move(source)};
    const Site& site = contents.model().site;
    for (std::size_t i = 0; i < site.zones.size(); ++i) contents.zones.set(i, site.zones[i]);
    for (std::size_t i = 0; i < site.links.size(); ++i) contents.links.set(i, site.links[i]);
    contents.next_key = site.zones.size() + site.links.size();
    return contents;
  }

  [[nodiscard]] const Model& model() const { return source->model; }
  [[nodiscard]] const scene::LocalFrame& frame() const { return source->frame; }

  /// True only of copies.
  friend bool operator==(const Contents&, const Contents&) = default;
};

}  // namespace voxway
