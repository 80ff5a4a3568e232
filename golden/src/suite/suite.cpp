#include <rastile/golden/suite.hpp>

#include <algorithm>
#include <mutex>

#include "core/file.hpp"
#include "core/system.hpp"
#include "core/worker_pool.hpp"
#include "golden/commands.hpp"
#include "names.hpp"
#include "report/folder.hpp"
#include "suite/run_case.hpp"
#include "suite/selection.hpp"

namespace rastile::golden {
namespace {

constexpr std::size_t shared_image_bytes = std::size_t{64} << 20;

/// A loaded suite, and the cases of it that are to run.
class SuiteRun {
public:
    SuiteRun(const std::filesystem::path& suite, const SuiteOptions& options)
        : file_(suite_file(suite)),
          options_(options),
          images_(shared_image_bytes),
          pool_(options.render.threads) {
        check_selection(options);
        cases_ = load_cases(file_, {.limits = options.limits, .images = &images_}, project_);
        chosen_ = select_cases(cases_, options);
    }

    [[nodiscard]] const std::filesystem::path& file() const { return file_; }
    [[nodiscard]] const std::vector<Case>& cases() const { return cases_; }

    /// Threads go to whole cases first, since those need nothing from one another.
    [[nodiscard]] int threads_per_case() const {
        return std::max(1, pool_.threads() / std::max(1, static_cast<int>(chosen_.size())));
    }

    [[nodiscard]] Judge judge(const std::filesystem::path& out) const {
        return {file_.parent_path(), out, options_.limits, {.threads = threads_per_case()}};
    }

    std::vector<Result> run(const PictureHandler& handle) {
        RenderOptions render = options_.render;
        render.threads = threads_per_case();
        std::vector<Result> results;
        results.reserve(chosen_.size());
        std::mutex mutex;
        int done = 0;
        const auto total = static_cast<int>(chosen_.size());
        pool_.run(total, [&](int index, int /*worker*/) {
            std::vector<Result> own = run_case(*chosen_[index], render, project_, handle);
            const std::lock_guard lock(mutex);
            std::ranges::move(own, std::back_inserter(results));
            if (options_.progress) options_.progress(++done, total);
        });
        std::ranges::sort(results, {}, &Result::name);
        return results;
    }

