rastile_add_layer(runtime BELOW tilemap EXCEPT "^src/sdl/")
