faden_test(save USES load shell)