    /// Only one job of a whole run reports them.
    [[nodiscard]] std::vector<Result> orphans() const {
        const bool reports = options_.filters.empty() && options_.shard.index == 1;
        return reports ? find_orphans(cases_, file_, options_.out) : std::vector<Result>();
    }

private:
    std::filesystem::path file_;
    const SuiteOptions& options_;
    ImageCache images_;
    WorkerPool pool_;
    LastProject project_;
    std::vector<Case> cases_;
    std::vector<const Case*> chosen_;
};

void check_outside_baselines(const std::filesystem::path& out, const std::filesystem::path& file) {
    const auto whole = [](const std::filesystem::path& path) {
        return std::filesystem::weakly_canonical(std::filesystem::absolute(path));
    };
    const std::filesystem::path way =
        whole(out).lexically_relative(whole(file.parent_path() / "expected"));
    if (way.empty() || *way.begin() == "..") return;
    throw Error("bad-argument", "the report would be written among the baselines",
                "give --out a folder outside expected/", {out.string()}, Failure::cannot_run);
}

/// The name, or its baseline's if the name is also a folder of others. `results` is sorted.
std::string filter_for(const std::string& name, const std::vector<Result>& results) {
    for (const std::string& folder : {name + '/', name + '@'}) {
        const auto next = std::ranges::lower_bound(results, folder, {}, &Result::name);
        if (next != results.end() && next->name.starts_with(folder)) return name + ".png";
    }
    return name;
}

Report judge_suite(const std::filesystem::path& suite, const std::filesystem::path& out,
                   const SuiteOptions& options) {
    SuiteRun run(suite, options);
    check_outside_baselines(out, run.file());
    // What cannot run, such as a SIMD level that this CPU lacks, leaves the earlier report alone.
    (void)Renderer(options.render);
    remove_report(out);

    Report report{run.run(run.judge(out)), options.shard};
    for (Result& result : report.results) {
        if (!result.acceptable()) continue;
        result.accept =
            accept_command(run.file(), options.out, filter_for(result.name, report.results));
    }
    std::ranges::move(run.orphans(), std::back_inserter(report.results));
    return report;
}

/// Throws if the picture is damaged, or would undo a baseline that was recorded after the report.
void check_acceptable(const Result& result, const std::filesystem::path& folder,
                      const std::filesystem::path& baseline, const Limits& limits) {
    const auto picture = [&](Role role) {
        return load_image(folder / image_file(result.name, role), {.limits = limits});
    };
    const Image actual = picture(Role::actual);
    if (result.status == Status::unreadable) return;
    Image recorded;
    Diagnostics absent;
    if (!attempt(absent, [&] { recorded = load_image(baseline, {.limits = limits}); })) return;
    if (recorded == actual ||
        (result.status == Status::changed && recorded == picture(Role::expected)))
        return;
    throw Error("bad-report", "this baseline has changed since the report was written",
                "run the check again", {baseline.string()});
}

/// The pictures that the chosen failures left, each checked to be whole.
std::vector<std::pair<std::string, std::filesystem::path>> pictures_to_accept(
    const std::filesystem::path& file, const SuiteOptions& options, Recorded& recorded) {
    const std::filesystem::path out = report_folder(file, options);
    std::vector<std::pair<std::string, std::filesystem::path>> pictures;
    std::vector<std::string> passed_over;
    bool matched = false;
    for (const std::filesystem::path& folder : find_reports(out)) {
        for (const Result& result : read_report(folder).results) {
            if (!passes_filters(result.name, options.filters)) {
                passed_over.push_back(result.name);
                continue;
            }
            matched = true;
            if (result.acceptable()) {
                pictures.emplace_back(result.name, folder / image_file(result.name, Role::actual));
                check_acceptable(result, folder, baseline_file(file.parent_path(), result.name),
                                 options.limits);
            } else if (result.passed()) {
                ++recorded.unchanged;
            } else if (result.status != Status::orphaned || !options.prune) {
                recorded.unresolved.push_back(result);
            }
        }
    }
    if (!matched && !options.filters.empty()) {
        throw Error("no-cases", "no case in the report has a name that the filter matches",
                    "if the last check had a filter, check again; or else, " +
                        filter_remedy(options.filters.front(), passed_over),
                    {out.string()});
    }
    std::ranges::sort(pictures);
    return pictures;
}

}  // namespace

std::filesystem::path report_folder(const std::filesystem::path& suite,
                                    const SuiteOptions& options) {
    return options.out.empty() ? suite_file(suite).parent_path() / "golden-report" : options.out;
}

Report check_suite(const std::filesystem::path& suite, const SuiteOptions& options) {
    const std::filesystem::path out = report_folder(suite, options);
    // The cases and their images are gone before the report takes memory of its own.
    Report report = judge_suite(suite, out, options);
    write_report(report, out);
    return report;
}

Recorded update_suite(const std::filesystem::path& suite, const SuiteOptions& options) {
    SuiteRun run(suite, options);
    const Judge judge = run.judge({});
    const auto record = [&](const std::string& name, ConstImageView actual,
                            const Tolerance& tolerance, const Blamer&) {
        if (!passes_filters(name, options.filters)) return Result{name};
        Result result = judge(name, actual, tolerance, {});
        if (!result.passed()) save_png(baseline_file(judge.suite_folder, name), actual, judge.png);
        return result;
    };
    Recorded recorded;
    for (Result& result : run.run(record)) {
        if (result.acceptable()) {
            recorded.written.push_back(std::move(result.name));
        } else if (!result.passed()) {
            recorded.unresolved.push_back(std::move(result));
        } else if (result.actual_size) {
            ++recorded.unchanged;
        }
    }
    if (options.prune) recorded.removed = prune_orphans(run.cases(), run.file(), options.filters);
    for (Result& orphan : run.orphans()) {
        // There may be no report to accept, and nothing else is left to write.
        orphan.accept =
            "rastile golden update " + system::shell_word(run.file().string()) + " --prune";
        recorded.unresolved.push_back(std::move(orphan));
    }
    return recorded;
}

Recorded accept_report(const std::filesystem::path& suite, const SuiteOptions& options) {
    check_selection(options);
    if (std::error_code absent; !std::filesystem::exists(suite, absent)) {
        throw Error("missing-file", "there is no such suite", "check the path and its letter case",
                    {suite.string()}, Failure::cannot_run);
    }
    const std::filesystem::path file = suite_file(suite);
    Recorded recorded;
    for (const auto& [name, picture] : pictures_to_accept(file, options, recorded)) {
        write_file(baseline_file(file.parent_path(), name), read_file(picture, options.limits));
        recorded.written.push_back(name);
    }
    if (LastProject project; options.prune)
        recorded.removed = prune_orphans(load_cases(file, {.limits = options.limits}, project),
                                         file, options.filters);
    return recorded;
}

}  // namespace rastile::golden
