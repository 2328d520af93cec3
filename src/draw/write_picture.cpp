// Pictures as PNG files, through libpng.
#include "draw/picture.hpp"
#include "io/fail.hpp"
#include "io/file.hpp"

#ifndef VOXWAY_WITHOUT_LIBPNG
#include <png.h>
#endif

namespace voxway {

#ifdef VOXWAY_WITHOUT_LIBPNG
std::string encode_png(const Picture&) { fail_without("libpng", "PNG pictures"); }
#else
std::string encode_png(const Picture& picture) {
  check_picture(picture);
  static_assert(sizeof(Rgb) == 3);
  png_image image = {};
  image.version = PNG_IMAGE_VERSION;
  image.width = picture.size().x;
  image.height = picture.size().y;
  image.format = PNG_FORMAT_RGB;
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string bytes(size, '\0');
  if (!png_image_write_to_memory(&image, bytes.data(), &size, 0, picture.values().data(), 0, nullptr)) {
    throw Error(std::string("cannot make the PNG: ") + image.message);
  }
  bytes.resize(size);
  return bytes;
}
#endif

void write_picture(const std::string& path, const Picture& picture) {
  output_extension(path, "a picture", {".png"});
  write_file(path, encode_png(picture));
}

}  // namespace voxway
