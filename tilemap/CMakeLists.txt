rastile_add_layer(tilemap BELOW raster)
target_link_libraries(rastile_tilemap PRIVATE
    pugixml::pugixml rastile_imported::deflate rastile_imported::zstd rastile_imported::pcre2)
