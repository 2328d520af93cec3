// The names and text of a drawing, as UTF-8.
#pragma once

#include <string>
#include <string_view>

namespace voxway::dxf {

class Decoder {
 public:
  Decoder() = default;
  /// From `$ACADVER` and `$DWGCODEPAGE`, which may be empty.
  Decoder(std::string_view version, std::string_view code_page, std::string_view file);

  /// It also undoes the escapes `\U+` and `\M+`.
  [[nodiscard]] std::string operator()(std::string_view text) const;

 private:
  std::string code_page_ = "CP1252";
  bool prefers_code_page_ = false;
};

/// Decoded text without AutoCAD's format codes. Paragraphs become lines.
std::string plain_text(std::string_view text, bool is_mtext);

}  // namespace voxway::dxf
