// Moving AI scenarios: GridSearch, before and after prepare(), beside a plain A*. Both return every cell of
// the path, and both are checked against the scenario's lengths.
//
//   bench_grid_search [MAP ...]    default: five 2D maps and three 3D maps
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <queue>
#include <string>
#include <vector>

#include "harness.hpp"
#include "voxway/io.hpp"

namespace voxway::bench {
namespace {

/// The peer: a binary heap, flat arrays with a rim of walls, the octile heuristic, ties broken towards the
/// goal, and scratch that is reused without clearing.
template <int dimensions>
class PlainAStar {
 public:
  explicit PlainAStar(const BitGrid& solid)
      : rim_{1, 1, dimensions - 2},
        size_{solid.size().x + 2, solid.size().y + 2, solid.size().z + 2 * rim_.z},
        walls_(size_.count()),
        labels_(size_.count()) {
    for (Cell c; c.z < size_.z; ++c.z) {
      for (c.y = 0; c.y < size_.y; ++c.y) {
        for (c.x = 0; c.x < size_.x; ++c.x) walls_[size_.index(c)] = solid.at(c - rim_, Border::fill) ? 1 : 0;
      }
    }
    const Neighbourhood around(size_, int(moves_.size()));
    const auto offsets = around.offsets();
    const auto within = [](int part, int whole) { return part == 0 || part == whole; };
    for (std::size_t k = 0; k < moves_.size(); ++k) {
      const Cell o = offsets[k];
      moves_[k] = {o, std::uint32_t(size_.index(o)), 0, std::sqrt(o.x * o.x + o.y * o.y + o.z * o.z)};
      for (std::size_t j = 0; j < moves_.size(); ++j) {
        const Cell p = offsets[j];
        if (within(p.x, o.x) && within(p.y, o.y) && within(p.z, o.z)) moves_[k].box |= 1U << j;
      }
    }
  }

  GridPath find(Cell from, Cell to) {
    const auto start = std::uint32_t(size_.index(from + rim_));
    const auto goal = std::uint32_t(size_.index(to + rim_));
    ++search_;
    open_.clear();
    labels_[start] = {0, search_, 0, false};
    open_.push_back({0, 0, start});
    while (!open_.empty()) {
      std::pop_heap(open_.begin(), open_.end());
      const std::uint32_t index = open_.back().index;
      open_.pop_back();
      if (index == goal) return trace(start, goal, to);
      if (!std::exchange(labels_[index].closed, true)) expand(index, to + rim_);
    }
    return {};
  }

 private:
  struct Move {
    Cell offset;
    std::uint32_t step;
    std::uint32_t box;  // The neighbours that have to be free.
    double length;
  };
  struct Label {
    double cost;
    std::uint32_t search;
    std::uint8_t move;
    bool closed;
  };
  struct Entry {
    double key;
    float cost;
    std::uint32_t index;

    bool operator<(const Entry& other) const {
      return key != other.key ? key > other.key : cost < other.cost;
    }
  };

  static double octile(Cell d) {
    const int x = std::abs(d.x), y = std::abs(d.y), z = dimensions == 3 ? std::abs(d.z) : 0;
    const int most = std::max({x, y, z}), least = std::min({x, y, z});
    return most + (std::sqrt(2) - 1) * (x + y + z - most - least) + (std::sqrt(3) - std::sqrt(2)) * least;
  }

  void expand(std::uint32_t index, Cell goal) {
    const std::uint32_t row = index / size_.x;
    const std::uint32_t slice = dimensions == 3 ? row / size_.y : 0;
    const Cell from_goal = Cell{int(index % size_.x), int(row - slice * size_.y), int(slice)} - goal;
    std::uint32_t blocked = 0;
    for (std::size_t k = 0; k < moves_.size(); ++k) blocked |= walls_[index + moves_[k].step] << k;
    const double so_far = labels_[index].cost;
    for (std::size_t k = 0; k < moves_.size(); ++k) {
      const Move& move = moves_[k];
      if ((blocked & move.box) != 0) continue;
      Label& label = labels_[index + move.step];
      const double cost = so_far + move.length;
      if (label.search == search_ && label.cost <= cost + 1e-9) continue;
      label = {cost, search_, std::uint8_t(k), false};
      open_.push_back({cost + octile(from_goal + move.offset), float(cost), index + move.step});
      std::push_heap(open_.begin(), open_.end());
    }
  }

