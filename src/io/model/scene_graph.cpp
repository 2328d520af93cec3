// Flattens a scene graph by two depth-first traversals. The first only sums sizes, so that a small file whose
// nodes are shared many times over is refused before it fills the memory.
#include "io/model/scene_graph.hpp"

#include <algorithm>
#include <optional>

#include "io/fail.hpp"
#include "io/model/model_builder.hpp"
#include "io/model/read_options.hpp"

namespace voxway {
namespace {

/// What a node unfolds into. Nodes that share children can unfold exponentially, so this is summed first.
struct Extent {
  double placements = 0;
  double size = 0;
  std::size_t depth = 0;
};

class Walk {
 public:
  Walk(const SceneGraph& scene, const ReadOptions& options)
      : scene_(scene), options_(options), extents_(scene.nodes.size()) {
    for (const auto& shape : scene.shapes) is_kept_.push_back(!is_excluded(options, shape.name));
  }

  Extent measure(const SceneGraph::Node& node, std::size_t depth) {
    if (is_excluded(options_, node.name)) return {};
    limits::nesting.check(depth);  // This also ends a loop.
    Extent sum{.placements = 1.0 + static_cast<double>(node.shapes.size())};
    for (const std::size_t shape : node.shapes) {
      if (shape >= scene_.shapes.size())
        fail("shape {} is used, but missing. Export the model again.", shape);
      if (is_kept_[shape]) sum.size += scene_.shapes[shape].size;
    }
    for (const std::size_t child : node.children) {
      if (child >= scene_.nodes.size()) fail("node {} is used, but missing. Export the model again.", child);
      if (!extents_[child]) extents_[child] = measure(scene_.nodes[child], depth + 1);
      const Extent& part = *extents_[child];
      sum = {sum.placements + part.placements, sum.size + part.size, std::max(sum.depth, part.depth + 1)};
    }
    limits::nesting.check(sum.depth);
    return sum;
  }

  void visit(const SceneGraph::Node& node, const Transform& outer, std::string_view id,
             const PlaceShape& place) {
    const Transform transform = outer * node.transform;
    if (!node.id.empty()) id = node.id;
    if (!node.name.empty()) names_.push_back(node.name);
    for (const std::size_t shape : node.shapes) {
      if (!is_kept_[shape]) continue;
      place(shape, scene_.shapes[shape].is_placed ? scene_.root.transform : transform,
            label_of(scene_.shapes[shape].name, id));
    }
    for (const std::size_t child : node.children) {
      if (extents_[child]->placements > 0) visit(scene_.nodes[child], transform, id, place);
    }
    if (!node.name.empty()) names_.pop_back();
  }

 private:
  [[nodiscard]] Object label_of(const std::string& shape, std::string_view id) const {
    constexpr std::size_t most_parents = 8;
    Object label = {std::string(names_.empty() ? shape : names_.back()), 0, {}, std::string(id)};
    for (std::size_t i = 2; i <= std::min(names_.size(), most_parents + 1); ++i)
      label.aliases.emplace_back(names_[names_.size() - i]);
    if (!shape.empty() && shape != label.name) label.aliases.push_back(shape);
    return label;
  }

  std::vector<std::string_view> names_;  // Of the nodes above the one in hand.
  const SceneGraph& scene_;
  const ReadOptions& options_;
  std::vector<std::optional<Extent>> extents_;
  std::vector<bool> is_kept_;
};

}  // namespace

void place_shapes(const SceneGraph& scene, const ReadOptions& options, const Limit& limit,
                  const PlaceShape& place) {
  Walk walk(scene, options);
  const Extent extent = walk.measure(scene.root, 0);
  limits::instances.check(extent.placements);
  limit.check(extent.size);
  if (extent.placements > 0) walk.visit(scene.root, {}, "", place);
}

Model flatten(const SceneGraph& scene, const ReadOptions& options,
              const std::function<Model(std::size_t)>& unpack) {
  Model model;
  std::vector<std::optional<Model>> shapes(scene.shapes.size());
  place_shapes(scene, options, limits::triangles,
               [&](std::size_t shape, const Transform& to, const Object& label) {
                 if (!shapes[shape]) drop_unused_vertices(shapes[shape].emplace(unpack(shape)));
                 add_objects(model, *shapes[shape], to, [&](const Object& material) {
                   Object object = label;
                   if (!material.name.empty()) object.aliases.push_back(material.name);
                   return object;
                 });
               });
  return model;
}

}  // namespace voxway
