// What utf8proc does for the program, from the browser's own tables. ../bridge/unicode.cpp asks for it.

/**
 * Going by way of the capitals folds "ß" to "ss", but would fold the dotless "ı" too.
 * @param {string} text
 */
function foldCase(text) {
  const folded = text.normalize("NFD").replace(/\p{Default_Ignorable_Code_Point}/gu, "");
  return folded.replace(/[^ı]/gu, (letter) => letter.toLowerCase().toUpperCase().toLowerCase());
}

/** @type {Record<string, (text: string) => string | null>} */
export const unicodeFunctions = {
  decode: (text) => (text.includes("\0") ? null : text.normalize("NFC").replace(/\r\n?|\u0085/g, "\n")),
  foldName: (text) => foldCase(text).normalize("NFC"),
  foldWord: (text) => foldCase(text).replace(/\p{M}/gu, "").replaceAll("ł", "l").normalize("NFC"),
  lower: (text) => text.toLowerCase(),
  upper: (text) => text.toUpperCase(),
  letterOrDigit: (text) => (/[\p{L}\p{M}\p{Nd}]/u.test(text) ? text : null),
  width(text) {
    if (/[\p{M}\p{Cc}\p{Cf}]/u.test(text)) return "0";
    return /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{Emoji_Presentation}]/u.test(text)
      ? "2"
      : "1";
  },
};
