#include <cstdio>
#include <voxway/io.hpp>

int main() {  // NOLINT(bugprone-exception-escape): an Error ends the trial with its message.
  voxway::write_model("office.obj", voxway::read_mesh_file("office.glb").model);
  const double area = voxway::World::bake(voxway::read_mesh_file("office.obj").model).info().floor_area;
  std::printf("%.0f square metres of floor in office.obj\n", area);
  return area > 0 ? 0 : 1;
}
