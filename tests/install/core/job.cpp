#include <cstdio>
#include <voxway/voxway.hpp>

int main() {  // NOLINT(bugprone-exception-escape): an Error ends the trial with its message.
  voxway::BitGrid walls({3, 3, 1});
  walls.set(voxway::Cell{1, 1, 0}, true);
  voxway::Model model;
  voxway::add_plan(model, walls);
  const auto route = voxway::World::bake(model).route({0.5, 0, 1.5}, {2.5, 0, 1.5});
  std::printf("Route of %.2f m round a pillar\n", route.length);
  return route.status == voxway::Status::found ? 0 : 1;
}
