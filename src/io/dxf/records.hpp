// A DXF file, text or binary, as records of group codes and values.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "io/binary_reader.hpp"
#include "io/lines.hpp"
#include "voxway/base.hpp"

namespace voxway::dxf {

struct Group {
  int code = 0;
  std::string_view text = {};         ///< In the file's own encoding.
  std::optional<double> stored = {};  ///< A number of a binary file.
  std::size_t line = 0;               ///< 0 in a binary file.

  /// Throws Error unless it is a finite number.
  [[nodiscard]] double number() const;
  [[nodiscard]] int whole() const;
};

/// Some groups, in which the first of each code counts.
struct Groups {
  std::span<const Group> all;

  [[nodiscard]] const Group* find(int code) const;
  [[nodiscard]] std::string_view text(int code) const;
  [[nodiscard]] double number(int code, double absent = 0) const;
  [[nodiscard]] int whole(int code, int absent = 0) const;
  /// From `code`, `code + 10` and `code + 20`.
  [[nodiscard]] Point point(int code, Point absent = {}) const;
  [[nodiscard]] std::vector<double> numbers(int code) const;
  /// The runs that each start with a group of this code.
  [[nodiscard]] std::vector<Groups> split_at(int code) const;
};

/// What follows a group of code 0: an entity, a table's entry or a marker.
struct Record {
  std::string_view kind;
  std::vector<Group> list;

  [[nodiscard]] Groups groups() const { return {list}; }
};

bool is_binary(std::string_view bytes);

class RecordReader {
 public:
  explicit RecordReader(std::string_view bytes);

  /// Nothing at "EOF". A record ends early at an embedded object, whose codes mean other things.
  std::optional<Record> next();

 private:
  Group read_group();
  Group read_text_group();
  Group read_binary_group();

  bool is_binary_;
  bool has_wide_codes_ = false;
  Lines lines_;
  BinaryReader binary_;
  Group ahead_;
};

}  // namespace voxway::dxf
