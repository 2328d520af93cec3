// How far each room is from the nearest of some goals, by one field for them all.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "audit/building.hpp"

namespace voxway::auditing {

class Walks {
 public:
  using Samples = std::span<const Field::Sample>;

  Walks(const Building& building, const World& world, std::vector<End> goals, const Agent& agent);

  /// Where the agent can stand in a room of the model.
  [[nodiscard]] Samples samples_in(const Place& room) const {
    return by_place_[&room - building_.model.site.places.data()];
  }
  /// The same for the floor that is in no room.
  [[nodiscard]] Samples samples_elsewhere() const { return by_place_.back(); }
  [[nodiscard]] double spacing() const { return spacing_; }

  /// Metres from a room's centre, without rides. If there is no way, `barriers` gets those of the mildest.
  std::optional<double> from_centre(const Place& room, Route& barriers) const;
  /// Metres from the room's point that is farthest, with rides. That point goes into `start`.
  std::optional<double> from_farthest(const Place& room, Point& start) const;
  /// With its reason.
  [[nodiscard]] Route route(const Place& room, std::span<const End> goals) const;

 private:
  [[nodiscard]] bool is_length(double cost) const;

  const Building& building_;
  World world_;
  std::vector<End> goals_;
  RouteOptions options_;
  double spacing_;
  bool is_plain_ = true;  // There are no prices and no rides.
  std::vector<std::vector<Field::Sample>> by_place_;
};

}  // namespace voxway::auditing
