// Built on nlohmann/json and meshoptimizer. assimp is not used, since it refuses files packed by meshopt and
// misreads quantised positions.
#include "io/mesh/gltf_file.hpp"

#include <algorithm>
#include <charconv>
#include <span>

#include "io/binary_reader.hpp"
#include "io/fail.hpp"
#include "io/limits.hpp"
#include "io/text.hpp"

#ifndef VOXWAY_WITHOUT_MESHOPTIMIZER
#include <meshoptimizer.h>
#endif

namespace voxway {
namespace {

constexpr std::string_view damaged = "is damaged. Export the model again.";

struct ComponentType {
  std::size_t size;
  double one;  ///< The value that stands for 1 when normalised.
  double (*read)(const char*);
};

template <class T>
constexpr ComponentType component(double one) {
  return {sizeof(T), one, [](const char* at) -> double { return BinaryReader({at, sizeof(T)}).read<T>(); }};
}

ComponentType component_type(const JsonView& code) {
  switch (code.whole()) {
    case 5120:
      return component<std::int8_t>(127);
    case 5121:
      return component<std::uint8_t>(255);
    case 5122:
      return component<std::int16_t>(32767);
    case 5123:
      return component<std::uint16_t>(65535);
    case 5125:
      return component<std::uint32_t>(4294967295);
    case 5126:
      return component<float>(1);
    default:
      code.refuse("is no type that glTF has. Export the model again.");
  }
}

std::string from_base64(std::string_view text) {
  constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string bytes;
  unsigned bits = 0;
  int count = 0;
  for (const char c : text.substr(0, text.find('='))) {
    const std::size_t digit = digits.find(c);
    if (digit == std::string_view::npos) fail("an embedded buffer {}", damaged);
    bits = (bits << 6 | digit) & 0xFFFF;
    count += 6;
    if (count >= 8) bytes += static_cast<char>(bits >> (count -= 8));
  }
  return bytes;
}

std::string without_percent_escapes(std::string_view uri) {
  std::string name;
  for (std::size_t i = 0; i < uri.size(); ++i) {
    unsigned char code = 0;
    const char* digits = uri.data() + i + 1;
    const bool is_escape = uri[i] == '%' && i + 2 < uri.size() &&
                           std::from_chars(digits, digits + 2, code, 16).ptr == digits + 2;
    name += is_escape ? static_cast<char>(code) : uri[i];
    if (is_escape) i += 2;
  }
  return name;
}

#ifdef VOXWAY_WITHOUT_MESHOPTIMIZER
std::string unpack_meshopt(const JsonView&, std::string_view) {
  fail_without("meshoptimizer", "files with EXT_meshopt_compression");
}
#else
/// Undoes EXT_meshopt_compression. The decoders assert what is checked here.
std::string unpack_meshopt(const JsonView& settings, std::string_view packed) {
  constexpr std::uint64_t best_ratio = 256;  // Well above what the codecs can reach.
  const std::uint64_t count = settings["count"].whole(), stride = settings["byteStride"].whole();
  const std::size_t mode = settings["mode"].choice({"attributes", "triangles", "indices"});
  const bool fits = mode == 0 ? stride % 4 == 0 && stride > 0 && stride <= 256
                              : (stride == 2 || stride == 4) && (mode == 2 || count % 3 == 0);
  if (!fits || count * stride > best_ratio * packed.size()) settings.refuse(damaged);
  std::string bytes(count * stride, '\0');
  using Decode = int (*)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t);
  const Decode decode = std::array<Decode, 3>{meshopt_decodeVertexBuffer, meshopt_decodeIndexBuffer,
                                              meshopt_decodeIndexSequence}[mode];
  if (decode(bytes.data(), count, stride, reinterpret_cast<const unsigned char*>(packed.data()),
             packed.size()) != 0) {
    settings.refuse("cannot be unpacked. Export the model again, with EXT_meshopt_compression or none.");
  }
  const JsonView name = settings["filter"];
  const std::size_t filter = name ? name.choice({"none", "octahedral", "quaternion", "exponential"}) : 0;
  if (filter == 0) return bytes;
  if (mode != 0 || (filter == 1 && stride > 8) || (filter == 2 && stride != 8)) settings.refuse(damaged);
  std::array{meshopt_decodeFilterOct, meshopt_decodeFilterQuat, meshopt_decodeFilterExp}[filter - 1](
      bytes.data(), count, stride);
  return bytes;
}
#endif

}  // namespace

GltfFile::GltfFile(std::string bytes, ReadNamed read_named)
    : bytes_(std::move(bytes)), read_named_(std::move(read_named)), json_(open_container()) {
  if (!json_["asset"]["version"].spelling().starts_with('2')) {
    fail("asset.version is not 2.0. Export the model as glTF 2.0.");
  }
}

