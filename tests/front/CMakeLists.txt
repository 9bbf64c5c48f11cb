faden_test(front USES front)
faden_script_test(full_screen test_full_screen.py)
