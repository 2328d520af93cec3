// What OpenStreetMap's Simple Indoor Tagging says about a feature.
#pragma once

#include <initializer_list>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/json_view.hpp"
#include "voxway/model.hpp"

namespace voxway {

class OsmTags {
 public:
  /// From a feature's properties, and from the `tags` or GDAL's `other_tags` among them.
  explicit OsmTags(const JsonView& properties);
  explicit OsmTags(const std::map<std::string, std::string>& tags);

  /// Empty if the tag is missing.
  [[nodiscard]] std::string operator[](const std::string& key) const;
  [[nodiscard]] bool is(const std::string& key, std::initializer_list<std::string_view> values) const;

  [[nodiscard]] bool is_room() const;
  /// Floor with no walls round it.
  [[nodiscard]] bool is_open_floor() const;
  [[nodiscard]] bool is_path() const;
  [[nodiscard]] bool is_wall() const;
  /// A door that can be passed.
  [[nodiscard]] bool is_door() const;
  [[nodiscard]] bool is_shut_door() const;
  [[nodiscard]] bool is_emergency_exit() const;
  /// Whether a closed way stands for what is inside it.
  [[nodiscard]] bool is_area() const;
  /// Whether there are only names, levels, identifiers and styles, which say nothing of what a feature is.
  [[nodiscard]] bool is_plain() const;
  /// What a feature is if it has several levels.
  [[nodiscard]] std::optional<LinkKind> link_kind() const;

  /// By `foot`, or else by `access`.
  [[nodiscard]] bool bars_walkers() const;
  /// What stops a wheelchair here, in a word or two. Empty if nothing does.
  [[nodiscard]] std::string bar_to_wheels() const;
  /// Of a kerb or a step, in metres.
  [[nodiscard]] double step_height() const;
  /// A sentence for each tag that is left out because it cannot be read.
  [[nodiscard]] std::vector<std::string> faults() const;
  /// From `level` and `repeat_on`, lowest first. Empty if there is neither, and nothing if `level` is no
  /// level.
  [[nodiscard]] std::optional<std::vector<double>> levels() const;
  /// In metres.
  [[nodiscard]] double width_or(double absent) const;

 private:
  void set(std::string_view key, std::string_view value);
  void set_packed(std::string_view pairs);
  [[nodiscard]] bool is_doorway() const;
  /// In metres. Empty if the tag is missing or is no length.
  [[nodiscard]] std::optional<double> length(const std::string& key) const;
  /// Rise over run, up or down. Empty if `incline` has no figure.
  [[nodiscard]] std::optional<double> incline() const;
  std::map<std::string, std::string> tags_;
};

}  // namespace voxway
