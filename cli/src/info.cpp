#include <rastile/raster/image_file.hpp>
#include <rastile/raster/simd.hpp>
#include <rastile/runtime/film.hpp>

#include <fmt/format.h>

#include <memory>

#include "commands.hpp"
#include "common_options.hpp"
#include "inventory_report.hpp"
#include "terminal.hpp"
#include "tilemap/file_kind.hpp"

namespace rastile::cli {
namespace {

struct InfoRequest {
    std::vector<std::string> inputs;
    std::string format;
    LoadOptions load;
};

void print_installation(bool as_json) {
    std::vector<std::string_view> levels;
    for (const SimdLevel level : supported_simd_levels()) levels.push_back(to_string(level));
    if (as_json) {
        fmt::print(R"({{"version": "{}", "simd": ["{}"]}})"
                   "\n",
                   RASTILE_VERSION, fmt::join(levels, R"(", ")"));
    } else {
        fmt::print("rastile {}\nSIMD levels on this CPU, best last: {}\n", RASTILE_VERSION,
                   fmt::join(levels, " "));
    }
}

/// Worlds come first, since only they know where their maps are.
std::vector<std::filesystem::path> files_to_list(const std::string& folder, const Limits& limits) {
    const std::vector<FoundFile> found = find_files(folder, {.limits = limits});
    std::vector<std::filesystem::path> files;
    for (const FileKind kind : {FileKind::tiled_world, FileKind::tiled_map, FileKind::ldtk_project,
                                FileKind::tiled_tileset}) {
        for (const FoundFile& file : found) {
            if (file.kind == kind) files.push_back(file.path.lexically_normal());
        }
    }
    if (!files.empty()) return files;
    throw Error("nothing-to-check", "the folder holds no map, tileset or world", "check the path",
                {folder});
}

void add_input(const std::filesystem::path& file, const LoadOptions& options,
               Inventory& inventory) {
    std::error_code ignored;
    if (!is_regular_file(file, ignored) || parse_file(file, options).kind() != FileKind::scene) {
        return inventory.add_file(file, options);
    }
    const Film film = load_film(file, options);
    for (const FilmMap& shown : film.maps())
        inventory.add_map(shown.map, shown.map.file, options.limits);
    inventory.dependencies.insert(film.dependencies().begin(), film.dependencies().end());
}

/// One bad file does not keep the others from being listed.
int print_inventory(const InfoRequest& request) {
    ImageCache images(std::size_t{256} << 20);
    LoadOptions options = request.load;
    options.images = &images;
    Inventory inventory;
    int status = 0;
    const auto report_failure_of = [&](const auto& action) {
        try {
            action();
        } catch (const Error& error) {
            status = std::max(status, report(error));
        }
    };
    for (const std::string& input : request.inputs) {
        std::vector<std::filesystem::path> files{input};
        if (std::error_code ignored; std::filesystem::is_directory(input, ignored)) {
            files.clear();
            report_failure_of([&] { files = files_to_list(input, options.limits); });
        }
        for (const auto& file : files)
            report_failure_of([&] { add_input(file, options, inventory); });
    }
    if (status == 0 || !inventory.maps.empty()) {
        fmt::print("{}", request.format == "json" ? inventory_as_json(inventory)
                                                  : inventory_as_text(inventory));
    }
    return status;
}

int run_info(const InfoRequest& request) {
    if (!request.inputs.empty()) return print_inventory(request);
    print_installation(request.format == "json");
    return 0;
}

}  // namespace

void declare_info(Command& root) {
    const auto request = std::make_shared<InfoRequest>();
    Command command = root.subcommand(
        "info", "List maps' layers and tiles; with no input, the version and SIMD levels",
        "rastile info maps --format json");
    command.list("INPUT", request->inputs, "Maps, worlds, tilesets, scenes, and folders to search");
    declare_format(command, request->format, {"json"});
    declare_level(command, request->load);
    declare_limits(command, request->load.limits);
    command.on_run([request] { return run_info(*request); });
}

}  // namespace rastile::cli
