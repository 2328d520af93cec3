// voxway crowd: many people at once.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "agent_arguments.hpp"
#include "commands.hpp"
#include "crowd_results.hpp"
#include "ends.hpp"
#include "progress.hpp"
#include "queues.hpp"
#include "values.hpp"
#include "within.hpp"
#include "wording.hpp"
#include "world_arguments.hpp"

namespace voxway::cli {
namespace {

bool is_report(const std::string& path) { return file_type(path) == ".html"; }

class CrowdCommand final : public Command {
 public:
  Usage usage() override {
    std::vector<Option> options = agent_.route_options({
        {"--agents", &agents_,
         "A CSV table of people: the columns of --queries, and optionally speed and start", "FILE"},
        {"--people", &people_, "How many to spread over the floor instead, from 1 to 1,000,000", "N"},
        {"--to", &to_, "Their goal: X,Y,Z in metres, or a place. If repeated, each goes to the nearest", "P"},
        {"--speed", &person_.speed, "Metres a second on the level, above 0. Default: 1.34", "V"},
        {"--seed", &seed_, "Decides where --people start, and the delays. Default: 1", "N"},
        {"--delay", &delay_, "People react at random between these seconds. Default: 0,0", "MIN,MAX"},
        {"--lifts", &lifts_, "Take lifts and escalators, even on the way to exit"},
        {"--stay", &person_.stay, "People stand at their goal, and do not leave the scene"},
        {"--duration", &duration_, "The most seconds to simulate, above 0. Default: 3600", "S"},
        {"--rate", &rate_, "Rows a second in tracks, from 0.01 to 1000. Default: 10", "HZ"},
        {"--snap", &person_.route.snap, "Metres that an end may move to find room, at least 0. Default: 1",
         "D"},
        {"-o,--output", &outputs_,
         "Save the tracks as .csv, the density as .png, or an evacuation's report as .html. May be repeated",
         "FILE"},
        title_option(title_),
        language_option(language_),
    });
    std::ranges::find(options, std::string_view("--radius"), &Option::name)->help =
        "Of a person in metres, from 0 to 1000. Default: 0.2";
    return {"crowd",
            "Simulate people who keep apart and take turns, and say how long they take",
            {"voxway crowd office.vxw --people 100 --to Reception -o density.png"},
            model_.options(std::move(options))};
  }

  Exit run(Invocation& invocation) override {
    check_arguments();
    agent_.apply(person_.route);
    std::vector<RouteQuery> rows =
        agents_.empty() ? std::vector<RouteQuery>() : invocation.read([&] { return read_queries(agents_); });
    const OpenWorld open = model_.open(invocation, person_.route.agent);
    const std::vector<End> goals = people_ ? parse_goals(to_, open, person_.route.agent) : std::vector<End>();
    const bool is_evacuation = people_ ? std::ranges::any_of(goals, is_exit)
                                       : !rows.empty() && std::ranges::all_of(rows, is_exit, &RouteQuery::to);
    if (!is_evacuation && std::ranges::any_of(outputs_, is_report))
      throw Error("a report as .html is for an evacuation. Give --to exit, or exit as the goal of each row.");
    Evacuation evacuation(open.world, evacuation_options(is_evacuation));
    invocation.prepare(open.world, person_.route);
    invocation.bake([&] {
      if (people_) evacuation.spread(*people_, goals, person_);
      take_inward(rows, agents_, open.world, person_.route.agent);
      for (const RouteQuery& row : rows)
        at_row(agents_, row.row, [&] { evacuation.add(row.from, {&row.to, 1}, options_for(row)); });
    });
    simulate(invocation, evacuation);
    EvacuationResult result = evacuation.result();
    if (!is_evacuation) result.cut_off.clear();
    for (const std::string& path : outputs_) {
      if (is_report(path)) {
        write_evacuation(path, open.world, result, model_.report_options(open, title_),
                         language_of(language_));
      } else {
        write_tracks(path, open.world, tracks_, person_.route.agent);
      }
    }
    const Site& site = open.world.model().site;
    if (invocation.json) {
      print_json(crowd_json(result, site));
    } else {
      print(arrivals_text(result, evacuation.crowd().time()) +
            (is_evacuation ? evacuation_text(result, site) : "") + queues_.text(site));
    }
    const bool all_arrived = std::ranges::all_of(result.times, [](auto time) { return time.has_value(); });
    return all_arrived && result.cut_off.empty() ? Exit::done : Exit::no_route;
  }

