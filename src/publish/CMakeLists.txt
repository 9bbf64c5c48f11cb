find_package(nlohmann_json REQUIRED)
find_package(ZLIB REQUIRED)
faden_module(publish USES check host load scott shell LIBRARIES nlohmann_json::nlohmann_json ZLIB::ZLIB)
file(GLOB assets CONFIGURE_DEPENDS *.css ${PROJECT_SOURCE_DIR}/languages/publish/*.txt ../web/page/*.html
  ../web/page/*.css ../web/page/*.js)
faden_embed(faden_publish publish_assets ${assets})
