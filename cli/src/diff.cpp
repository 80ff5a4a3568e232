#include <rastile/golden/compare.hpp>
#include <rastile/golden/map_diff.hpp>

#include <fmt/core.h>

#include <algorithm>

#include "commands.hpp"
#include "common_options.hpp"
#include "core/system.hpp"
#include "diff_report.hpp"
#include "golden/digest.hpp"
#include "golden/picture_limit.hpp"
#include "golden/revision.hpp"
#include "phrases.hpp"
#include "picture_flags.hpp"
#include "progress.hpp"
#include "refusals.hpp"
#include "terminal.hpp"
#include "tilemap/file_kind.hpp"

namespace rastile::cli {
namespace {

struct DiffRequest {
    std::vector<std::string> files;
    std::string output;
    std::string format;
    std::string old_path;  ///< Where the old file is read as if it stood, if not at `path`.
    std::string path;
    std::string against;
    std::filesystem::path out;
    bool git = false;
    bool lists_all = false;
    golden::Tolerance tolerance;
    PictureOptions picture{.content = {.entities = true}};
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
        return is_absent(file) ? Image()
                               : load_image(file, {.limits = request.picture.load.limits});
    };
    const Image before = load(request.files[0]);
    const Image after = load(request.files[1]);
    const Size both = before.bounds().united(after.bounds()).size();
    golden::check_fits_in_memory(both, request.picture.load.limits, request.files[1]);
    const golden::Difference difference(before, after, request.tolerance);
    if (!request.output.empty()) save_png(request.output, difference.picture(after));
    print_image_difference(before.size(), after.size(), difference, request.format == "json");
    return difference.tolerable();
}

/// A copy of an old revision, made anywhere, finds its tilesets as the new one does.
World load_old_revision(const DiffRequest& request) {
    const std::string& file = request.files[0];
    try {
        return golden::load_revision(
            file, request.old_path.empty() ? request.path : request.old_path, request.picture.load);
    } catch (const Error& error) {
        if (!request.path.empty() || error.code() != "missing-file") throw;
        try {
            return golden::load_revision(file, request.files[1], request.picture.load);
        } catch (const Error&) {
            throw error;
        }
    }
}

bool diff_worlds(const DiffRequest& request, FileKind kind) {
    const World before = is_absent(request.files[0]) ? World() : load_old_revision(request);
    const World after =
        is_absent(request.files[1])
            ? World()
            : golden::load_revision(request.files[1], request.path, request.picture.load);
    golden::DiffOptions compared = golden::diff_options_for(after, request.picture);
    if (request.lists_all || request.format == "json") compared.most_cells = INT64_MAX;
    const std::vector<golden::Change> changes = golden::diff_maps(before, after, compared);
    if (!request.output.empty()) {
        check_output_is_new(request.output, before.dependencies);
        check_output_is_new(request.output, after.dependencies);
        const auto shown = [&](const World& world) {
            return kind == FileKind::tiled_tileset ? golden::with_tile_chart(world) : world;
        };
        save_png(request.output, golden::marked_picture_with(shown(before), shown(after), changes,
                                                             request.picture));
    }
    print_map_changes(changes, request.format, request.lists_all);
    return changes.empty();
}

void check_flags_apply(const DiffRequest& request, bool to_maps) {
    if (to_maps && request.tolerance.channel != 0) {
        refuse("--tolerance is for pictures, and these are maps", "leave it out");
    }
    // A diff tool's command gives --path for every kind of file.
    if (!to_maps && !request.picture.load.level.empty()) {
        refuse("--level is for maps, and these are not", "leave it out");
    }
    if (!to_maps && request.picture.region) {
        refuse("--region is for maps, and these are not", "leave it out");
    }
    if (const PictureOptions& picture = request.picture;
        picture.scale != 1 || picture.tile_size != 0 || picture.fit_size != 0) {
        refuse("--scale, --tilesize and --size are for the report on two folders, or on --against",
               "leave them out; -o writes its picture at full size");
    }
    if (!request.out.empty() || request.format == "markdown") {
        refuse("--out and --format markdown are for two folders, or for --against",
               "leave them out; -o writes a picture of two files' differences");
    }
}

bool diff_files(const DiffRequest& request) {
    int maps = 0;
    int images = 0;
    FileKind kind = FileKind::other;
    for (const std::filesystem::path file : request.files) {
        check_output_is_new(request.output, {&file, 1});
        if (is_absent(file)) continue;
        kind = parse_file(file, request.picture.load).kind();
        ++(kind == FileKind::other ? images : maps);
    }
    if (maps > 0 && images > 0) {
        refuse("one of the two files is a map and the other is not",
               "name two maps or two pictures; `rastile render` makes a picture of a map");
    }
    // Git gives one command line every kind of file.
    if (!request.git) check_flags_apply(request, maps > 0);
    return maps > 0 ? diff_worlds(request, kind) : diff_images(request);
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
    request.old_path = given[0];
    // The old side's tilesets and images may be gone, and its cells still say what was changed.
    Diagnostics faults;
    request.picture.load.keep_going = true;
    request.picture.load.warnings = &faults;
    const bool compared = attempt(faults, [&] { diff_files(request); });
    std::erase_if(faults, [](const Diagnostic& one) { return one.severity != Severity::error; });
    constexpr std::size_t most_faults = 3;
    const Terminal terminal(stdout);
    for (const Diagnostic& one : std::span(faults).first(std::min(faults.size(), most_faults)))
        fmt::print("{}", terminal.text_of(one));
    if (!compared) fmt::print("{}", printable_lines(golden::diff_lines(given[1], given[4])));
    return 0;
}

int review(const DiffRequest& request, const golden::OldFiles& old, golden::ReviewOptions options) {
    if (!request.output.empty() || !request.path.empty() || request.tolerance.channel != 0) {
        refuse("-o, --path and --tolerance are for two files",
               "leave them out; --out DIR writes a report with pictures");
    }
    options.out = request.out;
    options.picture = request.picture;
    options.keeps_every_change = request.lists_all || request.format == "json";
    golden::Review found = [&] {
        Progress progress("comparing");
        options.progress = [&](int done, int total) { progress.update(done, total); };
        return golden::review_maps(old, options);
    }();
    const bool equal = found.report.results.empty();
    print_review(std::move(found), request.format, request.lists_all, request.out);
    return equal ? 0 : 1;
}

int diff_against_revision(const DiffRequest& request) {
    std::vector<std::filesystem::path> paths(request.files.begin(), request.files.end());
    if (paths.empty()) paths.emplace_back(".");
    std::filesystem::path folder = paths.front();
    for (std::error_code absent; folder.has_relative_path() && !is_directory(folder, absent);)
        folder = folder.parent_path();
    return review(request, *golden::open_revision(folder, request.against),
                  {.paths = paths, .against = request.against});
}

int run_diff(DiffRequest request) {
    ImageCache images;
    request.picture.load.images = &images;
    if (request.git) return diff_for_git(request);
    if (!request.against.empty()) return diff_against_revision(request);
    if (request.files.size() != 2) {
        refuse("diff takes two files or two folders",
               "name the old, then the new; or compare with a git revision, as in --against HEAD");
    }
    const auto is_folder = [](const std::string& path) {
        return source_or_disk(nullptr).type(path) == FileType::folder;
    };
    if (!std::ranges::all_of(request.files, is_folder)) return diff_files(request) ? 0 : 1;
    return review(request, *golden::open_old_folder(request.files[0], request.files[1]),
                  {.paths = {request.files[1]}, .against = request.files[0]});
}

}  // namespace

void declare_diff(Command& root) {
    const auto request = std::make_shared<DiffRequest>();
    Command command = root.subcommand(
        "diff", "List what differs between two maps, folders or pictures, or since a git revision",
        "rastile diff old/town.tmx town.tmx -o changes.png");
    command
        .list("PATH", request->files,
              "The old file or folder, then the new; with --against, what to compare (default: .)")
        .option("--against REV", request->against, "Compare the working tree with a git revision")
        .option("--out DIR", request->out, "For folders or --against: write a report to DIR")
        .option("-o,--output OUT.png", request->output,
                "For two files: write a picture with the differences marked")
        .flag("--all", request->lists_all, "List every changed cell, and not their regions");
    declare_format(command, request->format, {"json", "markdown"});
    command.flag("--git", request->git, "Act as git's external diff driver; always exits with 0")
        .group("For pictures")
        .integer("--tolerance N", request->tolerance.channel, 0, 255,
                 "Ignore differences of up to N in each colour channel")
        .group("For maps")
        .option("--path FILE", request->path,
                "Resolve relative paths as if both maps were at FILE");
    declare_picture(command, request->picture);
    command.on_run([request] { return run_diff(*request); });
}

}  // namespace rastile::cli
