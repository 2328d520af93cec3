// The airspace that a snapshot keeps.
#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "base/lazy.hpp"
#include "flight/airspace.hpp"
#include "world/contents.hpp"

namespace voxway {

/// Made on first use. The base scene's triangles are in a tree that all snapshots share.
class AirspaceCache {
 public:
  explicit AirspaceCache(const AirspaceCache* before = nullptr)
      : base_(before != nullptr ? before->base_ : std::make_shared<const Lazy<flight::TriangleTree>>()) {}

  /// `contents` are the same at each call.
  [[nodiscard]] const Airspace& get(const Contents& contents) const;

 private:
  std::shared_ptr<const Lazy<flight::TriangleTree>> base_;
  Lazy<Airspace> airspace_;
};

std::string name_in_airspace(const Contents& contents, std::uint32_t id);

}  // namespace voxway
