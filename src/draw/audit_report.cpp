// An audit for the building's owner. What to do, what was not checked and the plans come before the lists.
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "draw/audit_plans.hpp"
#include "draw/plans.hpp"
#include "io/fail.hpp"
#include "io/route/audit_formats.hpp"
#include "io/route/audit_remedies.hpp"

#ifdef VOXWAY_WITHOUT_PUGIXML

namespace voxway {
std::string audit_report(const Audit&, const World&, const ReportOptions&) {
  fail_without("pugixml", "HTML reports");
}
}  // namespace voxway

#else

#include "draw/report_page.hpp"

namespace voxway {
namespace {

class AuditReport {
 public:
  AuditReport(const Audit& audit, const World& world, const ReportOptions& options)
      : audit_(audit),
        plans_(audit, world),
        building_(plans_.building()),
        page_(building_, phrase::report_title, options) {}

  std::string text() {
    add_summary();
    add_not_checked();
    add_remedies();
    add_plans();
    add_findings();
    add_rooms();
    add_doors();
    add_figures();
    return page_.text();
  }

 private:
  static constexpr std::size_t most_on_first_page = 10;  // Of the names or numbers in one item.

  [[nodiscard]] std::string words(const Phrase& phrase) const { return building_.words(phrase); }

  void add_key(pugi::xml_node parent, std::size_t colour) const {
    const auto [red, green, blue] = AuditPlans::colours.at(colour);
    const Phrase& name = colour < phrase::rules.size()    ? phrase::rules[colour]
                         : colour == phrase::rules.size() ? phrase::report_passes
                                                          : phrase::report_exempt;
    ReportPage::add(parent, "span", words(name), "key").append_attribute("style") =
        fmt::format("background: rgb({}, {}, {})", red, green, blue).c_str();
  }

  void add_summary() {
    const auto count = [&](std::optional<double> RoomAudit::* way) {
      return std::to_string(std::ranges::count_if(
          audit_.rooms, [&](const RoomAudit& room) { return (room.*way).has_value(); }));
    };
    page_.add("p",
              building_.words(phrase::report_summary,
                              {std::to_string(audit_.rooms.size()), count(&RoomAudit::walk),
                               count(&RoomAudit::wheelchair), std::to_string(audit_.findings.size()),
                               std::to_string(audit_.not_checked.size())}),
              "lead");
    page_.add("p", words(phrase::report_notice), "notice");
  }

  void add_not_checked() {
    page_.add_heading(phrase::not_checked);
    std::map<std::string, std::vector<std::string> > by_reason;
    for (const auto& [what, why] : audit_.not_checked) by_reason[why].push_back(what);
    std::vector<std::string> exempt;
    for (std::size_t i = 0; i < audit_.rooms.size(); ++i) {
      if (audit_.rooms[i].exempt) exempt.push_back(site::title_of(plans_.place_of(i)));
    }
    const pugi::xml_node list = page_.add("ul");
    for (const auto& [why, names] : by_reason) {
      const pugi::xml_node item = ReportPage::add(list, "li", fmt::format("{} ({})", why, names.size()));
      ReportPage::add(item, "small", listed_in(building_.language, names, most_on_first_page));
    }
    if (!exempt.empty()) {
      ReportPage::add(
          list, "li",
          building_.words(phrase::exempt_rooms, {listed_in(building_.language, exempt, most_on_first_page)}));
    } else if (by_reason.empty()) {
      page_.add("p", words(phrase::all_checked));
    }
  }

  void add_remedies() {
    if (audit_.findings.empty()) return;
    page_.add_heading(phrase::to_do);
    const pugi::xml_node list = page_.add("ul");
    for (const Remedy& remedy : remedies_for(audit_)) {
      const pugi::xml_node item = ReportPage::add(list, "li", "");
      add_key(item, static_cast<std::size_t>(audit_.findings[remedy.findings[0]].rule));
      ReportPage::add(item, "span", remedy.text);
      const Finding& first = audit_.findings[remedy.findings[0]];
      if (remedy.findings.size() == 1 && first.rule <= Finding::Rule::wheelchair)
        ReportPage::add(item, "small", first.text);
      std::vector<std::string> numbers;
      numbers.reserve(remedy.findings.size());
      for (const std::size_t finding : remedy.findings) numbers.push_back(std::to_string(finding + 1));
      const pugi::xml_node scope = ReportPage::add(
          item, "small", building_.words(phrase::to_do_scope, {std::to_string(remedy.rooms)}));
      ReportPage::add(scope, "a", listed_in(building_.language, numbers, most_on_first_page))
          .append_attribute("href") = ("#finding-" + numbers[0]).c_str();
    }
  }

