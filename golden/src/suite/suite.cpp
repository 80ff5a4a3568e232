#include <rastile/golden/suite.hpp>

#include <algorithm>

#include "core/file.hpp"
#include "core/spelling.hpp"
#include "core/system.hpp"
#include "golden/commands.hpp"
#include "history/causes.hpp"
#include "history/inquiry.hpp"
#include "report/folder.hpp"
#include "suite/selection.hpp"
#include "suite/suite_run.hpp"

namespace rastile::golden {
namespace {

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

/// `old` is null unless causes are wanted.
std::shared_ptr<Drawn> investigate_shot(const Shot& shot, const Baseline* baseline, Result& result,
                                        const OldFiles* old, SuiteRun& run) {
    std::shared_ptr<Drawn> redrawn;
    if (old != nullptr && shot.drawing != nullptr) {
        const Inquiry inquiry(shot.of, shot.frame, *old, run.studio());
        if (baseline == nullptr) {
            inquiry.explain_absence(result);
        } else {
            redrawn = inquiry.explain_difference(result, *shot.drawing, *baseline);
        }
    } else if (old != nullptr && baseline != nullptr) {
        result.unexplained = "a game draws them, and its old build is not in git";
    }
    if (redrawn || baseline == nullptr || std::holds_alternative<Picture>(*baseline))
        return redrawn;
    return run.redraw(shot, *baseline, run.baselines().file(shot.name));
}

void add_accept_commands(Report& report, const std::filesystem::path& file,
                         const std::filesystem::path& out) {
    std::set<std::string> sole_causes;
    for (Result& result : report.results) {
        if (!result.acceptable()) continue;
        result.accept = accept_command(file, out, filter_for(result.name, report.results));
        if (result.causes.size() == 1 && result.unexplained.empty())
            sole_causes.insert(result.causes.front());
    }
    for (Cause& cause : report.causes) {
        if (sole_causes.contains(cause.file))
            cause.accept = accept_cause_command(file, out, cause.file);
    }
}

Report judge_suite(const std::filesystem::path& suite, const std::filesystem::path& out,
                   const SuiteOptions& options) {
    SuiteRun run(suite, options);
    check_outside_baselines(out, run.file());
    // What cannot run, such as a SIMD level that this CPU lacks, leaves the earlier report alone.
    (void)Renderer(options.render);
    const auto old = options.against.empty()
                         ? nullptr
                         : open_revision(run.file().parent_path(), options.against);
    remove_report(out);

    const Judge judge{run.baselines(), out};
    const auto check = [&](const Shot& shot) {
        return judge(shot.name, shot.drawn, shot.of.settings->tolerance,
                     [&](const Baseline* baseline, Result& result) {
                         return investigate_shot(shot, baseline, result, old.get(), run);
                     });
    };
    std::mutex mutex;
    std::map<std::string, const Case*> explained;
    const auto finish = [&](const Case& one, Result& result) {
        if (old && result.status == Status::error && one.settings->game.empty())
            Inquiry(one, {}, *old, run.studio()).explain_error(result);
        const std::lock_guard lock(mutex);
        if (!result.causes.empty()) explained[result.name] = &one;
    };
    Report report{run.run(check, finish), options.shard, options.against};
    if (old) {
        const auto case_of = [&](const Result& result) -> const Case& {
            return *explained.at(result.name);
        };
        report.causes = describe_causes(report.results, case_of, *old, run.pool());
    }
    add_accept_commands(report, run.file(), options.out);
    std::ranges::move(run.orphans(), std::back_inserter(report.results));
    return report;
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
    const Judge judge{run.baselines()};
    const auto record = [&](const Shot& shot) {
        if (!passes_filters(shot.name, options.filters)) return Result{shot.name};
        Result result = judge(shot.name, shot.drawn, shot.of.settings->tolerance);
        if (result.passed()) return result;
        judge.baselines.write(shot.name, shot.drawn.picture);
        judge.baselines.in(other_store(judge.baselines.store)).remove(shot.name);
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
    warn_of_names(recorded, judge.baselines);
    return recorded;
}

Recorded convert_suite(const std::filesystem::path& suite, Store store,
                       const SuiteOptions& options) {
    const SuiteOptions all{
        .limits = options.limits, .render = options.render, .progress = options.progress};
    SuiteRun run(suite, all, store);
    const std::string text = suite_text_with(run.file(), store);
    const Baselines to = run.baselines().in(store);
    const Baselines from = to.in(other_store(store));
    const auto is_due = [&](const std::string& name) {
        std::error_code absent;
        const bool is_current = run.baselines().store == store && exists(to.file(name), absent);
        return !is_current && exists(from.file(name), absent);
    };
    std::vector<std::string> due;
    for (const Case& one : run.cases()) {
        if (!one.failure.empty()) {
            throw Error("lost-picture", "the levels of a project are not known: " + one.failure,
                        "mend the project, and convert again", {one.input().string()});
        }
        std::ranges::copy_if(one.picture_names(), std::back_inserter(due), is_due);
    }
    const auto recover = [&](const Shot& shot) {
        if (!is_due(shot.name)) return Result{shot.name};
        const Baseline hashes = from.open(shot.name);
        if (matches(hashes, shot.drawn.picture, {})) {
            to.write(shot.name, shot.drawn.picture);
        } else if (const auto redrawn = run.redraw(shot, hashes, from.file(shot.name))) {
            to.write(shot.name, redrawn->picture);
        }
        return Result{shot.name};
    };
    // The suite changes only once every new baseline is there, so a failure loses nothing.
    for (const std::string& name : due) to.remove(name);
    try {
        std::vector<Result> results;
        if (store == Store::png) {
            results = run.run(recover);
        } else {
            run.pool().run(static_cast<int>(due.size()), [&](int index, int /*worker*/) {
                to.write(due[index], std::get<Picture>(from.open(due[index])));
            });
        }
        for (const std::string& name : due) {
            if (std::error_code absent; exists(to.file(name), absent)) continue;
            // A case that fails has one result for all its frames.
            const auto failed = std::ranges::find_if(results, [&](const Result& result) {
                return result.status == Status::error &&
                       (name == result.name || name.starts_with(result.name + '@'));
            });
            throw Error("lost-picture",
                        "neither today's files nor git's draw the baseline of " + in_quotes(name) +
                            (failed != results.end() ? ": " + failed->summary : ""),
                        "make `rastile golden check` pass, and convert again",
                        {from.file(name).string()});
        }
        write_file(run.file(), text);
    } catch (const Error&) {
        for (const std::string& name : due) to.remove(name);
        throw;
    }
    for (const std::string& name : due) from.remove(name);
    Recorded recorded{.written = std::move(due), .store = store};
    std::ranges::sort(recorded.written);
    return recorded;
}

}  // namespace rastile::golden