 private:
  void check_arguments() const {
    for (const std::string& path : outputs_) output_type(path, {".csv", ".png", ".html"});
    if (agents_.empty() != people_.has_value())
      throw Error("give either --agents FILE, or --people N with --to.");
    if (!agents_.empty() && !to_.empty()) throw Error("--agents gives each person's goal. Leave out --to.");
    if (people_ && *people_ < 1) throw Error("--people must be from 1 to 1,000,000.");
    if (!(duration_ > 0)) throw Error("--duration must be a number of seconds above 0.");
    if (!(rate_ >= 0.01 && rate_ <= 1000)) throw Error("--rate must be from 0.01 to 1000 rows a second.");
  }

  [[nodiscard]] EvacuationOptions evacuation_options(bool is_evacuation) const {
    const std::vector<double> delay = parse_numbers(delay_);
    if (delay.size() != 2)
      throw Error(
          fmt::format("--delay: \"{}\" is not two numbers of seconds, such as 30,60.", excerpt(delay_)));
    return {lifts_ || !is_evacuation, delay[0], delay[1], static_cast<std::uint64_t>(seed_)};
  }

  [[nodiscard]] PersonOptions options_for(const RouteQuery& row) const {
    PersonOptions options = person_;
    Agent& agent = options.route.agent;
    agent.radius = row.radius.value_or(agent.radius);
    agent.height = row.height.value_or(agent.height);
    agent.step = row.step.value_or(agent.step);
    options.speed = row.speed.value_or(options.speed);
    options.start = row.start.value_or(0);
    return options;
  }

  /// The crowd always takes the same steps, so that --rate changes no result. Rows between two steps are
  /// interpolated.
  void simulate(Invocation& invocation, Evacuation& evacuation) {
    constexpr double step = 0.05;
    constexpr int steps_to_a_look = 10;
    const Crowd& crowd = evacuation.crowd();
    const bool has_tracks = !std::ranges::all_of(outputs_, is_report);
    Progress progress("Walking");
    double person_seconds = 0;
    std::vector<Person> before;
    for (std::int64_t i = 0; crowd.time() < duration_ - 1e-9; ++i) {
      const std::size_t busy = evacuation.under_way();
      if (busy == 0) break;
      progress.show(1 - static_cast<double>(busy) / static_cast<double>(crowd.people().size()));
      if (has_tracks) before.assign(crowd.people().begin(), crowd.people().end());
      const double start = crowd.time();
      invocation.work([&] { evacuation.update(std::min(step, duration_ - start)); }, 0);
      person_seconds += (crowd.time() - start) *
                        static_cast<double>(std::ranges::count_if(crowd.people(), &Person::present));
      if (has_tracks) record(before, crowd, start);
      if (!invocation.json && i % steps_to_a_look == 0) queues_.add(crowd.people(), step * steps_to_a_look);
    }
    invocation.work([] {}, static_cast<std::size_t>(std::ceil(person_seconds)));
  }

  void record(std::span<const Person> before, const Crowd& crowd, double start) {
    constexpr std::size_t most_rows = 50'000'000;
    for (; static_cast<double>(frame_) / rate_ < crowd.time() - 1e-9; ++frame_) {
      const double time = static_cast<double>(frame_) / rate_;
      const double share = std::max(time - start, 0.0) / (crowd.time() - start);
      for (std::uint32_t id = 0; id < before.size(); ++id) {
        const Person& now = crowd.people()[id];
        if (!now.present || now.state == Person::State::riding || before[id].state == Person::State::riding)
          continue;
        const Point from = before[id].position;
        tracks_.push_back(
            {PersonId{id},
             time,
             {std::lerp(from.x, now.position.x, share), std::lerp(from.y, now.position.y, share),
              std::lerp(from.z, now.position.z, share)}});
      }
      if (tracks_.size() > most_rows)
        throw Error("the tracks would have more than 50 million rows. Lower --rate.");
    }
  }

  WorldArguments model_;
  PersonOptions person_;
  AgentArguments agent_{person_.route.agent.radius};
  std::string agents_;
  std::optional<int> people_;
  std::vector<std::string> to_;
  std::vector<std::string> outputs_;
  std::string delay_ = "0,0";
  bool lifts_ = false;
  std::string title_;
  std::string language_;
  std::int64_t seed_ = 1;
  double duration_ = 3600;
  double rate_ = 10;
  std::int64_t frame_ = 0;
  std::vector<TrackPoint> tracks_;
  Queues queues_;
};

}  // namespace

std::unique_ptr<Command> crowd_command() { return std::make_unique<CrowdCommand>(); }

}  // namespace voxway::cli
