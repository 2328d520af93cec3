// The list of findings: each barrier once, in a person's words, and after the one that hides it.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "audit/building.hpp"
#include "voxway/audit.hpp"

namespace voxway::auditing {

/// One room's way in, as far as it has been followed.
struct WayIn {
  std::size_t room = 0;                  ///< An index into Audit::rooms.
  std::optional<std::size_t> last = {};  ///< The last finding that it has met.
};

class Findings {
 public:
  Findings(const Building& building, std::vector<Link> links, const AuditOptions& options);

  /// Adds a finding at the end of a way in. `why.text` is its sentence, less the rule's opening words.
  void add(WayIn& way, Finding::Rule rule, Finding::Kind kind, const Why& why, const std::string& floor);
  /// The same for a barrier.
  void add(WayIn& way, Finding::Rule rule, Why why);
  /// The same for each barrier of a route out of a room, to an entrance at the height `level`. For a
  /// wheelchair, all the stairs between the two storeys are one.
  void add_all(WayIn& way, Finding::Rule rule, const Place& room, std::span<const Why> barriers,
               double level);
  /// Why no lift takes a wheelchair to a room's storey: a sentence for each. Empty if one does.
  [[nodiscard]] std::optional<std::string> trouble_with_lifts(const Place& room, double level) const;

  /// Those that affect the most rooms come first.
  void finish(std::vector<Finding>& sorted);

 private:
  const Building& building_;
  std::vector<Link> links_;
  const AuditOptions& options_;
  std::vector<Finding> findings_;
};

}  // namespace voxway::auditing
