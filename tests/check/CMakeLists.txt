faden_test(check USES check compile)
faden_script_test(check_command check_command_test.py)
