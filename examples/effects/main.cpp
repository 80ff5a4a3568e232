#include <charconv>

#include "exhibits.hpp"

using namespace gallery;

namespace {

constexpr Exhibit all_exhibits[] = {
    {"Mode 7", race_caption, race},
    {"Colour cycling", "No tile changes: three ranges of the palette rotate.", waterfall},
    {"A rippling reflection", "A flipped copy, moved and faded row by row.", reflection},
    {"Palette swaps", "One balloon in five palettes, and one layer in two.", palette_swaps},
    {"Fades and flashes", "Night is a mix of two palettes; lightning is a wash.",
     fades_and_flashes},
    {"A palette for each line", "Rows below the surface take a second palette.", flood},
    {"A sky gradient", "The camera has a background colour for each row.", sky_gradient},
    {"Parallax strips", "One layer, whose rows scroll at seven speeds.", parallax_strips},
    {"Heat haze", "A drifting picture displaces the far layer's pixels.", heat_haze},
    {"Column offsets", "Each column of a flat picture moves up or down.", column_offsets},
    {"Rotated layers", "A matrix turns the map. Its edges are one of three kinds.", turning_layers},
    {"Rotated actors", "Each turns and scales about its own pivot.", turning_actors},
    {"Outlines and silhouettes", "Each follows the picture's own shape.", outlines},
    {"Blend modes", "Ten of the fourteen, for actors and layers alike.", blend_modes},
    {"A spotlight", "A mask lets the day's layers show over the night's.", spotlight},
    {"An iris", "A round clip window on the camera.", iris},
    {"Front tiles", "The pergolas' tiles ask to be drawn over actors.", front_tiles},
    {"Mosaic", "Each square shows the pixel at its middle.", mosaic},
    {"Dithering", "To four, eight and two colours. F2 adds the CRT look.", dithering},
};

int page_index(const std::string& text) {
    int number = 0;
    const char* const end = text.data() + text.size();
    if (std::from_chars(text.data(), end, number).ptr != end || number < 1 ||
        number > std::ssize(all_exhibits)) {
        throw Error("bad-argument", "there is no page " + text,
                    "give a number from 1 to " + std::to_string(std::size(all_exhibits)));
    }
    return number - 1;
}

}  // namespace

int main(int argc, char** argv) {
    int first = 0;
    GameOptions options{.name = "effects", .title = "rastile's effects", .size = frame_size};
    options.actions.push_back({"previous", {Control::key_page_up, Control::pad_left_shoulder}});
    options.actions.push_back({"next", {Control::key_page_down, Control::pad_right_shoulder}});
    options.flags.push_back({"--page", "N", "Open at this page",
                             [&](const std::string& text) { first = page_index(text); }});
    return run_game(argc, argv, options,
                    [&](Game& game) { game.push<Page>({}, all_exhibits, first); });
}
