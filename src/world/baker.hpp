// All that a world needs its geometry for. This class is that of a runtime world, which has none, so a
// program that makes no other links none of the bake.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "navigator/ends.hpp"

namespace voxway {

class View;

/// All copies and snapshots of a world share one. Points and options are in local metres.
class Baker {
 public:
  virtual ~Baker() = default;

  /// It has yet to be updated to these contents.
  [[nodiscard]] virtual std::unique_ptr<Navigator> make_navigator(const Contents& contents,
                                                                  std::shared_ptr<const Recipe> recipe) const;
  /// Whatever the view's options need besides their navigator.
  virtual void prepare(View& /*view*/) const {}
  /// Throws Error for a stop with no floor under it, if it can tell.
  virtual void check_stops(const Contents& /*contents*/, const Link& /*link*/) const {}

  /// In the model's coordinates, lowest first.
  [[nodiscard]] virtual std::vector<Floor> storeys(View& view) const;
  [[nodiscard]] virtual WorldInfo info(View& view) const;
  /// With no radius, all of the floor that it knows.
  [[nodiscard]] virtual Surface surface(View& view, double radius) const;
  /// Puts a reason into the model's coordinates, and words it.
  virtual void word(Why& /*why*/, const View& /*view*/) const {}

  // A view of a runtime world refuses the options that lead to these.
  [[nodiscard]] virtual Route fly_or_carry(View& /*view*/, const LocalEnd& /*from*/,
                                           std::span<const LocalEnd> /*goals*/) const {
    return {};
  }
  [[nodiscard]] virtual std::optional<Point> snap_in_air(View& /*view*/, Point /*point*/) const { return {}; }
  [[nodiscard]] virtual std::optional<Point> random_in_air(View& /*view*/, Point /*from*/,
                                                           std::uint64_t /*seed*/, double /*within*/) const {
    return {};
  }
  [[nodiscard]] virtual bool is_clear_in_air(View& /*view*/, std::span<const Point> /*line*/,
                                             double /*radius*/) const {
    return false;
  }
};

}  // namespace voxway
