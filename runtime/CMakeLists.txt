rastile_add_layer(runtime BELOW tilemap EXCEPT "^src/sdl/")
target_link_libraries(rastile_runtime PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
