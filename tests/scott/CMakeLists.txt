faden_script_test(scott test_scott.py)
faden_script_test(scott_oracle test_against_scottfree.py)
