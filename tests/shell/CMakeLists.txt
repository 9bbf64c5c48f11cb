faden_test(shell USES load shell)
