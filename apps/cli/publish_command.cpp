// voxway publish: a wayfinding page for visitors, as a static site.
#include <fmt/core.h>

#include <filesystem>

#include "agent_arguments.hpp"
#include "commands.hpp"
#include "ends.hpp"
#include "pages.hpp"
#include "within.hpp"
#include "wording.hpp"
#include "world_arguments.hpp"

namespace voxway::cli {
namespace {

class PublishCommand final : public Command {
 public:
  Usage usage() override {
    return {"publish",
            "Write a wayfinding page for visitors, which any static host can serve",
            {"voxway publish office.vxw -o site --title \"Head office\" --here Reception"},
            model_.options({{"-o,--output", &folder_, "The folder to write", "FOLDER", true},
                            {"--title", &title_, "The page's heading. Default: the name of the file", "TEXT"},
                            {"--here", &here_, "Where routes start, for a kiosk: a place or X,Y,Z", "PLACE"},
                            {"--language", &language_, "That the page opens in. Default: en", "en|zh"}})};
  }

  Exit run(Invocation& invocation) override {
    Pages pages = installed_pages("visitor", "publish");
    const World world = model_.open(invocation, {}, true).world;
    VisitorOptions options = {title_.empty() ? std::filesystem::path(model_.path()).stem().string() : title_,
                              language_of(language_)};
    if (!here_.empty()) options.here = parse_ends("--here", {here_}, world, {})[0];
    Agent wheelchair = step_free;
    wheelchair.radius = AuditOptions().width / 2;
    invocation.work([&] {
      pages["/site.json"] = within(model_.path(), [&] { return visitor_map(world, options); });
      pages["/walking.vxw"] = bytes_of(world.runtime(Agent{}));
      pages["/step-free.vxw"] = bytes_of(world.runtime(wheelchair));
    });
    write(pages);
    std::size_t bytes = 0;
    for (const auto& [path, contents] : pages) bytes += contents.size();
    if (invocation.json) {
      print_json({{"files", pages.size()}, {"bytes", bytes}});
    } else {
      print(fmt::format("Saved {} files in {} ({:.2f} MB). Put that folder on any web server.\n",
                        pages.size(), printable(folder_), static_cast<double>(bytes) / 1e6));
    }
    return Exit::done;
  }

 private:
  static std::string bytes_of(const World& world) {
    const std::vector<std::byte> bytes = world.to_bytes();
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
  }

  /// It replaces the files of an earlier site of its own, and no others.
  void write(const Pages& pages) const {
    namespace fs = std::filesystem;
    std::error_code error;
    const std::string map = folder_ + "/site.json";
    const bool is_ours =
        fs::is_regular_file(map, error) && contents_of(map).starts_with(R"({"generator":"voxway")");
    for (const auto& [path, contents] : pages) {
      if (!is_ours && fs::exists(folder_ + path, error))
        throw Error(
            fmt::format("{}{} is there already, and voxway publish did not write it. Give another folder.",
                        folder_, path));
    }
    if (fs::create_directories(folder_, error); error)
      throw Error(fmt::format("{}: cannot be made a folder ({}). Give another.", folder_, error.message()));
    // The map goes first, so that a site that was cut short is known as ours.
    write_file(map, pages.at("/site.json"));
    for (const auto& [path, contents] : pages) write_file(folder_ + path, contents);
  }

  WorldArguments model_;
  std::string folder_;
  std::string title_;
  std::string here_;
  std::string language_;
};

}  // namespace

std::unique_ptr<Command> publish_command() { return std::make_unique<PublishCommand>(); }

}  // namespace voxway::cli
