// A report as one HTML page that needs no other file. It is built as a tree, so names stay text.
#pragma once

#include <pugixml.hpp>

#include <initializer_list>
#include <optional>
#include <string>

#include "audit/building.hpp"
#include "draw/drawing.hpp"
#include "text/report_phrases.hpp"
#include "voxway/io.hpp"

namespace voxway {

class ReportPage {
 public:
  /// It begins with the building's name, what kind of report it is, and the model's file.
  ReportPage(const auditing::Building& building, const Phrase& kind, const ReportOptions& options);

  /// `style` is a class of the page's style sheet.
  static pugi::xml_node add(pugi::xml_node parent, const char* tag, const std::string& text,
                            const char* style = nullptr);
  pugi::xml_node add(const char* tag, const std::string& text = "", const char* style = nullptr) {
    return add(body_, tag, text, style);
  }
  void add_heading(const Phrase& title) { add("h2", building_.words(title)); }
  void add_picture(const Drawing& drawing, const std::string& description);

  /// Returns its body. The first `texts` columns are words, and the others figures.
  pugi::xml_node add_table(std::initializer_list<std::string> headings, std::size_t texts);
  static pugi::xml_node add_row(pugi::xml_node table, std::initializer_list<std::string> texts);
  static void add_figure(pugi::xml_node row, std::optional<double> figure, int places, bool fails = false);

  /// The rooms that a door joins.
  [[nodiscard]] std::string rooms_at(const Door& door) const;
  [[nodiscard]] std::string metres(double length) const;

  [[nodiscard]] std::string text() const;

 private:
  const auditing::Building& building_;
  pugi::xml_document document_;
  pugi::xml_node body_;
};

}  // namespace voxway