  [[nodiscard]] GridPath trace(std::uint32_t start, std::uint32_t index, Cell cell) const {
    GridPath path{Status::found, labels_[index].cost, {cell}};
    while (index != start) {
      const Move& move = moves_[labels_[index].move];
      index -= move.step;
      path.cells.push_back(cell = cell - move.offset);
    }
    std::reverse(path.cells.begin(), path.cells.end());
    return path;
  }

  Cell rim_;
  Size size_;
  std::array<Move, dimensions == 2 ? 8 : 26> moves_;
  std::vector<std::uint8_t> walls_;
  std::vector<Label> labels_;
  std::vector<Entry> open_;
  std::uint32_t search_ = 0;
};

/// The microseconds of each query: the least of some passes over all of them, so that no query finds the
/// cache as it left it itself.
template <class Search>
std::vector<double> time_queries(Search& search, const Scenario& scenario, int passes) {
  std::vector<double> times(scenario.queries.size(), INFINITY);
  for (int pass = 0; pass < passes; ++pass) {
    for (std::size_t i = 0; i < times.size(); ++i) {
      double cost = 0;
      const auto query = [&] { cost = search.find(scenario.queries[i].from, scenario.queries[i].to).cost; };
      // The processor clock ignores other programs, but takes too long to read for the quickest queries.
      times[i] = std::min(times[i], 1e6 * seconds(query, 1, times[i] < 200 ? wall_seconds : cpu_seconds));
      if (std::abs(cost - scenario.costs[i]) > 0.006) {
        throw Error("query " + std::to_string(i) + " has the wrong cost: " + std::to_string(cost));
      }
    }
  }
  return times;
}

template <int dimensions>
std::vector<double> time_peer(const BitGrid& solid, const Scenario& scenario) {
  PlainAStar<dimensions> peer(solid);
  return time_queries(peer, scenario, dimensions == 2 ? 2 : 1);
}

void compare(const std::string& map) {
  const std::string path = data_path("movingai/" + map);
  const GridFile file = read_grid(path);
  const Scenario scenario = read_scenario(path + (file.is_2d ? ".scen" : ".3dscen"), file.solid.size());
  const auto peer = file.is_2d ? time_peer<2>(file.solid, scenario) : time_peer<3>(file.solid, scenario);

  GridSearch search(file.solid);
  for (const bool prepared : {false, true}) {
    if (prepared && !file.is_2d) break;  // In 3D, prepare() only finds the regions.
    Row row{std::string(file.is_2d ? "2D grid" : "3D grid") + (prepared ? ", prepared" : ""),
            map.substr(0, map.find('.')), "us"};
    std::vector<double> ours;
    row.peak_mb = peak_mb([&] {
      if (prepared) {
        const double taken = seconds([&] { search.prepare(); });
        row.note = "prepare() took " + std::to_string(std::lround(1e3 * taken)) + " ms";
      }
      ours = time_queries(search, scenario, file.is_2d ? 3 : 2);
    });
    row.ours = mean(ours);
    row.p50 = percentile(ours, 50);
    row.p99 = percentile(ours, 99);
    row.peer_name = "plain A*";
    row.peer = mean(peer);
    row.peer_p50 = percentile(peer, 50);
    row.peer_p99 = percentile(peer, 99);
    print(row);
  }
}

}  // namespace
}  // namespace voxway::bench

int main(int count, char** words) try {
  if (!voxway::bench::has_data()) return 0;
  std::vector<std::string> maps(words + 1, words + count);
  if (maps.empty()) {
    maps = {"brc202d.map",       "Aftershock.map", "16room_000.map", "random512-10-0.map",
            "Berlin_0_1024.map", "Complex.3dmap",  "DA1.3dmap",      "EC2.3dmap"};
  }
  for (const std::string& map : maps) voxway::bench::compare(map);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
