// Whole files in and out. Every Error from here names the file.
#pragma once

#include <functional>
#include <initializer_list>
#include <string>
#include <string_view>

namespace voxway {

/// The bytes of a file that is neither empty nor past the size limit.
std::string read_file(const std::string& path);

/// As read_file, as UTF-8 without a byte order mark. A file marked as UTF-16 is converted.
std::string read_text(const std::string& path);

/// What read_text makes of these bytes.
std::string as_text(std::string bytes);

/// Gives a parser the bytes of a file that its own file refers to.
using ReadNamed = std::function<std::string(const std::string& name)>;
/// One that looks beside the file at `path`.
ReadNamed files_beside(const std::string& path);

/// Returns the extension of `path`. Throws Error, saying that `what` cannot be saved so, unless it is
/// `known`.
std::string output_extension(const std::string& path, std::string_view what,
                             std::initializer_list<std::string_view> known);

/// In lower case, with its dot: ".png". Empty if there is none.
std::string extension_of(std::string_view path);

/// The path of a file that the file at `path` refers to as `name`.
std::string beside(const std::string& path, const std::string& name);

}  // namespace voxway
