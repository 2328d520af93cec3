// The airspace of some geometry.
#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "baker/geometry.hpp"
#include "base/lazy.hpp"
#include "flight/airspace.hpp"

namespace voxway {

/// Made on first use. The base scene's triangles are in a tree that all its versions share.
class AirspaceCache {
 public:
  explicit AirspaceCache(const AirspaceCache* before = nullptr)
      : base_(before != nullptr ? before->base_ : std::make_shared<const Lazy<SharedAir>>()) {}

  /// `geometry` are the same at each call.
  [[nodiscard]] const Airspace& get(const Geometry& geometry) const;

 private:
  std::shared_ptr<const Lazy<SharedAir>> base_;
  Lazy<Airspace> airspace_;
};

std::string name_in_airspace(const Geometry& geometry, std::uint32_t id);

}  // namespace voxway
