// What people have in common: the rules that they walk by, and their goals.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "world/view.hpp"

namespace voxway::crowd {

class Goals;

/// Something that has come, gone or moved.
struct Change {
  enum class Kind : std::uint8_t { solid, zone, other };

  Kind kind;
  Box box;
  const Obstacle* from = nullptr;  ///< An obstacle that has left the box, and where it is now.
  const Obstacle* to = nullptr;
};

/// People who share a navmesh and a view of it.
struct Party {
  View view;
  Contents seen;  ///< The world as its people have taken it in.
  const Navigator* navigator;
  std::shared_ptr<Goals> last_goals = {};

  // These hold while its people take in a change.
  Contents coming = {};
  std::vector<Change> changes = {};
  std::shared_ptr<const Navigator> former = {};  ///< The one before, if a zone has changed.
};

class Goals {
 public:
  /// Throws Error if a name is unknown.
  Goals(View view, std::span<const End> ends);
  Goals(const Goals&) = delete;

  [[nodiscard]] bool are(std::span<const End> ends) const;
  [[nodiscard]] bool is_point() const { return local_.size() == 1 && ends_[0].value.index() == 0; }
  /// As `positions` last had them.
  [[nodiscard]] std::span<const LocalEnd> ends() const { return local_; }
  [[nodiscard]] const Box& box() const { return box_; }
  [[nodiscard]] Point end_of(std::size_t position) const { return local_[owners_[position]].at; }

  /// Where the party can stand for them, in the world as that has it.
  std::span<const navmesh::Position> positions(const Party& party);

 private:
  std::vector<End> ends_;
  std::vector<LocalEnd> local_;
  std::vector<navmesh::Position> positions_;
  std::vector<std::uint32_t> owners_;
  Box box_ = Box::none();
  std::uint64_t serial_ = 0;
};

}  // namespace voxway::crowd
