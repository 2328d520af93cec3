// Waypoint graphs in JSON.
#include <algorithm>
#include <nlohmann/json.hpp>
#include <unordered_map>

#include "io/fail.hpp"
#include "io/file.hpp"
#include "io/grid/grid_file.hpp"
#include "io/json.hpp"
#include "io/text.hpp"

namespace voxway {
namespace {

using Json = nlohmann::json;
using Numbering = std::unordered_map<std::string, std::size_t>;

const Json& member(const Json& object, const char* key) {
  if (!object.is_object()) fail("this is not an object. Write it in braces, with the key \"{}\".", key);
  const auto found = object.find(key);
  if (found == object.end()) fail("\"{}\" is missing. Add it.", key);
  return *found;
}

const Json& list(const Json& object, const char* key) {
  const Json& value = member(object, key);
  if (!value.is_array()) fail("\"{}\" is not a list. Write it in square brackets.", key);
  return value;
}

std::string id_of(const Json& object, const char* key) {
  const Json& id = member(object, key);
  if (id.is_string()) return id.get<std::string>();
  if (!id.is_number_integer()) fail("\"{}\" is not an id. Use text or a whole number.", key);
  return id.dump();
}

Point position_of(const Json& node) {
  const Json& at = list(node, "at");
  const bool numbers = std::all_of(at.begin(), at.end(), [](const Json& value) { return value.is_number(); });
  if (!numbers || at.size() < 2 || at.size() > 3) fail("\"at\" is not a position. Write it like [1, 0, 2].");
  return {at[0].get<double>(), at[1].get<double>(), at.size() == 3 ? at[2].get<double>() : 0};
}

Graph::Edge parse_edge(const Json& json, const Numbering& numbering) {
  const auto node = [&](const char* key) {
    const std::string id = id_of(json, key);
    const auto found = numbering.find(id);
    if (found == numbering.end()) fail("the node \"{}\" is unknown. Add it to \"nodes\".", excerpt(id));
    return found->second;
  };
  Graph::Edge edge{node("from"), node("to")};
  for (const auto& [key, value] : json.items()) {
    if (key == "from" || key == "to" || key == "id" || key == "name" || value.is_null()) continue;
    if (key == "cost") {
      if (!value.is_number()) fail("\"cost\" is not a number. Write it without quotes.");
      edge.cost = value.get<double>();
      if (*edge.cost < 0) fail("the cost {} is negative. Use 0 or more.", *edge.cost);
    } else if (key == "one_way") {
      if (!value.is_boolean()) fail("\"one_way\" is neither true nor false. Write it without quotes.");
      edge.one_way = value.get<bool>();
    } else {
      // A misspelt "cost" or "one_way" would silently change the answer.
      fail("the key \"{}\" is unknown. Use from, to, cost, one_way, id or name.", excerpt(key));
    }
  }
  return edge;
}

}  // namespace

GraphFile parse_graph(std::string_view text) {
  const Json json = parse_json(text);
  GraphFile file;
  Numbering numbering;
  for (const Json& node : list(json, "nodes")) {
    within(fmt::format("node {}", file.ids.size() + 1), [&] {
      const std::string& id = file.ids.emplace_back(id_of(node, "id"));
      if (!numbering.emplace(id, numbering.size()).second) {
        fail("the id \"{}\" is used twice. Give each node its own.", excerpt(id));
      }
      file.graph.nodes.push_back(position_of(node));
    });
  }
  for (const Json& edge : list(json, "edges")) {
    within(fmt::format("edge {}", file.graph.edges.size() + 1),
           [&] { file.graph.edges.push_back(parse_edge(edge, numbering)); });
  }
  return file;
}

// A grid in JSON is a list, and a graph an object.
bool is_graph_file(const std::string& path) {
  if (extension_of(path) != ".json") return false;
  const std::string text = read_text(path);
  const std::size_t first = text.find_first_of("[{");
  return first != std::string::npos && text[first] == '{';
}

GraphFile read_graph(const std::string& path) {
  const std::string text = read_text(path);
  return within(path, [&] { return parse_graph(text); });
}

}  // namespace voxway
