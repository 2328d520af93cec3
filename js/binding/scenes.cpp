// The generated buildings, as a module of their own that the build and the tests use. It is not shipped.
#include "scenes/scenes.hpp"

#include "model.hpp"
#include "wire.hpp"

namespace voxway::wire {

VOXWAY_CALL(building) {
  const auto generate = in.flag() ? scenes::server_rooms : scenes::office;
  scenes::BuildingOptions options;
  in.option(options.seed);
  in.option(options.storeys);
  in.option(options.width);
  in.option(options.depth);
  scenes::Placement placement;
  in.option(placement.degrees);
  write_model(out, placement(generate(options)));
}

}  // namespace voxway::wire
