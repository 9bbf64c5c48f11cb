#include "shell/transcript.hpp"

#include <gmock/gmock.h>

namespace faden {
namespace {

TEST(Transcript, ReadsWhatItWrites) {
  const std::string text =
      "faden transcript 1\nseed 18446744073709551615\nroll 6\n\n# The start\nHall\n\n\\> Not a command\n\n"
      "# Why\n> wait\n\\# Not a comment\n\\\\\n\n>\n\n# The end\n";
  const auto transcript = read_transcript(text);
  ASSERT_TRUE(transcript);
  EXPECT_THAT(transcript->exchanges[0].output, ::testing::ElementsAre("Hall", "", "> Not a command"));
  EXPECT_THAT(transcript->exchanges[1].output, ::testing::ElementsAre("# Not a comment", "\\"));
  EXPECT_EQ(transcript->exchanges[1].line, 11);
  EXPECT_EQ(transcript->exchanges[2].input, "");
  EXPECT_EQ(write_transcript(*transcript), text);
}

TEST(Transcript, ReadsAsAnEditorSavesIt) {
  const auto transcript = read_transcript(
      "\xEF\xBB\xBF"
      "faden transcript 1 \r\nseed 3\r\n\r\n\r\nHall \r\n>wait\t\r\nOk.");
  ASSERT_TRUE(transcript);
  EXPECT_EQ(write_transcript(*transcript), "faden transcript 1\nseed 3\n\nHall\n\n> wait\nOk.\n");
}

TEST(Transcript, RefusesWhatItCannotRead) {
  EXPECT_EQ(read_transcript("").error().message, "this is not a transcript");
  EXPECT_THAT(read_transcript("faden transcript 2\n").error().message, ::testing::HasSubstr("version 2"));
  EXPECT_EQ(read_transcript("faden transcript 1\nseed 1\nseed -1\n").error().line, 3);
  EXPECT_THAT(read_transcript("\xff").error().message, ::testing::HasSubstr("UTF-8"));
}

TEST(Transcript, ADifferenceShowsTheLinesAroundIt) {
  EXPECT_EQ(
      describe_difference({.output = {"a", "b", "c", "d", "e"}}, {.output = {"a", "b", "x", "y", "d", "e"}}),
      "    b\n  - c\n  + x\n  + y\n    d\n");
  EXPECT_EQ(describe_difference({}, {.output = {"a"}}), "  + a\n");
}

TEST(PlainPage, WrapsByCellsAndKeepsStylesOutOfTheCount) {
  Paragraph paragraph;
  append(paragraph, "żółć ");
  append(paragraph, "gęś", {.emphasis = true});
  append(paragraph, ", 日本語日本語 a\x1b\nb");
  EXPECT_EQ(set_page({{paragraph}}, 9), "żółć gęś,\n日本語日\n本語 a\nb\n");
  EXPECT_EQ(set_page({{paragraph}}, 9, true), "żółć \x1b[3mgęś\x1b[0m,\n日本語日\n本語 a\nb\n");
  EXPECT_EQ(set_page({{{Role::scene, "1. one two three"}, false, false, 3}}, 10), "1. one two\n   three\n");
}

TEST(PlainPage, BreaksJapaneseBetweenCharactersButNotBeforeAFullStop) {
  EXPECT_EQ(set_page({{{Role::scene, "1. 扉を開ける。「はい」"}, false, false, 3}}, 13),
            "1. 扉を開け\n   る。「は\n   い」\n");
}

}  // namespace
}  // namespace faden
