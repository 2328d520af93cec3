// The functions behind FollowCalls in js/src/calls.ts.
#include "primitives.hpp"
#include "voxway/follower.hpp"

namespace voxway::wire {
namespace {

Follower* follower(const Route& route, const FollowerOptions& options) {
  return new Follower(route, options);
}
void dispose_follower(const Follower* follower) { delete follower; }
double route_length(const Follower* follower) { return follower->length(); }
Pose pose_at(const Follower* follower, double distance) { return follower->at(distance); }

}  // namespace
}  // namespace voxway::wire

#include "follow_calls.hpp"
