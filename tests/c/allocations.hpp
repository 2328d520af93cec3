#pragma once

namespace voxway::test {

/// The calls of operator new so far. Always 0 under a sanitizer, which has that operator for itself.
long allocations();

}  // namespace voxway::test
