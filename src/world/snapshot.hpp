// A world at one moment, and the state that says which moment is now.
#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <vector>

#include "navigator/ends.hpp"
#include "navigator/pool.hpp"
#include "world/baker.hpp"

namespace voxway {

/// Its contents never change. It holds the navigators that it has been asked for. Options are in local
/// metres.
class Snapshot {
 public:
  /// What all the snapshots of a world and of its copies share.
  struct Shared {
    explicit Shared(std::shared_ptr<const Baker> own) : baker(std::move(own)) {}

    std::shared_ptr<const Baker> baker;
    Names names;
    std::mutex mutex;
    std::vector<std::shared_ptr<NavigatorPool>> pools;  ///< The most recently used is last.
  };

  Snapshot(Contents contents, std::shared_ptr<Shared> shared)
      : contents_(std::move(contents)), shared_(std::move(shared)) {}

  [[nodiscard]] const Contents& contents() const { return contents_; }
  [[nodiscard]] const std::shared_ptr<Shared>& shared() const { return shared_; }
  [[nodiscard]] std::shared_ptr<NavigatorPool> pool_for(const RouteOptions& options) const;

  /// The navigator that was asked for first, if it is for these options, and otherwise null. It lasts as long
  /// as the snapshot.
  [[nodiscard]] const Navigator* first_navigator(const RouteOptions& options) const {
    const Navigator* first = first_.load(std::memory_order_acquire);
    return first != nullptr && first->recipe().serves(options) ? first : nullptr;
  }
  [[nodiscard]] std::shared_ptr<const Navigator> navigator(const RouteOptions& options) const;

 private:
  Contents contents_;
  std::shared_ptr<Shared> shared_;
  mutable std::mutex mutex_;
  mutable std::vector<std::shared_ptr<const Navigator>> navigators_;
  mutable std::atomic<const Navigator*> first_ = nullptr;
};

/// The snapshot that new queries use.
struct WorldState {
  explicit WorldState(std::shared_ptr<const Snapshot> first) : snapshot_(std::move(first)) {}
  WorldState(Contents contents, std::shared_ptr<const Baker> baker)
      : WorldState(std::make_shared<const Snapshot>(std::move(contents),
                                                    std::make_shared<Snapshot::Shared>(std::move(baker)))) {}

  std::atomic<std::uint64_t> version = 0;  ///< Counts the changes, so that a Query sees one without a lock.

  [[nodiscard]] std::shared_ptr<const Snapshot> now() const {
    const std::lock_guard lock(mutex_);
    return snapshot_;
  }

  /// `edit` changes a copy of the contents. If it throws or leaves them as they were, nothing changes.
  void change(const std::function<void(Contents&)>& edit);

 private:
  mutable std::mutex mutex_;
  std::mutex changing_;  // Held through a change, so that queries need not wait for it.
  std::shared_ptr<const Snapshot> snapshot_;
};

}  // namespace voxway
