find_package(nlohmann_json REQUIRED)
faden_module(engine USES world LIBRARIES nlohmann_json::nlohmann_json)
