// An audit on the plans of its storeys.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "audit/building.hpp"
#include "draw/storey_sheet.hpp"
#include "voxway/audit.hpp"

namespace voxway {

class AuditPlans {
 public:
  /// For each rule, then for a room that passes, and then for one that is exempt.
  static constexpr std::array<Rgb, 6> colours = {
      {{185, 28, 28}, {217, 119, 6}, {37, 99, 235}, {147, 51, 234}, {22, 163, 74}, {107, 114, 128}}};

  AuditPlans(const Audit& audit, const World& world);

  /// With its rooms, findings, exits and longest way out. Empty if it has no rooms and no findings.
  [[nodiscard]] std::optional<Drawing> storey(std::size_t number) const;
  /// The plan round one finding, as a PNG file.
  [[nodiscard]] std::string snapshot(std::size_t finding) const;

  /// Storeys that are at nearly one height share a plan.
  [[nodiscard]] const std::vector<Floor>& floors() const { return floors_; }
  [[nodiscard]] const auditing::Building& building() const { return building_; }
  [[nodiscard]] const Place& place_of(std::size_t room) const {
    return building_.model.site.places.at(audit_.rooms.at(room).place);
  }

 private:
  void mark(StoreySheet& sheet, std::size_t finding) const;
  /// Returns its caption.
  std::string draw_way_out(StoreySheet& sheet, std::size_t room) const;

  const Audit& audit_;
  Agent walker_;
  World world_;  // Without lifts.
  auditing::Building building_;
  std::vector<Floor> floors_;
  Surface surface_;
  std::vector<std::size_t> colour_of_;  // For each room, by the first rule that it breaks.
};

}  // namespace voxway
