#include "io/dxf/layers.hpp"

#include <vector>

#include "io/model/read_options.hpp"

namespace voxway::dxf {

Role role_of(const std::string& name, const ReadOptions& options) {
  using Words = std::vector<std::string>;
  static const Words walls = {"wall",   "*wand*", "*wände*", "*waende*", "mauer",     "mur",  "cloison",
                              "pared",  "parede", "tabique", "ścian",    "duvar",     "стен", "перегород",
                              "墙",     "牆",     "壁",      "벽",       "column",    "cols", "stütze",
                              "poteau", "pilar",  "колон",   "柱",       "partition", "jamb"};
  static const Words windows = {"window", "wind",    "*glaz*",  "glas",    "crystal", "cristal",
                                "vidr",   "vitr",    "fenster", "fenêtre", "fenetre", "ventana",
                                "janela", "finestr", "окн",     "窗",      "窓",      "창"};
  static const Words doors = {"door", "*tür*", "*tuer*", "porte", "puerta", "porta",
                              "deur", "drzwi", "двер",   "门",    "門",     "ドア"};
  static const Words openings = {"opening", "menuiserie", "建具"};
  static const Words not_doors = {"porteu", "portant", "portal"};
  static const Words others = {"stem", "foot", "found", "fndn", "patt", "hatch", "iden",  "anno",  "text",
                               "tag",  "dim",  "demo",  "ovhd", "head", "above", "below", "mural", "furn"};
  if (is_excluded(options, name)) return Role::ignored;
  if (matches_any(options.doors, name)) return Role::doors;
  // The layers of another drawing that is bound in start with its name.
  const std::string own = name.substr(name.find_last_of("$|") + 1);
  const bool is_window = matches_any(windows, own);
  if (matches_any(options.walls, name)) return is_window ? Role::windows : Role::walls;
  if (matches_any(others, own)) return Role::ignored;
  const bool is_door = matches_any(doors, own) && !matches_any(not_doors, own);
  const bool is_wall = matches_any(walls, own);
  if (is_door || matches_any(openings, own)) {
    if (options.doors.empty()) return is_door && !is_wall && !is_window ? Role::doors : Role::openings;
    if (!is_wall && !is_window) return Role::ignored;
  }
  if (!is_wall && !is_window) return Role::unknown;
  return !options.walls.empty() ? Role::ignored : is_window ? Role::windows : Role::walls;
}

}  // namespace voxway::dxf
