// Every sentence of directions, reasons and reports, with a column for each language. {0}, {1} and so on
// stand for the words that `say` is given.
#pragma once

#include <array>
#include <initializer_list>
#include <string>
#include <string_view>

#include "voxway/route.hpp"

namespace voxway {

/// In the order of Language.
using Phrase = std::array<const char*, 2>;

std::string say(Language language, const Phrase& phrase, std::initializer_list<std::string_view> words = {});

namespace phrase {

inline constexpr Phrase sentence = {"{0}.", "{0}。"};
inline constexpr Phrase quoted = {"\"{0}\"", "“{0}”"};
inline constexpr Phrase metres = {"{0} m", "{0}米"};

// Directions.
inline constexpr Phrase start = {"Start", "出发"};
inline constexpr Phrase start_on = {"Start on {0}", "从{0}出发"};
inline constexpr Phrase go_on = {"Go on", "继续前行"};
inline constexpr Phrase turn_left = {"Turn left", "左转"};
inline constexpr Phrase turn_right = {"Turn right", "右转"};
inline constexpr Phrase bear_left = {"Bear left", "向左前方走"};
inline constexpr Phrase bear_right = {"Bear right", "向右前方走"};
inline constexpr Phrase around_left = {"Turn around to the left", "向左掉头"};
inline constexpr Phrase around_right = {"Turn around to the right", "向右掉头"};
inline constexpr Phrase through = {"{0} through {1}", "{0}，穿过{1}"};
inline constexpr Phrase into = {"{0} into {1}", "{0}，进入{1}"};
inline constexpr Phrase and_walk = {"{0} and walk {1}", "{0}，步行{1}"};
inline constexpr Phrase and_fly = {"{0} and fly {1}", "{0}，飞行{1}"};
inline constexpr Phrase on_for = {"{0} for {1}", "{0}{1}"};
inline constexpr Phrase climbing = {"{0}, climbing {1}", "{0}，上升{1}"};
inline constexpr Phrase descending = {"{0}, descending {1}", "{0}，下降{1}"};
inline constexpr Phrase take = {"Take {0}", "走{0}"};
inline constexpr Phrase ride = {"Take {0}", "乘{0}"};
inline constexpr Phrase turn_and_take = {"{0} and take {1}", "{0}，走{1}"};
inline constexpr Phrase go_through = {"Go through {0}", "穿过{0}"};
inline constexpr Phrase drop = {"Drop", "跳下"};
inline constexpr Phrase climb = {"Climb", "攀爬"};
inline constexpr Phrase jump = {"Jump {0}", "跳过{0}"};
inline constexpr Phrase up_to = {"{0} up to {1}", "{0}，上到{1}"};
inline constexpr Phrase down_to = {"{0} down to {1}", "{0}，下到{1}"};
inline constexpr Phrase up_by = {"{0} up {1}", "{0}，向上{1}"};
inline constexpr Phrase down_by = {"{0} down {1}", "{0}，向下{1}"};
inline constexpr Phrase arrive = {"You have arrived", "您已到达"};
inline constexpr Phrase arrive_at = {"You have arrived at {0}", "您已到达{0}"};
inline constexpr Phrase arrive_left = {"You have arrived: {0} is on your left", "您已到达，{0}在左侧"};
inline constexpr Phrase arrive_right = {"You have arrived: {0} is on your right", "您已到达，{0}在右侧"};
inline constexpr Phrase arrive_ahead = {"You have arrived: {0} is straight ahead", "您已到达，{0}在正前方"};
inline constexpr Phrase destination = {"your destination", "目的地"};
inline constexpr Phrase leave_lift = {"Leave the lift. {0}", "走出电梯。{0}"};
inline constexpr Phrase turn_and_leave = {"Turn around and leave the lift. {0}", "转身走出电梯。{0}"};
inline constexpr Phrase stop_short = {"Stop here, as near as you can get", "在此停下，这里已是最近处"};
/// In the order of LinkKind.
inline constexpr std::array<Phrase, 5> links = {{{"the lift", "电梯"},
                                                 {"the stairs", "楼梯"},
                                                 {"the escalator", "自动扶梯"},
                                                 {"the ramp", "坡道"},
                                                 {"the door", "门"}}};

// Reasons. Each of the first three says where the barrier is.
inline constexpr Phrase beside = {" beside {0}", "在{0}旁，"};
inline constexpr Phrase under = {" under {0}", "在{0}下方，"};
inline constexpr Phrase at = {" at {0}", "在{0}处，"};
inline constexpr Phrase on = {" on {0}", "在{0}上，"};
inline constexpr Phrase too_narrow = {"The way is {1} wide{0}, and {2} is needed.",
                                      "{0}通道宽{1}，需要{2}。"};
inline constexpr Phrase too_tight = {"The way is {1} wide{0}, and the body cannot turn there.",
                                     "{0}通道宽{1}，物体无法在此转向。"};
inline constexpr Phrase too_low = {"There is {1} of headroom{0}, and {2} is needed.",
                                   "{0}净高{1}，需要{2}。"};
inline constexpr Phrase has_steps = {"The way has steps{0}, and the route must have none.",
                                     "{0}有台阶，而路线不能有台阶。"};
inline constexpr Phrase too_high = {"There is a step of {1}{0}, and the most allowed is {2}.",
                                    "{0}有{1}高的台阶，最多允许{2}。"};
inline constexpr Phrase too_steep = {"There is a slope of {1} degrees{0}, and the most allowed is {2}.",
                                     "{0}坡度为{1}度，最多允许{2}度。"};
inline constexpr Phrase closed = {"{0} is closed.", "{0}已关闭。"};
inline constexpr Phrase the_way = {"The way", "通道"};
inline constexpr Phrase no_floor = {"No floor joins the start to the goal.",
                                    "起点与终点之间没有相连的地面。"};
inline constexpr Phrase no_floor_for = {"No floor joins the start to the goal: {0} is in the way.",
                                        "起点与终点之间没有相连的地面：{0}挡住了去路。"};
inline constexpr Phrase a_zone = {"A zone on the way", "途中的一个区域"};
inline constexpr Phrase widest_opening = {"The widest opening is {1} wide; {2} is needed.",
                                          "最宽的开口为{1}，需要{2}。"};
inline constexpr Phrase widest_opening_at = {"The widest opening, at {0}, is {1} wide; {2} is needed.",
                                             "最宽的开口在{0}处，宽{1}，需要{2}。"};
inline constexpr Phrase no_opening = {"No opening of {1} or more leads to the goal.",
                                      "没有宽{1}以上的开口通向终点。"};
inline constexpr Phrase no_opening_for = {"No opening of {1} or more leads to the goal; {0} is in the way.",
                                          "没有宽{1}以上的开口通向终点；{0}挡住了去路。"};

// Findings. For those about a room, {0} is its title, {1} what it has, {2} what it needs, {3} its floor and
// {4} the trouble with the lifts.
inline constexpr Phrase not_on_foot = {"Cannot be reached on foot. {0}", "步行无法到达。{0}"};
inline constexpr Phrase not_on_wheels = {"Cannot be reached by wheelchair. {0}", "轮椅无法到达。{0}"};
inline constexpr Phrase behind = {" It lies behind finding {0}.", "此处位于问题{0}之后。"};
inline constexpr Phrase door_on = {"a door on {0}", "{0}的一扇门"};
inline constexpr Phrase door_of = {"the door of {0}", "{0}的门"};
inline constexpr Phrase door_between = {"the door between {0} and {1}", "{0}与{1}之间的门"};
inline constexpr Phrase narrow_door = {"The way is {1} wide at {0}, and {2} is needed.",
                                       "{0}宽{1}，需要{2}。"};
inline constexpr Phrase blocks = {"{0} blocks {1}.", "{0}挡住了{1}。"};
inline constexpr Phrase that_is_at = {"{0} That is at {1}.", "{0}位于{1}处。"};
inline constexpr Phrase no_room = {"There is no room to stand in {0}.", "{0}内没有可容身的空间。"};
inline constexpr Phrase no_door = {"No door, stair, ramp or lift leads from an entrance to {0}.",
                                   "没有门、楼梯、坡道或电梯从入口通往{0}。"};
inline constexpr Phrase no_stair = {"No stair, ramp or lift leads from an entrance to {3}.{4}",
                                    "没有楼梯、坡道或电梯从入口通往{3}。{4}"};
inline constexpr Phrase no_step_free = {"No step-free way leads to these rooms on {3}.{4}",
                                        "没有无台阶的通道通往{3}的这些房间。{4}"};
inline constexpr Phrase no_lift = {"Only stairs lead to {0}, and no lift or ramp.{1}",
                                   "只有楼梯通往{0}，没有电梯或坡道。{1}"};
inline constexpr Phrase no_ramp = {"No ramp leads to {0}, which is {1} from the ground.",
                                   "没有坡道通往{0}，其与地面高差{1}。"};
inline constexpr Phrase lift_passes = {" The lift {0} has no landing there.", "电梯{0}不停靠该层。"};
inline constexpr Phrase lift_misses_entrance = {" The lift {0} has no landing at an entrance.",
                                                "电梯{0}不停靠入口层。"};
inline constexpr Phrase lift_closed = {" The lift {0} is closed.", "电梯{0}已关闭。"};
inline constexpr Phrase lift_narrow = {" The lift {0} has a door {1} wide, and {2} is needed.",
                                       "电梯{0}的门宽{1}，需要{2}。"};
inline constexpr Phrase no_turning = {"The largest free circle in {0} is {1} across, and {2} is needed.",
                                      "{0}内最大的回转圆直径为{1}，需要{2}。"};
inline constexpr Phrase far_escape = {"The way out of {0} is up to {1} long, and the most allowed is {2}.",
                                      "{0}的疏散距离最长为{1}，最多允许{2}。"};
inline constexpr Phrase no_escape = {"There is no way on foot to an exit from these rooms on {3}.",
                                     "{3}的这些房间无法步行到达出口。"};

// Why something was not checked.
inline constexpr Phrase no_ground = {"The model has no ground outside this door.", "模型中此门外没有地面。"};
inline constexpr Phrase no_rooms = {"The model has no rooms on this storey.", "模型中此楼层没有房间。"};
/// In the order of site::Unread.
inline constexpr std::array<Phrase, 3> unread = {
    {{"The model has no shape for this room.", "模型中此房间没有形状。"},
     {"The model has no shape for this door.", "模型中此门没有形状。"},
     {"The model has no room behind this door.", "模型中此门后没有房间。"}}};

}  // namespace phrase
}  // namespace voxway
