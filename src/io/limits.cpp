#include "io/limits.hpp"

#include "io/fail.hpp"

namespace voxway {

void Limit::refuse(double count) const {
  fail("{:.15g} {} are more than the limit of {}. {}.", count, what, most, remedy);
}

}  // namespace voxway