JsonView GltfFile::open_container() {
  if (!bytes_.starts_with("glTF")) return JsonView::parse(as_text(bytes_));
  BinaryReader header(bytes_);
  header.take(4);
  if (header.read<std::uint32_t>() != 2) fail("it is not GLB version 2. Export the model as glTF 2.0.");
  BinaryReader file(BinaryReader(bytes_).take(header.read<std::uint32_t>()));
  file.take(12);
  std::string_view text;
  while (!file.rest().empty()) {
    const auto size = file.read<std::uint32_t>();
    const std::string_view type = file.take(4), chunk = file.take(size);
    if (type == "JSON") text = chunk;
    if (type.starts_with("BIN")) binary_chunk_ = chunk;
  }
  return JsonView::parse(text);
}

std::string_view GltfFile::buffer(const JsonView& index) {
  const JsonView uri = json_["buffers"].at(index.whole())["uri"];
  if (!uri) return index.whole() == 0 ? binary_chunk_ : "";
  const auto [entry, is_new] = buffers_.try_emplace(index.whole());
  if (!is_new) return entry->second;
  const std::string_view text = uri.text();
  if (text.starts_with("data:")) {
    entry->second = from_base64(text.substr(text.find(',') + 1));
  } else if (text.find("://") != std::string_view::npos) {
    uri.refuse("is a web address. Save the model as one .glb file.");
  } else {
    entry->second = read_named_(without_percent_escapes(text));
  }
  limits::unpacked_bytes.check(unpacked_bytes_ += static_cast<double>(entry->second.size()));
  return entry->second;
}

std::string_view GltfFile::slice(const JsonView& range) {
  BinaryReader bytes(buffer(range["buffer"]));
  const std::uint64_t offset = range["byteOffset"].whole_or(0), length = range["byteLength"].whole();
  return within(range.path(), [&] { return bytes.take(offset + length).substr(offset); });
}

std::string_view GltfFile::view(const JsonView& index) {
  const JsonView view = json_["bufferViews"].at(index.whole());
  const JsonView meshopt = view["extensions"]["EXT_meshopt_compression"];
  if (!meshopt) return slice(view);
  const auto [entry, is_new] = unpacked_views_.try_emplace(index.whole());
  if (is_new) {
    limits::unpacked_bytes.check(unpacked_bytes_ +=
                                 meshopt["count"].number() * meshopt["byteStride"].number());
    entry->second = unpack_meshopt(meshopt, slice(meshopt));
  }
  return entry->second;
}

std::vector<double> GltfFile::read(const JsonView& source, const JsonView& type, std::uint64_t count,
                                   std::size_t width) {
  const ComponentType component = component_type(type);
  const JsonView index = source["bufferView"];
  const std::string_view bytes = view(index);
  const std::uint64_t size = width * component.size, offset = source["byteOffset"].whole_or(0);
  const std::uint64_t stride =
      std::max(size, json_["bufferViews"].at(index.whole())["byteStride"].whole_or(0));
  if (count > 0 && (offset + size > bytes.size() || count - 1 > (bytes.size() - offset - size) / stride)) {
    source.refuse("reaches past the end of its data. Export the model again.");
  }
  std::vector<double> values(count * width);
  for (std::size_t i = 0; i < values.size(); ++i) {
    values[i] = component.read(bytes.data() + offset + i / width * stride + i % width * component.size);
  }
  return values;
}

std::vector<double> GltfFile::accessor(const JsonView& index, std::size_t width) {
  const JsonView accessor = json_["accessors"].at(index.whole());
  const JsonView type = accessor["componentType"], sparse = accessor["sparse"];
  if (accessor["type"].choice({"scalar", "vec2", "vec3", "vec4"}) + 1 != width) accessor.refuse(damaged);
  const std::uint64_t count = accessor["count"].whole();
  limits::vertices.check(count);
  const std::uint64_t changes = sparse["count"].whole_or(0);
  const auto changed = sparse ? read(sparse["indices"], sparse["indices"]["componentType"], changes, 1)
                              : std::vector<double>();
  // With no view it starts as zeros, which take no room in the file.
  if (!accessor["bufferView"] && count > changes + bytes_.size()) accessor.refuse(damaged);
  auto values =
      accessor["bufferView"] ? read(accessor, type, count, width) : std::vector<double>(count * width);
  const auto replacements = sparse ? read(sparse["values"], type, changes, width) : std::vector<double>();
  for (std::size_t i = 0; i < changed.size(); ++i) {
    if (!(changed[i] >= 0 && changed[i] < static_cast<double>(count))) sparse.refuse(damaged);
    std::copy_n(&replacements[i * width], width, &values[static_cast<std::size_t>(changed[i]) * width]);
  }
  normalise(accessor, values);
  return values;
}

void GltfFile::normalise(const JsonView& accessor, std::span<double> values) {
  if (!accessor["normalized"].flag_or(false)) return;
  if (const double one = component_type(accessor["componentType"]).one; one > 1) {
    for (double& value : values) value = std::max(value / one, -1.0);
  }
}

}  // namespace voxway
