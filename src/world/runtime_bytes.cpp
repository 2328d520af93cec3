#include "world/runtime_bytes.hpp"

#include <algorithm>

#include "archive/navmesh_bytes.hpp"
#include "navigator/checks.hpp"

namespace voxway {
namespace {

constexpr std::uint64_t runtime_version = 3;

template <class Archive, class SourceType>
void transfer_settings(Archive& archive, SourceType& source) {
  archive.choice(source.frame.up, Up::z);
  archive.value(source.frame.origin);
  archive.value(source.frame.scale);
  for (const auto& [measure, name] : agent_measures) archive.value(source.options.agent.*measure);
  archive.choice(source.options.agent.stairs, true);
}

template <class Archive, class PartType>
void transfer_part(Archive& archive, PartType& part) {
  for (auto* edge : {&part.bounds.min.x, &part.bounds.min.z, &part.bounds.max.x, &part.bounds.max.z})
    archive.value(*edge);
  archive.list(part.leaps, [&](auto& leap) {
    archive.choice(leap.kind, LinkKind::jump);
    for (auto* point : {&leap.from, &leap.to, &leap.brink}) archive.value(*point);
    archive.optional(leap.over, [&](auto& over) { archive.value(over); });
  });
}

void write_part(archive::ByteWriter& writer, const Part& part) {
  transfer_part(writer, part);
  archive::write_navmesh(writer, *part.navmesh);
}

std::shared_ptr<const Part> read_part(archive::ByteReader& reader) {
  Part part = {nullptr, {}, Box::all()};
  transfer_part(reader, part);
  part.navmesh = archive::read_navmesh(reader);
  const Box range = Box{}.grown({64 * farthest, 64 * farthest, 64 * farthest});
  const auto is_sound = [&](const navmesh::Leap& leap) {
    const std::array points = {leap.from, leap.to, leap.brink, leap.over.value_or(leap.to)};
    return site::is_leap(leap.kind) &&
           std::all_of(points.begin(), points.end(), [&](Point at) { return range.overlaps({at, at}); });
  };
  const bool is_bounded = range.holds(plan(part.bounds.min)) && range.holds(plan(part.bounds.max));
  if (!(is_bounded || part.bounds == Box::all()) ||
      !std::all_of(part.leaps.begin(), part.leaps.end(), is_sound))
    archive::refuse_damaged();
  return std::make_shared<const Part>(std::move(part));
}

}  // namespace

Site site_of(const Contents& contents) {
  Site site = contents.model().site;
  site.zones = contents.zones.values();
  site.links = contents.links.values();
  return site;
}

archive::SavedObstacles obstacles_of(const Contents& contents) {
  archive::SavedObstacles obstacles;
  for (const std::uint64_t id : contents.obstacles.keys())
    obstacles.emplace_back(ObstacleId(id), contents.obstacles.find(id)->obstacle);
  return obstacles;
}

Contents contents_with(std::shared_ptr<const Source> source, const archive::SavedObstacles& obstacles) {
  Contents contents = Contents::of(std::move(source));
  for (const auto& [id, obstacle] : obstacles) {
    check(obstacle);
    if (std::uint32_t(id) == 0 || std::uint32_t(id) >= scene::first_obstacle_body) archive::refuse_damaged();
    contents.obstacles.set(std::uint64_t(id), {obstacle});
    contents.last_obstacle = std::max(contents.last_obstacle, std::uint32_t(id));
  }
  return contents;
}

std::vector<std::byte> runtime_bytes(const Contents& contents) {
  const Site site = site_of(contents);
  const archive::SavedObstacles obstacles = obstacles_of(contents);
  archive::ByteWriter writer = archive::begin_file();
  writer.value(archive::WorldKind::runtime);
  transfer_settings(writer, *contents.source);
  transfer_site(writer, site, runtime_version);
  transfer_obstacles(writer, obstacles);
  write_part(writer, *contents.source->part);
  writer.list(contents.parts.keys(), [&](std::uint64_t id) {
    writer.value(std::uint32_t(id));
    writer.list(*contents.parts.find(id), [&](const auto& part) { write_part(writer, *part); });
  });
  return end_file(std::move(writer), runtime_version);
}

std::shared_ptr<WorldState> read_runtime_world(archive::ByteReader& reader) {
  constexpr double largest_scale = 64;
  Source source;
  archive::SavedObstacles obstacles;
  transfer_settings(reader, source);
  transfer_site(reader, source.model.site, runtime_version);
  transfer_obstacles(reader, obstacles);
  source.model.up = source.frame.up;
  source.part = read_part(reader);
  if (!(source.frame.scale >= 1 && source.frame.scale <= largest_scale)) archive::refuse_damaged();
  check(source.frame.origin, "the origin");
  check(source.options.agent);
  check(source.model.site);
  Contents contents = contents_with(std::make_shared<const Source>(std::move(source)), obstacles);
  for (auto count = reader.read<std::uint64_t>(); count > 0; --count) {
    const auto id = reader.read<std::uint32_t>();
    Parts parts;
    reader.list(parts, [&](auto& part) { part = read_part(reader); });
    contents.parts.set(id, std::move(parts));
    contents.last_part = std::max(contents.last_part, id);
  }
  if (reader.left() > 0) archive::refuse_damaged();
  return std::make_shared<WorldState>(std::move(contents), std::make_shared<const Baker>());
}

World World::from_runtime_bytes(std::span<const std::byte> bytes) {
  archive::OpenFile file = archive::open_file(bytes);
  if (!file.is_runtime)
    throw Error("this is not a runtime world. Bake it with --runtime, or save its runtime()",
                Error::Code::unsupported);
  return World(read_runtime_world(file.rest));
}

}  // namespace voxway
