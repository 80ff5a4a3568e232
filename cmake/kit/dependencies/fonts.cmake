add_dependency(unibreak libunibreak
    FILES src/eastasianwidthdef.c src/linebreak.c src/linebreakdata.c src/linebreakdef.c
          src/unibreakbase.c src/unibreakdef.c
    HEADERS src/linebreak.h src/unibreakbase.h)
add_source_notice(libunibreak libunibreak LICENCE)

# Only the command line links FreeType.
add_dependency(freetype freetype
    FILES src/base/ftbase.c src/base/ftbitmap.c src/base/ftdebug.c src/base/ftinit.c src/base/ftmm.c
          src/base/ftsystem.c src/autofit/autofit.c src/bdf/bdf.c src/cff/cff.c src/gzip/ftgzip.c
          src/psaux/psaux.c src/pshinter/pshinter.c src/psnames/psnames.c src/raster/raster.c
          src/sfnt/sfnt.c src/smooth/smooth.c src/truetype/truetype.c
    INCLUDES include
    DEFINES FT2_BUILD_LIBRARY FT_CONFIG_OPTION_SYSTEM_ZLIB "FT_CONFIG_MODULES_H=<modules.h>")
target_include_directories(freetype PRIVATE "${SOURCES}/zlib")
file(CONFIGURE OUTPUT freetype/modules.h CONTENT [[
FT_USE_MODULE(FT_Module_Class, autofit_module_class)
FT_USE_MODULE(FT_Driver_ClassRec, tt_driver_class)
FT_USE_MODULE(FT_Driver_ClassRec, cff_driver_class)
FT_USE_MODULE(FT_Driver_ClassRec, bdf_driver_class)
FT_USE_MODULE(FT_Module_Class, psaux_module_class)
FT_USE_MODULE(FT_Module_Class, psnames_module_class)
FT_USE_MODULE(FT_Module_Class, pshinter_module_class)
FT_USE_MODULE(FT_Module_Class, sfnt_module_class)
FT_USE_MODULE(FT_Renderer_Class, ft_smooth_renderer_class)
FT_USE_MODULE(FT_Renderer_Class, ft_raster1_renderer_class)
]])
install(DIRECTORY "${SOURCES}/freetype/include/" DESTINATION include/freetype2)
add_notice(cli "FreeType, from Debian's freetype" "${SOURCES}/freetype/docs/FTL.TXT")
