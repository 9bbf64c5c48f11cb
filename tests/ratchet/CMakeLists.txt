faden_test(ratchet USES check compile)
