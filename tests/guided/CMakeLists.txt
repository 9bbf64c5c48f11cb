faden_test(guided USES check compile)
