#include "front/screen/layout.hpp"

#include <gmock/gmock.h>

#include "base/text.hpp"

namespace faden::front {
namespace {

using shell::Text;
using shell::View;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

// Draws into rows of characters, one cell a field, and notes what falls outside them.
class PaperCanvas final : public Canvas {
 public:
  explicit PaperCanvas(Point size) : size_(size) {}

  void begin(const View& /*view*/) override { rows_.assign(size_.y, std::u32string(size_.x, U' ')); }
  void present() override {}
  Metrics metrics() const override { return {size_}; }
  int width(std::string_view text, const Pen& /*pen*/) override { return count_characters(text); }
  void write(Point at, std::string_view text, const Pen& /*pen*/) override {
    for (; !text.empty(); ++at.x) {
      const char32_t character = pop_character(text);
      if (Box{0, 0, size_.x, size_.y}.contains(at)) rows_[at.y][at.x] = character;
      has_spilled_ = has_spilled_ || !Box{0, 0, size_.x, size_.y}.contains(at);
    }
  }
  void fill(Box /*box*/, Panel /*panel*/) override {}
  void place_cursor(Point at) override { write(at, "_", {}); }
  Point race_fields(Point room) const override { return room; }
  Viewport fit(const shell::Board& board, Point room) const override {
    const Point fields{std::min(room.x, board.size.x), std::min(room.y, board.size.y)};
    return {{0, 0, fields.x, fields.y}, {}, fields};
  }
  void draw(const shell::Board& /*board*/, const Viewport& /*viewport*/) override {}
  Result<int> draw(const shell::Scene& /*scene*/, Box /*room*/) override { return Error{"no such picture"}; }

  bool has_spilled() const { return has_spilled_; }
  std::string text() const {
    std::string all;
    for (const std::u32string& row : rows_) {
      for (const char32_t character : row + U'\n') append_character(all, character);
    }
    return all;
  }

