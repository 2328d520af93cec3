#ifndef VOXWAY_WITHOUT_PUGIXML

#include "draw/report_page.hpp"

#include <fmt/format.h>

#include <sstream>
#include <string>
#include <utility>

#include "io/route/audit_formats.hpp"

namespace voxway {
namespace {

constexpr const char* report_style = R"(
body { font: 15px/1.5 system-ui, sans-serif; color: #212936; max-width: 62rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere; }
h1 { margin: 0; line-height: 1.2; } h2 { margin: 1.4rem 0 .5rem; border-bottom: 1px solid #d5d9e0; break-after: avoid; }
p, ol, ul { margin: .5rem 0; } a { color: inherit; }
img { max-width: 100%; max-height: 22cm; display: block; break-inside: avoid; }
table { border-collapse: collapse; width: 100%; font-size: 13px; }
th, td { text-align: left; padding: 2px 8px; border-bottom: 1px solid #e5e7eb; }
th { overflow-wrap: normal; } tr, li { break-inside: avoid; } li { margin-bottom: .4rem; } li:target { background: #fef3c7; }
.figure { text-align: right; font-variant-numeric: tabular-nums; } td.figure { white-space: nowrap; }
.fails { color: #b91c1c; font-weight: 600; } small, .notice { color: #566070; } small { display: block; }
.lead { font-weight: 600; } .legend { break-after: avoid; }
.key { color: white; border-radius: 3px; padding: 0 .4em; margin-right: .5em; font-size: 13px; display: inline-block; print-color-adjust: exact; }
@media print { body { margin: 0; max-width: none; font-size: 10.5pt; } }
)";

}  // namespace

ReportPage::ReportPage(const auditing::Building& building, const Phrase& kind, const ReportOptions& options)
    : building_(building) {
  const std::string title = options.title.empty() ? building.words(kind) : options.title;
  std::string subtitle = options.title.empty() ? "" : building.words(kind);
  document_.append_child(pugi::node_doctype).set_value("html");
  pugi::xml_node html = document_.append_child("html");
  html.append_attribute("lang") = building.language == Language::zh ? "zh" : "en";
  pugi::xml_node head = html.append_child("head");
  head.append_child("meta").append_attribute("charset") = "utf-8";
  pugi::xml_node viewport = head.append_child("meta");
  viewport.append_attribute("name") = "viewport";
  viewport.append_attribute("content") = "width=device-width";
  add(head, "title", subtitle.empty() ? title : title + " · " + subtitle);
  head.append_child("style").text() = report_style;
  body_ = html.append_child("body");
  add("h1", title);
  if (!options.file.empty())
    subtitle += (subtitle.empty() ? "" : " · ") + building.words(phrase::report_file, {options.file});
  if (!subtitle.empty()) add("p", subtitle, "notice");
}

pugi::xml_node ReportPage::add(pugi::xml_node parent, const char* tag, const std::string& text,
                               const char* style) {
  pugi::xml_node node = parent.append_child(tag);
  if (style != nullptr) node.append_attribute("class") = style;
  node.append_child(pugi::node_pcdata).set_value(xml_text(text).c_str());
  return node;
}

void ReportPage::add_picture(const Drawing& drawing, const std::string& description) {
  pugi::xml_node image = body_.append_child("img");
  image.append_attribute("alt") = xml_text(description).c_str();
  image.append_attribute("src") = data_url(encode_svg(drawing)).c_str();
}

pugi::xml_node ReportPage::add_table(std::initializer_list<std::string> headings, std::size_t texts) {
  pugi::xml_node table = body_.append_child("table");
  const pugi::xml_node row = table.append_child("thead").append_child("tr");
  for (const std::string& heading : headings)
    add(row, "th", heading, &heading < headings.begin() + texts ? nullptr : "figure");
  return add(table, "tbody", "");
}

pugi::xml_node ReportPage::add_row(pugi::xml_node table, std::initializer_list<std::string> texts) {
  const pugi::xml_node row = table.append_child("tr");
  for (const std::string& text : texts) add(row, "td", text);
  return row;
}

void ReportPage::add_figure(pugi::xml_node row, std::optional<double> figure, int places, bool fails) {
  add(row, "td", figure ? fmt::format("{:.{}f}", *figure, places) : "–", fails ? "figure fails" : "figure");
}

std::string ReportPage::rooms_at(const Door& door) const {
  const Place* one = building_.room_beside(door, -1);
  const Place* other = building_.room_beside(door, 1);
  if (one == nullptr || (other != nullptr && site::room_area(*other) < site::room_area(*one)))
    std::swap(one, other);
  if (one == nullptr) return "";
  if (other != nullptr && other != one) return site::title_of(*one) + " – " + site::title_of(*other);
  return site::title_of(*one) + (door.exit ? " – " + building_.words(phrase::outside) : "");
}

std::string ReportPage::metres(double length) const {
  return building_.words(phrase::metres, {fmt::format("{:g}", length)});
}

std::string ReportPage::text() const {
  std::ostringstream text;
  document_.save(text, "", pugi::format_no_declaration | pugi::format_indent);
  return std::move(text).str();
}

}  // namespace voxway

#endif
