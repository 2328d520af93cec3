#include "explain/explain.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>
#include <vector>

#include "explain/minimax_path.hpp"
#include "explain/why_text.hpp"
#include "path/reach.hpp"

namespace voxway {
namespace {

/// An obstacle on the way, and the move that met it.
struct Found {
  Misfit misfit;
  Move move;
};

class Explainer {
 public:
  Explainer(const Network& network, const Barriers& barriers, const Source& source, const Agent& agent,
            const WhyNames& names)
      : network_(network),
        ground_(network.ground()),
        barriers_(barriers),
        source_(source),
        agent_(agent),
        names_(names) {}

  [[nodiscard]] std::optional<Why> worst_on(const std::vector<Move>& path) const {
    std::vector<Found> found;
    for (auto move = path.rbegin(); move != path.rend(); ++move) {
      if (const Misfit misfit = misfit_of(*move); misfit.ratio > 0) found.push_back({misfit, *move});
    }
    const Found* worst = nullptr;
    for (const Found& one : found) {
      const bool worse = worst == nullptr || one.misfit.ratio > worst->misfit.ratio * 1.001F;
      if (worse && !is_side_effect(one, found)) worst = &one;
    }
    if (worst == nullptr) return {};
    Why why = describe(*worst);
    if (worst->misfit.ledge) {
      why.has = whole_rise(*worst, found);
      if (*why.has > highest_hurdle || *why.has <= agent_.step) return {};
    }
    why.text = sentence(why, worst->move.by == Move::By::ride);
    return why;
  }

  [[nodiscard]] Why disconnected(const Spot& from, std::span<const Spot> goals) const {
    const Spot& goal = *std::min_element(goals.begin(), goals.end(), [&](const Spot& a, const Spot& b) {
      return storey_distance(a.point(), from.point()) < storey_distance(b.point(), from.point());
    });
    const Reach near(network_, from, Network::Rides{agent_.stairs});
    const Reach far(network_, goal, std::nullopt);
    auto across = far.triangles().size() < near.triangles().size() ? thinnest_divide(far, near)
                                                                   : thinnest_divide(near, far);
    if (!across) across = {near.closest_to(goal.point()).point(), goal.point()};
    Why why = {.at = across->first};
    const Point lift = {0, agent_.height / 2, 0};
    if (const auto hit = source_.first_hit(across->first + lift, across->second + lift)) {
      why.object = names_.of_triangle(*hit->triangle);
      why.at = why.at + (across->second - why.at) * hit->share;
    }
    why.text = sentence(why, false);
    return why;
  }

 private:
  /// The ends of the shortest line through a wall from one floor to the other. A shut door is thinner than
  /// its wall.
  [[nodiscard]] std::optional<std::pair<Point, Point>> thinnest_divide(const Reach& own,
                                                                       const Reach& other) const {
    constexpr double thickest = 0.4;
    constexpr double spacing = 0.5;
    int probes_left = 600;
    double least = thickest;
    std::optional<std::pair<Point, Point>> best;
    for (const std::int32_t triangle : own.triangles()) {
      for (std::int32_t edge = 3 * triangle; edge < 3 * triangle + 3 && probes_left > 0; ++edge) {
        const Portal& wall = ground_.portals()[edge];
        if (wall.twin >= 0 || wall.width < network_.radius()) continue;
        const Vec2 along = ground_.portals()[next_edge(edge)].from - wall.from;
        const Vec2 out = left_of(along) * (-1.0 / wall.width);
        const int count = std::min(int(std::ceil(wall.width / spacing)), probes_left);
        probes_left -= count;
        for (int i = 0; i < count; ++i) {
          const Vec2 at = wall.from + along * ((i + 0.5) / count);
          const Vec2 beyond = at + out * least;
          const auto spot =
              find_spot(ground_, {beyond.x, ground_.corner_height(edge), beyond.z}, agent_.height / 2);
          if (!spot || !other.has(*spot)) continue;
          const double thickness = least * (1 - walk(ground_, spot->triangle, beyond, at).share);
          const Vec2 before = at - out * 0.01;
          best = {{before.x, spot->height(), before.z}, spot->point()};
          least = thickness - 0.005;
        }
      }
    }
    return best;
  }

