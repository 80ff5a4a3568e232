#include <rastile/raster/image_file.hpp>
#include <rastile/raster/simd.hpp>
#include <rastile/runtime/film.hpp>

#include <fmt/format.h>

#include <memory>

#include "commands.hpp"
#include "common_options.hpp"
#include "core/integers.hpp"
#include "inventory_report.hpp"
#include "phrases.hpp"
#include "refusals.hpp"
#include "terminal.hpp"
#include "tilemap/file_kind.hpp"

namespace rastile::cli {
namespace {

struct InfoRequest {
    std::vector<std::string> inputs;
    std::string format;
    LoadOptions load;
    std::string sought_tileset;
    std::optional<std::uint32_t> sought_tile;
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

void read_where(const std::string& text, InfoRequest& request) {
    const std::size_t colon = text.rfind(':');
    const std::optional<int> index =
        colon == text.npos ? std::nullopt
                           : parse_integer<int>(std::string_view(text).substr(colon + 1));
    if (!index || *index < 0)
        refuse_value("--where", text,
                     "write a tileset's name or file, and a tile's id, such as forest:12");
    request.sought_tileset = text.substr(0, colon);
    request.sought_tile = *index;
}

/// Leaves the uses of the tileset that was asked for, by its name or its file.
void keep_sought_uses(Inventory& inventory, const InfoRequest& request) {
    const std::string& wanted = request.sought_tileset;
    const auto is_sought = [&](const TilesetRecord& tileset) {
        std::error_code absent;
        return tileset.aliases.contains(wanted) || tileset.file.filename() == wanted ||
               equivalent(tileset.file, wanted, absent);
    };
    std::erase_if(inventory.uses,
                  [&](const TileUse& use) { return !is_sought(inventory.tilesets[use.tileset]); });
    if (!inventory.is_complete || std::ranges::any_of(inventory.tilesets, is_sought)) return;
    std::vector<std::string_view> names;
    for (const TilesetRecord& tileset : inventory.tilesets) names.emplace_back(tileset.name);
    refuse("no tileset is named " + in_quotes(wanted),
           names.empty() ? "name maps that have one" : suggest(wanted, names));
}

/// One bad file does not keep the others from being listed.
int print_inventory(const InfoRequest& request) {
    ImageCache images(std::size_t{64} << 20);
    LoadOptions options = request.load;
    options.images = &images;
    Inventory inventory;
    inventory.sought = request.sought_tile;
    int status = 0;
    std::vector<std::string> failed;
    const auto report_failure_of = [&](const std::filesystem::path& file, const auto& action) {
        try {
            action();
        } catch (const Error& error) {
            status = std::max(status, report(error));
            failed.push_back(file.string());
        }
    };
    for (const std::string& input : request.inputs) {
        std::vector<std::filesystem::path> files{input};
        if (std::error_code ignored; std::filesystem::is_directory(input, ignored)) {
            files.clear();
            report_failure_of(input, [&] { files = files_to_list(input, options.limits); });
        }
        for (const auto& file : files)
            report_failure_of(file, [&] { add_input(file, options, inventory); });
    }
    inventory.finish(status == 0);
    const bool as_json = request.format == "json";
    if (request.sought_tile) {
        keep_sought_uses(inventory, request);
        fmt::print("{}", as_json ? uses_as_json(inventory) : uses_as_text(inventory));
    } else if (status == 0 || !inventory.maps.empty()) {
        fmt::print("{}", as_json ? inventory_as_json(inventory) : inventory_as_text(inventory));
    }
    if (!failed.empty() && failed.size() + inventory.maps.size() > 1) {
        fmt::print(stderr, "{}",
                   file_list(counted(std::ssize(failed), "file") + " could not be loaded", failed));
    }
    return status;
}

int run_info(const InfoRequest& request) {
    if (!request.inputs.empty()) return print_inventory(request);
    if (request.sought_tile) refuse("--where has no maps to search", "name a map or a folder");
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
    command.option(
        "--where TILESET:ID", [request](const std::string& text) { read_where(text, *request); },
        "List the cells and objects that show this tile");
    declare_level(command, request->load);
    declare_limits(command, request->load.limits);
    command.on_run([request] { return run_info(*request); });
}

}  // namespace rastile::cli
