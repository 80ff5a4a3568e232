// The libFuzzer targets. They share one program, so that the libraries are linked once; the
// variable RASTILE_FUZZ_TARGET chooses. It runs in a copy of the seeds, which inputs can name.
#include <rastile/raster/font.hpp>
#include <rastile/raster/palette_file.hpp>
#include <rastile/raster/sprite_sheet.hpp>
#include <rastile/raster/text_layout.hpp>
#include <rastile/runtime/film.hpp>
#include <rastile/runtime/map_picture.hpp>
#include <rastile/tilemap/validate.hpp>

#include <cstdlib>
#include <fstream>
#include <iostream>
#include <map>

#include "core/json.hpp"
#include "pictures/fingerprint.hpp"
#include "png_target.hpp"

namespace rastile::fuzz {
namespace {
namespace fs = std::filesystem;

/// Far below the defaults, so that whatever escapes them shows as time or memory.
constexpr Limits limits{
    .cells = 1 << 14, .image_pixels = 1 << 14, .expanded_bytes = 1 << 22, .output_pixels = 1 << 16};

LoadOptions load_options() {
    static ImageCache images(1 << 20);
    return {.limits = limits, .images = &images};
}

fs::path as_file(std::string_view bytes, const fs::path& file) {
    fs::remove(file);
    std::ofstream(file, std::ios::binary) << bytes;
    return file;
}

/// Bad input must be explained, not only refused.
void require_explained(const Diagnostics& diagnostics) {
    for (const Diagnostic& found : diagnostics) {
        if (!found.code.empty() && !found.message.empty() && !found.remedy.empty()) continue;
        std::cerr << "this diagnostic lacks a part: " << to_string(found) << '\n';
        std::abort();
    }
}

/// Whether the file is free of errors.
bool run_validation(const fs::path& file, const fs::path& rules) {
    const Validation result =
        validate({&file, 1}, {.rules = rules, .limits = limits, .threads = 1});
    require_explained(result.diagnostics);
    return !has_errors(result.diagnostics);
}

void fuzz_map(const fs::path& file) {
    run_validation(file, "lenient.rules.json");
    LoadOptions loading = load_options();
    loading.keep_going = true;
    const MapContent everything{
        .shapes = true, .entities = true, .int_grid = true, .background = true};
    (void)MapPicture(
        file, {.content = everything, .time_ms = 150, .load = loading, .render = {.threads = 1}})
        .image();
}

void fuzz_ldtk(std::string_view bytes) {
    const fs::path file = as_file(bytes, "input.ldtk");
    const ValidateOptions checks{.limits = limits, .threads = 1, .rerun_rules = true};
    require_explained(validate({&file, 1}, checks).diagnostics);
    fuzz_map(file);
    LoadOptions loading = load_options();
    loading.keep_going = true;
    loading.rerun_rules = true;
    Map map = load_map(file, loading);
    for (const MapLayer& layer : map.layers) {
        if (layer.int_grid) map.set_int_grid(layer.name, {0, 0}, 0);
    }
}

void fuzz_scene(std::string_view bytes) {
    Film film = load_film(as_file(bytes, "input.scene.json"), load_options());
    Renderer renderer({.threads = 1});
    Image frame(film.size());
    do {
        renderer.draw(film.scene(), frame);
    } while (film.frame() < 3 && film.advance());
}

void fuzz_font(std::string_view bytes) {
    TextLayout layout;
    lay_out_text("AB A\nBA \xF0\x9F\x98\x80",
                 {.font = load_font(as_file(bytes, "input.fnt"), limits), .box = {12, 0}}, layout);
}

void fuzz_image(std::string_view bytes) {
    (void)decode_image(bytes, {.limits = limits});
}

/// A golden baseline: hashes, a whole PNG, or a PNG's parts. Rows must equal the whole image's.
void fuzz_baseline(std::string_view bytes) {
    if (bytes.starts_with('{')) return (void)golden::load_fingerprint(as_file(bytes, "input.hash"));
    const std::string png =
        bytes.starts_with("\x89PNG") ? std::string(bytes) : png_from_parts(bytes);
    const auto rows = golden::open_png_rows(as_file(png, "input.png"), 0, limits);
    if (!rows) return;
    const golden::Fingerprint streamed = golden::fingerprint_of(*rows);
    const Image whole = decode_image(png, {.limits = limits});
    if (streamed != golden::fingerprint_of(golden::picture_of(whole))) std::abort();
}

void walk(Json value) {
    (void)value.where();
    if (value.is(JsonKind::array)) {
        for (const Json item : value.items()) walk(item);
    } else if (value.is(JsonKind::object)) {
        for (const Json member : value.members()) walk(member);
    }
}

void fuzz_json(std::string_view bytes) {
    walk(JsonDocument(SourceText(std::string(bytes), "input.json"), limits).root());
    (void)load_sprite_sheet(as_file(bytes, "input.json"), ImageOptions{.limits = limits});
}

using Target = void (*)(std::string_view bytes);

Target chosen_target() {
    const std::map<std::string_view, Target> targets{
        {"tiled", [](std::string_view bytes) { fuzz_map(as_file(bytes, "input.tmx")); }},
        {"ldtk", fuzz_ldtk},
        {"scene", fuzz_scene},
        {"rules",
         [](std::string_view bytes) {
             run_validation("land.world", as_file(bytes, "input.json"));
         }},
        {"font", fuzz_font},
        {"bmp", fuzz_image},
        {"png", [](std::string_view bytes) { fuzz_png(bytes, limits); }},
        {"baseline", fuzz_baseline},
        {"gif", fuzz_image},
        {"tga", fuzz_image},
        {"webp", fuzz_image},
        {"aseprite",
         [](std::string_view bytes) {
             (void)load_sprite_sheet(as_file(bytes, "input.aseprite"),
                                     ImageOptions{.limits = limits});
         }},
        {"palette",
         [](std::string_view bytes) { (void)load_palette(as_file(bytes, "input.gpl"), limits); }},
        {"json", fuzz_json},
    };
    const char* const name = std::getenv("RASTILE_FUZZ_TARGET");
    if (name != nullptr && targets.contains(name)) return targets.at(name);
    std::cerr << "RASTILE_FUZZ_TARGET names no target; start this program with ./dev fuzz\n";
    std::exit(2);
}

}  // namespace
}  // namespace rastile::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const rastile::fuzz::Target target = rastile::fuzz::chosen_target();
    try {
        target({reinterpret_cast<const char*>(data), size});
    } catch (const rastile::Error& error) {
        rastile::fuzz::require_explained(error.diagnostics());
    }
    return 0;
}
