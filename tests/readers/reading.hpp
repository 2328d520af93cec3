// What the tests of the readers share.
#pragma once

#include <gtest/gtest.h>

#include <string>
#include <string_view>

#include "support/files.hpp"
#include "voxway/io.hpp"

namespace voxway::test {

/// The path of a file in samples/.
std::string sample(const std::string& name);
/// Its bytes.
std::string text_of(const std::string& name);

/// `text` with each `from` replaced.
std::string replaced(std::string text, std::string_view from, std::string_view to);

/// Of all triangles.
double area(const Model& model);
/// Of the triangles that lie level at this height.
double floor_area(const Model& model, double elevation = 0);

testing::AssertionResult is_near(Point actual, Point expected, double within = 1e-4);
testing::AssertionResult spans(const Model& model, Point low, Point high, double within = 1e-4);

Model model_from(const std::string& name, std::string_view bytes, const ReadOptions& options = {});

/// Whether reading a model of these bytes throws an Error that names the file and holds `words`.
testing::AssertionResult is_refused(const std::string& name, std::string_view bytes, std::string_view words,
                                    const ReadOptions& options = {});

}  // namespace voxway::test
