faden_test(words USES compile words)
