#include "golden/review.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/spelling.hpp"
#include "diff/review_inputs.hpp"
#include "golden/revision.hpp"
#include "history/causes.hpp"
#include "history/inquiry.hpp"
#include "judge.hpp"
#include "names.hpp"
#include "report/folder.hpp"
#include "tile_words.hpp"
#include "wording.hpp"

namespace rastile::golden {
namespace {
namespace fs = std::filesystem;

struct ReviewedCase {
    Case one;
    Result result;
};

/// Compares the two versions of one input: each of its levels, if it is an LDtk project.
class InputReview {
public:
    InputReview(const ReviewInput& input, const Case& whole, const OldFiles& old,
                const Studio& studio, const fs::path& out)
        : input_(input), whole_(whole), old_(old), studio_(studio), out_(out) {}

    std::vector<ReviewedCase> run() {
        if (input_.kind != FileKind::scene && !read_both_sides()) return {};
        std::vector<ReviewedCase> reviewed;
        for (Case& one : cases()) {
            Result result{.name = one.name, .input = shown_path(input_.file)};
            if (compare(one, result)) reviewed.push_back({std::move(one), std::move(result)});
        }
        return reviewed;
    }

private:
    [[nodiscard]] World read_side(const fs::path& file, const FileSource& files) {
        LoadOptions load = whole_.settings->picture.load;
        load.keep_going = true;
        load.files = &files;
        if (input_.kind != FileKind::ldtk_project) load.level.clear();
        World world;
        Diagnostics told_when_drawn;
        if (files.exists(file) &&
            !attempt(told_when_drawn, [&] { world = load_revision(file, {}, load); }))
            is_readable_ = false;
        return world;
    }

    /// Gives false if nothing that the input needs has changed.
    bool read_both_sides() {
        const FileRecorder recorder;
        after_ = read_side(input_.file, recorder);
        std::vector<fs::path> needed = recorder.files_read();
        std::ranges::move(recorder.files_missing(), std::back_inserter(needed));
        std::erase_if(needed, [&](const fs::path& file) { return !old_.differs(file); });
        if (needed.empty()) return false;

        const Version old(old_);
        before_ = read_side(input_in(whole_, old), old);
        for (const fs::path& file : needed) {
            const FileKind kind = kind_by_name(file);
            if (kind == FileKind::tiled_template || kind == FileKind::tiled_project)
                changed_definitions_.push_back(old_.key(file));
        }
        const bool only_art = std::ranges::none_of(needed, [&](const fs::path& file) {
            const FileKind kind = kind_by_name(file);
            return old_.key(file) == input_.file ||
                   (kind != FileKind::other && kind != FileKind::tiled_tileset);
        });
        if (only_art || !is_readable_ || before_.maps.empty() || after_.maps.empty()) return true;
        DiffOptions options = diff_options_for(after_, whole_.settings->picture);
        options.most_cells = 0;
        for (const Change& change : diff_maps(before_, after_, options)) {
            // Art is a cause only where it shows, and a tileset's file is reviewed by itself.
            const bool is_inherited =
                change.field == "image" ||
                (change.kind == ChangeKind::tileset && !old_.differs(input_.file));
            if (!is_inherited || whole_.is_tileset) edited_maps_.insert(change.map);
        }
        return true;
    }

    [[nodiscard]] std::vector<Case> cases() const {
        if (input_.kind != FileKind::ldtk_project || !is_readable_) return {whole_};
        std::vector<Case> levels;
        for (const World* world : {&after_, &before_}) {
            for (const Map& map : world->maps) {
                Case one = level_case(whole_, map);
                const bool is_asked =
                    input_.only_level.empty() || old_.key(map.file) == input_.only_level;
                if (is_asked && (world == &after_ || find_level(one, after_) == nullptr))
                    levels.push_back(std::move(one));
            }
        }
        return levels;
    }

    /// The changed file that holds the case's map, or else those that define its parts.
    [[nodiscard]] std::vector<fs::path> files_with_edits(const Case& one) const {
        const Map* level = one.level.empty() ? nullptr : find_level(one, after_);
        if (level != nullptr && old_.differs(level->file)) return {old_.key(level->file)};
        return old_.differs(input_.file) ? std::vector{input_.file} : changed_definitions_;
    }

    void add_own_causes(const Case& one, Result& result) const {
        for (const fs::path& file : files_with_edits(one)) {
            const std::string shown = shown_path(file);
            if (std::ranges::count(result.causes, shown) == 0) result.causes.push_back(shown);
        }
    }

