rastile_add_layer(core)
target_link_libraries(rastile_core PRIVATE
    Threads::Threads $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
