// The class GraphSearch.
#include <filesystem>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "arguments.hpp"
#include "calls.hpp"
#include "module.hpp"

namespace voxway::python {
namespace {

/// A graph from a file has an id for each node.
class Waypoints {
 public:
  explicit Waypoints(GraphFile given) : file(std::move(given)), search(file.graph) {
    for (std::size_t i = 0; i < file.ids.size(); ++i) nodes_.emplace(file.ids[i], i);
  }

  [[nodiscard]] std::size_t node_of(py::handle end, const char* name) const {
    if (!py::isinstance<py::str>(end)) return argument<std::uint32_t>(end, name);
    const auto id = argument<std::string>(end, name);
    const auto found = nodes_.find(id);
    if (found == nodes_.end())
      throw Error(std::string(name) + ": no node has the id \"" + id + "\". Give one of `ids`, or an index",
                  Error::Code::not_found);
    return found->second;
  }

  GraphFile file;
  GraphSearch search;

 private:
  std::unordered_map<std::string, std::size_t> nodes_;
};

GraphPath find_path(const Waypoints& self, py::handle start, py::handle goal, const py::kwargs& given) {
  const std::size_t from = self.node_of(start, "start"), to = self.node_of(goal, "goal");
  GraphOptions options;
  Keywords(given).take("closest", options.closest).take("explored", options.explored).finish();
  return released([&] { return self.search.find(from, to, options); });
}

}  // namespace

void bind_graphs(const py::module_& module) {
  using py::arg;
  Record<GraphPath>(module, "GraphPath", "A path over waypoints, each as its index.")
      .field("status", &GraphPath::status)
      .field("cost", &GraphPath::cost)
      .field("nodes", &GraphPath::nodes)
      .field("explored", &GraphPath::explored);
  shown<Waypoints>(module, "GraphSearch",
                   "Exact shortest paths over waypoints. Any number of threads may use it.")
      .def(py::init([](py::handle nodes, py::handle edges) {
             Graph graph = {argument<std::vector<Point>>(nodes, "nodes"),
                            argument<std::vector<Graph::Edge>>(edges, "edges")};
             return released([&] { return Waypoints({std::move(graph), {}}); });
           }),
           arg("nodes"), arg("edges"))
      .def_static(
          "load",
          [](const std::filesystem::path& path) {
            return interruptible([path] { return Waypoints(read_graph(path.string())); });
          },
          arg("path"), "Reads a waypoint graph from JSON.")
      .def_property_readonly("nodes", [](const Waypoints& self) { return self.file.graph.nodes; })
      .def_property_readonly("ids", [](const Waypoints& self) { return self.file.ids; })
      .def("find", find_path, arg("start"), arg("goal"),
           "The cheapest path between two nodes, each an index or an id.");
}

}  // namespace voxway::python
