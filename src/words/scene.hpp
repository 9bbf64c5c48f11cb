#pragma once

#include "engine/event.hpp"
#include "engine/state.hpp"
#include "words/prose.hpp"

// Says where things are. A paragraph is empty if there is nothing to say.
namespace faden {

Paragraph scene_paragraph(const World& world, const State& state, const event::Scene& scene);
Paragraph contents_paragraph(const World& world, const event::Contents& contents);
Paragraph inventory_paragraph(const World& world, const State& state);

}  // namespace faden
