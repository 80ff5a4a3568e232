#include <rastile/golden/compare.hpp>
#include <rastile/golden/map_diff.hpp>

#include <fmt/core.h>

#include "commands.hpp"
#include "common_options.hpp"
#include "core/system.hpp"
#include "diff_report.hpp"
#include "golden/picture_limit.hpp"
#include "golden/revision.hpp"
#include "phrases.hpp"
#include "refusals.hpp"
#include "terminal.hpp"
#include "tilemap/file_kind.hpp"

namespace rastile::cli {
namespace {

struct DiffRequest {
    std::vector<std::string> files;
    std::string output;
    std::string format;
    std::string path;
    bool git = false;
    golden::Tolerance tolerance;
    LoadOptions load;
    RenderOptions render;
};

/// Git's stand-in for the side on which a file was added or deleted.
bool is_absent(const std::filesystem::path& file) {
    return system::is_null_device(file.string());
}

void check_output_is_new(const std::string& output, std::span<const std::filesystem::path> inputs) {
    for (const std::filesystem::path& input : inputs) {
        if (std::error_code absent; !std::filesystem::equivalent(input, output, absent)) continue;
        refuse("the picture would replace a file that is compared", "write it elsewhere", output);
    }
}

bool diff_images(const DiffRequest& request) {
    const auto load = [&](const std::string& file) {
        return is_absent(file) ? Image() : load_image(file, {.limits = request.load.limits});
    };
    const Image before = load(request.files[0]);
    const Image after = load(request.files[1]);
    const Size both = before.bounds().united(after.bounds()).size();
    golden::check_fits_in_memory(both, request.load.limits, request.files[1]);
    const golden::Difference difference(before, after, request.tolerance);
    if (!request.output.empty()) save_png(request.output, difference.picture(after));
    print_image_difference(before.size(), after.size(), difference, request.format == "json");
    return difference.tolerable();
}

/// A copy of an old revision, made anywhere, finds its tilesets as the new one does.
World load_old_revision(const DiffRequest& request) {
    const std::string& file = request.files[0];
    try {
        return golden::load_revision(file, request.path, request.load);
    } catch (const Error& error) {
        if (!request.path.empty() || error.code() != "missing-file") throw;
        try {
            return golden::load_revision(file, request.files[1], request.load);
        } catch (const Error&) {
            throw error;
        }
    }
}

bool diff_worlds(const DiffRequest& request) {
    const World before = is_absent(request.files[0]) ? World() : load_old_revision(request);
    const World after = is_absent(request.files[1])
                            ? World()
                            : golden::load_revision(request.files[1], request.path, request.load);
    const std::vector<golden::Change> changes = golden::diff_maps(before, after);
    if (!request.output.empty()) {
        check_output_is_new(request.output, before.dependencies);
        check_output_is_new(request.output, after.dependencies);
        save_png(request.output,
                 golden::marked_picture(before, after, changes, request.load, request.render));
    }
    print_map_changes(changes, request.format == "json");
    return changes.empty();
}

void check_flags_apply(const DiffRequest& request, bool to_maps) {
    if (to_maps && request.tolerance.channel != 0) {
        refuse("--tolerance is for pictures, and these are maps", "leave it out");
    }
    // A diff tool's command gives --path for every kind of file.
    if (!to_maps && !request.load.level.empty()) {
        refuse("--level is for maps, and these are not", "leave it out");
    }
}

bool diff_files(const DiffRequest& request) {
    int maps = 0;
    int images = 0;
    for (const std::filesystem::path file : request.files) {
        check_output_is_new(request.output, {&file, 1});
        if (is_absent(file)) continue;
        ++(parse_file(file, request.load).kind() == FileKind::other ? images : maps);
    }
    if (maps > 0 && images > 0) {
        refuse("one of the two files is a map and the other is not",
               "name two maps or two pictures; `rastile render` makes a picture of a map");
    }
    // Git gives one command line every kind of file.
    if (!request.git) check_flags_apply(request, maps > 0);
    return maps > 0 ? diff_worlds(request) : diff_images(request);
}

/// Git passes PATH OLD HASH MODE NEW HASH MODE, more for a rename, and only PATH if it is unmerged.
/// It stops at any status but 0, so a bad file is reported and skipped.
int diff_for_git(DiffRequest request) {
    const std::vector<std::string> given = request.files;
    if (given.size() != 1 && given.size() < 7) {
        refuse("--git takes the arguments that git gives a diff driver", "leave it out");
    }
    request.path = given[given.size() > 7 ? 7 : 0];
    fmt::print("{}{}\n", printable(request.path), given.size() == 1 ? " is unmerged" : ":");
    if (given.size() == 1) return 0;
    request.files = {given[1], given[4]};
    try {
        diff_files(request);
    } catch (const Error& error) {
        const Terminal terminal(stdout);
        for (const Diagnostic& one : error.diagnostics()) fmt::print("{}", terminal.text_of(one));
    }
    return 0;
}

int run_diff(DiffRequest request) {
    ImageCache images;
    request.load.images = &images;
    if (request.git) return diff_for_git(request);
    if (request.files.size() != 2) refuse("diff takes two files", "name the old, then the new");
    return diff_files(request) ? 0 : 1;
}

}  // namespace

void declare_diff(Command& root) {
    const auto request = std::make_shared<DiffRequest>();
    Command command = root.subcommand("diff", "List what differs between two maps or two pictures",
                                      "rastile diff old/town.tmx town.tmx -o changes.png");
    command.list("FILE", request->files, "The old file, then the new one")
        .required()
        .option("-o,--output OUT.png", request->output,
                "Write a picture with the differences marked");
    declare_format(command, request->format, {"json"});
    command.flag("--git", request->git, "Act as git's external diff driver; always exits with 0")
        .group("For pictures")
        .integer("--tolerance N", request->tolerance.channel, 0, 255,
                 "Ignore differences of up to N in each colour channel")
        .group("For maps")
        .option("--path FILE", request->path,
                "Resolve relative paths as if both maps were at FILE");
    declare_level(command, request->load);
    declare_drawing(command, request->render);
    declare_limits(command, request->load.limits);
    command.on_run([request] { return run_diff(*request); });
}

}  // namespace rastile::cli
