// Lays out floor plans in the grid of panes that allows the largest scale. Labels are placed greedily: each
// takes the first of its positions that covers no earlier label, or is left out.
#include "draw/storey_sheet.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <map>
#include <span>
#include <string_view>
#include <utility>

#include "geometry/polygon.hpp"
#include "io/route/field_layers.hpp"
#include "site/floor_at.hpp"

namespace voxway {
namespace {

// In pixels.
constexpr int gutter = 24;
constexpr int caption_height = 30;
constexpr int pane_border = 14;
constexpr int least_pane_width = 260;
constexpr int least_long_side = 420;
constexpr int paragraph_gap = 5;
constexpr double mark_radius = 7;

// In metres.
constexpr double plan_cut = 1.3;    // The height above the floor at which architects cut a plan.
constexpr double wall_line = 0.08;  // Wide enough that the two faces of a partition merge.
constexpr double shade_step = 0.15;

constexpr Rgb floor_colour{247, 246, 242};
constexpr Rgb raised_colour{196, 184, 160};
constexpr Rgb sunken_colour{190, 205, 218};
constexpr Rgb overhead_colour{236, 238, 241};
constexpr Rgb wall_colour{71, 82, 99};

// The box round some points, with Y up.
struct Bounds {
  Point low{infinity, infinity, infinity};
  Point high{-infinity, -infinity, -infinity};

