// A scene of the campaign as a file, which no change to a generator can alter. It is an OBJ file that the
// command opens too, with exact numbers, and with the state of the random numbers in a comment.
#pragma once

#include <string>

#include "base/random.hpp"
#include "voxway/model.hpp"

namespace voxway::test {

struct SavedScene {
  Model model;    ///< Its triangles and the names of its objects. The campaign bakes no site.
  Random random;  ///< As the generator left it. It decides the agent, the forms and the ends.
};

/// `origin` is a line for the reader, such as the seed.
std::string scene_text(const SavedScene& scene, const std::string& origin);
SavedScene parse_scene(const std::string& text);

/// With VOXWAY_SAVE_SCENE set to a path, writes the scene there. scripts/save_scene.sh does that.
void save_if_asked(const SavedScene& scene, const std::string& origin);

}  // namespace voxway::test
