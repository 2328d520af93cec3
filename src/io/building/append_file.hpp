// One model file added to another.
#pragma once

#include "io/model/transform.hpp"
#include "voxway/io.hpp"

namespace voxway {

/// `part` is moved by `transform` along its own axes, and then turned to the up axis of `file`. Storeys at
/// one height become one. Throws Error for voxels or a map of the Earth, which cannot be joined.
void append_file(ModelFile& file, const ModelFile& part, const Transform& transform = {});

}  // namespace voxway
