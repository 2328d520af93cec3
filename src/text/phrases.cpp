#include "text/phrases.hpp"

#include <cassert>

namespace voxway {

std::string say(Language language, const Phrase& phrase, std::initializer_list<std::string_view> words) {
  std::string text;
  for (const char* letter = phrase.at(std::size_t(language)); *letter != '\0'; ++letter) {
    if (*letter != '{') {
      text += *letter;
      continue;
    }
    assert(std::size_t(letter[1] - '0') < words.size());
    text += words.begin()[letter[1] - '0'];
    letter += 2;
  }
  return text;
}

}  // namespace voxway
