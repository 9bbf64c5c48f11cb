#include <gmock/gmock.h>

#include "base/files.hpp"
#include "base/random.hpp"
#include "base/source.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"

namespace faden {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

TEST(Random, GivesTheReferenceNumbersOfSplitMix64) {
  Random random{1234567};
  EXPECT_EQ(random.next(), 6457827717110365317U);
  EXPECT_EQ(random.next(), 3203168211198807973U);
}

TEST(Unicode, DecodingComposesAndUnifiesLineEnds) {
  EXPECT_EQ(*decode_text("u\u0308\r\nb\rc\t"), "ü\nb\nc\t");
}

TEST(Unicode, OtherEncodingsAreRefusedByName) {
  EXPECT_THAT(decode_text("K\xFC"
                          "che")
                  .error()
                  .message,
              HasSubstr("UTF-8"));
  EXPECT_FALSE(decode_text(std::string_view("a\0b\0", 4)));
}

TEST(Unicode, NamesKeepAccentsAndWordsLoseThem) {
  EXPECT_EQ(fold_name("KÜCHE"), "küche");
  EXPECT_EQ(fold_word("ŁÓDŹ Straße"), "lodz strasse");
  EXPECT_EQ(lower_case("Straße Ż"), "straße ż");
}

TEST(Text, CountsCharactersAndCells) {
  EXPECT_EQ(count_characters("żó中😀"), 4);
  EXPECT_EQ(text_width("żó中"), 4);
  EXPECT_EQ(first_characters("żółw", 2), "żó");
}

TEST(Text, SplitsAtEveryKindOfBlank) {
  EXPECT_THAT(split_words("\uFEFF nimm\u00A0den \t Hut "), ElementsAre("nimm", "den", "Hut"));
}

TEST(Text, ControlCodesAreNotPrintable) { EXPECT_EQ(printable("a\x1b[2J\u009b\tb😀\n"), "a[2J b😀\n"); }

TEST(Text, SuggestsOnlyCloseWords) {
  const std::vector<std::string> names{"keller", "küche"};
  EXPECT_EQ(closest_word("kueche", names), "küche");
  EXPECT_EQ(closest_word("kelelr", names), "keller");
  EXPECT_EQ(closest_word("garten", names), std::nullopt);
}

TEST(Errors, MarkTheColumn) {
  EXPECT_EQ(format_error({"no such place", "did you mean küche?", "a.faden", 3, 8, "süd -> kuche"}),
            "a.faden:3:8: no such place\n    süd -> kuche\n           ^\n  did you mean küche?\n");
}

TEST(Paths, StayInsideTheFolder) {
  EXPECT_EQ(*resolve_path("parts/a.faden", "../art/./b.png"), "art/b.png");
  EXPECT_FALSE(resolve_path("parts/a.faden", "../../b"));
  EXPECT_FALSE(resolve_path("a.faden", "/b"));
}

}  // namespace
}  // namespace faden
