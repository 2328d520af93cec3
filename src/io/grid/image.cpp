#include "io/grid/image.hpp"

#include <algorithm>
#include <cmath>
#include <memory>
#include <string>

#include "io/binary_reader.hpp"
#include "io/fail.hpp"
#include "io/limits.hpp"
#include "io/text.hpp"

#ifndef VOXWAY_WITHOUT_LIBPNG
#include <png.h>
#endif
#ifndef VOXWAY_WITHOUT_STB
#include <stb/stb_image.h>
#endif
#ifndef VOXWAY_WITHOUT_LIBJPEG_TURBO
#include <turbojpeg.h>
#endif

namespace voxway {
namespace {

/// The most pixels that a byte can stand for: PNG spends a bit on each before deflating, and JPEG on each
/// block.
constexpr double png_pixels_per_byte = limits::best_deflate_ratio * 8;
constexpr double jpeg_pixels_per_byte = 64 * 8;

Size checked_size(double width, double height, double most_in_file) {
  if (width < 1 || height < 1) fail("the picture has no pixels. Save it again.");
  limits::pixels.check(width * height);
  if (width * height > most_in_file) refuse_cut_file();
  return {static_cast<int>(width), static_cast<int>(height)};
}

/// The weights of ITU-R BT.601, as in JPEG.
unsigned luma(unsigned red, unsigned green, unsigned blue) {
  return (299 * red + 587 * green + 114 * blue + 500) / 1000;
}

[[noreturn]] void refuse_picture(std::string_view cause) {
  fail("the picture cannot be read ({}). Save it again, in grey or RGB.", cause);
}

#ifdef VOXWAY_WITHOUT_LIBPNG
Image decode_png(std::string_view) { fail_without("libpng", "PNG pictures"); }
#else
Image decode_png(std::string_view bytes) {
  png_image png{};
  png.version = PNG_IMAGE_VERSION;
  const std::unique_ptr<png_image, void (*)(png_image*)> closer(&png, png_image_free);
  if (png_image_begin_read_from_memory(&png, bytes.data(), bytes.size()) == 0) refuse_picture(png.message);
  Image image{checked_size(png.width, png.height, png_pixels_per_byte * static_cast<double>(bytes.size())),
              {}};
  png.format &= PNG_FORMAT_FLAG_COLOR | PNG_FORMAT_FLAG_ALPHA;
  png.flags |=
      PNG_IMAGE_FLAG_16BIT_sRGB;  // Or 16-bit shades would be taken for linear light, and brightened.
  const std::size_t channels = PNG_IMAGE_PIXEL_CHANNELS(png.format), count = image.size.count();
  std::vector<std::uint8_t>& values = image.grey;
  values.resize(count * channels);
  if (png_image_finish_read(&png, nullptr, values.data(), 0, nullptr) == 0) refuse_picture(png.message);
  if (channels % 2 == 0) image.alpha.resize(count);
  for (std::size_t i = 0; channels > 1 && i < count; ++i) {
    const std::uint8_t* pixel = &values[i * channels];
    if (channels % 2 == 0) image.alpha[i] = pixel[channels - 1];
    values[i] = channels > 2 ? luma(pixel[0], pixel[1], pixel[2]) : pixel[0];
  }
  values.resize(count);
  return image;
}
#endif

#ifdef VOXWAY_WITHOUT_LIBJPEG_TURBO
Image decode_jpeg(std::string_view) { fail_without("libjpeg-turbo", "JPEG pictures"); }
#else
Image decode_jpeg(std::string_view bytes) {
  const std::unique_ptr<void, int (*)(tjhandle)> decoder(tjInitDecompress(), tjDestroy);
  const auto* data = reinterpret_cast<const unsigned char*>(bytes.data());
  const auto check = [&](int result) {
    if (result != 0) refuse_picture(tjGetErrorStr2(decoder.get()));
  };
  int width = 0, height = 0, sampling = 0, colours = 0;
  check(tjDecompressHeader3(decoder.get(), data, bytes.size(), &width, &height, &sampling, &colours));
  Image image{checked_size(width, height, jpeg_pixels_per_byte * static_cast<double>(bytes.size())), {}};
  image.grey.resize(image.size.count());
  check(tjDecompress2(decoder.get(), data, bytes.size(), image.grey.data(), width, 0, height, TJPF_GRAY,
                      TJFLAG_STOPONWARNING | TJFLAG_LIMITSCANS));
  return image;
}
#endif

#ifdef VOXWAY_WITHOUT_STB
Image decode_bmp(std::string_view) { fail_without("stb", "BMP pictures"); }
#else
Image decode_bmp(std::string_view bytes) {
  const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
  const int size = static_cast<int>(std::min<std::size_t>(bytes.size(), INT32_MAX));
  int width = 0, height = 0, channels = 0;
  if (stbi_info_from_memory(data, size, &width, &height, &channels) == 0)
    refuse_picture(stbi_failure_reason());
  Image image{checked_size(width, std::abs(1.0 * height), 8.0 * size), {}};
  const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
      stbi_load_from_memory(data, size, &width, &height, &channels, 3), stbi_image_free);
  if (!pixels) refuse_picture(stbi_failure_reason());
  for (std::size_t i = 0; i < 3 * std::size_t(width) * height; i += 3)
    image.grey.push_back(luma(pixels.get()[i], pixels.get()[i + 1], pixels.get()[i + 2]));
  return image;
}
#endif

/// A whole number in a Netpbm file, after any comments.
unsigned take_whole(std::string_view& text, unsigned most) {
  const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
  for (bool in_comment = false; !text.empty() && (in_comment || text[0] <= ' ' || text[0] == '#');) {
    in_comment = text[0] == '#' || (in_comment && text[0] != '\n' && text[0] != '\r');
    text.remove_prefix(1);
  }
  if (text.empty()) refuse_cut_file();
  if (!is_digit(text[0])) refuse_picture(fmt::format("\"{}\" is no whole number", excerpt(take_word(text))));
  std::uint64_t value = 0;
  for (; !text.empty() && is_digit(text[0]) && value <= most; text.remove_prefix(1))
    value = value * 10 + (text[0] - '0');
  if (value > most) refuse_picture(fmt::format("a number is above {}", most));
  return static_cast<unsigned>(value);
}

/// PGM and PPM, as text (P2, P3) or bytes (P5, P6), with any value for white.
Image decode_netpbm(std::string_view bytes) {
  const bool is_text = bytes[1] < '5', is_colour = bytes[1] == '3' || bytes[1] == '6';
  bytes.remove_prefix(2);
  const unsigned width = take_whole(bytes, UINT32_MAX), height = take_whole(bytes, UINT32_MAX);
  const unsigned white = take_whole(bytes, 65535);
  if (white == 0) refuse_picture("its value for white is 0");
  Image image{checked_size(width, height, static_cast<double>(bytes.size())), {}};
  BinaryReader raster(bytes);
  const std::size_t raster_bytes = image.size.count() * (is_colour ? 3 : 1) * (white > 255 ? 2 : 1);
  raster.take(bytes.starts_with("\r\n") && bytes.size() == raster_bytes + 2 ? 2 : 1);
  const auto sample = [&]() -> unsigned {
    if (is_text) return take_whole(bytes, white);
    const unsigned first = raster.read<std::uint8_t>();
    return std::min(white, white > 255 ? first << 8 | raster.read<std::uint8_t>() : first);
  };
  image.grey.resize(image.size.count());
  for (std::uint8_t& grey : image.grey) {
    unsigned value = sample();
    if (is_colour) {
      const unsigned green = sample();
      value = luma(value, green, sample());
    }
    grey = white == 255 ? value : (value * 255 + white / 2) / white;
  }
  return image;
}

}  // namespace

Image decode_image(std::string_view bytes) {
  if (bytes.starts_with("\x89PNG")) return decode_png(bytes);
  if (bytes.starts_with("\xFF\xD8")) return decode_jpeg(bytes);
  if (bytes.starts_with("BM")) return decode_bmp(bytes);
  for (const char* start : {"P2", "P3", "P5", "P6"}) {
    if (bytes.starts_with(start)) return decode_netpbm(bytes);
  }
  fail("it is no PNG, JPEG, BMP, PGM or PPM picture. Save it as one of these.");
}

std::string without_gamma(std::string bytes) {
  constexpr std::string_view start("\0\0\0\4gAMA", 8);
  constexpr std::size_t chunk_size = 16;
  const std::size_t at = bytes.starts_with("\x89PNG") ? bytes.find(start) : std::string::npos;
  return at < bytes.find("IDAT") ? bytes.erase(at, chunk_size) : bytes;
}

BitGrid dark_pixels(const Image& image) {
  return walls_of(image, [](int grey, int alpha) { return 2 * (255 - grey) * alpha > 255 * 255; });
}

}  // namespace voxway
