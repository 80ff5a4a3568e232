rastile_add_layer(raster BELOW core)
target_link_libraries(rastile_raster PRIVATE
    rastile_imported::lodepng rastile_imported::deflate JPEG::JPEG GIF::GIF pugixml::pugixml
    $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
