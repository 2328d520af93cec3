// Every room of a building against a few rules: who can reach it, and how far it is from a way out.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "voxway/world.hpp"

namespace voxway {

/// Lengths are in metres, above 0 and at most 1000; `escape` may be up to 1e6, and `step` may be 0.
struct AuditOptions {
  /// The entrances. Default: the exits. An exit's door is approached from the ground outside it.
  std::vector<End> from = {};
  double width = 0.8;    ///< Of the wheelchair, which is step-free.
  double turning = 1.5;  ///< The diameter of the circle that it needs in each room.
  double escape = 45;    ///< The longest walk allowed to an exit.
  Language language = Language::en;
  double step = Agent().step;      ///< The highest that is taken on foot.
  double height = Agent().height;  ///< The headroom needed, on foot and in the wheelchair.
};

struct RoomAudit {
  std::size_t place = 0;  ///< An index into Site::places.
  std::string floor = {};
  double area = 0;                  ///< Square metres.
  std::optional<double> walk = {};  ///< The route's length from an entrance. Empty if there is none.
  std::optional<double> wheelchair = {};
  double turning = 0;                     ///< The diameter of the largest free circle.
  std::optional<double> escape = {};      ///< On foot to the nearest exit, without lifts or escalators.
  std::optional<Point> escape_from = {};  ///< The room's point that is farthest from an exit.
  /// It is a stair, an escalator, a shaft or a shut service room, and so gets no findings.
  bool exempt = false;
};

/// One barrier or shortfall, with all the rooms that it affects.
struct Finding {
  enum class Rule { walk, wheelchair, turning, escape };
  /// The first six are those of Why.
  enum class Kind {
    too_narrow,
    too_low,
    step_too_high,
    too_steep,
    closed,
    disconnected,
    no_room,   ///< To stand, or to turn.
    no_stair,  ///< No stair, ramp or lift reaches the storey.
    no_lift,   ///< Only stairs do.
    too_far,
  };

  Rule rule = Rule::walk;
  Point at = {};
  std::string floor = {};
  std::optional<double> has = {};
  std::optional<double> needs = {};
  std::string object = {};
  std::string text = {};
  std::vector<std::size_t> rooms = {};  ///< Indices into Audit::rooms.
  Kind kind = Kind::disconnected;
  /// The finding that one meets before this on the way in. An index into Audit::findings.
  std::optional<std::size_t> behind = {};
};

/// A room, door or storey that could not be judged.
struct NotChecked {
  std::string what;
  std::string why;
};

/// The building passes only if there are no findings and nothing is `not_checked`.
struct Audit {
  AuditOptions options;
  std::vector<RoomAudit> rooms = {};   ///< All but lift shafts.
  std::vector<Finding> findings = {};  ///< Those that affect the most rooms come first.
  std::vector<NotChecked> not_checked = {};
};

/// Throws Error if the world has no rooms or no exit.
Audit audit(const World& world, const AuditOptions& options = {});

}  // namespace voxway