  [[nodiscard]] Misfit misfit_of(const Move& move) const {
    if (move.by == Move::By::way) return barriers_.misfit_of(barriers_.ways_from(move.from)[move.index]);
    if (move.by == Move::By::ride) return ride_misfit(network_, move.index, agent_);
    const Portal& portal = ground_.portals()[move.index];
    if (network_.fits(portal)) return {};
    const Vec2 middle = (portal.from + ground_.portals()[portal.twin].from) * 0.5;
    const auto spot = spot_in(ground_, barriers_.triangle_of(move.from), middle);
    return {float(2 * network_.radius() / portal.width),
            Why::Kind::too_narrow,
            portal.width,
            {middle.x, spot ? spot->height() : ground_.corner_height(std::int32_t(move.index)), middle.z}};
  }

  /// A tread is narrow only because its risers are too high.
  [[nodiscard]] bool is_side_effect(const Found& one, std::span<const Found> all) const {
    return one.move.by == Move::By::portal && std::any_of(all.begin(), all.end(), [&](const Found& other) {
             return other.move.by == Move::By::way &&
                    distance(other.misfit.at, one.misfit.at) < 2 * network_.radius();
           });
  }

  static double whole_rise(const Found& one, std::span<const Found> all) {
    Interval heights;
    for (const Found& other : all) {
      if (other.misfit.kind != Why::Kind::step_too_high ||
          distance(plan(other.misfit.at), plan(one.misfit.at)) > highest_hurdle)
        continue;
      heights.add(other.misfit.at.y);
      heights.add(other.misfit.at.y + other.misfit.has);
    }
    return heights.high - heights.low;
  }

  /// What stands at an end of a portal.
  [[nodiscard]] const Triangle* beside(std::uint32_t edge, Point middle) const {
    const Portal& portal = ground_.portals()[edge];
    for (const double height : {agent_.step + 0.05, agent_.height / 2, agent_.height - 0.05}) {
      for (const Vec2 end : {portal.from, ground_.portals()[portal.twin].from}) {
        // Aslant, so as to meet a wall with no thickness that ends there too.
        const Vec2 out = (end - plan(middle)) * (0.04 / portal.width);
        const auto at = [&](Vec2 point) { return Point{point.x, middle.y + height, point.z}; };
        const auto hit =
            source_.first_hit(at(end - out + left_of(out)), at(end + out * 1.5 - left_of(out) * 0.5));
        if (hit) return hit->triangle;
      }
    }
    return nullptr;
  }

  [[nodiscard]] Why describe(const Found& found) const {
    const Misfit& misfit = found.misfit;
    Why why = {.kind = misfit.kind, .at = misfit.at};
    if (found.move.by == Move::By::ride) {
      why.object = network_.link_of(found.move.index).name;
    } else if (misfit.kind == Why::Kind::closed) {
      why.object = names_.of_closed_zone(std::size_t(misfit.has));
    } else {
      const std::array needs = {2 * agent_.radius, agent_.height, agent_.step, agent_.slope};
      why.has = misfit.has;
      why.needs = needs[std::size_t(misfit.kind)];
      const Triangle* cause =
          found.move.by == Move::By::portal ? beside(found.move.index, misfit.at) : misfit.cause;
      if (cause != nullptr) why.object = names_.of_triangle(*cause);
    }
    return why;
  }

  const Network& network_;
  const Ground& ground_;
  const Barriers& barriers_;
  const Source& source_;
  const Agent& agent_;
  const WhyNames& names_;
};

}  // namespace

Why explain(const Network& network, const Barriers& barriers, const Source& source, const Spot& from,
            std::span<const Spot> goals, const Agent& agent, const WhyNames& names) {
  const Explainer explainer(network, barriers, source, agent, names);
  const auto path = find_mildest_way(network, barriers, from, goals, agent);
  const auto why = path ? explainer.worst_on(*path) : std::nullopt;
  return why ? *why : explainer.disconnected(from, goals);
}

}  // namespace voxway
