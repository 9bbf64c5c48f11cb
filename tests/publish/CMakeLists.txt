faden_script_test(map test_map.py)
faden_script_test(book test_book.py)
faden_script_test(reader test_reader.py)
