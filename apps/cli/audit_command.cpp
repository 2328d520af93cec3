// voxway audit: who can reach each room, and how far it is from a way out.
#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "agent_arguments.hpp"
#include "commands.hpp"
#include "ends.hpp"
#include "wording.hpp"
#include "world_arguments.hpp"

namespace voxway::cli {
namespace {

std::string as_text(const Audit& audit, const Site& site) {
  constexpr std::size_t rooms_listed = 6;
  const auto count = [&](std::optional<double> RoomAudit::* way) {
    return std::ranges::count_if(audit.rooms, [&](const RoomAudit& room) { return (room.*way).has_value(); });
  };
  std::string text =
      fmt::format("Rooms: {}. Reached on foot: {}. By wheelchair: {}. Findings: {}. Not checked: {}.\n",
                  audit.rooms.size(), count(&RoomAudit::walk), count(&RoomAudit::wheelchair),
                  audit.findings.size(), audit.not_checked.size());
  for (int number = 1; const Finding& finding : audit.findings) {
    text += fmt::format("{:3}. {}\n     {}, at {}:", number++, printable(finding.text),
                        printable(finding.floor), point_text(finding.at, site));
    for (std::size_t i = 0; i < std::min(finding.rooms.size(), rooms_listed); ++i)
      text += (i == 0 ? " " : ", ") + printable(place_text(site.places[audit.rooms[finding.rooms[i]].place]));
    text += finding.rooms.size() > rooms_listed
                ? fmt::format(" and {} more\n", finding.rooms.size() - rooms_listed)
                : "\n";
  }
  for (const auto& [what, why] : audit.not_checked)
    text += fmt::format("Not checked: {}. {}\n", printable(what), why);
  return text;
}

class AuditCommand final : public Command {
 public:
  Usage usage() override {
    return {
        "audit",
        "Check every room for access on foot and by wheelchair, and for its way out",
        {"voxway audit office.vxw --from Reception --escape 60 -o report.html"},
        model_.options({
            {"--from", &from_, "An entrance: X,Y,Z in metres, or a place. May be repeated. Default: exit",
             "P"},
            {"--width", &options_.width, "Of the wheelchair in metres, above 0. Default: 0.8", "M"},
            {"--turning", &options_.turning, "Metres across its turning circle, above 0. Default: 1.5", "M"},
            {"--escape", &options_.escape, "The longest walk to an exit in metres, above 0. Default: 45",
             "M"},
            {"--step", &options_.step, "Highest ledge taken on foot in metres, from 0 to 1000. Default: 0.25",
             "S"},
            {"--height", &options_.height, "Metres of headroom needed, from 0.01 to 1000. Default: 1.8", "H"},
            {"-o,--output", &outputs_, "Save as .html, .csv or .bcf. May be repeated", "FILE"},
            title_option(title_),
            language_option(language_),
        })};
  }

  Exit run(Invocation& invocation) override {
    for (const std::string& path : outputs_) output_type(path, {".html", ".csv", ".bcf"});
    const Agent walker = {.height = options_.height, .step = options_.step};
    const OpenWorld open = model_.open(invocation, walker, true);
    const World& world = open.world;
    options_.from = parse_ends("--from", from_, world, walker);
    options_.language = language_of(language_);
    const Audit result = invocation.work([&] { return audit(world, options_); });
    for (const std::string& path : outputs_)
      write_audit(path, world, result, model_.report_options(open, title_));
    print(invocation.json ? to_json(result, world.model()) + '\n' : as_text(result, world.model().site));
    return result.findings.empty() && result.not_checked.empty() ? Exit::done : Exit::no_route;
  }

 private:
  WorldArguments model_;
  AuditOptions options_;
  std::vector<std::string> from_;
  std::vector<std::string> outputs_;
  std::string title_;
  std::string language_;
};

}  // namespace

std::unique_ptr<Command> audit_command() { return std::make_unique<AuditCommand>(); }

}  // namespace voxway::cli
