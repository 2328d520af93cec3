#include "queues.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "wording.hpp"

namespace voxway::cli {
namespace {

double apart(Point a, Point b) { return std::hypot(a.x - b.x, a.y - b.y, a.z - b.z); }

}  // namespace

void Queues::add(std::span<const Person> people, double seconds) {
  constexpr double crawl = 0.3;  // Metres a second.
  constexpr double cube = 2;
  for (std::size_t i = 0; i < std::min(people.size(), before_.size()); ++i) {
    const Point at = people[i].position;
    if (people[i].state != Person::State::walking || !before_[i].present ||
        apart(at, before_[i].position) > crawl * seconds)
      continue;
    Queue& queue = queues_[{std::llround(at.x / cube), std::llround(at.y / cube), std::llround(at.z / cube)}];
    queue = {queue.seconds + seconds,
             {queue.sum.x + at.x * seconds, queue.sum.y + at.y * seconds, queue.sum.z + at.z * seconds}};
  }
  before_.assign(people.begin(), people.end());
}

std::string Queues::text(const Site& site) const {
  constexpr std::size_t listed = 4;
  constexpr double one_queue = 6;  // Metres.
  constexpr double least_seconds = 10;
  std::vector<Queue> all;
  all.reserve(queues_.size());
  for (const auto& entry : queues_) all.push_back(entry.second);
  std::ranges::stable_sort(all, std::greater(), &Queue::seconds);
  std::vector<std::pair<Point, double>> worst;
  for (const Queue& queue : all) {
    const auto same = std::ranges::find_if(
        worst, [&](const auto& one) { return apart(one.first, queue.middle()) < one_queue; });
    if (same != worst.end()) same->second += queue.seconds;
    if (same == worst.end() && worst.size() < listed) worst.emplace_back(queue.middle(), queue.seconds);
  }
  std::ranges::stable_sort(worst, std::greater(), &std::pair<Point, double>::second);
  std::string text;
  for (const auto& [at, seconds] : worst) {
    if (seconds < least_seconds) break;
    const auto door =
        std::ranges::min_element(site.doors, {}, [at = at](const Door& one) { return apart(one.at, at); });
    const bool is_named =
        door != site.doors.end() && apart(door->at, at) < one_queue / 2 && !door->name.empty();
    text += fmt::format("  {:.0f} s of waiting in all at {}{}\n", seconds, point_text(at, site),
                        is_named ? ", by " + printable(door->name) : "");
  }
  return text.empty() ? "There were no queues.\n" : "Queues:\n" + text;
}

}  // namespace voxway::cli
