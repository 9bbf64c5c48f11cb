#include "words/prose.hpp"

namespace faden {

std::vector<Span> spans_of(const Paragraph& paragraph) {
  const std::string_view text = paragraph.text;
  std::vector<Span> spans;
  Paragraph::Mark last;
  const auto close_at = [&](std::size_t end) {
    if (end > last.at) spans.push_back({text.substr(last.at, end - last.at), last.style});
  };
  for (const Paragraph::Mark& mark : paragraph.marks) {
    close_at(mark.at);
    last = mark;
  }
  close_at(text.size());
  return spans;
}

void append(Paragraph& paragraph, std::string_view text, Style style) {
  if (text.empty()) return;
  const Style current = paragraph.marks.empty() ? Style{} : paragraph.marks.back().style;
  if (style != current) paragraph.marks.push_back({paragraph.text.size(), style});
  paragraph.text += text;
}

Paragraph with_bars(const Paragraph& paragraph) {
  constexpr int cells = 10;
  Paragraph drawn{paragraph.role};
  for (const Span& span : spans_of(paragraph)) {
    if (span.style.bar) {
      const int full = (*span.style.bar * cells + 50) / 100;
      for (int cell = 0; cell < cells; ++cell) append(drawn, cell < full ? "█" : "░");
      append(drawn, " ");
    }
    append(drawn, span.text, span.style);
  }
  return drawn;
}

std::string plain_text(const Prose& prose) {
  std::size_t size = 0;
  for (const Paragraph& paragraph : prose) size += paragraph.text.size() + 2;
  std::string text;
  text.reserve(size);
  std::string_view gap;
  for (const Paragraph& paragraph : prose) {
    text.append(gap).append(paragraph.text);
    gap = paragraph.role == Role::heading ? "\n" : "\n\n";
  }
  return text;
}

}  // namespace faden
