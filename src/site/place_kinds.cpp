#include "site/place_kinds.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdint>
#include <vector>

#include "base/names.hpp"
#include "base/ranges.hpp"
#include "site/places.hpp"
#include "site/room_names.hpp"
#include "voxway/names.hpp"

namespace voxway {
namespace site {
namespace {

struct KindWords {
  std::string_view kind;
  /// Without accents. Each is a whole word, or a pattern for one. Chinese and Japanese may be anywhere in it.
  std::string_view words;
};

/// A name is of the first kind that fits. Service rooms come late, so that "Plant biology lab" is not one.
constexpr auto kind_words = std::to_array<KindWords>({
    {"toilet",
     "*toilet* toilets wc restroom* rr washroom* bathroom* bath toil lavator* loo gents aseo* bano* туалет* "
     "洗手间 "
     "洗手間 "
     "卫生间 厕所 廁所 男厕 女厕 トイレ"},
    {"reception", "reception* information info empfang accueil 前台 接待 问讯处 服务台"},
    {"food",
     "food drink cafe* coffee restaurant* canteen cafeteria foodservice dining kantine mensa кафе столовая "
     "餐厅 咖啡 "
     "食堂 餐饮"},
    {"kitchen", "kitchen* *kuche *kueche kochen cuisine cocina кухня 厨房 茶水间"},
    {"shop", "shop shops boutique* laden магазин 商店 超市 便利店"},
    {"corridor",
     "corridor* hallway walkway* passage lobby foyer vestibule vest *flur gang diele couloir pasillo коридор "
     "走廊 走道 过道 大厅 门厅 电梯厅"},
    {"escalator", "escalator* rolltreppe* эскалатор* 扶梯 自动扶梯"},
    {"stairs", "stair* stairs staircase steps *treppe* escalier* escalera* лестниц* 楼梯 樓梯 階段"},
    {"meeting", "meeting conference* besprechung* konferenz* reunion переговорная 会议 會議"},
    {"classroom", "classroom* lecture* auditorium seminar* horsaal hoersaal аудитория 教室 报告厅"},
    {"lab", "lab labs labor laborator* лаборатория 实验室 實驗室"},
    {"office", "office* *buro *buero bureau oficina кабинет 办公 辦公"},
    {"bedroom", "bedroom* schlafzimmer chambre dormitorio спальня 卧室 客房"},
    {"service",
     "shaft* riser* duct* chase plenum void plant plantroom boiler mech mechanical elec electrical machine "
     "equipment eq server comm comms telecom idf mdf janitor* jan custodial cleaner* utility util storage "
     "stor "
     "storeroom closet attic roof nonpublic *schacht technik technikraum haustechnik heizung* lager "
     "lagerraum abstell* dachboden gaine шахта 机房 機房 管井 风井 电井 配电 设备间 储藏 库房"},
    {"lift", "lift lifts elevator aufzug ascenseur ascensor лифт 电梯 電梯"},
    {"exit", "exit exits entrance entry *ausgang *eingang sortie entree salida выход вход 出口 入口"},
});

std::vector<std::string> split_words(std::string_view text, bool (*is_between)(char)) {
  std::vector<std::string> words(1);
  for (const char letter : text) {
    if (is_between(letter)) words.emplace_back();
    if (!is_between(letter)) words.back() += letter;
  }
  return words;
}

bool has_any_word(const std::vector<std::string>& name, std::string_view words) {
  return ranges::any_of(split_words(words, [](char letter) { return letter == ' '; }), [&](const auto& word) {
    const bool is_ideographic = std::uint8_t(word[0]) >= 0xE3;
    const std::string plain = unaccented(word);
    const Pattern pattern(is_ideographic ? '*' + plain + '*' : plain);
    return ranges::any_of(name, [&](const std::string& part) {
      return pattern.has_wildcards() ? pattern.matches(part) : part == plain;
    });
  });
}

}  // namespace

std::string_view kind_of(const Place& place) {
  if (is_named_as_lift(place)) return "lift";
  const std::vector<std::string> name = split_words(unaccented(place.name), [](char letter) {
    return std::uint8_t(letter) < 0x80 && std::isalpha(letter) == 0;
  });
  const auto* const found =
      ranges::find_if(kind_words, [&](const KindWords& one) { return has_any_word(name, one.words); });
  return found == kind_words.end() ? "room" : found->kind;
}

std::string words_for(std::string_view kind) {
  const auto* const found =
      ranges::find_if(kind_words, [&](const KindWords& one) { return one.kind == kind; });
  // A boiler room is no answer to "storage".
  std::string words(found == kind_words.end() || kind == "service" ? "" : found->words);
  std::erase(words, '*');
  return words;
}

std::string search_text(const Place& place) {
  return place.name + ' ' + place.number + ' ' + words_for(kind_of(place));
}

}  // namespace site

std::vector<double> match_names(std::string_view typed, std::span<const std::string> names) {
  return unlikeness(typed, names);
}

void suggest_places(const Site& site, const std::string& name) {
  if (!site::find_places(site, name).empty()) return;
  std::vector<std::string> texts;
  texts.reserve(site.places.size());
  for (const Place& place : site.places) texts.push_back(site::search_text(place));
  if (suggest(name, texts).close) site::refuse_unknown(site.places, name, texts);
}

}  // namespace voxway
