// A key's octal digits, lowest first, lead to the node that holds its value. No node is empty.
#include "base/persistent_map.hpp"

#include <algorithm>
#include <array>

#include "base/sort_in_place.hpp"

namespace voxway {

struct Trie::Node {
  std::shared_ptr<const void> value;
  std::array<std::shared_ptr<const Node>, 8> children;
};

namespace {

std::shared_ptr<const Trie::Node> with_value(const Trie::Node* old, std::uint64_t key,
                                             std::shared_ptr<const void>& value) {
  Trie::Node node = old != nullptr ? *old : Trie::Node();
  if (key == 0) {
    node.value = std::move(value);
  } else {
    node.children[key % 8] = with_value(node.children[key % 8].get(), key / 8, value);
  }
  const bool used = node.value || std::count(node.children.begin(), node.children.end(), nullptr) < 8;
  return used ? std::make_shared<const Trie::Node>(std::move(node)) : nullptr;
}

void add_unlike(const Trie::Node* a, const Trie::Node* b, std::uint64_t key, int shift,
                std::vector<std::uint64_t>& keys) {
  if (a == b) return;
  if (a == nullptr) std::swap(a, b);
  if (a->value.get() != (b != nullptr ? b->value.get() : nullptr)) keys.push_back(key);
  for (std::uint64_t digit = 0; digit < 8; ++digit)
    add_unlike(a->children[digit].get(), b != nullptr ? b->children[digit].get() : nullptr,
               key | digit << shift, shift + 3, keys);
}

}  // namespace

const void* Trie::find(std::uint64_t key) const {
  const Node* node = root_.get();
  for (; node != nullptr && key != 0; key /= 8) node = node->children[key % 8].get();
  return node != nullptr ? node->value.get() : nullptr;
}

void Trie::set(std::uint64_t key, std::shared_ptr<const void> value) {
  root_ = with_value(root_.get(), key, value);
}

std::vector<std::uint64_t> Trie::keys_unlike(const Trie& other) const {
  std::vector<std::uint64_t> keys;
  add_unlike(root_.get(), other.root_.get(), 0, 0, keys);
  sort_in_place(keys.begin(), keys.end());
  return keys;
}

}  // namespace voxway
