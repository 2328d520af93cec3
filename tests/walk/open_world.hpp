// A world whose insides a test can look at.
#pragma once

#include "baker/baked_navigator.hpp"
#include "clearance/validate.hpp"
#include "navmesh/validate.hpp"
#include "world/view.hpp"

namespace voxway::test {

struct OpenWorld {
  std::shared_ptr<ModelBaker> baker;
  WorldState state;

  explicit OpenWorld(Model model, const BakeOptions& options = {})
      : baker(std::make_shared<ModelBaker>(std::move(model), options)),
        state(Contents::of(baker->source()), baker) {}

  void set_obstacle(std::uint64_t id, const Obstacle& obstacle) {
    state.change([&](Contents& contents) { contents.obstacles.set(id, {obstacle}); });
  }

  /// With every change baked.
  std::shared_ptr<const ClearanceCache> clearances(const Agent& agent = {}) {
    const View view(state, {.agent = agent});
    return baker->exact(view.contents(), {{}, {*baker->source(), {}}})
        ->clearances(baker->profile_of(view.options().agent));
  }

  /// The first fault of its clearance mesh, its eroded navmesh or its carved one.
  std::string validate(const Agent& agent = {}) {
    View view(state, {.agent = agent});
    const auto& navigator = static_cast<const BakedNavigator&>(view.navigator());
    return clearance::validate(*clearances(agent)->clearance()) + navigator.floor().erosion().validate() +
           navmesh::validate(navigator.navmesh());
  }

  Route route(const End& from, const End& to, const RouteOptions& options = {}) {
    View view(state, options);
    const auto starts = view.ends({&from, 1}, "from");
    Route route = view.route(starts, view.ends({&to, 1}, "to"));
    view.finish(route, to);
    return route;
  }
};

}  // namespace voxway::test
