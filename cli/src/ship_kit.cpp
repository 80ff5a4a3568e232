#include "ship_kit.hpp"

#include <rastile/core/diagnostic.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/file.hpp"
#include "core/system.hpp"

namespace rastile::cli {
namespace fs = std::filesystem;

fs::path find_kit(const std::string& target, const fs::path& stated) {
    const fs::path prefix = system::program_folder().parent_path();
    std::error_code unknown;
    const bool is_in_build_folder = exists(prefix / "CMakeCache.txt", unknown);
    const fs::path kits =
        is_in_build_folder ? prefix.parent_path() / "kits" : prefix / "share/rastile/kits";
    fs::path kit = stated.empty() ? kits / target : absolute(stated);
    // The game's own build would find a kit for another target only when it failed to link.
    if (is_regular_file(kit / "toolchain.cmake", unknown) &&
        read_file(kit / "toolchain.cmake").find("RASTILE_TARGET " + target) != std::string::npos) {
        return kit;
    }
    throw Error("missing-kit", fmt::format("there is no kit for {} here", target),
                fmt::format("install the package rastile-kits; or in rastile's checkout run "
                            "`./dev kit {0}`, and then install rastile again or add "
                            "`--kit CHECKOUT/build/kits/{0}`",
                            target),
                {kit.string()}, Failure::cannot_run);
}

KitBuild::KitBuild(const fs::path& project, const std::string& target, fs::path kit)
    : project_(absolute(project)),
      kit_(std::move(kit)),
      folder_(project_ / "build" / ("ship-" + target)),
      log_(folder_ / "ship.log"),
      cmake_(system::find_program("cmake")) {
    if (cmake_.empty()) {
        throw Error("missing-toolchain", "there is no cmake on the PATH",
                    "install CMake 3.21 or later, and Ninja (Debian: cmake ninja-build)", {},
                    Failure::cannot_run);
    }
    // CMake would go on using the toolchain file that it saw first.
    const fs::path stamp = folder_ / "kit.txt";
    std::error_code unknown;
    if (exists(stamp, unknown) && read_file(stamp) != kit_.string()) remove_all(folder_, unknown);
    write_file(stamp, kit_.string());

    const fs::path advice = folder_ / "advice.txt";
    remove(advice, unknown);
    if (!run_cmake({"-DRASTILE_TARGET=" + target, "-DADVICE=" + advice.string(), "-P",
                    (kit_ / "compiler.cmake").string()})) {
        throw Error("missing-toolchain", fmt::format("there is no compiler for {}", target),
                    read_file(exists(advice, unknown) ? advice : log_), {}, Failure::cannot_run);
    }
}

std::vector<fs::path> KitBuild::configure() const {
    // `rastile_add_game` writes a file here for each game, with the path of its assets.
    const fs::path games = folder_ / "rastile-games";
    remove_all(games);
    std::vector<std::string> arguments{"-S" + project_.string(), "-B" + folder_.string(),
                                       "-DCMAKE_BUILD_TYPE=Release",
                                       "--toolchain=" + (kit_ / "toolchain.cmake").string()};
    if (!exists(folder_ / "CMakeCache.txt") && !system::find_program("ninja").empty()) {
        arguments.emplace_back("-GNinja");
    }
    run_step("configure", arguments);
    if (!exists(games)) {
        throw Error("not-a-game", "this project declares no game",
                    "declare it with rastile_add_game", {(project_ / "CMakeLists.txt").string()},
                    Failure::cannot_run);
    }
    std::vector<fs::path> assets;
    for (const fs::path& game : fs::directory_iterator(games)) {
        if (std::string folder = read_file(game); !folder.empty()) assets.emplace_back(folder);
    }
    std::ranges::sort(assets);
    return assets;
}

fs::path KitBuild::build() const {
    run_step("compile", {"--build", folder_.string(), "--target", "rastile_games"});
    fs::path packed = folder_ / "packed";
    remove_all(packed);
    run_step("pack",
             {"--install", folder_.string(), "--component", "game", "--prefix", packed.string()});
    return packed;
}

bool KitBuild::run_cmake(const std::vector<std::string>& arguments) const {
    const system::Ending ending =
        system::run_program(cmake_, arguments, log_, std::chrono::hours(24));
    return ending.cause == system::Ending::Cause::exited && ending.number == 0;
}

void KitBuild::run_step(const std::string& step, const std::vector<std::string>& arguments) const {
    if (run_cmake(arguments)) return;
    fmt::print(stderr, "{}", read_file(log_));
    throw Error("build-failed", fmt::format("CMake could not {} the game", step),
                "see its output above, which is in this file too", {log_.string()});
}

}  // namespace rastile::cli
