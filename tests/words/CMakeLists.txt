faden_test(words USES compile words)
faden_define_languages(words_test)
