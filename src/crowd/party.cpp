#include "crowd/party.hpp"

#include <algorithm>
#include <string>
#include <utility>
#include <variant>

namespace voxway::crowd {

Goals::Goals(View view, std::span<const End> ends) : ends_(ends.begin(), ends.end()) {
  if (ends.empty()) throw Error("a person needs at least one goal");
  view.take_in(ends_, "to", local_);
}

bool Goals::are(std::span<const End> ends) const {
  return std::equal(ends.begin(), ends.end(), ends_.begin(), ends_.end(), [](const End& a, const End& b) {
    const auto* points = std::get_if<Point>(&a.value);
    return a.value.index() == b.value.index() &&
           (points != nullptr ? *points == *std::get_if<Point>(&b.value)
                              : *std::get_if<std::string>(&a.value) == *std::get_if<std::string>(&b.value));
  });
}

std::span<const navmesh::Position> Goals::positions(const Party& party) {
  const Navigator& navigator = *party.navigator;
  if (serial_ == navigator.navmesh().serial()) return positions_;
  const auto is_object = [](const LocalEnd& end) { return !end.rim.empty(); };
  if (serial_ != 0 && std::any_of(local_.begin(), local_.end(), is_object)) {
    try {
      local_ = View(party.view).ends(ends_, "to");
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): people go to where an obstacle last was.
    }
  }
  positions_.clear();
  owners_.clear();
  box_ = Box::none();
  for (std::uint32_t i = 0; i < local_.size(); ++i) {
    box_ = box_.with(local_[i].at);
    for (const navmesh::Position& position : locate(navigator, {&local_[i], 1}, party.view.options().snap)) {
      positions_.push_back(position);
      owners_.push_back(i);
      box_ = box_.with(position.point());
    }
  }
  serial_ = navigator.navmesh().serial();
  return positions_;
}

}  // namespace voxway::crowd
