#include "archive/world_file.hpp"

#include <algorithm>
#include <array>
#include <cstring>

namespace voxway::archive {
namespace {

constexpr std::array<char, 8> signature = {'\x89', 'V', 'X', 'W', '\r', '\n', '\x1a', '\n'};
constexpr std::uint64_t newest_version = 3;

struct Header {
  std::array<char, 8> signature;
  std::uint64_t version;
  std::uint64_t length;  // Of what follows the header.
  std::uint64_t checksum;
};

/// Each step is one-to-one, so a change within any one word always shows.
std::uint64_t checksum_of(std::span<const std::byte> bytes) {
  std::uint64_t sum = bytes.size();
  const auto add = [&](std::uint64_t word) {
    sum = (sum ^ word) * 0x9E3779B97F4A7C15;
    sum ^= sum >> 32;
  };
  ByteReader reader(bytes);
  while (reader.left() >= 8) add(reader.read<std::uint64_t>());
  while (reader.left() > 0) add(reader.read<std::uint8_t>());
  return sum;
}

}  // namespace

ByteWriter begin_file() {
  ByteWriter writer;
  writer.value(Header{});
  return writer;
}

std::vector<std::byte> end_file(ByteWriter writer, std::uint64_t version) {
  const auto body = std::span(writer.bytes).subspan(sizeof(Header));
  const Header header = {signature, version, body.size(), checksum_of(body)};
  std::memcpy(writer.bytes.data(), &header, sizeof(header));
  return std::move(writer.bytes);
}

OpenFile open_file(std::span<const std::byte> bytes) {
  const auto start = std::as_bytes(std::span(signature)).first(std::min(bytes.size(), signature.size()));
  if (bytes.empty() || !std::equal(start.begin(), start.end(), bytes.begin()))
    throw Error("this is not a baked voxway world (.vxw)", Error::Code::damaged);
  const char* const cut = "the baked world is cut short. Copy it again, or bake it again from its model";
  if (bytes.size() < sizeof(Header)) throw Error(cut, Error::Code::damaged);
  const auto header = ByteReader(bytes).read<Header>();
  if (header.version > newest_version) {
    throw Error("the baked world is of format version " + std::to_string(header.version) +
                    ", which is newer than this voxway reads. Upgrade voxway",
                Error::Code::unsupported);
  }
  const auto body = bytes.subspan(sizeof(Header));
  if (header.length > body.size()) throw Error(cut, Error::Code::damaged);
  if (header.version == 0 || header.length != body.size() || header.checksum != checksum_of(body))
    refuse_damaged();
  ByteReader rest(body);
  WorldKind kind = WorldKind::bounded;
  if (header.version >= 3) rest.choice(kind, WorldKind::runtime);
  return {header.version, kind == WorldKind::runtime, rest};
}

}  // namespace voxway::archive