  void add_plans() {
    page_.add_heading(phrase::plans);
    const pugi::xml_node keys = page_.add("p", "", "legend");
    for (std::size_t colour = 0; colour < AuditPlans::colours.size(); ++colour) add_key(keys, colour);
    ReportPage::add(keys, "small", words(phrase::plans_note));
    for (std::size_t storey = 0; storey < plans_.floors().size(); ++storey) {
      if (const auto plan = plans_.storey(storey)) page_.add_picture(*plan, plans_.floors()[storey].name);
    }
  }

  void add_findings() {
    if (audit_.findings.empty()) return;
    page_.add_heading(phrase::findings);
    const pugi::xml_node list = page_.add("ol");
    for (int number = 1; const Finding& finding : audit_.findings) {
      pugi::xml_node item = ReportPage::add(list, "li", "");
      item.append_attribute("id") = fmt::format("finding-{}", number++).c_str();
      add_key(item, static_cast<std::size_t>(finding.rule));
      ReportPage::add(item, "span", finding.text);
      ReportPage::add(
          item, "small",
          finding.floor + " · " +
              building_.words(phrase::report_affects, {rooms_of(finding, audit_, building_.model)}));
    }
  }

  void add_rooms() {
    const auto length = [&](std::size_t rule) {
      return building_.words(phrase::in_metres, {words(phrase::rules[rule])});
    };
    page_.add_heading(phrase::rooms);
    const pugi::xml_node table =
        page_.add_table({words(phrase::number), words(phrase::name), words(phrase::storey),
                         words(phrase::area), length(0), length(1), length(2), length(3)},
                        3);
    std::vector<std::tuple<std::size_t, std::string, std::size_t> > order;
    order.reserve(audit_.rooms.size());
    for (std::size_t i = 0; i < audit_.rooms.size(); ++i)
      order.emplace_back(building_.storey_of(plans_.place_of(i).at), site::title_of(plans_.place_of(i)), i);
    std::ranges::sort(order);
    for (const auto& [storey, title, i] : order) {
      const RoomAudit& room = audit_.rooms[i];
      const Place& place = plans_.place_of(i);
      const pugi::xml_node row = ReportPage::add_row(
          table,
          {place.number, place.name + (room.exempt ? " · " + words(phrase::report_exempt) : ""), room.floor});
      const bool counts = !room.exempt;
      ReportPage::add_figure(row, room.area, 1);
      ReportPage::add_figure(row, room.walk, 1, counts && !room.walk);
      ReportPage::add_figure(row, room.wheelchair, 1, counts && !room.wheelchair);
      ReportPage::add_figure(row, room.turning, 2, counts && room.turning < audit_.options.turning - 0.005);
      ReportPage::add_figure(row, room.escape, 1,
                             counts && room.escape.value_or(infinity) > audit_.options.escape);
    }
  }

  void add_doors() {
    const std::vector<Door>& doors = building_.model.site.doors;
    if (doors.empty()) return;
    page_.add_heading(phrase::doors);
    const pugi::xml_node table =
        page_.add_table({words(phrase::between), words(phrase::name), words(phrase::storey),
                         words(phrase::exit), words(phrase::width), words(phrase::height)},
                        4);
    std::vector<std::tuple<std::size_t, std::string, const Door*> > order;
    order.reserve(doors.size());
    for (const Door& door : doors)
      order.emplace_back(building_.storey_of(door.at), page_.rooms_at(door), &door);
    std::ranges::sort(order);
    for (const auto& [storey, rooms, door] : order) {
      const pugi::xml_node row =
          ReportPage::add_row(table, {rooms, door->name, door->floor, door->exit ? words(phrase::yes) : ""});
      ReportPage::add_figure(row, door->width, 2, door->width < audit_.options.width - 0.001);
      ReportPage::add_figure(row, door->height, 2);
    }
  }

  void add_figures() {
    const AuditOptions& options = audit_.options;
    page_.add_heading(phrase::figures);
    page_.add("p", building_.words(phrase::report_walker,
                                   {page_.metres(options.height), page_.metres(options.step)}));
    page_.add("p", building_.words(phrase::report_wheelchair,
                                   {page_.metres(options.width), page_.metres(options.turning)}));
    page_.add("p", building_.words(phrase::report_escape, {page_.metres(options.escape)}));
    if (audit_.not_checked.size() <= most_on_first_page) return;
    page_.add_heading(phrase::not_checked);
    const pugi::xml_node list = page_.add("ul");
    for (const auto& [what, why] : audit_.not_checked)
      ReportPage::add(ReportPage::add(list, "li", what), "small", why);
  }

  const Audit& audit_;
  AuditPlans plans_;
  const auditing::Building& building_;
  ReportPage page_;
};

}  // namespace

std::string audit_report(const Audit& audit, const World& world, const ReportOptions& options) {
  return AuditReport(audit, world, options).text();
}

}  // namespace voxway

#endif
