// Finds the chain of clearance mesh triangles that the shortest route passes through.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "path/query.hpp"
#include "path/tolls.hpp"

namespace voxway {

/// A walk from one location to another.
struct Corridor {
  clearance::FloorPoint from;
  clearance::FloorPoint to;
  std::vector<std::int32_t> edges;  ///< By which each triangle after the first is entered.
  std::vector<std::int32_t> bends;  ///< Twice an index into `edges`, plus 1 for that edge's right end.
  std::int32_t boards = -1;         ///< The stop at `to`, if a ride follows, and the stop that it leads to.
  std::int32_t alights = -1;
};

/// Legs are kept for their storage, so only the first `count` are in use.
struct Journey {
  std::vector<Corridor> legs;
  std::size_t count = 0;
  std::size_t goal = 0;
  double cost = 0;  ///< As the corridor search counts it.

  Corridor& add_leg() {
    if (count == legs.size()) legs.emplace_back();
    Corridor& leg = legs[count++];
    leg.edges.clear();
    leg.bends.clear();
    leg.boards = leg.alights = -1;
    return leg;
  }
};

struct JourneyOptions {
  PathQuery::Rides rides = {};
  double limit = infinity;
  const Tolls* tolls = nullptr;
  /// With this, the search is weighted, and its legs have no bends yet. Without it, distances are in plan,
  /// and areas are not looked at.
  const AreaMesh* mesh = nullptr;
};

/// False if no goal can be reached for less than the limit.
bool find_journey(const PathQuery& query, const clearance::FloorPoint& from,
                  std::span<const clearance::FloorPoint> goals, const JourneyOptions& options,
                  Journey& journey);

/// Adds an edge to a corridor, or takes back the one before if this undoes it.
void enter_edge(const clearance::ClearanceMesh& clearance, std::vector<std::int32_t>& edges,
                std::int32_t edge);

/// Enters each edge that a straight line crosses. False if it comes within `radius` of an end of one, meets a
/// wall, or ends on another storey.
bool enter_edges_between(const PathQuery& query, const clearance::FloorPoint& from,
                         const clearance::FloorPoint& to, double radius, std::vector<std::int32_t>& edges);

/// Fills in the bends of a leg whose edges are known.
void find_bends(const clearance::ClearanceMesh& clearance, double radius, Corridor& leg);

}  // namespace voxway
