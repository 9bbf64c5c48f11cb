#pragma once

#include "words/reading.hpp"

// What the parser says when it cannot act.
namespace faden {

Refusal refusal_for(const Situation& situation, const Complaint& complaint);
Question question_for(const Situation& situation, const Asking& asking);

}  // namespace faden
