faden_script_test(limits test_limits.py)
