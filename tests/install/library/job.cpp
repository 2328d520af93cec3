#include <cstdio>
#include <voxway/io.hpp>

int main() {  // NOLINT(bugprone-exception-escape): an Error ends the trial with its message.
  const auto world = voxway::World::bake(voxway::read_model("office.glb"));
  const auto route = world.route({3, 0, 3}, {20, 3.2, 8});
  voxway::write_route("route.png", world, route);
  std::printf("Route of %.2f m through office.glb\n", route.length);
  return route.status == voxway::Status::found ? 0 : 1;
}
