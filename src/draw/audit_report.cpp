// An audit as one page. It is built as a tree, so names stay text. Each plan is an SVG picture inside the
// page.
#include <fmt/format.h>
#include <glib.h>

#include <pugixml.hpp>

#include <algorithm>
#include <array>
#include <initializer_list>
#include <memory>
#include <numeric>
#include <optional>
#include <sstream>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "draw/plans.hpp"
#include "draw/storey_sheet.hpp"
#include "io/route/audit_formats.hpp"
#include "io/route/field_layers.hpp"
#include "site/floor_at.hpp"
#include "site/site_lookup.hpp"
#include "text/phrases.hpp"

namespace voxway {
namespace {

/// For each rule, and then for a room that passes.
constexpr std::array<Rgb, 5> rule_colours = {
    {{185, 28, 28}, {217, 119, 6}, {37, 99, 235}, {147, 51, 234}, {22, 163, 74}}};

constexpr const char* report_style = R"(
body { font: 15px/1.5 system-ui, sans-serif; color: #212936; max-width: 62rem; margin: 2rem auto; padding: 0 1rem; }
h1 { margin-bottom: 0; } h2 { margin-top: 2rem; border-bottom: 1px solid #d5d9e0; break-after: avoid; }
img { max-width: 100%; max-height: 22cm; display: block; break-inside: avoid; }
table { border-collapse: collapse; width: 100%; font-size: 13px; }
th, td { text-align: left; padding: 2px 8px; border-bottom: 1px solid #e5e7eb; overflow-wrap: anywhere; }
th { overflow-wrap: normal; } tr, li { break-inside: avoid; } li { margin-bottom: .4rem; }
.figure { text-align: right; font-variant-numeric: tabular-nums; white-space: nowrap; }
.fails { color: #b91c1c; font-weight: 600; } small, .notice { color: #566070; } small { display: block; }
.key { color: white; border-radius: 3px; padding: 0 .4em; margin-right: .5em; font-size: 13px; white-space: nowrap; print-color-adjust: exact; }
@media print { body { margin: 0; max-width: none; font-size: 11pt; } }
)";

class AuditReport {
 public:
  AuditReport(const Audit& audit, const World& world)
      : audit_(audit),
        world_(world),
        model_(world.model()),
        worst_(audit.rooms.size(), rule_colours.size() - 1) {
    for (const Finding& finding : audit.findings) {
      for (const std::size_t room : finding.rooms)
        worst_.at(room) = std::min(worst_.at(room), static_cast<std::size_t>(finding.rule));
    }
  }

  std::string page() {
    pugi::xml_document document;
    document.append_child(pugi::node_doctype).set_value("html");
    pugi::xml_node html = document.append_child("html");
    html.append_attribute("lang") = audit_.options.language == Language::zh ? "zh" : "en";
    pugi::xml_node head = html.append_child("head");
    head.append_child("meta").append_attribute("charset") = "utf-8";
    pugi::xml_node viewport = head.append_child("meta");
    viewport.append_attribute("name") = "viewport";
    viewport.append_attribute("content") = "width=device-width";
    add(head, "title", words(phrase::report_title));
    head.append_child("style").text() = report_style;
    body_ = html.append_child("body");
    add_summary();
    add_findings();
    add_plans();
    add_rooms();
    add_doors();
    add(body_, "h2", words(phrase::figures));
    add(body_, "p",
        words(phrase::report_method,
              {metres(audit_.options.width), metres(audit_.options.turning), metres(audit_.options.escape)}));
    std::ostringstream text;
    document.save(text, "", pugi::format_no_declaration | pugi::format_indent);
    return std::move(text).str();
  }

 private:
  [[nodiscard]] std::string words(const Phrase& phrase,
                                  std::initializer_list<std::string_view> parts = {}) const {
    return say(audit_.options.language, phrase, parts);
  }
  [[nodiscard]] std::string metres(double length) const {
    return words(phrase::metres, {fmt::format("{:g}", length)});
  }
  [[nodiscard]] const Place& place_of(std::size_t room) const {
    return model_.site.places.at(audit_.rooms[room].place);
  }

  static pugi::xml_node add(pugi::xml_node parent, const char* tag, const std::string& text,
                            const char* style = nullptr) {
    pugi::xml_node node = parent.append_child(tag);
    if (style != nullptr) node.append_attribute("class") = style;
    node.append_child(pugi::node_pcdata).set_value(xml_text(text).c_str());
    return node;
  }

  void add_key(pugi::xml_node parent, std::size_t rule) const {
    const Rgb colour = rule_colours[rule];
    add(parent, "span", words(rule < phrase::rules.size() ? phrase::rules[rule] : phrase::report_passes),
        "key")
        .append_attribute("style") =
        fmt::format("background: rgb({}, {}, {})", colour.r, colour.g, colour.b).c_str();
  }

  static void add_figure(pugi::xml_node row, std::optional<double> figure, int places, bool fails = false) {
    add(row, "td", figure ? fmt::format("{:.{}f}", *figure, places) : "–",
        fails || !figure ? "figure fails" : "figure");
  }

  /// The first `texts` columns are words, and the others figures.
  pugi::xml_node add_table(const Phrase& title, std::initializer_list<std::string> headings,
                           std::size_t texts) {
    add(body_, "h2", words(title));
    pugi::xml_node table = body_.append_child("table");
    const pugi::xml_node row = table.append_child("thead").append_child("tr");
    for (const std::string& heading : headings)
      add(row, "th", heading, &heading < headings.begin() + texts ? nullptr : "figure");
    return table.append_child("tbody");
  }

  void add_summary() {
    const auto count = [&](std::optional<double> RoomAudit::* way) {
      return std::to_string(std::count_if(audit_.rooms.begin(), audit_.rooms.end(),
                                          [&](const RoomAudit& room) { return (room.*way).has_value(); }));
    };
    add(body_, "h1", words(phrase::report_title));
    add(body_, "p",
        words(phrase::report_summary,
              {std::to_string(audit_.rooms.size()), count(&RoomAudit::walk), count(&RoomAudit::wheelchair),
               std::to_string(audit_.findings.size())}));
    add(body_, "p", words(phrase::report_notice), "notice");
  }

  void add_findings() {
    if (audit_.findings.empty()) return;
    add(body_, "h2", words(phrase::findings));
    pugi::xml_node list = body_.append_child("ol");
    for (const Finding& finding : audit_.findings) {
      pugi::xml_node item = list.append_child("li");
      add_key(item, static_cast<std::size_t>(finding.rule));
      add(item, "span", finding.text);
      add(item, "small",
          finding.floor + " · " + words(phrase::report_affects, {rooms_of(finding, audit_, model_)}));
    }
  }

  void add_plans() {
    add(body_, "h2", words(phrase::plans));
    const pugi::xml_node keys = body_.append_child("p");
    for (std::size_t rule = 0; rule < rule_colours.size(); ++rule) add_key(keys, rule);
    const std::vector<Floor> floors = storeys_of(world_, {});
    const auto storey_of = [&](Point point) {
      return site::floor_at(floors, site::upright(point, model_.up).y);
    };
    for (std::size_t storey = 0; storey < floors.size(); ++storey) {
      std::vector<Point> subject;
      std::array<std::vector<std::array<Point, 3>>, rule_colours.size()> fills;
      for (std::size_t room = 0; room < audit_.rooms.size(); ++room) {
        if (storey_of(place_of(room).at) != storey) continue;
        subject.push_back(place_of(room).at);
        fills[worst_[room]].insert(fills[worst_[room]].end(), place_of(room).room.begin(),
                                   place_of(room).room.end());
      }
      for (const Finding& finding : audit_.findings) {
        if (storey_of(finding.at) == storey) subject.push_back(finding.at);
      }
      if (subject.empty()) continue;
      StoreySheet sheet(world_, {}, std::move(subject));
      for (std::size_t rule = 0; rule < fills.size(); ++rule)
        sheet.fill(fills[rule], rule_colours[rule], 0.22);
      for (std::size_t i = 0; i < audit_.findings.size(); ++i) {
        const Finding& finding = audit_.findings[i];
        if (storey_of(finding.at) == storey)
          sheet.mark(finding.at, rule_colours[static_cast<std::size_t>(finding.rule)], std::to_string(i + 1));
      }
      add_picture(encode_svg(std::move(sheet).finish("", "")), floors[storey].name);
    }
  }

  void add_picture(const std::string& svg, const std::string& name) {
    const std::unique_ptr<gchar, void (*)(gpointer)> encoded(
        g_base64_encode(reinterpret_cast<const guchar*>(svg.data()), svg.size()), g_free);
    pugi::xml_node image = body_.append_child("img");
    image.append_attribute("alt") = xml_text(name).c_str();
    image.append_attribute("src") = (std::string("data:image/svg+xml;base64,") + encoded.get()).c_str();
  }

  void add_rooms() {
    const auto length = [&](std::size_t rule) {
      return words(phrase::in_metres, {words(phrase::rules[rule])});
    };
    pugi::xml_node table = add_table(phrase::rooms,
                                     {words(phrase::number), words(phrase::name), words(phrase::storey),
                                      words(phrase::area), length(0), length(1), length(2), length(3)},
                                     3);
    std::vector<std::size_t> order(audit_.rooms.size());
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
      return site::title_of(place_of(a)) < site::title_of(place_of(b));
    });
    for (const std::size_t i : order) {
      const RoomAudit& room = audit_.rooms[i];
      const pugi::xml_node row = table.append_child("tr");
      for (const std::string& text : {place_of(i).number, place_of(i).name, room.floor}) add(row, "td", text);
      add_figure(row, room.area, 1);
      add_figure(row, room.walk, 1);
      add_figure(row, room.wheelchair, 1);
      add_figure(row, room.turning, 2, room.turning < audit_.options.turning - 0.005);
      add_figure(row, room.escape, 1, room.escape > audit_.options.escape);
    }
  }

  void add_doors() {
    if (model_.site.doors.empty()) return;
    pugi::xml_node table = add_table(phrase::doors,
                                     {words(phrase::name), words(phrase::storey), words(phrase::exit),
                                      words(phrase::width), words(phrase::height)},
                                     3);
    for (const Door& door : model_.site.doors) {
      const pugi::xml_node row = table.append_child("tr");
      for (const std::string& text :
           {door.name.empty() ? door.id : door.name, door.floor, door.exit ? words(phrase::yes) : ""})
        add(row, "td", text);
      add_figure(row, door.width, 2, door.width < audit_.options.width - 0.001);
      add_figure(row, door.height, 2);
    }
  }

  const Audit& audit_;
  const World& world_;
  const Model& model_;
  std::vector<std::size_t> worst_;  // The first rule that each room breaks.
  pugi::xml_node body_;
};

}  // namespace

std::string audit_report(const Audit& audit, const World& world) { return AuditReport(audit, world).page(); }

}  // namespace voxway
