// The function behind ScenesCalls in js/src/calls.ts. The viewer's build and the tests use it; it is not
// shipped.
#include "scenes/scenes.hpp"

#include "primitives.hpp"

namespace voxway::wire {
namespace {

struct Building : scenes::BuildingOptions {
  bool servers = false;
  double degrees = 0;
};

Model building(const Building& options) {
  const auto generate = options.servers ? scenes::server_rooms : scenes::office;
  return scenes::Placement{.degrees = options.degrees}(generate(options));
}

}  // namespace
}  // namespace voxway::wire

#include "scenes_calls.hpp"