    /// Gives false if the case does not differ.
    bool compare(const Case& one, Result& result) const {
        const auto has = [&](const World& world, const FileSource& files, const fs::path& file) {
            return one.level.empty() ? files.exists(file) : find_level(one, world) != nullptr;
        };
        const bool was_there = has(before_, old_, input_in(one, Version(old_)));
        const bool is_there = has(after_, source_or_disk(nullptr), input_.file);
        const bool is_edited =
            !was_there || !is_there || !one.moved_from.empty() ||
            (input_.kind == FileKind::scene && old_.differs(input_.file)) ||
            (one.level.empty() ? !edited_maps_.empty()
                               : edited_maps_.contains(one.level) || edited_maps_.contains(""));

        const Inquiry inquiry(one, {}, old_, studio_);
        std::optional<Error> old_fault;
        std::optional<Error> new_fault;
        const auto before = was_there ? inquiry.draw(Version(old_), &old_fault) : nullptr;
        const auto after = is_there ? inquiry.draw({}, &new_fault) : nullptr;
        // A region or a level that was asked for need not be in every map.
        const auto is_out_of_view = [](const std::optional<Error>& fault) {
            return fault && (fault->code() == "bad-region" || fault->code() == "unknown-level");
        };
        if (is_out_of_view(new_fault) || (!is_there && is_out_of_view(old_fault))) return false;

        result.status = !was_there ? Status::added : is_there ? Status::changed : Status::removed;
        Comparison comparison;
        if (new_fault) {
            result.status = Status::error;
            result.summary = errors_first(*new_fault);
            inquiry.explain_error(result);
            result.unexplained.clear();
        } else if (before && after) {
            comparison = compare_into(result, before->picture, after->picture);
            if (comparison.tolerable && !is_edited) return false;
            if (before->picture.size != after->picture.size)
                result.summary = resize_words(before->picture.size, after->picture.size);
            if (!comparison.tolerable) inquiry.explain_change(result, *before, *after);
        } else if (old_fault) {
            result.unexplained = "the old side cannot be drawn";
            result.summary = result.unexplained + ": " + errors_first(*old_fault);
        } else {
            result.summary = is_there ? "the map is new" : "the map was removed";
        }
        if (is_edited || (result.causes.empty() && !is_readable_)) add_own_causes(one, result);
        if (!out_.empty() && (before || after)) {
            const Drawn none;
            keep_evidence(result,
                          {before ? *before : none, after ? *after : none, comparison.clusters},
                          out_, {.threads = 1});
        }
        return true;
    }

    const ReviewInput& input_;
    const Case& whole_;
    const OldFiles& old_;
    const Studio& studio_;
    const fs::path& out_;

    World before_;
    World after_;
    bool is_readable_ = true;
    std::vector<fs::path> changed_definitions_;
    std::set<std::string> edited_maps_;  ///< As `Change::map` names them.
};

/// Files that differ only in their extension keep it.
std::vector<Case> review_cases(const std::vector<ReviewInput>& inputs,
                               const PictureOptions& options) {
    const auto settings = std::make_shared<const CaseSettings>(
        CaseSettings{.picture = options, .from_glob = true, .narrows_changes = true});
    std::map<std::string, int> uses;
    const auto plain_name = [](const ReviewInput& input) {
        return name_for_input(shown_path(input.file));
    };
    for (const ReviewInput& input : inputs) ++uses[lower_case(plain_name(input))];
    std::vector<Case> cases;
    cases.reserve(inputs.size());
    for (const ReviewInput& input : inputs) {
        const bool is_tileset = input.kind == FileKind::tiled_tileset;
        const bool keeps_extension = is_tileset || uses[lower_case(plain_name(input))] > 1;
        cases.push_back(
            {.name = keeps_extension ? to_case_name(shown_path(input.file)) : plain_name(input),
             .file = fs::path(shown_path(input.file)).native(),
             .settings = settings,
             .is_tileset = is_tileset,
             .moved_from = input.moved_from.native()});
    }
    return cases;
}

}  // namespace

Review review_maps(const OldFiles& old, const ReviewOptions& options) {
    ImageCache images(std::size_t{64} << 20);
    PictureOptions picture = options.picture;
    picture.load.images = &images;
    (void)Renderer(picture.render);
    const std::vector<ReviewInput> inputs = find_review_inputs(old, options.paths, picture.load);
    const std::vector<Case> cases = review_cases(inputs, picture);
    if (!options.out.empty()) remove_report(options.out);

    WorkerPool pool(picture.render.threads);
    const auto total = static_cast<int>(inputs.size());
    picture.render.threads = std::max(1, pool.threads() / std::max(1, total));
    std::map<std::string, ReviewedCase> reviewed;
    std::mutex mutex;
    int done = 0;
    pool.run(total, [&](int index, int /*worker*/) {
        Projects projects;
        std::vector<ReviewedCase> own =
            InputReview(inputs[index], cases[index], old, {picture.render, projects}, options.out)
                .run();
        const std::lock_guard lock(mutex);
        for (ReviewedCase& one : own) reviewed[one.one.name] = one;
        if (options.progress) options.progress(++done, total);
    });

    Review review{{.against = options.against, .from_diff = true}};
    for (auto& [name, one] : reviewed) review.report.results.push_back(std::move(one.result));
    const auto case_of = [&](const Result& result) -> const Case& {
        return reviewed.at(result.name).one;
    };
    review.report.causes = describe_causes(review.report.results, case_of, old, pool,
                                           options.keeps_every_change ? &review.changes : nullptr);
    if (!options.out.empty()) write_report(review.report, options.out);
    return review;
}

}  // namespace rastile::golden
