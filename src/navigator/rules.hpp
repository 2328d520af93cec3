// The costs and closures of one query, as what their patterns match.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/names.hpp"
#include "navigator/contents.hpp"

namespace voxway {

struct NamedArea {
  scene::Area area;
  std::string name;
};

/// A factor is on each metre or ride. That of something which is closed is infinite.
class Rules {
 public:
  /// Of the options, `cost`, `avoid` and the agent's leaps count.
  Rules(const Source& source, const RouteOptions& options);

  std::vector<double> objects;  ///< For each of the model's, or empty if there is no pattern.
  /// In local coordinates: the rooms that have a price, be it their own; and the rooms and doors that are
  /// closed.
  std::vector<scene::Area> priced_rooms;
  std::vector<NamedArea> closed;

  /// Of a zone or an obstacle.
  [[nodiscard]] double factor_of(std::string_view name) const { return match({name}); }
  /// Of a link, or with no name of a leap.
  [[nodiscard]] double factor_of(std::string_view name, LinkKind kind) const {
    return match({name, site::link_kind_names[std::size_t(kind)]});
  }
  /// The same, where it is not closed.
  static double price_in(double factor) { return factor == infinity ? 1 : factor; }

  /// Whether they leave the floor as it is, so that the navmesh of a query with no patterns can be shared.
  [[nodiscard]] bool leave_floor() const { return leave_floor_; }

  /// Throws Error, with the nearest names, if a pattern matches nothing.
  void check(const Contents& contents) const;

 private:
  struct Rule {
    Pattern pattern;
    std::string text;
    double factor;
    bool is_used = false;  // By something that cannot come or go.
  };

  /// The product of the rules that match any of a thing's names.
  [[nodiscard]] double match(std::initializer_list<std::string_view> names) const;
  /// The same, and notes that they are used. An `id` has to be given whole.
  double use(std::span<const std::string> names, std::string_view id, bool can_be_priced = true);

  std::vector<Rule> rules_;
  std::vector<std::string> names_;  // Of all that cannot come or go.
  bool leave_floor_ = true;
};

/// A room's floor, in local coordinates. Its pieces are of this `group`.
std::vector<scene::Area> areas_of(const Place& room, const scene::LocalFrame& frame, double cost,
                                  std::uint32_t group);

}  // namespace voxway
