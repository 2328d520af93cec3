// voxway view: the viewer, in a browser.
#include <fmt/core.h>

#include <cstdio>

#include "commands.hpp"
#include "viewer_server.hpp"
#include "world_arguments.hpp"

namespace voxway::cli {
namespace {

class ViewCommand final : public Command {
 public:
  Usage usage() override {
    std::vector<Option> options = model_.options(
        {{"--port", &port_, "The port on 127.0.0.1, from 0 to 65535. Default: 0, any free one", "N"}});
    options.front().required = false;
    return {"view",
            "Serve the viewer, with a model or with its own scenes",
            {"voxway view", "voxway view office.vxw --port 8080"},
            options};
  }

  Exit run(Invocation& invocation) override {
    if (port_ < 0 || port_ > 65535)
      throw Error(fmt::format("--port must be from 0 to 65535, not {}.", port_));
    Pages pages;
    if (!model_.path().empty()) pages = model_pages(invocation);
    pages.merge(installed_pages("viewer", "view"));
    serve(pages, port_, [&](int port) {
      const std::string address = fmt::format("http://127.0.0.1:{}/", port);
      if (invocation.json) {
        print_json({{"address", address}});
      } else {
        print(address + '\n');
      }
      std::fflush(stdout);
      std::fputs("Open that address in a browser. Ctrl+C stops the viewer.\n", stderr);
    });
    return Exit::done;
  }

 private:
  /// Whatever its format, the page gets the model as a .vxw file.
  Pages model_pages(Invocation& invocation) const {
    const OpenWorld open = model_.open(invocation, {});
    const std::vector<std::byte> bytes = open.world.to_bytes();
    std::string settings;
    if (model_.cell()) settings = fmt::format("cell={}", *model_.cell());
    if (model_.gap()) settings += fmt::format("&gap={}", *model_.gap());
    for (const auto& [name, end] : {std::pair{"from", open.start}, std::pair{"to", open.goal}})
      if (end) settings += fmt::format("&{}={},{},{}", name, end->x, end->y, end->z);
    const std::string name = model_.path().substr(model_.path().rfind('/') + 1);
    const Json json =
        Json::object({{"name", name}, {"file", std::string("model.vxw")}, {"settings", settings}});
    return {{"/model.json", json.text()},
            {"/model.vxw", {reinterpret_cast<const char*>(bytes.data()), bytes.size()}}};
  }

  WorldArguments model_;
  int port_ = 0;
};

}  // namespace

std::unique_ptr<Command> view_command() { return std::make_unique<ViewCommand>(); }

}  // namespace voxway::cli
