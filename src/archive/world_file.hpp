// What every .vxw file has: its header, and the layout of a site and of obstacles. docs/vxw.md describes
// them, and what is written must open in every later release.
#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "archive/archive.hpp"
#include "voxway/world.hpp"

namespace voxway::archive {

/// The first byte after the header, from version 3 on.
enum class WorldKind : std::uint8_t { bounded, runtime };

/// A writer with room for the header.
ByteWriter begin_file();
std::vector<std::byte> end_file(ByteWriter writer, std::uint64_t version);

struct OpenFile {
  std::uint64_t version;
  bool is_runtime;
  ByteReader rest;
};

/// Throws Error unless the file is whole.
OpenFile open_file(std::span<const std::byte> bytes);

using SavedObstacles = std::vector<std::pair<ObstacleId, Obstacle>>;

template <class Archive, class DoorType>
void transfer_door(Archive& archive, DoorType& door) {
  archive.array(door.id);
  archive.array(door.name);
  archive.value(door.at);
  archive.value(door.along);
  archive.value(door.width);
  archive.value(door.height);
  archive.array(door.floor);
  archive.choice(door.exit, true);
}

template <class Archive, class SiteType>
void transfer_site(Archive& archive, SiteType& site, std::uint64_t version) {
  archive.list(site.floors, [&](auto& floor) {
    archive.array(floor.name);
    archive.value(floor.elevation);
  });
  archive.list(site.places, [&](auto& place) {
    archive.array(place.name);
    archive.array(place.number);
    archive.value(place.at);
    archive.array(place.room);
    if (version < 2) return;
    archive.array(place.id);
    archive.array(place.floor);
    archive.value(place.cost);
  });
  archive.list(site.links, [&](auto& link) {
    archive.array(link.name);
    archive.choice(link.kind, LinkKind::jump);
    archive.array(link.stops);
    archive.optional(link.cost, [&](auto& cost) { archive.value(cost); });
    archive.choice(link.one_way, true);
    archive.choice(link.closed, true);
    if (version >= 2) archive.optional(link.capacity, [&](auto& capacity) { archive.value(capacity); });
  });
  archive.list(site.zones, [&](auto& zone) {
    archive.array(zone.name);
    archive.value(zone.min);
    archive.value(zone.max);
    archive.value(zone.cost);
    archive.choice(zone.closed, true);
  });
  archive.optional(site.geo, [&](auto& geo) { archive.value(geo); });
  if (version < 2) return;
  archive.list(site.doors, [&](auto& door) { transfer_door(archive, door); });
  archive.array(site.exits);
}

template <class Archive, class Obstacles>
void transfer_obstacles(Archive& archive, Obstacles& obstacles) {
  archive.list(obstacles, [&](auto& entry) {
    archive.value(entry.first);
    archive.choice(entry.second.shape, Obstacle::Shape::mesh);
    archive.value(entry.second.at);
    archive.value(entry.second.size);
    archive.value(entry.second.yaw);
    if (entry.second.shape == Obstacle::Shape::mesh) archive.array(entry.second.triangles);
    archive.array(entry.second.name);
  });
}

}  // namespace voxway::archive
