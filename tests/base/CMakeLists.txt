faden_test(base USES base)
