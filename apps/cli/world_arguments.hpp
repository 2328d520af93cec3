// The arguments that say which model to bake or open, and the World that they give.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "command.hpp"
#include "model_arguments.hpp"

namespace voxway::cli {

struct OpenWorld {
  World world;
  std::optional<Point> start = {};  ///< As marked in a grid file.
  std::optional<Point> goal = {};
  std::vector<DrawingLayer> layers = {};
  std::string name = {};  ///< The building's, if its file states one.
};

/// --title, whose value `report_options` takes.
Option title_option(std::string& value);

class WorldArguments {
 public:
  /// MODEL, then a command's `own` options, then those for baking and reading.
  std::vector<Option> options(std::vector<Option> own);

  [[nodiscard]] std::string path() const { return model_.path(); }
  [[nodiscard]] std::optional<double> cell() const { return cell_; }
  [[nodiscard]] std::optional<double> gap() const { return gap_; }
  /// Reads the model and bakes it for `first`, or opens a `.vxw` file. `needs_rooms` is as --find-rooms.
  [[nodiscard]] OpenWorld open(Invocation& invocation, const Agent& first, bool needs_rooms = false) const;
  /// For the head of a report. Without a `title`, it has the building's own name, or else its file's.
  [[nodiscard]] ReportOptions report_options(const OpenWorld& open, const std::string& title) const;

 private:
  [[nodiscard]] World bake(Invocation& invocation, Model model, const Agent& agent,
                           std::optional<double> gap) const;
  [[nodiscard]] World open_baked(Invocation& invocation, const Agent& agent) const;

  ModelArguments model_;
  std::optional<double> cell_;
  std::optional<double> gap_;
  std::string bounds_;
  std::string up_;
};

}  // namespace voxway::cli
