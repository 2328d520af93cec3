// Shortcutting, elastic-band deformation and corner cutting for a path in space.
//
// Invariant: a change is kept only if the sphere is clear along all of it.
#include "flight/air_path.hpp"

#include <cstdint>
#include <utility>
#include <vector>

#include "geometry/vector.hpp"

namespace voxway::flight {
namespace {

constexpr int path_bend_depth = 8;
constexpr double most_samples = 4000;
/// Shares of a path that are worth a stretch's bends, and another sweep.
constexpr double least_stretch_gain = 0.00005;
constexpr double least_sweep_gain = 0.003;

/// Only the points that are `fresh`, or next to one, are tried. With none given, all are.
void drop_needless_points(const Sphere& sphere, Path& path, std::vector<std::uint8_t> fresh = {}) {
  fresh.resize(path.size(), 1);
  std::size_t kept = 0;
  bool is_changed = fresh[0] != 0;
  for (std::size_t i = 1; i < path.size(); ++i) {
    const bool is_needless = i + 1 < path.size() && (is_changed || fresh[i] != 0 || fresh[i + 1] != 0) &&
                             sphere.can_skip(path[kept], path[i], path[i + 1]);
    is_changed = is_needless || fresh[i] != 0;
    if (!is_needless) path[++kept] = path[i];
  }
  path.resize(kept + 1);
}

/// The same path with points at most `spacing` apart, unless that takes too many.
Path with_spacing(const Path& path, double spacing) {
  spacing = std::max(spacing, length_of(path) / most_samples);
  Path dense{path[0]};
  for (std::size_t i = 1; i < path.size(); ++i) {
    const int pieces = 1 + static_cast<int>(distance(path[i - 1], path[i]) / spacing);
    for (int k = 1; k < pieces; ++k)
      dense.push_back(path[i - 1] + (path[i] - path[i - 1]) * (static_cast<double>(k) / pieces));
    dense.push_back(path[i]);
  }
  return dense;
}

/// Cuts the path into stretches, `first` and then `window` long, and tries a bent straight line for each that
/// could gain more than `least_gain`.
void shorten_stretches(const Sphere& sphere, double first, double window, double least_gain, Path& path) {
  Path result{path[0]};
  std::vector<std::uint8_t> fresh{0};
  Path stretch{path[0]};
  Path line;
  double left = first;
  for (std::size_t i = 1; i < path.size();) {
    const Point move = path[i] - stretch.back();
    const bool is_cut = norm(move) > left;
    left = is_cut ? left : left - norm(move);
    stretch.push_back(is_cut ? stretch.back() + move * (std::exchange(left, window) / norm(move)) : path[i]);
    if (!is_cut && ++i < path.size()) continue;
    line.assign(1, stretch[0]);
    const double cost = stretch.size() > 2 ? sphere.cost(stretch) - least_gain : 0;
    double slack = sphere.prices != nullptr ? infinity : cost - distance(stretch[0], stretch.back());
    const bool gains = cost > 0 && slack > 0 &&
                       sphere.extend(line, stretch.back(), path_bend_depth, slack).face == nullptr &&
                       sphere.cost(line) < cost;
    if (gains) {
      result.insert(result.end(), line.begin() + int(result.back() == line[0]), line.end());
    } else {
      result.insert(result.end(), stretch.begin() + 1, stretch.end() - int(is_cut));
    }
    fresh.resize(result.size(), std::uint8_t(gains));
    stretch.erase(stretch.begin(), stretch.end() - 1);
  }
  path = std::move(result);
  drop_needless_points(sphere, path, std::move(fresh));
}

/// Extends a path through some points, each pushed to where the sphere fits. Returns what stopped it, if
/// anything.
Contact push_through(const Sphere& sphere, std::span<const Point> points, Path& path) {
  constexpr int most_pushes = 40;
  for (Point point : points) {
    if (!sphere.push_free(point, most_pushes)) return sphere.contact(point, point);
    if (path.empty()) {
      path.push_back(point);
    } else if (const Contact met = sphere.extend(path, point, path_bend_depth); met.face != nullptr) {
      return met;
    }
  }
  return {};
}

/// Widens a short way from `start`, which may be empty, by bisection. `neck` has the way and its width, and
/// what has stopped the sphere. That is cleared if the sphere passes after all.
void widen(const Sphere& sphere, const Path& start, Bottleneck& neck) {
  constexpr double finest = 0.001;
  Sphere wider = sphere;
  Path pushed;
  for (double step = (sphere.radius - neck.width / 2) / 2; step > finest;) {
    wider.radius = std::min(neck.width / 2 + step, sphere.radius);
    wider.spare = step / 2;
    if (const Contact met = push_through(wider, neck.path, pushed = start); met.face != nullptr) {
      neck.stopped = met;
      step /= 2;
      continue;
    }
    drop_needless_points(wider, pushed);
    neck.path.assign(pushed.begin() + std::ptrdiff_t(start.size()), pushed.end());
    neck.width = 2 * wider.radius;
    if (wider.radius < sphere.radius) continue;
    neck.stopped = {};
    return;
  }
}

}  // namespace

void shorten(const Sphere& sphere, Path& path) {
  drop_needless_points(sphere, path);
  for (int sweep = 0; sweep < 12 && path.size() > 2; ++sweep) {
    const double before = length_of(path);
    const double cost_before = sphere.cost(path);
    const double shortest = std::max({sphere.radius, 0.1, before / most_samples});
    const double least_gain = std::max(least_stretch_gain * before, sphere.spare / 2);
    for (double window = before; window > shortest;) {
      for (const double share : {0.31 + 0.04 * sweep, 0.81 + 0.015 * sweep})
        shorten_stretches(sphere, share * window, window, least_gain, path);
      window *= 0.55;
    }
    if (sphere.cost(path) > (1 - least_sweep_gain) * cost_before) break;
  }
}

void keep_margin(const Sphere& sphere, double margin, Path& path) {
  const double wanted = sphere.radius + margin + sphere.spare;
  const auto room = [&](Point a, Point b) { return sphere.tree->nearest({a, b, wanted, 0, sphere.zones}); };
  for (int round = 0; round < 40; ++round) {
    if (round % 8 == 0 && round < 24) path = with_spacing(path, std::max(0.05, sphere.radius / 2));
    const double stride = margin / (3 + round * round / 16.0);
    for (std::size_t i = 1; i + 1 < path.size(); ++i) {
      const Contact near = room(path[i], path[i]);
      if (near.face == nullptr) continue;
      // Only sideways: points that slid out of an opening would leave a straight line through it.
      const Point along = path[i + 1] - path[i - 1];
      Point away = (path[i] - near.on_face) * (std::min(stride, wanted - near.distance) / near.distance);
      away = away - along * (dot(away, along) / std::max(dot(along, along), 1e-18));
      const Point moved = path[i] + away;
      if (sphere.is_clear(path[i - 1], moved) && sphere.is_clear(moved, path[i + 1])) path[i] = moved;
    }
  }
  // A straight line replaces points where it has as much room at each of them, and nowhere less than the
  // least.
  Path kept{path[0]};
  for (std::size_t from = 0, i = 1; i + 1 < path.size(); ++i) {
    double least = room(path[from], path[from]).distance;
    bool as_roomy = true;
    for (std::size_t k = from + 1; k <= i && as_roomy; ++k) {
      const double had = room(path[k], path[k]).distance - sphere.spare;
      const Point onto = nearest_on_segment(path[k], path[from], path[i + 1]);
      as_roomy = room(onto, onto).distance >= had;
      least = std::min(least, had);
    }
    least = std::max(sphere.radius, std::min(least, room(path[i + 1], path[i + 1]).distance) - 1e-6);
    if (as_roomy && i < from + 64 && room(path[from], path[i + 1]).distance >= least) continue;
    kept.push_back(path[from = i]);
  }
  kept.push_back(path.back());
  path = std::move(kept);
}

void round_corners(const Sphere& sphere, Path& path) {
  constexpr double gentle = 0.9682;  // The cosine of 14.5 degrees.
  for (int round = 0; round < 5; ++round) {
    Path cut{path[0]};
    for (std::size_t i = 1; i + 1 < path.size(); ++i) {
      const Point in = path[i] - path[i - 1];
      const Point out = path[i + 1] - path[i];
      cut.push_back(path[i]);
      if (dot(in, out) >= gentle * norm(in) * norm(out)) continue;
      // Cutting equally far along both sides halves the turn.
      for (double reach = 0.28 * std::min(norm(in), norm(out)); reach > 1e-5;) {
        const Point a = path[i] - in * (reach / norm(in));
        const Point b = path[i] + out * (reach / norm(out));
        reach /= 2;
        if (!sphere.is_clear(a, b)) continue;
        cut.back() = a;
        cut.push_back(b);
        break;
      }
    }
    cut.push_back(path.back());
    path = std::move(cut);
  }
}

Bottleneck find_bottleneck(Sphere sphere, Path path, double largest) {
  constexpr double least_growth = 0.004;
  constexpr double allowance = 0.002;  // Other openings of the same width are then passed at the first try.
  Bottleneck narrowest;
  while (narrowest.stopped.face == nullptr && sphere.radius < largest) {
    const double fits = sphere.radius;
    sphere.radius = std::min(fits + std::max(fits / 2, least_growth), largest);
    sphere.spare = (sphere.radius - fits) / 2;
    Path pushed;
    for (std::size_t i = 0; i < path.size(); ++i) {
      const std::size_t count = pushed.size();
      Bottleneck neck = {2 * fits, push_through(sphere, {&path[i], 1}, pushed)};
      if (neck.stopped.face == nullptr) continue;
      pushed.resize(count);
      neck.path = i > 0 ? Path{path[i - 1], path[i]} : Path{path[i]};
      widen(sphere, i > 0 ? Path{pushed.back()} : Path(), neck);
      pushed.insert(pushed.end(), neck.path.begin(), neck.path.end());
      if (neck.stopped.face == nullptr) continue;
      sphere.radius = std::max(fits, neck.width / 2 - allowance);
      narrowest = std::move(neck);
    }
    path = std::move(pushed);
    if (narrowest.stopped.face == nullptr) drop_needless_points(sphere, path);
  }
  return {narrowest.stopped.face != nullptr ? narrowest.width : 2 * sphere.radius, narrowest.stopped,
          std::move(path)};
}

std::optional<double> find_headroom(const TriangleTree& tree, const Path& path) {
  double least = infinity;
  for (std::size_t i = 1; i < path.size(); ++i) least = tree.headroom(path[i - 1], path[i], least);
  return least < infinity ? std::optional(least) : std::nullopt;
}

}  // namespace voxway::flight
