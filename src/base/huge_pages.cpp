#include <cstdint>

#include "voxway/base.hpp"

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace voxway {

void detail::prefer_huge_pages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes) {
#ifdef __linux__
  constexpr std::size_t huge_page = std::size_t{2} << 20;
  if (bytes < 2 * huge_page) return;
  const std::size_t lead = -reinterpret_cast<std::uintptr_t>(memory) % huge_page;
  // This is only advice, so a refusal changes nothing.
  madvise(static_cast<char*>(memory) + lead, (bytes - lead) / huge_page * huge_page, MADV_HUGEPAGE);
#endif
}

}  // namespace voxway
