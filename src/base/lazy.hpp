// A value that is made when it is first needed.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>

namespace voxway {

/// Safe from many threads: one makes the value while the others wait. If that throws, the next one tries.
template <class T>
class Lazy {
 public:
  template <class Make>
  const T& get(Make make) const {
    if (const T* value = peek()) return *value;
    const std::lock_guard lock(mutex_);
    if (!value_) {
      value_.reset(new T(make()));  // Made in place, so T need not be movable.
      ready_.store(value_.get(), std::memory_order_release);
    }
    return *value_;
  }

  /// Null if it has not been made.
  [[nodiscard]] const T* peek() const { return ready_.load(std::memory_order_acquire); }

 private:
  mutable std::mutex mutex_;
  mutable std::unique_ptr<const T> value_;
  mutable std::atomic<const T*> ready_ = nullptr;
};

}  // namespace voxway
