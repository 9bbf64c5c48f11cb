faden_test(grid USES grid import)
