find_package(benchmark REQUIRED)
faden_add_folders(.)
