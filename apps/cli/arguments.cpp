#include "arguments.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <concepts>
#include <string>
#include <type_traits>
#include <vector>

#include "values.hpp"

namespace voxway::cli {
namespace {

bool is_choice(const Option& option) { return parts_of(option.value, '|').size() > 1; }

void store(const Option& option, const std::string& text, std::string& target) {
  target = is_choice(option) ? lower_case(text) : text;
}

void store(const Option&, const std::string& text, std::vector<std::string>& target) {
  target.push_back(text);
}

template <class Number>
void store(const Option& option, const std::string& text, Number& target) {
  const std::optional<Number> number = number_in<Number>(text);
  if (!number)
    throw Error(fmt::format("{}: \"{}\" is not a {}", option.name, text,
                            std::integral<Number> ? "whole number" : "finite number, such as 0.5"));
  target = *number;
}

template <class Number>
void store(const Option& option, const std::string& text, std::optional<Number>& target) {
  store(option, text, target.emplace());
}

void check_choice(const Option& option, const std::string& text) {
  if (is_choice(option) && !choice<int>(option.value, lower_case(text)))
    throw Error(fmt::format("{}: \"{}\" is not one of {}", option.name, text,
                            fmt::join(parts_of(option.value, '|'), ", ")));
}

void declare(CLI::App& app, const Option& option, bool* flag) {
  app.add_flag(option.name, *flag, option.help);
}

template <class Value>
void declare(CLI::App& app, const Option& option, Value* target) {
  const CLI::callback_t receive = [option, target](const CLI::results_t& texts) {
    for (const std::string& text : texts) {
      check_choice(option, text);
      store(option, text, *target);
    }
    return true;
  };
  CLI::Option* declared = app.add_option(option.name, receive, option.help);
  declared->option_text(std::string(option.value) + (option.required ? " (required)" : " "));
  declared->required(option.required);
  if (!std::is_same_v<Value, std::vector<std::string>>) return;
  declared->take_all();
  if (declared->get_positional()) declared->expected(1, -1)->allow_extra_args();
}

CLI::App* declare(CLI::App& app, Usage usage, Invocation& invocation) {
  usage.options.push_back({"--json", &invocation.json, "Print the result as JSON"});
  usage.options.push_back(
      {"--threads", &invocation.threads, "Threads to use, at least 0. Default: 0, one for each core", "N"});
  usage.options.push_back(
      {"--timings", &invocation.timings, "End standard error with the times taken, as JSON"});
  CLI::App* command = app.add_subcommand(usage.name, usage.summary);
  for (const Option& option : usage.options)
    std::visit([&](auto* target) { declare(*command, option, target); }, option.target);
  std::string footer = usage.examples.size() > 1 ? "Examples:" : "Example:";
  for (const char* example : usage.examples) footer += std::string("\n  ") + example;
  command->footer(footer);
  return command;
}

}  // namespace

Command* parse_arguments(int count, const char* const* words,
                         std::span<const std::unique_ptr<Command>> commands, Invocation& invocation) {
  CLI::App app("Routes through buildings, floor plans and voxel worlds.", "voxway");
  app.get_formatter()->column_width(34);
  app.set_version_flag("--version", "voxway " VOXWAY_VERSION);
  app.require_subcommand(0, 1);
  app.footer(
      "Example:\n  voxway route office.glb --from 1,0,2 --to 14,3.2,9 -o route.png\n\n"
      "Each command has its own --help.");
  std::vector<CLI::App*> declared;
  for (const auto& command : commands) declared.push_back(declare(app, command->usage(), invocation));

  try {
    app.parse(count, words);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return nullptr;
  } catch (const CLI::ParseError& error) {
    const auto named = app.get_subcommands();
    throw Error(std::string(error.what()) + ". Try: voxway " +
                (named.empty() ? "" : named[0]->get_name() + " ") + "--help");
  }
  for (std::size_t i = 0; i < commands.size(); ++i)
    if (declared[i]->parsed()) return commands[i].get();
  throw Error("name a command.\n\n" + app.help());
}

}  // namespace voxway::cli
