faden_test(fuzz USES fuzz)
