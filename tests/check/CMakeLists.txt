faden_test(check USES check compile)
