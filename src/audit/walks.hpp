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

  /// The most samples of a field that has to show each room's farthest corner, and of one for its centre
  /// alone.
  static constexpr double for_corners = 2e6;
  static constexpr double for_centres = 2e5;

  Walks(const Building& building, const World& world, std::vector<End> goals, const Agent& agent,
        double most_samples);

  /// Where the agent can stand in a room of the model.
  [[nodiscard]] Samples samples_in(const Place& room) const {
    return by_place_[&room - building_.model.site.places.data()];
  }
  /// The same for the rest of the footprints.
  [[nodiscard]] Samples samples_elsewhere() const { return by_place_.back(); }
  /// For each storey, the square metres in no room that lead to a goal.
  [[nodiscard]] std::vector<double> open_floor() const;

  /// Metres from a room's centre, without rides. If there is no way, a `failure` that is given gets the
  /// reason.
  std::optional<double> from_centre(const Place& room, Route* failure) const;
  /// Metres from the room's point that is farthest, with rides. That point goes into `start`.
  std::optional<double> from_farthest(const Place& room, Point& start) const;
  [[nodiscard]] Route route(const Place& room, std::span<const End> goals, bool why = true) const;
  [[nodiscard]] bool are_joined(const Place& a, const Place& b) const;

 private:
  [[nodiscard]] bool is_length(double cost) const;

  const Building& building_;
  World world_;
  std::vector<End> goals_;
  RouteOptions options_;
  double spacing_;
  bool is_plain_ = true;  // There are no prices and no rides.
  std::vector<std::vector<Field::Sample>> by_place_;
  Field outside_;  // Of the footprints, and coarser.
};

}  // namespace voxway::auditing
