faden_script_test(compile_cases test_cases.py)
faden_script_test(compile_contract test_contract.py)
faden_script_test(compile_files test_files.py)
faden_script_test(compile_limits test_limits.py)
