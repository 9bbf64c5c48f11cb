faden_test(import USES import)
faden_script_test(import_maps map_commands_test.py)
