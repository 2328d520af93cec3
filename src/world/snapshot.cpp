#include "world/snapshot.hpp"

#include <algorithm>

namespace voxway {
namespace {

constexpr std::size_t most_recipes = 16;

}  // namespace

std::shared_ptr<NavigatorPool> Snapshot::pool_for(const RouteOptions& options) const {
  const std::lock_guard lock(shared_->mutex);
  auto& pools = shared_->pools;
  const auto found = std::find_if(pools.begin(), pools.end(),
                                  [&](const auto& pool) { return pool->recipe()->serves(options); });
  if (found != pools.end()) {
    for (auto next = found + 1; next != pools.end(); ++next) std::iter_swap(next - 1, next);
    return pools.back();
  }
  if (pools.size() == most_recipes) pools.erase(pools.begin());
  return pools.emplace_back(std::make_shared<NavigatorPool>(
      std::make_shared<const Recipe>(Recipe{options, {*contents_.source, options}})));
}

std::shared_ptr<const Navigator> Snapshot::navigator(const RouteOptions& options) const {
  const auto serves = [&](const auto& one) { return one->recipe().serves(options); };
  std::unique_lock lock(mutex_);
  if (const auto found = std::find_if(navigators_.begin(), navigators_.end(), serves);
      found != navigators_.end())
    return *found;
  lock.unlock();
  const auto pool = pool_for(options);
  auto navigator =
      pool->borrow(contents_, [&] { return shared_->baker->make_navigator(contents_, pool->recipe()); });
  lock.lock();
  if (navigators_.size() == most_recipes) navigators_.erase(navigators_.begin() + 1);
  if (std::none_of(navigators_.begin(), navigators_.end(), serves)) navigators_.push_back(navigator);
  first_.store(navigators_[0].get(), std::memory_order_release);
  return navigator;
}

void WorldState::change(const std::function<void(Contents&)>& edit) {
  const std::lock_guard one_at_a_time(changing_);
  const auto before = now();
  Contents contents = before->contents();
  edit(contents);
  if (contents == before->contents()) return;
  auto after = std::make_shared<const Snapshot>(std::move(contents), before->shared());
  const std::lock_guard lock(mutex_);
  snapshot_ = std::move(after);
  version.fetch_add(1, std::memory_order_release);
}

}  // namespace voxway
