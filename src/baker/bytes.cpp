// Saving and opening a world that has its geometry, and the compact and runtime worlds that are made from
// one.
#include <algorithm>
#include <cmath>

#include "archive/tile_cache.hpp"
#include "archive/world_file.hpp"
#include "bake/bake.hpp"
#include "baker/model_baker.hpp"
#include "navigator/checks.hpp"
#include "world/runtime_bytes.hpp"
#include "world/view.hpp"

namespace voxway {
namespace {

/// Where the cache's version would be, this says that a compact floor follows.
constexpr std::uint32_t compact_mark = UINT32_MAX;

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

/// All that is saved of a world but its triangles and its tiles. Version 1, which does not save the gap, was
/// baked with the default.
struct Saved {
  BakeOptions options;
  std::optional<Voxels> voxels;
  Site site;
  archive::SavedObstacles obstacles;
};

template <class Archive, class SavedType>
void transfer(Archive& archive, SavedType& saved, std::uint64_t version) {
  auto& agent = saved.options.agent;
  for (auto* number : {&saved.options.cell, &agent.radius, &agent.height, &agent.step, &agent.slope})
    archive.value(*number);
  if (version >= 2) archive.value(saved.options.gap);
  if (version >= 3) archive.optional(saved.options.bounds, [&](auto& bounds) { archive.value(bounds); });
  archive.optional(saved.voxels, [&](auto& voxels) {
    archive.value(voxels.pixel);
    transfer_grid(archive, voxels.solid);
  });
  transfer_site(archive, saved.site, version);
  transfer_obstacles(archive, saved.obstacles);
}

Saved saved_of(const Contents& contents) {
  Saved saved = {contents.source->options, contents.model().voxels, site_of(contents),
                 obstacles_of(contents)};
  for (const Index index : contents.voxels.keys())
    saved.voxels->solid.set(saved.voxels->solid.size().cell(index), *contents.voxels.find(index));
  return saved;
}

std::shared_ptr<ModelBaker> baker_of(Model model, Saved& saved,
                                     std::shared_ptr<const archive::CompactFloor> compact = {}) {
  model.voxels = std::move(saved.voxels);
  model.site = std::move(saved.site);
  return std::make_shared<ModelBaker>(std::move(model), saved.options, std::move(compact));
}

std::shared_ptr<WorldState> state_of(const std::shared_ptr<ModelBaker>& baker, const Saved& saved) {
  return std::make_shared<WorldState>(contents_with(baker->source(), saved.obstacles), baker);
}

/// The one whose model is the world as it stands, but for obstacles and zones.
std::shared_ptr<const ModelBaker> settled_baker(const Snapshot& snapshot) {
  if (snapshot.contents().voxels.empty())
    return std::static_pointer_cast<const ModelBaker>(snapshot.shared()->baker);
  Saved saved = saved_of(snapshot.contents());
  return baker_of(snapshot.contents().model(), saved);
}

Model objects_of(const Model& model) {
  Model bare;
  bare.up = model.up;
  bare.objects = model.objects;
  return bare;
}

}  // namespace

bool World::is_compact() const {
  return !is_runtime() &&
         static_cast<const ModelBaker&>(*state_->now()->shared()->baker).compact() != nullptr;
}

World World::compact(const std::optional<Agent>& agent) const {
  if (is_runtime())
    throw Error("this is a runtime world, which is smaller than a compact one. Save it as it is",
                Error::Code::unsupported);
  const auto snapshot = state_->now();
  Saved saved = saved_of(snapshot->contents());
  Agent& own = saved.options.agent = agent.value_or(saved.options.agent);
  check(own);
  own.drop = own.climb = own.jump = 0;
  const auto baker = settled_baker(*snapshot);
  const auto clearance = baker->base_clearance(own);
  if (is_compact()) return *this;
  Model model = objects_of(snapshot->contents().model());
  auto floor = std::make_shared<const archive::CompactFloor>(
      archive::CompactFloor::of(*clearance, baker->source()->frame, model.objects));
  return World(state_of(baker_of(std::move(model), saved, std::move(floor)), saved));
}

World World::runtime(const std::optional<Agent>& agent) const {
  if (is_runtime()) {
    if (agent) require(*agent);
    return *this;
  }
  const auto snapshot = state_->now();
  const Contents& contents = snapshot->contents();
  const Agent own = agent.value_or(contents.source->options.agent);
  View view(*state_, {.agent = own});
  Source source = {
      {.up = contents.model().up, .site = site_of(contents)}, contents.source->options, contents.frame()};
  source.model.site.floors = view.baker().storeys(view);
  source.options.agent = own;
  source.part = settled_baker(*snapshot)->runtime_part(view.options(), source.model.site.links);
  // Its floor is then the very same as when it is opened.
  return from_runtime_bytes(runtime_bytes(
      contents_with(std::make_shared<const Source>(std::move(source)), obstacles_of(contents))));
}

std::vector<std::byte> World::to_bytes() const {
  const auto snapshot = state_->now();
  if (is_runtime()) return runtime_bytes(snapshot->contents());
  const Model& model = snapshot->contents().model();
  const auto baker = settled_baker(*snapshot);
  const Model bare = baker->compact() != nullptr ? objects_of(model) : Model();
  const Saved saved = saved_of(snapshot->contents());
  // The oldest that has all it needs, which more releases open.
  const std::uint64_t version = saved.options.bounds ? 3 : 2;
  archive::ByteWriter writer = archive::begin_file();
  if (version >= 3) writer.value(archive::WorldKind::bounded);
  transfer_geometry(writer, baker->compact() != nullptr ? bare : model, version);
  transfer(writer, saved, version);
  if (baker->compact() != nullptr) {
    writer.value(compact_mark);
    baker->compact()->write(writer);
  } else {
    archive::write_tiles(writer, *baker->base_clearance(saved.options.agent));
  }
  return end_file(std::move(writer), version);
}

World World::from_bytes(std::span<const std::byte> bytes) {
  archive::OpenFile file = archive::open_file(bytes);
  if (file.is_runtime) return World(read_runtime_world(file.rest));
  Model model;
  Saved saved;
  transfer_geometry(file.rest, model, file.version);
  transfer(file.rest, saved, file.version);
  if (archive::ByteReader rest = file.rest; file.version >= 2 && rest.read<std::uint32_t>() == compact_mark) {
    auto floor = std::make_shared<const archive::CompactFloor>(archive::CompactFloor::read(rest, model));
    return World(state_of(baker_of(std::move(model), saved, std::move(floor)), saved));
  }
  const auto baker = baker_of(std::move(model), saved);
  if (auto clearance = archive::read_tiles(file.rest, baker->base_scene(), baker->baked_profile()))
    baker->adopt(std::move(clearance));
  return World(state_of(baker, saved));
}

}  // namespace voxway
