#pragma once

#include <string_view>
#include <vector>

// What must be known of a page before it is parsed, and so is told from its tags alone.
namespace faden::twine {

// The parts point into the page, and are in its order.
struct PageSurvey {
  std::vector<std::string_view> passage_texts;
  std::vector<std::string_view>
      story_parts;  // all that is read: the stories' start tags, passages and scripts
  int depth = 0;    // of the elements; an estimate
};

// The page need not be decoded.
PageSurvey survey_page(std::string_view page);

}  // namespace faden::twine
