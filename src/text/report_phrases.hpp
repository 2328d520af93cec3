// Every sentence of the audit's and the evacuation's reports.
#pragma once

#include <array>

#include "text/phrases.hpp"

namespace voxway::phrase {

// Both.
inline constexpr Phrase report_file = {"Model: {0}", "模型：{0}"};
inline constexpr Phrase list_comma = {", ", "、"};
inline constexpr Phrase and_more = {"{0} and {1} more", "{0}及另外{1}项"};
inline constexpr Phrase plans = {"Plans", "平面图"};
inline constexpr Phrase rooms = {"Rooms", "房间"};
inline constexpr Phrase doors = {"Doors", "门"};
inline constexpr Phrase figures = {"Figures used", "采用的数值"};
inline constexpr Phrase name = {"Name", "名称"};
inline constexpr Phrase number = {"Number", "编号"};
inline constexpr Phrase storey = {"Floor", "楼层"};
inline constexpr Phrase between = {"Between", "连接"};
inline constexpr Phrase outside = {"outside", "室外"};
inline constexpr Phrase area = {"Area, m²", "面积（平方米）"};
inline constexpr Phrase width = {"Clear width, m", "净宽（米）"};
inline constexpr Phrase height = {"Height, m", "高度（米）"};
inline constexpr Phrase exit = {"Exit", "出口"};
inline constexpr Phrase yes = {"yes", "是"};

// The audit.
inline constexpr Phrase report_title = {"Access and escape audit", "无障碍与疏散检查"};
inline constexpr Phrase report_summary = {
    "Rooms: {0}. Reached on foot: {1}. By wheelchair: {2}. Findings: {3}. Not checked: {4}.",
    "房间{0}个，其中{1}个可步行到达，{2}个可乘轮椅到达。发现问题{3}项，未能检查{4}项。"};
inline constexpr Phrase report_notice = {
    "This report measures a model, not the building. It certifies nothing, and does not replace an "
    "inspection.",
    "本报告测量的是模型而非建筑本身，不构成任何认证，也不能代替现场检查。"};
inline constexpr Phrase report_walker = {
    "A person is 0.5 m wide and {0} tall, and takes steps of {1}. The way in begins on the ground outside "
    "each entrance, where the model has some.",
    "行人宽0.5米、高{0}，可跨越{1}的台阶。若模型中入口外有地面，则从该处开始检查。"};
inline constexpr Phrase report_wheelchair = {
    "The wheelchair is {0} wide, takes no step above 2 cm and no slope above 5 degrees, and turns in a "
    "circle of {1}.",
    "轮椅宽{0}，不能越过高于2厘米的台阶或大于5度的坡，回转直径为{1}。"};
inline constexpr Phrase report_escape = {
    "Escape is on foot from a room's worst point to the nearest exit, without lifts or escalators, and may "
    "be {0} long.",
    "疏散距离指从房间最不利点步行到最近出口的距离，不使用电梯或自动扶梯，上限为{0}。"};
inline constexpr Phrase report_affects = {"Rooms: {0}", "涉及房间：{0}"};
inline constexpr Phrase report_passes = {"No finding", "未发现问题"};
inline constexpr Phrase report_exempt = {"Not judged", "不作评判"};
inline constexpr Phrase exempt_rooms = {"Stairs, shafts and shut service rooms are not judged as rooms: {0}.",
                                        "楼梯、管井和封闭的设备间不按房间评判：{0}。"};
inline constexpr Phrase not_checked = {"Not checked", "未能检查"};
inline constexpr Phrase all_checked = {"Every room, door and storey of the model was checked.",
                                       "模型中的所有房间、门和楼层均已检查。"};
inline constexpr Phrase to_do = {"What to do", "整改事项"};
inline constexpr Phrase to_do_scope = {"Rooms affected: {0}. Findings: ", "涉及房间{0}个。问题："};
inline constexpr Phrase findings = {"Findings", "问题"};
inline constexpr Phrase plans_note = {
    "Numbers are findings, and green squares are exits. The purple line is the longest way out of each "
    "storey.",
    "数字为问题编号，绿色方块为出口，紫色线为该层最长的疏散路线。"};
inline constexpr Phrase longest_way_out = {"Longest way out: {0}, from {1}", "最长疏散距离：{0}，起点为{1}"};
inline constexpr Phrase in_metres = {"{0}, m", "{0}（米）"};
/// In the order of Finding::Rule.
inline constexpr std::array<Phrase, 4> rules = {
    {{"On foot", "步行"}, {"Wheelchair", "轮椅"}, {"Turning circle", "回转直径"}, {"Escape", "疏散"}}};

// What to do. {0} is the floors, {1} the worst figure there and {2} the rule's.
/// In the order of Finding::Kind, for the way in.
inline constexpr std::array<Phrase, 9> remedies = {{
    {"Widen doors or passages on {0} to {2}. The narrowest is {1}.",
     "将{0}的门或通道加宽至{2}，目前最窄处为{1}。"},
    {"Raise the headroom on {0} to {2}. The lowest is {1}.", "将{0}的净高提高至{2}，目前最低处为{1}。"},
    {"Remove steps on {0}, or add ramps.", "取消{0}的台阶，或增设坡道。"},
    {"Make slopes on {0} gentler.", "减缓{0}的坡度。"},
    {"Clear or open what is blocked on {0}.", "清理或开启{0}被阻断的通道。"},
    {"Give the rooms that are cut off on {0} a way in, or add it to the model.",
     "为{0}无法进入的房间增设入口，或在模型中补全。"},
    {"Check the floor and the headroom on {0}, where rooms have no place to stand.",
     "检查{0}无处容身的房间的地面和净高。"},
    {"Provide a stair to {0}, or add it to the model.", "为{0}增设楼梯，或在模型中补全。"},
    {"Provide a lift or a ramp that takes a wheelchair to {0}.", "为{0}设置轮椅可用的电梯或坡道。"},
}};
inline constexpr Phrase remedy_turning = {"Make room on {0} to turn in a circle of {2}. The smallest is {1}.",
                                          "在{0}留出直径{2}的回转空间，目前最小为{1}。"};
inline constexpr Phrase remedy_far = {"Shorten the way out of {0} to {2}. It is up to {1} long.",
                                      "将{0}的疏散距离缩短至{2}，目前最长为{1}。"};
inline constexpr Phrase remedy_no_escape = {"Provide a way out that needs no lift or escalator, on {0}.",
                                            "为{0}设置不依赖电梯或自动扶梯的疏散通道。"};

// The evacuation.
inline constexpr Phrase evacuation_title = {"Evacuation", "疏散模拟"};
inline constexpr Phrase evacuation_out = {"{0} of {1} people got out.", "{1}人中有{0}人完成疏散。"};
inline constexpr Phrase evacuation_times = {" Half of those were out after {0} s, and the last after {1} s.",
                                            "其中半数用时{0}秒以内，最后一人用时{1}秒。"};
inline constexpr Phrase evacuation_trapped = {"People with no way out: {0}.", "{0}人没有疏散通道。"};
inline constexpr Phrase evacuation_late = {"People still on their way when the run ended: {0}.",
                                           "模拟结束时仍有{0}人在途中。"};
inline constexpr Phrase evacuation_notice = {
    "This is a simulation on a model, with no fire, smoke, panic or groups. It certifies nothing.",
    "本报告是基于模型的模拟，未考虑火灾、烟气、恐慌和结伴行为，不构成任何认证。"};
inline constexpr Phrase cut_off = {"Rooms with no way out", "没有疏散通道的房间"};
inline constexpr Phrase cut_off_note = {"Nobody in these rooms can get out, so the times do not cover them.",
                                        "这些房间内的人员无法疏散，上述时间不包括他们。"};
inline constexpr Phrase people_out = {"People out against time", "已疏散人数随时间的变化"};
inline constexpr Phrase people = {"People", "人数"};
inline constexpr Phrase seconds = {"Seconds", "秒"};
inline constexpr Phrase storeys = {"Floors", "楼层"};
inline constexpr Phrase people_at_start = {"People at the start", "初始人数"};
inline constexpr Phrase cleared = {"Clear after, s", "清空用时（秒）"};
inline constexpr Phrase first = {"First, s", "首人（秒）"};
inline constexpr Phrase last = {"Last, s", "末人（秒）"};
inline constexpr Phrase flow = {"People a second", "每秒人数"};
inline constexpr Phrase evacuation_plans = {
    "Green squares are exits, with the people who left by each. Red rooms have no way out.",
    "绿色方块为出口，数字为经该出口疏散的人数。红色房间没有疏散通道。"};
inline constexpr Phrase evacuation_method = {
    "A person is {0} wide and {1} tall, reacts after {2} to {3} s, and goes to the nearest exit.",
    "每人宽{0}、高{1}，在{2}至{3}秒后开始行动，前往最近的出口。"};
inline constexpr Phrase with_lifts = {"Lifts and escalators are taken.", "使用电梯和自动扶梯。"};
inline constexpr Phrase without_lifts = {"No lift or escalator is taken.", "不使用电梯和自动扶梯。"};

}  // namespace voxway::phrase
