#include "wire.hpp"

#include <malloc.h>

#include <cmath>
#include <cstdlib>
#include <exception>
#include <limits>
#include <new>
#include <numbers>
#include <string>

namespace voxway::wire {
namespace {

// Buffers up to this many words are kept between calls; a model-sized one is given back.
constexpr std::size_t kept_words = std::size_t{1} << 16;

std::vector<double> request_words;
std::vector<double> reply_words;

std::size_t words_for(std::size_t bytes) { return (bytes + sizeof(double) - 1) / sizeof(double); }

void trim(std::vector<double>& words) {
  if (words.capacity() > kept_words) words = std::vector<double>();
}

// Each growth of the memory costs JavaScript a new ArrayBuffer and often a collection, so grow in strides.
[[gnu::constructor]] void grow_in_strides() {
  constexpr int granularity_setting = -2;  // dlmalloc's M_GRANULARITY
  mallopt(granularity_setting, 1 << 23);
}

}  // namespace

int Request::integer(const char* what) {
  const double value = number();
  if (value != std::floor(value) || std::abs(value) > std::numeric_limits<int>::max())
    throw Error(std::string(what) + " must be a whole number of at most 31 bits");
  return static_cast<int>(value);
}

std::span<const std::byte> Request::bytes() {
  const std::span result(reinterpret_cast<const std::byte*>(next_ + 1), static_cast<std::size_t>(*next_));
  next_ += 1 + words_for(result.size());
  return result;
}

void Reply::number(double value) { words_.push_back(value); }

void Reply::bytes(const void* data, std::size_t size) {
  count(size);
  const std::size_t start = words_.size();
  words_.resize(start + words_for(size));
  if (size > 0) std::memcpy(&words_[start], data, size);
}

const double* answer(void (*call)(Request&, Reply&)) {
  // The buffer is taken, not shared: a progress callback may make calls of its own.
  trim(reply_words);
  std::vector<double> words = std::move(reply_words);
  words.assign(1, 1);
  Request in(request_words.data());
  Reply out(words);
  const auto fail = [&](const char* message, Error::Code code) {
    words.assign(1, 0);
    out.number(static_cast<int>(code));
    out.text(message);
  };
  try {
    call(in, out);
  } catch (const std::bad_alloc&) {
    fail("this does not fit in the 4 GB of WebAssembly; try a larger cell or a smaller model",
         Error::Code::too_large);
  } catch (const Error& error) {
    fail(error.what(), error.code());
  } catch (const std::exception& error) {
    fail(error.what(), Error::Code::bad_input);
  }
  trim(request_words);
  reply_words = std::move(words);
  return reply_words.data();
}

}  // namespace voxway::wire

/// Makes room for the next call's arguments. Returns null if there is none.
extern "C" [[gnu::used]] double* voxway_reserve(std::size_t words) {
  auto& request = voxway::wire::request_words;
  try {
    if (request.size() <= words) request.resize(words + 1);
    return request.data();
  } catch (const std::exception&) {
    return nullptr;
  }
}

/// Linked in place of std::__throw_system_error, which brings printf with it. With one thread, no lock fails.
[[noreturn]] void voxway_lock_failed(int, const char*) asm("__wrap__ZNSt3__220__throw_system_errorEiPKc");
void voxway_lock_failed(int, const char*) { std::abort(); }

/// Linked in place of musl's exact reduction of angles above a million radians, which takes 3 kB of download.
/// The angle is in digits of 24 bits. Returns its quarter turns, and what is left in two parts.
int voxway_reduce_angle(const double* digits, double* left, int exponent, int count,
                        int precision) asm("__wrap___rem_pio2_large");
int voxway_reduce_angle(const double* digits, double* left, int exponent, int count, int precision) {
  constexpr double quarter = std::numbers::pi / 2;
  double angle = 0;
  for (int i = 0; i < count; ++i) angle += std::ldexp(digits[i], exponent - 24 * i);
  angle = std::fmod(angle, 4 * quarter);
  const auto quarters = int(std::lround(angle / quarter));
  left[0] = angle - quarters * quarter;
  if (precision > 0) left[1] = 0;
  return quarters;
}
