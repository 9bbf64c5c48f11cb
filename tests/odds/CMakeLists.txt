faden_test(odds USES load odds shell)
faden_script_test(odds_command odds_command_test.py)
faden_script_test(odds_fractions fractions_test.py)
