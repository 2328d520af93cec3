// A map from numbers to immutable values, as a trie with path copying (Driscoll, Sarnak, Sleator and Tarjan,
// "Making Data Structures Persistent", 1989). A copy costs nothing, and two copies are compared in a time
// that follows their differences.
#pragma once

#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

namespace voxway {

/// What the maps of all types share.
class Trie {
 public:
  [[nodiscard]] const void* find(std::uint64_t key) const;
  /// A null value takes the key out.
  void set(std::uint64_t key, std::shared_ptr<const void> value);
  /// Those whose values are not the very same in both, rising.
  [[nodiscard]] std::vector<std::uint64_t> keys_unlike(const Trie& other) const;
  [[nodiscard]] std::vector<std::uint64_t> keys() const { return keys_unlike({}); }
  [[nodiscard]] bool empty() const { return !root_; }

  /// True only of copies.
  friend bool operator==(const Trie&, const Trie&) = default;

  struct Node;

 private:
  std::shared_ptr<const Node> root_;
};

template <class T>
class PersistentMap : public Trie {
 public:
  /// Null if there is none.
  [[nodiscard]] const T* find(std::uint64_t key) const { return static_cast<const T*>(Trie::find(key)); }
  void set(std::uint64_t key, T value) { Trie::set(key, std::make_shared<const T>(std::move(value))); }
  void erase(std::uint64_t key) { Trie::set(key, nullptr); }

  /// In the order of their keys.
  [[nodiscard]] std::vector<T> values() const {
    std::vector<T> all;
    for (const std::uint64_t key : keys()) all.push_back(*find(key));
    return all;
  }
};

}  // namespace voxway
