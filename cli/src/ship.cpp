#include <rastile/core/diagnostic.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <memory>
#include <set>
#include <sstream>

#include "commands.hpp"
#include "core/file.hpp"
#include "phrases.hpp"
#include "ship_assets.hpp"
#include "ship_kit.hpp"
#include "validation_report.hpp"

namespace rastile::cli {
namespace {
namespace fs = std::filesystem;

struct ShipRequest {
    std::string target;
    fs::path project = ".";
    fs::path out;
    fs::path kit;
};

/// The folders that follow the word ASSETS. Only CMake can say for certain, but this lets a fault
/// in the assets be told first, on a machine that has no kit too.
std::vector<fs::path> plainly_stated_assets(const fs::path& project) {
    std::vector<fs::path> folders;
    std::istringstream lines(read_file(project / "CMakeLists.txt"));
    for (std::string line; std::getline(lines, line);) {
        line = line.substr(0, line.find('#'));
        std::erase(line, '"');
        std::ranges::replace(line, ')', ' ');
        std::istringstream words(line);
        for (std::string word; words >> word;) {
            std::error_code unknown;
            if (word == "ASSETS" && words >> word && is_directory(project / word, unknown)) {
                folders.push_back(project / word);
            }
        }
    }
    return folders;
}

/// Validates each folder once, and prints what it finds.
class AssetChecker {
public:
    explicit AssetChecker(bool quiet) : quiet_(quiet) {}

    [[nodiscard]] bool passes(const std::vector<fs::path>& folders) {
        bool passed = true;
        for (const fs::path& folder : folders) {
            if (!checked_.insert(weakly_canonical(folder)).second) continue;
            const Validation result = validate_for_shipping(folder);
            const bool failed = has_errors(result.diagnostics);
            if (failed || (!quiet_ && !result.diagnostics.empty())) {
                fmt::print(stderr, "{}", validation_as_text(result, Terminal(stderr)));
            }
            passed = passed && !failed;
        }
        return passed;
    }

private:
    bool quiet_;
    std::set<fs::path> checked_;
};

/// Puts a copy of the file or folder `made` in `out`, whole or not at all.
void deliver(const fs::path& made, const fs::path& out) {
    const fs::path place = out / made.filename();
    const fs::path fresh = out / (".rastile-" + made.filename().string() + ".part");
    std::error_code error;
    create_directories(out, error);
    remove_all(fresh, error);
    copy(made, fresh, fs::copy_options::recursive, error);
    if (!error && is_directory(made)) remove_all(place, error);
    if (!error) rename(fresh, place, error);
    if (error) {
        std::error_code ignored;
        remove_all(fresh, ignored);
        throw Error("unwritable-file", "cannot write the game: " + error.message(),
                    "choose a writable folder with free space", {place.string()},
                    Failure::cannot_run);
    }
    fmt::print("{}\n", printable(place.lexically_normal().string()));
}

void deliver_all(const fs::path& packed, const fs::path& out) {
    const std::set<fs::path> all(fs::directory_iterator(packed), {});
    // An earlier shipment is replaced. Anything else of that name, such as the game's source,
    // stays.
    for (const fs::path& made : all) {
        const fs::path place = out / made.filename();
        if (is_directory(made) && exists(place) && !is_empty(place) &&
            (!exists(place / "NOTICES.txt") || exists(place / "CMakeLists.txt"))) {
            throw Error("folder-not-empty", "there is something here that was not shipped",
                        "move it, or name another folder with --out", {place.string()},
                        Failure::cannot_run);
        }
    }
    for (const fs::path& made : all) deliver(made, out);
}

int run_ship(const ShipRequest& request) {
    const fs::path& project = request.project;
    if (std::error_code unknown; !is_regular_file(project / "CMakeLists.txt", unknown)) {
        throw Error("not-a-game", "there is no CMakeLists.txt here",
                    "name a game's folder, such as `rastile new` writes", {project.string()},
                    Failure::cannot_run);
    }
    constexpr int refused = static_cast<int>(Failure::bad_input);
    AssetChecker checker(is_quiet());
    if (!checker.passes(plainly_stated_assets(project))) return refused;

    const KitBuild build(project, request.target, find_kit(request.target, request.kit));
    if (!is_quiet()) {
        fmt::print(stderr, "Building for {}. The first time takes minutes.\n", request.target);
    }
    if (!checker.passes(build.configure())) return refused;
    deliver_all(build.build(),
                request.out.empty() ? project / "dist" / request.target : request.out);
    return 0;
}

}  // namespace

void declare_ship(Command& root) {
    const auto request = std::make_shared<ShipRequest>();
    Command command = root.subcommand(
        "ship", "Make a game into a folder and a zip that a player can open", "rastile ship web");
    command
        .choice("TARGET", request->target, {"linux", "windows", "web"}, "Where it will be played")
        .required()
        .option("DIR", request->project, "The game's folder (default: this one)")
        .option("--out DIR", request->out, "Where to put them (default: the game's dist/TARGET)")
        .option("--kit DIR", request->kit, "The kit to build with (default: the installed one)");
    command.on_run([request] { return run_ship(*request); });
}

}  // namespace rastile::cli
