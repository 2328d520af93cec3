// The .vxw format, which docs/vxw.md describes. What is written here must open in every later release.
#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

#include "archive/tile_cache.hpp"
#include "bake/bake.hpp"
#include "world/checks.hpp"
#include "world/snapshot.hpp"

namespace voxway {
namespace {

constexpr std::array<char, 8> signature = {'\x89', 'V', 'X', 'W', '\r', '\n', '\x1a', '\n'};
constexpr std::uint64_t format_version = 2;
/// Where the cache's version would be, this says that a compact floor follows.
constexpr std::uint32_t compact_mark = UINT32_MAX;

struct Header {
  std::array<char, 8> signature;
  std::uint64_t version;
  std::uint64_t length;  // Of what follows the header.
  std::uint64_t checksum;
};

/// Each step is one-to-one, so a change within any one word always shows.
std::uint64_t checksum_of(std::span<const std::byte> bytes) {
  std::uint64_t sum = bytes.size();
  const auto add = [&](std::uint64_t word) {
    sum = (sum ^ word) * 0x9E3779B97F4A7C15;
    sum ^= sum >> 32;
  };
  archive::ByteReader reader(bytes);
  while (reader.left() >= 8) add(reader.read<std::uint64_t>());
  while (reader.left() > 0) add(reader.read<std::uint8_t>());
  return sum;
}

void transfer_grid(archive::ByteWriter& writer, const BitGrid& grid) {
  writer.value(grid.size());
  writer.items(grid.words());
}

void transfer_grid(archive::ByteReader& reader, BitGrid& grid) {
  const auto size = reader.read<Size>();
  if (std::min({size.x, size.y, size.z}) < 0 ||
      8 * std::ceil(size.x / 64.0) * size.y * size.z > double(reader.left()))
    archive::refuse_damaged();
  grid = BitGrid(size);
  reader.items(grid.words());
  for (std::size_t last = grid.words_per_row(); last > 0 && last <= grid.words().size();
       last += grid.words_per_row()) {
    grid.words()[last - 1] &= grid.last_word_mask();
  }
}

template <class Archive, class ModelType>
void transfer_geometry(Archive& archive, ModelType& model, std::uint64_t version) {
  archive.choice(model.up, Up::z);
  archive.array(model.vertices);
  archive.array(model.triangles);
  archive.list(model.objects, [&](auto& object) {
    archive.array(object.name);
    archive.value(object.first_triangle);
    if (version < 2) return;
    archive.list(object.aliases, [&](auto& alias) { archive.array(alias); });
    archive.array(object.id);
  });
}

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

/// All that is saved of a world but its triangles and its tiles.
struct Saved {
  double cell = 0;
  Agent agent;
  std::optional<Voxels> voxels;
  Site site;
  std::vector<std::pair<ObstacleId, Obstacle>> obstacles;
  double gap = 0.05;  // What version 1, which does not save it, was baked with.
};

template <class Archive, class SavedType>
void transfer(Archive& archive, SavedType& saved, std::uint64_t version) {
  for (auto* number :
       {&saved.cell, &saved.agent.radius, &saved.agent.height, &saved.agent.step, &saved.agent.slope})
    archive.value(*number);
  if (version >= 2) archive.value(saved.gap);
  archive.optional(saved.voxels, [&](auto& voxels) {
    archive.value(voxels.pixel);
    transfer_grid(archive, voxels.solid);
  });
  transfer_site(archive, saved.site, version);
  archive.list(saved.obstacles, [&](auto& entry) {
    archive.value(entry.first);
    archive.choice(entry.second.shape, Obstacle::Shape::mesh);
    archive.value(entry.second.at);
    archive.value(entry.second.size);
    archive.value(entry.second.yaw);
    if (entry.second.shape == Obstacle::Shape::mesh) archive.array(entry.second.triangles);
    archive.array(entry.second.name);
  });
}

std::span<const std::byte> body_of(std::span<const std::byte> bytes) {
  const auto start = std::as_bytes(std::span(signature)).first(std::min(bytes.size(), signature.size()));
  if (bytes.empty() || !std::equal(start.begin(), start.end(), bytes.begin()))
    throw Error("this is not a baked voxway world (.vxw)");
  const char* const cut = "the baked world is cut short. Copy it again, or bake it again from its model";
  if (bytes.size() < sizeof(Header)) throw Error(cut);
  const auto header = archive::ByteReader(bytes).read<Header>();
  if (header.version > format_version) {
    throw Error("the baked world is of format version " + std::to_string(header.version) +
                ", which is newer than this voxway reads. Upgrade voxway");
  }
  const auto body = bytes.subspan(sizeof(Header));
  if (header.length > body.size()) throw Error(cut);
  if (header.version == 0 || header.length != body.size() || header.checksum != checksum_of(body))
    archive::refuse_damaged();
  return body;
}

Saved saved_of(const Snapshot& snapshot) {
  const Contents& contents = snapshot.contents();
  const Model& model = contents.model();
  Saved saved = {contents.frame().to_model(contents.scene().cell()),
                 snapshot.baked_for(),
                 {},
                 model.site,
                 {contents.obstacles().begin(), contents.obstacles().end()},
                 contents.frame().to_model(contents.scene().gap())};
  if (model.voxels) saved.voxels = {*contents.voxels(), model.voxels->pixel};
  saved.site.zones = contents.zones();
  saved.site.links = contents.links();
  return saved;
}

std::shared_ptr<Snapshot> snapshot_of(Model model, Saved saved,
                                      std::shared_ptr<const archive::CompactFloor> compact) {
  model.voxels = std::move(saved.voxels);
  model.site = std::move(saved.site);
  Contents contents(std::move(model), {.cell = saved.cell, .agent = saved.agent, .gap = saved.gap},
                    std::move(compact));
  for (const auto& [id, obstacle] : saved.obstacles) contents.set_obstacle(id, obstacle);
  return std::make_shared<Snapshot>(std::move(contents), saved.agent);
}

/// That of the base scene which a saved copy will have.
std::shared_ptr<const clearance::ClearanceMesh> base_clearance(const Snapshot& snapshot, const Agent& agent) {
  const Contents& contents = snapshot.contents();
  const auto clearances = snapshot.clearances(contents.frame().to_local(agent));
  if (!contents.has_new_voxels()) return clearances->base_clearance();
  const auto copy = snapshot_of(contents.model(), saved_of(snapshot), nullptr);
  return bake::bake_mesh(*copy->contents().base_scene(), clearances->profile());
}

Model objects_of(const Model& model) {
  Model bare;
  bare.up = model.up;
  bare.objects = model.objects;
  return bare;
}

}  // namespace

bool World::is_compact() const { return state_->now()->contents().compact() != nullptr; }

World World::compact(const std::optional<Agent>& agent) const {
  const auto snapshot = state_->now();
  Saved saved = saved_of(*snapshot);
  saved.agent = agent.value_or(saved.agent);
  check(saved.agent);
  saved.agent.drop = saved.agent.climb = saved.agent.jump = 0;
  const auto clearance = base_clearance(*snapshot, saved.agent);
  if (is_compact()) return *this;
  Model model = objects_of(snapshot->contents().model());
  auto floor = std::make_shared<const archive::CompactFloor>(
      archive::CompactFloor::of(*clearance, snapshot->contents().frame(), model.objects));
  return World(std::make_unique<State>(snapshot_of(std::move(model), std::move(saved), std::move(floor))));
}

std::vector<std::byte> World::to_bytes() const {
  const auto snapshot = state_->now();
  const Model& model = snapshot->contents().model();
  const archive::CompactFloor* compact = snapshot->contents().compact();
  const Model bare = compact != nullptr ? objects_of(model) : Model();
  const Saved saved = saved_of(*snapshot);
  archive::ByteWriter writer;
  writer.value(Header{});
  transfer_geometry(writer, compact != nullptr ? bare : model, format_version);
  transfer(writer, saved, format_version);
  if (compact != nullptr) {
    writer.value(compact_mark);
    compact->write(writer);
  } else {
    archive::write_tiles(writer, *base_clearance(*snapshot, saved.agent));
  }
  const auto body = std::span(writer.bytes).subspan(sizeof(Header));
  const Header header = {signature, format_version, body.size(), checksum_of(body)};
  std::memcpy(writer.bytes.data(), &header, sizeof(header));
  return std::move(writer.bytes);
}

World World::from_bytes(std::span<const std::byte> bytes) {
  archive::ByteReader reader(body_of(bytes));
  Model model;
  Saved saved;
  const std::uint64_t version = archive::ByteReader(bytes).read<Header>().version;
  transfer_geometry(reader, model, version);
  transfer(reader, saved, version);
  if (archive::ByteReader rest = reader; version >= 2 && rest.read<std::uint32_t>() == compact_mark) {
    auto floor = std::make_shared<const archive::CompactFloor>(archive::CompactFloor::read(rest, model));
    return World(std::make_unique<State>(snapshot_of(std::move(model), std::move(saved), std::move(floor))));
  }
  const auto snapshot = snapshot_of(std::move(model), std::move(saved), nullptr);
  if (auto clearance =
          archive::read_tiles(reader, *snapshot->contents().base_scene(), snapshot->baked_profile()))
    snapshot->adopt(std::move(clearance));
  return World(std::make_unique<State>(snapshot));
}

}  // namespace voxway
