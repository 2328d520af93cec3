// What a field shows: the farthest point, and the floor and places that are cut off.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "io/json_writer.hpp"
#include "io/route/field_layers.hpp"
#include "voxway/world.hpp"

namespace voxway::cli {

struct FieldReport {
  std::vector<Floor> floors;
  std::optional<Field::Sample> farthest;
  double reachable_area = 0;
  double cut_off_area = 0;
  std::vector<CutOff> cut_off = {};
  std::vector<std::pair<const Place*, Route>> cut_off_places = {};
};

/// It refers to the world's places.
FieldReport report_on(const Field& field, const World& world, std::span<const End> goals,
                      const RouteOptions& options);

JsonWriter as_json(const FieldReport& report, const Field& field, const Model& model);
std::string as_text(const FieldReport& report, const Model& model);

}  // namespace voxway::cli
