#include "io/route/audit_remedies.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <set>
#include <string>
#include <vector>

#include "text/report_phrases.hpp"

namespace voxway {
namespace {

bool share_remedy(const Finding& a, const Finding& b) {
  return a.rule == b.rule && a.kind == b.kind && (a.kind != Finding::Kind::too_far || a.floor == b.floor);
}

const Phrase& remedy_phrase(const Finding& finding) {
  if (finding.rule == Finding::Rule::turning) return phrase::remedy_turning;
  if (finding.rule != Finding::Rule::escape)
    return phrase::remedies.at(static_cast<std::size_t>(finding.kind));
  return finding.has ? phrase::remedy_far : phrase::remedy_no_escape;
}

void describe(Remedy& remedy, const Audit& audit) {
  constexpr std::size_t floors_listed = 8;
  const Language language = audit.options.language;
  const Finding& first = audit.findings[remedy.findings[0]];
  const bool is_long = first.kind == Finding::Kind::too_far;
  std::set<std::size_t> rooms;
  std::vector<std::string> floors;
  double worst = first.has.value_or(0);
  for (const std::size_t i : remedy.findings) {
    const Finding& finding = audit.findings[i];
    rooms.insert(finding.rooms.begin(), finding.rooms.end());
    floors.push_back(say(language, phrase::quoted, {finding.floor}));
    worst =
        is_long ? std::max(worst, finding.has.value_or(worst)) : std::min(worst, finding.has.value_or(worst));
  }
  std::ranges::sort(floors);
  const auto metres = [&](double length) {
    return say(language, phrase::metres, {fmt::format("{:.{}f}", length, is_long ? 1 : 2)});
  };
  remedy.rooms = rooms.size();
  remedy.text =
      say(language, remedy_phrase(first),
          {listed_in(language, floors, floors_listed), metres(worst), metres(first.needs.value_or(0))});
}

}  // namespace

std::vector<Remedy> remedies_for(const Audit& audit) {
  std::vector<Remedy> remedies;
  for (std::size_t i = 0; i < audit.findings.size(); ++i) {
    auto same = std::ranges::find_if(remedies, [&](const Remedy& one) {
      return share_remedy(audit.findings[one.findings[0]], audit.findings[i]);
    });
    if (same == remedies.end()) same = remedies.emplace(same);
    same->findings.push_back(i);
  }
  for (Remedy& remedy : remedies) describe(remedy, audit);
  std::ranges::stable_sort(remedies, std::greater(), &Remedy::rooms);
  return remedies;
}

std::string listed_in(Language language, const std::vector<std::string>& names, std::size_t most) {
  std::set<std::string> seen;
  std::string text;
  for (const std::string& name : names) {
    if (seen.insert(name).second && seen.size() <= most)
      text += (seen.size() > 1 ? say(language, phrase::list_comma) : "") + name;
  }
  return seen.size() > most ? say(language, phrase::and_more, {text, std::to_string(seen.size() - most)})
                            : text;
}

}  // namespace voxway
