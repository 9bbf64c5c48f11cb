faden_module(load USES compile import scott)
file(GLOB stories CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/stories/*.faden ${PROJECT_SOURCE_DIR}/stories/*.png)
faden_embed(faden_load bundled_assets ${stories})
