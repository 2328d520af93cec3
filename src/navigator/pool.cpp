#include "navigator/pool.hpp"

namespace voxway {

std::shared_ptr<const Navigator> NavigatorPool::borrow(const Contents& contents, const Make& make) {
  const std::lock_guard one_at_a_time(lending_);
  std::shared_ptr<const Navigator> newest = newest_.lock();
  if (newest && newest->contents() == contents) return newest;
  std::unique_ptr<Navigator> navigator;
  if (const std::lock_guard lock(returning_); !spare_.empty()) {
    navigator = std::move(spare_.back());
    spare_.pop_back();
  }
  // One that was never carved is cheap to make again, and may be far behind.
  if (newest && (!navigator || !navigator->is_carved())) navigator = newest->copy();
  if (!navigator || !navigator->update(contents)) {
    navigator = make();
    navigator->update(contents);
  }
  // `newest_` keeps this function alive, so it has to let go of the pool.
  auto give_back = [pool = shared_from_this()](Navigator* returned) mutable {
    constexpr std::size_t most_spare = 2;
    const std::shared_ptr<NavigatorPool> own = std::move(pool);
    const std::lock_guard lock(own->returning_);
    if (own->spare_.size() == most_spare) own->spare_.erase(own->spare_.begin());
    own->spare_.emplace_back(returned);
  };
  std::shared_ptr<const Navigator> lent(navigator.release(), std::move(give_back));
  newest_ = lent;
  return lent;
}

}  // namespace voxway
