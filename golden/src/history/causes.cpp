#include "history/causes.hpp"

#include <fmt/core.h>

#include "golden/change_summary.hpp"
#include "golden/digest.hpp"
#include "golden/revision.hpp"
#include "history/inquiry.hpp"
#include "report/folder.hpp"
#include "tilemap/file_kind.hpp"
#include "wording.hpp"

namespace rastile::golden {
namespace {
namespace fs = std::filesystem;

constexpr std::size_t most_details = 200;

bool can_be_compared_alone(FileKind kind) {
    return kind == FileKind::tiled_map || kind == FileKind::tiled_tileset ||
           kind == FileKind::tiled_world || kind == FileKind::ldtk_project;
}

/// What `file` alone changed: in itself, or else in the input of a case that uses it.
std::vector<Change> changes_made_by(const fs::path& file, const Case& one, const OldFiles& old,
                                    std::int64_t most_cells) {
    PictureOptions options = one.settings->picture;
    options.load.keep_going = true;
    const bool is_input = old.key(file) == old.key(one.input());
    const FileKind kind = parse_file(file, options.load).kind();
    const bool alone = !is_input && can_be_compared_alone(kind);
    if (alone || !one.settings->narrows_changes) options.load.level.clear();
    if (kind == FileKind::ldtk_level && !one.level_iid.empty()) options.load.level = one.level_iid;
    // A suite's case may hide or crop what another case of the same file shows.
    if (!one.settings->narrows_changes) options = {.load = options.load};

    const World after = load_revision(alone ? file : one.input(), {}, options.load);
    const Version version = Version::reverting(old, file).except(
        is_input && !one.moved_from.empty() ? fs::path(one.moved_from) : file);
    options.load.files = &version;
    const World before = load_revision(alone ? file : input_in(one, version), {}, options.load);
    DiffOptions compared = diff_options_for(after, options);
    compared.most_cells = most_cells;
    return diff_maps(before, after, compared);
}

std::string image_change_words(const fs::path& file, const OldFiles& old, const Limits& limits) {
    const Image before = load_image(file, {.limits = limits, .files = &old});
    const Image after = load_image(file, {.limits = limits});
    if (before.size() != after.size()) return resize_words(before.size(), after.size());
    const Region region = compare_pictures(picture_of(before), picture_of(after), {}).difference;
    return amount(region.pixels, "pixel") + " retouched";
}

std::vector<Change> describe_cause(Cause& cause, const Case& one, const OldFiles& old,
                                   std::int64_t most_cells) {
    const fs::path file = cause.file;
    const bool moved = !one.moved_from.empty() && old.key(file) == old.key(one.input());
    const bool is_there = source_or_disk(nullptr).exists(file);
    if (!is_there || (!moved && !old.exists(file))) {
        cause.summary = is_there ? "added" : "removed";
        return {};
    }
    std::vector<Change> changes;
    Diagnostics not_a_map;
    attempt(not_a_map, [&] {
        // An image that cannot be read would be compared as the marker that stands in for it.
        (void)old.read_start(moved ? fs::path(one.moved_from) : file, 1);
        changes = changes_made_by(file, one, old, most_cells);
    });
    cause.summary = count_changes(changes);
    cause.details = summarise_changes(changes);
    cut_lines(cause.details, most_details);
    if (Diagnostics not_an_image; cause.summary.find("retouched") == std::string::npos) {
        attempt(not_an_image, [&] {
            cause.summary = image_change_words(file, old, one.settings->picture.load.limits);
        });
    }
    if (moved) {
        cause.summary = "moved from " + shown_path(old.key(one.moved_from)) +
                        (cause.summary.empty() ? "" : ", " + cause.summary);
    }
    if (cause.summary.empty()) cause.summary = "changed";
    return changes;
}

}  // namespace

std::vector<Cause> describe_causes(std::span<const Result> results,
                                   const std::function<const Case&(const Result&)>& case_of,
                                   const OldFiles& old, WorkerPool& pool,
                                   std::map<std::string, std::vector<Change>>* every_change) {
    std::vector<Cause> causes;
    std::vector<const Case*> examples;
    std::map<std::string, std::size_t> places;
    for (const Result& result : results) {
        for (const std::string& file : result.causes) {
            const auto [place, is_new] = places.try_emplace(file, causes.size());
            if (is_new) {
                causes.push_back({file});
                examples.push_back(&case_of(result));
            }
            causes[place->second].cases.push_back(result.name);
        }
    }
    std::mutex mutex;
    pool.run(static_cast<int>(causes.size()), [&](int index, int /*worker*/) {
        constexpr std::int64_t most_cells_summed_up = 20000;
        std::vector<Change> changes =
            describe_cause(causes[index], *examples[index], old,
                           every_change != nullptr ? INT64_MAX : most_cells_summed_up);
        if (every_change == nullptr) return;
        const std::lock_guard lock(mutex);
        (*every_change)[causes[index].file] = std::move(changes);
    });
    sort_causes(causes);
    return causes;
}

}  // namespace rastile::golden
