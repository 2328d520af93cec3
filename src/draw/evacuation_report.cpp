// An evacuation as one page: who got out and when, the rooms that are cut off, and the load on each door.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "draw/plans.hpp"
#include "draw/storey_sheet.hpp"
#include "io/fail.hpp"
#include "io/route/audit_remedies.hpp"

#ifdef VOXWAY_WITHOUT_PUGIXML

namespace voxway {
std::string evacuation_report(const EvacuationResult&, const World&, const ReportOptions&, Language) {
  fail_without("pugixml", "HTML reports");
}
}  // namespace voxway

#else

#include "draw/report_page.hpp"

namespace voxway {
namespace {

/// `times` are in order.
Drawing egress_curve(const std::vector<double>& times, std::size_t people, Language language) {
  constexpr Dot top_left = {70, 34}, bottom_right = {960, 330};
  constexpr Rgb grid_colour = {226, 229, 234};
  const double last = std::max(times.empty() ? 0 : times.back(), 1.0);
  const double most = std::max(static_cast<double>(people), 1.0);
  const double seconds_apart = round_length(last / 5), people_apart = std::max(round_length(most / 4), 1.0);
  const double columns = std::ceil(last / seconds_apart), rows = std::ceil(most / people_apart);
  const auto dot_at = [&](double time, double out) {
    return Dot{std::lerp(top_left.x, bottom_right.x, time / (columns * seconds_apart)),
               std::lerp(bottom_right.y, top_left.y, out / (rows * people_apart))};
  };
  Pane pane{0, 0, 990, 380};
  const auto label = [&](Dot top, double share_left, const std::string& text) {
    pane.shapes.emplace_back(Label{{top.x - share_left * text_width(text), top.y}, text, ink::text});
  };
  Stroke grid{{}, grid_colour};
  for (int column = 0; column <= columns; ++column) {
    const double x = dot_at(column * seconds_apart, 0).x;
    grid.lines.push_back({Dot{x, top_left.y}, Dot{x, bottom_right.y}});
    label({x, bottom_right.y + 6}, 0.5, fmt::format("{:g}", column * seconds_apart));
  }
  for (int row = 0; row <= rows; ++row) {
    const double y = dot_at(0, row * people_apart).y;
    grid.lines.push_back({Dot{top_left.x, y}, Dot{bottom_right.x, y}});
    label({top_left.x - 8, y - Label::line_height / 2.0}, 1, fmt::format("{:.0f}", row * people_apart));
  }
  label({top_left.x, 8}, 0.5, say(language, phrase::people));
  label({(top_left.x + bottom_right.x) / 2, bottom_right.y + 26}, 0.5, say(language, phrase::seconds));

  Stroke curve{{}, path_colour, 2.5};
  Dot pen = dot_at(0, 0);
  for (std::size_t i = 0; i < times.size(); ++i) {
    const Dot next = dot_at(times[i], static_cast<double>(i + 1));
    if (next.x - pen.x < 1 && i + 1 < times.size()) continue;
    curve.lines.push_back({pen, Dot{next.x, pen.y}});
    curve.lines.push_back({Dot{next.x, pen.y}, next});
    pen = next;
  }
  pane.shapes.emplace_back(std::move(grid));
  pane.shapes.emplace_back(std::move(curve));
  return {pane.width, pane.height, {std::move(pane)}};
}

class EvacuationReport {
 public:
  EvacuationReport(const EvacuationResult& result, const World& world, const ReportOptions& options,
                   Language language)
      : result_(result),
        world_(world),
        building_(world, result.agent, language),
        site_(world.model().site),
        page_(building_, phrase::evacuation_title, options) {
    for (const std::optional<double> time : result.times) {
      if (time) times_.push_back(*time);
    }
    std::ranges::sort(times_);
  }

  std::string text() {
    add_summary();
    add_cut_off();
    page_.add_heading(phrase::people_out);
    page_.add_picture(egress_curve(times_, result_.times.size(), building_.language),
                      words(phrase::people_out));
    add_storeys();
    add_plans();
    add_doors();
    page_.add_heading(phrase::figures);
    page_.add("p",
              building_.words(phrase::evacuation_method,
                              {page_.metres(2 * result_.agent.radius), page_.metres(result_.agent.height),
                               fmt::format("{:g}", result_.options.min_delay),
                               fmt::format("{:g}", result_.options.max_delay)}));
    page_.add("p", words(result_.options.lifts ? phrase::with_lifts : phrase::without_lifts));
    return page_.text();
  }

 private:
  [[nodiscard]] std::string words(const Phrase& phrase) const { return building_.words(phrase); }

