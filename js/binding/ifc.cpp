// The function behind IfcCalls in js/src/calls.ts. Only the viewer loads it.
#include <utility>

#include "primitives.hpp"
#include "voxway/building.hpp"

namespace voxway::wire {
namespace {

Interpretation interpret_bim(Bim bim) { return interpret(std::move(bim)); }

}  // namespace
}  // namespace voxway::wire

#include "ifc_calls.hpp"
