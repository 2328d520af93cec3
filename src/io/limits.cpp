#include "io/limits.hpp"

#include "io/fail.hpp"

namespace voxway {

void Limit::refuse(double count) const {
  throw Error(fmt::format("{:.15g} {} are more than the limit of {}. {}.", count, what, most, remedy),
              Error::Code::too_large);
}

}  // namespace voxway