 private:
  Point size_;
  std::vector<std::u32string> rows_;
  bool has_spilled_ = false;
};

std::vector<std::string> wrapped_lines(const TextLine& text, int width) {
  PaperCanvas canvas({width, 1});
  std::vector<std::string> lines;
  for (const TextLine& line : wrap(canvas, text, width)) {
    lines.emplace_back();
    for (const Fragment& fragment : line) lines.back() += fragment.text;
  }
  return lines;
}

View long_story(int paragraphs) {
  View view{.layout = View::Layout::story, .title = "A title", .status = "A status", .hint = "A hint"};
  for (int count = 0; count < paragraphs; ++count) {
    view.text.push_back({Text::Kind::prose, {{"Paragraph " + std::to_string(count) + "."}}});
  }
  view.prompt = {"typed", ""};
  return view;
}

TEST(Wrap, BreaksAtBlanksAndOnlyCutsAWordThatIsTooLong) {
  EXPECT_THAT(wrapped_lines({{"żółw i kot\n a"}}, 6), ElementsAre("żółw i", "kot", " a"));
  EXPECT_THAT(wrapped_lines({{"a "}, {"bold", {.bold = true}}, {", b"}}, 6), ElementsAre("a", "bold,", "b"));
  EXPECT_THAT(wrapped_lines({{"a abcdefg"}}, 3), ElementsAre("a", "abc", "def", "g"));
}

TEST(Wrap, BreaksJapaneseBetweenCharactersButKeepsPunctuationWithThem) {
  EXPECT_THAT(wrapped_lines({{"A 扉を開。次「はい」"}}, 5), ElementsAre("A 扉を", "開。次「は", "い」"));
  EXPECT_THAT(wrapped_lines({{"문을 열어요"}}, 5), ElementsAre("문을", "열어요"));
}

TEST(Layout, ACarriedItemSaysSo) {
  PaperCanvas canvas({40, 20});
  ScrollPosition scroll;
  View view = long_story(1);
  view.buttons = {{0, "lamp", "", "carried"}};
  draw_view(canvas, view, scroll);
  EXPECT_THAT(canvas.text(), HasSubstr("lamp (carried)"));
}

TEST(Layout, NewTextIsShownFromItsBeginningAndCanBeScrolled) {
  PaperCanvas canvas({40, 16});
  ScrollPosition scroll;
  View view = long_story(40);
  view.fresh = 20;
  draw_view(canvas, view, scroll);
  EXPECT_THAT(canvas.text(), HasSubstr("Paragraph 20."));
  EXPECT_THAT(canvas.text(), HasSubstr("▼"));
  scroll.lines_below = 1000;
  draw_view(canvas, view, scroll);
  EXPECT_THAT(canvas.text(), HasSubstr("Paragraph 0."));

  view.fresh = 39;
  ++view.revision;
  draw_view(canvas, view, scroll);
  EXPECT_THAT(canvas.text(), HasSubstr("Paragraph 39."));
  EXPECT_THAT(canvas.text(), Not(HasSubstr("▼")));
}

TEST(Layout, TheSelectedEntryOfALongMenuIsShownAndCanBeClicked) {
  PaperCanvas canvas({40, 12});
  ScrollPosition scroll;
  View view;
  for (int id = 0; id < 50; ++id) view.entries.push_back({id, "Entry " + std::to_string(id) + "."});
  for (int id = 0; id < 50; ++id) {
    view.selected = id;
    const Drawn drawn = draw_view(canvas, view, scroll);
    const std::string text = canvas.text();
    const std::size_t at = text.find("› " + view.entries[id].label);
    ASSERT_NE(at, std::string::npos) << text;
    EXPECT_EQ(drawn.id_at({20, static_cast<int>(std::ranges::count(text.substr(0, at), '\n'))}), id);
  }
}

TEST(Layout, ABoardThatDoesNotFitFollowsItsFocus) {
  PaperCanvas canvas({40, 20});
  ScrollPosition scroll;
  const View view{.layout = View::Layout::game, .board = shell::Board{.size = {100, 50}, .focus = {99, 49}}};
  const Drawn drawn = draw_view(canvas, view, scroll);
  EXPECT_EQ(drawn.field_at({39, drawn.board->box.bottom() - 1}), (Point{99, 49}));
  EXPECT_EQ(drawn.field_at({39, 19}), std::nullopt);
}

TEST(Layout, ABannerHidesNeitherAPieceNorTheBestWay) {
  PaperCanvas canvas({40, 30});
  ScrollPosition scroll;
  View view{.layout = View::Layout::game, .banner = "Won!"};
  view.board = {.size = {40, 15}, .tiles = std::vector(std::size_t{40} * 15, shell::Tile::floor)};
  const auto row_of_banner = [&] {
    const int top = draw_view(canvas, view, scroll).board->box.y;
    const std::string text = canvas.text();
    return std::ranges::count(text.substr(0, text.find("Won!")), '\n') - top;
  };
  EXPECT_EQ(row_of_banner(), 7);
  view.board->at({20, 6}) = shell::Tile::way;
  EXPECT_EQ(row_of_banner(), 8);
  view.board->pieces = {{.at = {20, 9}}};
  EXPECT_EQ(row_of_banner(), 4);
}

TEST(Layout, AMissingPictureIsAMessage) {
  PaperCanvas canvas({40, 20});
  ScrollPosition scroll;
  View view = long_story(1);
  view.scene.emplace();
  draw_view(canvas, view, scroll);
  EXPECT_THAT(canvas.text(), HasSubstr("no such picture"));
  EXPECT_THAT(canvas.text(), HasSubstr("Paragraph 0."));
}

TEST(Layout, AnySizeCanBeDrawnAndAUsableOneKeepsTheCursor) {
  View view = long_story(9);
  view.prompt = {std::string(200, 'x'), std::string(200, 'y')};
  view.entries = {{0, "A choice that is a good deal longer than the others", "1"},
                  {1, "Short", "2", "value"}};
  view.buttons = {{2, std::string(90, 'b'), "k"}, {3, "north"}};
  for (const View::Layout layout : {View::Layout::menu, View::Layout::story}) {
    view.layout = layout;
    for (int size = 0; size < 20 * 20; ++size) {
      PaperCanvas canvas({size % 20 * 4, size / 20});
      ScrollPosition scroll;
      draw_view(canvas, view, scroll);
      if (canvas.metrics().size.x < 24 || canvas.metrics().size.y < 14) continue;
      EXPECT_FALSE(canvas.has_spilled()) << canvas.text();
      EXPECT_THAT(canvas.text(), HasSubstr("x_"));
    }
  }
}

}  // namespace
}  // namespace faden::front