  void add_summary() {
    std::string text = building_.words(phrase::evacuation_out,
                                       {std::to_string(times_.size()), std::to_string(result_.times.size())});
    if (!times_.empty())
      text += building_.words(phrase::evacuation_times, {fmt::format("{:.0f}", times_[times_.size() / 2]),
                                                         fmt::format("{:.0f}", times_.back())});
    page_.add("p", text, "lead");
    if (result_.unreachable > 0)
      page_.add("p", building_.words(phrase::evacuation_trapped, {std::to_string(result_.unreachable)}),
                "fails");
    if (const std::size_t late = result_.times.size() - times_.size() - result_.unreachable; late > 0)
      page_.add("p", building_.words(phrase::evacuation_late, {std::to_string(late)}), "fails");
    page_.add("p", words(phrase::evacuation_notice), "notice");
  }

  void add_cut_off() {
    if (result_.cut_off.empty()) return;
    page_.add("h2", fmt::format("{} ({})", words(phrase::cut_off), result_.cut_off.size()));
    page_.add("p", words(phrase::cut_off_note), "fails");
    const pugi::xml_node list = page_.add("ul");
    for (std::size_t storey = 0; storey < building_.floors.size(); ++storey) {
      std::vector<std::string> titles;
      for (const std::size_t i : result_.cut_off) {
        if (building_.storey_of(site_.places.at(i).at) == storey)
          titles.push_back(site::title_of(site_.places[i]));
      }
      if (titles.empty()) continue;
      ReportPage::add(
          ReportPage::add(list, "li", fmt::format("{} ({})", building_.floors[storey].name, titles.size())),
          "small", listed_in(building_.language, titles, titles.size()));
    }
  }

  void add_storeys() {
    page_.add_heading(phrase::storeys);
    const pugi::xml_node table =
        page_.add_table({words(phrase::storey), words(phrase::people_at_start), words(phrase::cleared)}, 1);
    for (const auto& [name, people, cleared] : result_.floors) {
      const pugi::xml_node row = ReportPage::add_row(table, {name});
      ReportPage::add_figure(row, static_cast<double>(people), 0);
      ReportPage::add_figure(row, cleared, 0, !cleared);
    }
  }

  /// Of the storeys that have a room that is cut off, or an exit that was used.
  void add_plans() {
    std::vector<const DoorFlow*> exits;
    for (const DoorFlow& flow : result_.doors) {
      if (site_.doors.at(flow.door).exit) exits.push_back(&flow);
    }
    if (exits.empty() && result_.cut_off.empty()) return;
    page_.add_heading(phrase::plans);
    ReportPage::add(page_.add("p", "", "legend"), "small", words(phrase::evacuation_plans));
    const Surface surface = world_.surface(result_.agent);
    for (std::size_t storey = 0; storey < building_.floors.size(); ++storey) add_plan(storey, surface, exits);
  }

  void add_plan(std::size_t storey, const Surface& surface, std::vector<const DoorFlow*> exits) {
    const auto is_here = [&](Point at) { return building_.storey_of(at) == storey; };
    std::erase_if(exits, [&](const DoorFlow* flow) { return !is_here(site_.doors[flow->door].at); });
    if (exits.empty() &&
        std::ranges::none_of(result_.cut_off, [&](std::size_t i) { return is_here(site_.places[i].at); }))
      return;
    std::vector<Point> subject;
    subject.reserve(exits.size());
    for (const DoorFlow* flow : exits) subject.push_back(site_.doors[flow->door].at);
    for (const Place& place : site_.places) {
      if (is_here(place.at)) add_outline(place, building_.model.up, subject);
    }
    StoreySheet sheet(building_.model, building_.floors, surface, subject, SheetSize::report());
    for (const std::size_t i : result_.cut_off) sheet.fill(site_.places[i].room, ink::goal, 0.3);
    for (const DoorFlow* flow : exits)
      sheet.mark_exit(site_.doors[flow->door].at, std::to_string(flow->people));
    page_.add_picture(std::move(sheet).finish("", ""), building_.floors[storey].name);
  }

  void add_doors() {
    if (result_.doors.empty()) return;
    page_.add_heading(phrase::doors);
    const pugi::xml_node table = page_.add_table(
        {words(phrase::between), words(phrase::name), words(phrase::storey), words(phrase::width),
         words(phrase::people), words(phrase::first), words(phrase::last), words(phrase::flow)},
        3);
    for (const DoorFlow& flow : result_.doors) {
      const Door& door = site_.doors.at(flow.door);
      const pugi::xml_node row = ReportPage::add_row(table, {page_.rooms_at(door), door.name, door.floor});
      ReportPage::add_figure(row, door.width, 2);
      ReportPage::add_figure(row, static_cast<double>(flow.people), 0);
      ReportPage::add_figure(row, flow.first, 0);
      ReportPage::add_figure(row, flow.last, 0);
      ReportPage::add_figure(row, flow.flow, 2);
    }
  }

  const EvacuationResult& result_;
  const World& world_;
  auditing::Building building_;
  const Site& site_;
  ReportPage page_;
  std::vector<double> times_;  // Of the arrivals, in order.
};

}  // namespace

std::string evacuation_report(const EvacuationResult& result, const World& world,
                              const ReportOptions& options, Language language) {
  return EvacuationReport(result, world, options, language).text();
}

}  // namespace voxway

#endif
