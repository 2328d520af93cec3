// Animations as GIF files, through giflib.

#include <algorithm>
#include <array>
#include <memory>
#include <unordered_map>

#include "draw/picture.hpp"
#include "io/fail.hpp"
#include "io/file.hpp"

#ifdef VOXWAY_WITHOUT_GIFLIB

namespace voxway {
void write_animation(const std::string&, std::size_t, const std::function<Picture(std::size_t)>&) {
  fail_without("giflib", "GIF animations");
}
}  // namespace voxway

#else

#include <gif_lib.h>

namespace voxway {
namespace {

constexpr int gif_colours = 256;

struct IndexedFrame {
  std::array<GifColorType, gif_colours> palette = {};
  std::vector<GifPixelType> pixels;
};

std::uint32_t packed(Rgb colour) { return colour.r << 16 | colour.g << 8 | colour.b; }

GifColorType unpacked(std::uint32_t colour) {
  return {static_cast<GifByteType>(colour >> 16), static_cast<GifByteType>(colour >> 8),
          static_cast<GifByteType>(colour)};
}

std::size_t nearest_in(std::span<const GifColorType> palette, GifColorType colour) {
  const auto gap = [&](GifColorType other) {
    const int r = other.Red - colour.Red, g = other.Green - colour.Green, b = other.Blue - colour.Blue;
    return r * r + g * g + b * b;
  };
  return std::ranges::min_element(palette, {}, gap) - palette.begin();
}

/// Colour quantisation by popularity. Drawings are flat areas with blended edges, so the commonest colours
/// make a better palette than averages do.
IndexedFrame index_colours(const Picture& picture) {
  std::unordered_map<std::uint32_t, std::size_t> table;  // First counts, then places in the palette.
  for (const Rgb colour : picture.values()) ++table[packed(colour)];
  std::vector<std::pair<std::size_t, std::uint32_t> > commonest;
  commonest.reserve(table.size());
  for (const auto& [colour, count] : table) commonest.emplace_back(count, colour);
  std::ranges::sort(commonest, std::greater{});

  IndexedFrame frame;
  for (std::size_t i = 0; i < commonest.size(); ++i) {
    const std::uint32_t colour = commonest[i].second;
    if (i < gif_colours) frame.palette[i] = unpacked(colour);
    table[colour] = i < gif_colours ? i : nearest_in(frame.palette, unpacked(colour));
  }
  frame.pixels.reserve(picture.values().size());
  for (const Rgb colour : picture.values()) frame.pixels.push_back(table[packed(colour)]);
  return frame;
}

int append_bytes(GifFileType* gif, const GifByteType* bytes, int count) {
  static_cast<std::string*>(gif->UserData)->append(reinterpret_cast<const char*>(bytes), count);
  return count;
}

bool put_screen(GifFileType* gif, const Picture& picture) {
  constexpr std::string_view looping = "NETSCAPE2.0";
  constexpr std::array<GifByteType, 3> for_ever = {1, 0, 0};
  EGifSetGifVersion(gif, true);
  return EGifPutScreenDesc(gif, picture.size().x, picture.size().y, 8, 0, nullptr) &&
         EGifPutExtensionLeader(gif, APPLICATION_EXT_FUNC_CODE) &&
         EGifPutExtensionBlock(gif, looping.size(), looping.data()) &&
         EGifPutExtensionBlock(gif, for_ever.size(), for_ever.data()) && EGifPutExtensionTrailer(gif);
}

bool put_frame(GifFileType* gif, const Picture& picture) {
  constexpr int hundredths = 10;  // Of a second.
  const GraphicsControlBlock control = {DISPOSE_DO_NOT, false, hundredths, NO_TRANSPARENT_COLOR};
  std::array<GifByteType, 4> extension = {};
  EGifGCBToExtension(&control, extension.data());
  IndexedFrame frame = index_colours(picture);
  const ColorMapObject palette = {gif_colours, 8, false, frame.palette.data()};
  return EGifPutExtension(gif, GRAPHICS_EXT_FUNC_CODE, extension.size(), extension.data()) &&
         EGifPutImageDesc(gif, 0, 0, picture.size().x, picture.size().y, false, &palette) &&
         EGifPutLine(gif, frame.pixels.data(), frame.pixels.size());
}

}  // namespace

void write_animation(const std::string& path, std::size_t count,
                     const std::function<Picture(std::size_t)>& frame) {
  output_extension(path, "an animation", {".gif"});
  if (count == 0) throw Error("cannot make a GIF without frames");
  std::string bytes;
  int code = 0;
  const auto close = [](GifFileType* file) { EGifCloseFile(file, nullptr); };
  std::unique_ptr<GifFileType, decltype(close)> gif(EGifOpen(&bytes, append_bytes, &code), close);
  if (!gif) throw std::bad_alloc();
  for (std::size_t i = 0; i < count; ++i) {
    const Picture picture = frame(i);
    check_picture(picture);
    if (i > 0 && picture.size() != Size{gif->SWidth, gif->SHeight})
      throw Error("the frames of a GIF must all have one size");
    if ((i == 0 && !put_screen(gif.get(), picture)) || !put_frame(gif.get(), picture)) {
      throw Error("cannot make the GIF: giflib gave error " + std::to_string(gif->Error));
    }
  }
  gif.reset();  // Closing writes the trailer.
  write_file(path, bytes);
}

}  // namespace voxway

#endif
