#include "readers/reading.hpp"

#include <fmt/core.h>

#include "geometry/vector.hpp"

namespace voxway::test {

std::string sample(const std::string& name) { return VOXWAY_SAMPLES "/" + name; }
std::string text_of(const std::string& name) { return contents_of(sample(name)); }

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  EXPECT_NE(text.find(from), std::string::npos) << from;
  for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

double area(const Model& model) {
  double sum = 0;
  const auto& at = model.vertices;
  for (const auto& [a, b, c] : model.triangles) sum += norm(cross(at[b] - at[a], at[c] - at[a])) / 2;
  return sum;
}

double floor_area(const Model& model, double elevation) {
  Model floor = model;
  const auto is_off = [&](std::uint32_t i) {
    return std::abs((model.up == Up::y ? model.vertices[i].y : model.vertices[i].z) - elevation) > 1e-4;
  };
  std::erase_if(floor.triangles, [&](const auto& t) { return is_off(t[0]) || is_off(t[1]) || is_off(t[2]); });
  return area(floor);
}

testing::AssertionResult is_near(Point actual, Point expected, double within) {
  if (distance(actual, expected) <= within) return testing::AssertionSuccess();
  return testing::AssertionFailure() << fmt::format("{},{},{} is not {},{},{}", actual.x, actual.y, actual.z,
                                                    expected.x, expected.y, expected.z);
}

testing::AssertionResult spans(const Model& model, Point low, Point high, double within) {
  Point least = model.vertices.at(0), most = least;
  for (const Point& vertex : model.vertices) {
    least = lowest(least, vertex);
    most = highest(most, vertex);
  }
  return is_near(least, low, within) ? is_near(most, high, within) : is_near(least, low, within);
}

Model model_from(const std::string& name, std::string_view bytes, const ReadOptions& options) {
  const TempFolder folder;
  for (const char* named : {"map.pgm", "plan.txt", "room.obj", "venue.geojson"}) {
    folder.write(named, contents_of(sample(named)));
  }
  return read_model(folder.write(name, bytes), options);
}

testing::AssertionResult is_refused(const std::string& name, std::string_view bytes, std::string_view words,
                                    const ReadOptions& options) {
  try {
    model_from(name, bytes, options);
  } catch (const Error& error) {
    const std::string_view message = error.what();
    const bool is_right = message.find(name) != message.npos && message.find(words) != message.npos;
    return testing::AssertionResult(is_right) << message;
  }
  return testing::AssertionFailure() << "it was read";
}

}  // namespace voxway::test
