find_package(nlohmann_json REQUIRED)
find_package(ZLIB REQUIRED)
faden_module(publish USES check host load odds scott shell LIBRARIES nlohmann_json::nlohmann_json ZLIB::ZLIB)
faden_embed_publish_assets(faden_publish)
