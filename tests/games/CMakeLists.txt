faden_test(games USES games)