  void add(Point point) {
    low = lowest(low, point);
    high = highest(high, point);
  }
};

template <class Points>
Bounds bounds_of(const Points& points, Up up) {
  Bounds bounds;
  for (const Point point : points) bounds.add(site::upright(point, up));
  return bounds;
}

// Adds large text, broken into lines that fit the pane, which grows to hold it.
void add_paragraph(Pane& pane, const std::string& text, Rgb colour) {
  if (text.empty()) return;
  const Label label{{0, 1.0 * pane.height}, text, colour, Label::large_font, pane.width};
  pane.height += static_cast<int>(label.extent().y) + paragraph_gap;
  pane.shapes.emplace_back(label);
}

}  // namespace

Pane& add_legend(Drawing& drawing, int bands, const std::function<Rgb(int)>& colour, double most,
                 std::string_view unit) {
  constexpr int left = 38;
  const double band_width = 336.0 / bands;
  Pane& pane = drawing.panes.emplace_back(Pane{0, drawing.height, 640, 40});
  drawing.height += pane.height;
  for (int band = 0; band < bands; ++band)
    pane.rectangle({left + band * band_width, 0}, {left + (band + 1) * band_width, 12}, colour(band));
  for (int band = 0; band <= bands; band += bands / 4) {
    const std::string label = fmt::format("{:.3g} {}", most * band / bands, unit);
    pane.shapes.emplace_back(
        Label{{left + band * band_width - text_width(label) / 2.0, 15}, label, ink::text});
  }
  return pane;
}

double round_length(double limit) {
  const double power = std::pow(10, std::floor(std::log10(limit)));
  return power * (limit >= 5 * power ? 5 : limit >= 2 * power ? 2 : 1);
}

void add_outline(const Place& place, Up up, std::vector<Point>& subject) {
  subject.push_back(place.at);
  for (const auto& corners : place.room) {
    for (const Point corner : corners)
      subject.push_back(corner - site::along_model({0, site::upright(corner - place.at, up).y, 0}, up));
  }
}

StoreySheet::StoreySheet(const World& world, const Agent& agent, std::vector<Point> subject)
    : StoreySheet(world.model(), storeys_of(world, agent), world.surface(agent),
                  subject.empty() ? std::vector{world.info(agent).min} : std::move(subject), {}) {}

StoreySheet::StoreySheet(const Model& model, std::vector<Floor> floors, const Surface& surface,
                         const std::vector<Point>& subject, SheetSize size)
    : model_(model), floors_(std::move(floors)), size_(size) {
  choose_storeys(subject);
  lay_out(surface, subject);
  for (Storey& storey : storeys_) {
    draw_floor(storey, surface);
    draw_zones(storey);
  }
}

double StoreySheet::height_of(Point point) const { return site::upright(point, model_.up).y; }

Dot StoreySheet::pixel_of(Point point) const {
  const Point turned = site::upright(point, model_.up);
  return {(turned.x - origin_.x) * scale_, (turned.z - origin_.y) * scale_};
}

const Floor& StoreySheet::storey_of(Point point) const {
  return floors_[site::floor_at(floors_, height_of(point))];
}

StoreySheet::Storey* StoreySheet::find_storey(Point point) {
  const std::size_t floor = site::floor_at(floors_, height_of(point));
  const auto found = std::find_if(storeys_.begin(), storeys_.end(),
                                  [&](const Storey& storey) { return storey.floor == floor; });
  return found == storeys_.end() ? nullptr : &*found;
}

Pane& StoreySheet::pane_of(Point point) { return find_storey(point)->pane; }

// In the order in which the subject comes to them.
void StoreySheet::choose_storeys(const std::vector<Point>& subject) {
  for (const Point point : subject) {
    Storey* storey = find_storey(point);
    if (storey == nullptr) {
      const std::size_t floor = site::floor_at(floors_, height_of(point));
      const double elevation = floors_[floor].elevation;
      const auto next = std::ranges::upper_bound(floors_, elevation, {}, &Floor::elevation);
      const double above = next == floors_.end() ? infinity : next->elevation;
      storey =
          &storeys_.emplace_back(Storey{floor, floor > 0 ? elevation - site::storey_tolerance : -infinity,
                                        above - site::storey_tolerance, elevation + plan_cut});
    }
    storey->cut = std::min(std::max(storey->cut, height_of(point) + site::storey_tolerance), storey->top);
  }
}

void StoreySheet::lay_out(const Surface& surface, const std::vector<Point>& subject) {
  Bounds frame = bounds_of(subject, model_.up);
  const Point reach{size_.context, size_.context, size_.context};
  const Bounds limit{frame.low - reach, frame.high + reach};
  for (const auto& triangle : surface.triangles) {
    const Bounds box = bounds_of(triangle, model_.up);
    const auto shows = [&](const Storey& storey) {
      return box.high.y >= storey.bottom && box.low.y < storey.cut;
    };
    const Bounds near{highest(box.low, limit.low), lowest(box.high, limit.high)};
    if (near.low.x > near.high.x || near.low.z > near.high.z ||
        std::none_of(storeys_.begin(), storeys_.end(), shows))
      continue;
    frame.add(near.low);
    frame.add(near.high);
  }
  const double across = std::max(frame.high.x - frame.low.x, 1.0);
  const double down = std::max(frame.high.z - frame.low.z, 1.0);

  // The number of columns that allows the largest scale.
  const int count = static_cast<int>(storeys_.size());
  scale_ = 0;
  for (int columns = 1; columns <= count; ++columns) {
    const int rows = (count + columns - 1) / columns;
    const double scale =
        std::min((1.0 * (size_.width - gutter) / columns - gutter - 2 * pane_border) / across,
                 (1.0 * size_.height / rows - caption_height - 2 * pane_border) / down);
    if (scale <= scale_) continue;
    scale_ = scale;
    columns_ = columns;
  }
  const double least_scale = least_long_side / std::max(across, down);
  const bool crowded = scale_ < least_scale;
  scale_ = std::max(scale_, least_scale);
  const int width = std::max(static_cast<int>(across * scale_) + 2 * pane_border, least_pane_width);
  const int height = static_cast<int>(down * scale_) + 2 * pane_border;
  if (crowded) columns_ = std::min(count, size_.width / width);
  origin_ = {(frame.low.x + frame.high.x - width / scale_) / 2,
             (frame.low.z + frame.high.z - height / scale_) / 2};
  for (Storey& storey : storeys_) storey.pane = {.width = width, .height = height};
}

// The painter's algorithm: from the lowest surface up, each in a shade for its height, so that stairs and
// furniture show.
void StoreySheet::draw_floor(Storey& storey, const Surface& surface) const {
  const double elevation = floors_[storey.floor].elevation;
  const auto in_storey = [&](const Bounds& box) {
    return box.high.y >= storey.bottom && box.low.y < storey.top;
  };
  const auto shade_of = [&](const Bounds& box) {
    return std::lround(((box.low.y + box.high.y) / 2 - elevation) / shade_step);
  };
  Fill overhead{{}, overhead_colour};

  std::map<long, std::pair<Fill, Stroke>> shades;
  for (const auto& corners : surface.triangles) {
    const Bounds box = bounds_of(corners, model_.up);
    if (!in_storey(box)) continue;
    Fill& fill = box.low.y < storey.cut ? shades[shade_of(box)].first : overhead;
    fill.add_triangle(pixel_of(corners[0]), pixel_of(corners[1]), pixel_of(corners[2]));
  }
  for (const auto& ends : surface.walls) {
    const Bounds box = bounds_of(ends, model_.up);
    if (!in_storey(box) || box.low.y >= storey.cut) continue;
    shades[shade_of(box)].second.lines.push_back({pixel_of(ends[0]), pixel_of(ends[1])});
  }
  storey.pane.shapes.emplace_back(std::move(overhead));

  for (auto& [shade, shapes] : shades) {
    auto& [fill, edge] = shapes;
    const double metres = static_cast<double>(shade) * shade_step;
    fill.colour =
        mix(floor_colour, shade > 0 ? raised_colour : sunken_colour, 1 - std::exp(-std::abs(metres)));
    fill.antialias = false;  // Shades meet edge to edge, and the walls cover their outer edges.
    edge.colour = wall_colour;
    if (shade == 0) edge.thickness = std::clamp(wall_line * scale_, 1.0, 4.0);
    storey.pane.shapes.emplace_back(std::move(fill));
    storey.pane.shapes.emplace_back(std::move(edge));
  }
}

void StoreySheet::draw_zones(Storey& storey) const {
  for (const Zone& zone : model_.site.zones) {
    if (height_of(zone.max) < floors_[storey.floor].elevation || height_of(zone.min) >= storey.top) continue;
    const Rgb colour = zone.closed ? ink::goal : zone.cost > 1 ? ink::warning : ink::start;
    storey.pane.rectangle(pixel_of(zone.min), pixel_of(zone.max), colour, 0.18);
  }
}

void StoreySheet::line(const std::vector<std::array<Point, 2>>& segments, Rgb colour, double thickness) {
  for (Storey& storey : storeys_) {
    Stroke stroke{{}, colour, thickness};
    for (auto [low, high] : segments) {
      if (height_of(low) > height_of(high)) std::swap(low, high);
      const double from = height_of(low);
      const double to = height_of(high);
      if (to < storey.bottom || from >= storey.top) continue;
      const double enters = from < storey.bottom ? (storey.bottom - from) / (to - from) : 0;
      const double leaves = to > storey.top ? (storey.top - from) / (to - from) : 1;
      stroke.lines.push_back({pixel_of(low + (high - low) * enters), pixel_of(low + (high - low) * leaves)});
    }
    storey.pane.shapes.emplace_back(std::move(stroke));
  }
}

void StoreySheet::fill(std::span<const std::array<Point, 3>> triangles, Rgb colour, double opacity) {
  std::map<Storey*, Fill> fills;
  for (const auto& [a, b, c] : triangles) {
    Storey* const storey = find_storey((a + b + c) * (1.0 / 3));
    if (storey != nullptr)
      fills.try_emplace(storey, Fill{{}, colour, opacity})
          .first->second.add_triangle(pixel_of(a), pixel_of(b), pixel_of(c));
  }
  for (auto& [storey, one] : fills) storey->pane.shapes.emplace_back(std::move(one));
}

// Reserves the room for a label, if it lies inside the pane and covers no other.
bool StoreySheet::claim(Storey& storey, Dot corner, const std::string& label) {
  const Dot low{std::round(corner.x) - 4, std::round(corner.y) - 1};
  const Box box{low, {low.x + text_width(label) + 8, low.y + Label::line_height + 2}};
  const auto overlaps = [&](const Box& other) {
    return box.low.x < other.high.x && other.low.x < box.high.x && box.low.y < other.high.y &&
           other.low.y < box.high.y;
  };
  if (box.low.x < 0 || box.low.y < 0 || box.high.x > storey.pane.width || box.high.y > storey.pane.height ||
      std::any_of(storey.labels.begin(), storey.labels.end(), overlaps))
    return false;
  storey.labels.push_back(box);
  return true;
}

void StoreySheet::mark(Point point, Rgb colour, const std::string& label) {
  pane_of(point).shapes.emplace_back(disc(pixel_of(point), mark_radius + 2, white));
  pane_of(point).shapes.emplace_back(disc(pixel_of(point), mark_radius, colour));
  label_mark(point, colour, label);
}

void StoreySheet::mark_exit(Point point, const std::string& label) {
  const Dot at = pixel_of(point);
  for (const auto& [half, colour] : {std::pair(mark_radius + 2, white), {mark_radius, ink::start}})
    pane_of(point).rectangle({at.x - half, at.y - half}, {at.x + half, at.y + half}, colour);
  label_mark(point, ink::start, label);
}

void StoreySheet::label_mark(Point point, Rgb colour, const std::string& label) {
  constexpr double aside = 14;
  Storey& storey = *find_storey(point);
  const Dot at = pixel_of(point);
  storey.labels.push_back(
      {{at.x - mark_radius, at.y - mark_radius}, {at.x + mark_radius, at.y + mark_radius}});
  if (label.empty()) return;
  const double width = text_width(label);
  const double middle = at.y - Label::line_height / 2.0;
  for (const Dot corner :
       {Dot{at.x - width / 2, at.y - aside - Label::line_height}, Dot{at.x - width / 2, at.y + aside},
        Dot{at.x + aside + 2, middle}, Dot{at.x - aside - 2 - width, middle}}) {
    if (!claim(storey, corner, label)) continue;
    storey.pane.rectangle(storey.labels.back().low, storey.labels.back().high, colour);
    storey.pane.shapes.emplace_back(Label{corner, label, white});
    return;
  }
}

// The storey's name and a scale bar.
Pane StoreySheet::caption(const Storey& storey) const {
  Pane pane{storey.pane.x, storey.pane.y - caption_height, storey.pane.width, caption_height};
  pane.shapes.emplace_back(Label{{pane_border, 5}, floors_[storey.floor].name, ink::text, Label::large_font});
  const double metres = round_length(std::min(pane.width / 5.0, 120.0) / scale_);
  const std::string label = fmt::format("{:g} m", metres);
  const Dot right{1.0 * pane.width - pane_border, 22};
  const Dot left{right.x - metres * scale_, right.y};
  pane.rectangle(left, {right.x, right.y + 3}, ink::faint_text);
  pane.shapes.emplace_back(Label{{left.x - text_width(label) - 6, 16}, label, ink::faint_text});
  return pane;
}

Drawing StoreySheet::finish(const std::string& heading, const std::string& note) && {
  for (const Place& place : model_.site.places) {
    Storey* const storey = find_storey(place.at);
    if (storey == nullptr) continue;
    Dot corner{pixel_of(place.at).x - text_width(place.name) / 2.0,
               pixel_of(place.at).y - Label::line_height / 2.0};
    if (!claim(*storey, corner, place.name)) {
      corner.y += Label::line_height + 4;  // Under a mark.
      if (!claim(*storey, corner, place.name)) continue;
    }
    storey->pane.rectangle(storey->labels.back().low, storey->labels.back().high, floor_colour, 0.8);
    storey->pane.shapes.emplace_back(Label{corner, place.name, ink::faint_text});
  }
  const int pitch = storeys_.front().pane.width + gutter;
  Drawing drawing{std::max(columns_ * pitch + gutter, size_.width / 2)};
  Pane header{gutter + pane_border, gutter, drawing.width - 2 * gutter - pane_border};
  add_paragraph(header, heading, ink::text);
  add_paragraph(header, note, ink::faint_text);
  for (int i = 0; Storey & storey : storeys_) {
    storey.pane.x = gutter + i % columns_ * pitch;
    storey.pane.y =
        header.y + header.height + caption_height + i / columns_ * (storey.pane.height + caption_height);
    drawing.height = storey.pane.y + storey.pane.height + gutter;
    drawing.panes.push_back(caption(storey));
    drawing.panes.push_back(std::move(storey.pane));
    ++i;
  }
  drawing.panes.push_back(std::move(header));
  return drawing;
}

}  // namespace voxway
