// Lends out the navigators of one recipe. One that is on loan never changes, so a query sees the world as it
// was when it began. One that has come back is changed in place for the next borrower, which costs only what
// differs.
#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <vector>

#include "navigator/navigator.hpp"

namespace voxway {

class NavigatorPool : public std::enable_shared_from_this<NavigatorPool> {
 public:
  using Make = std::function<std::unique_ptr<Navigator>()>;

  explicit NavigatorPool(std::shared_ptr<const Recipe> recipe) : recipe_(std::move(recipe)) {}

  [[nodiscard]] const std::shared_ptr<const Recipe>& recipe() const { return recipe_; }

  /// `make` is called if there is none to start from. It comes back when the last copy of the pointer goes.
  std::shared_ptr<const Navigator> borrow(const Contents& contents, const Make& make);

 private:
  std::shared_ptr<const Recipe> recipe_;
  std::mutex lending_;
  std::weak_ptr<const Navigator> newest_;
  std::mutex returning_;
  std::vector<std::unique_ptr<Navigator>> spare_;  // The last to come back is last.
};

}  // namespace voxway
