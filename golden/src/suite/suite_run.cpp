#include "suite/suite_run.hpp"

#include <algorithm>

#include "core/attempt.hpp"
#include "history/inquiry.hpp"
#include "names.hpp"
#include "suite/selection.hpp"

namespace rastile::golden {

SuiteRun::SuiteRun(const std::filesystem::path& suite, const SuiteOptions& options,
                   std::optional<Store> as_store)
    : file_(suite_file(suite)),
      options_(options),
      images_(std::size_t{64} << 20),
      pool_(options.render.threads),
      studio_{options.render, projects_} {
    check_selection(options);
    suite_ = load_suite(file_, {.limits = options.limits, .images = &images_}, projects_, as_store);
    chosen_ = select_cases(suite_.cases, options);
    // Threads go to whole cases first, since those need nothing from one another.
    studio_.render.threads =
        std::max(1, pool_.threads() / std::max(1, static_cast<int>(chosen_.size())));
}

Baselines SuiteRun::baselines() const {
    // A band for each of many threads would take more memory than the rest of a check.
    constexpr int most_encoders = 4;
    return {file_.parent_path(),
            suite_.store,
            options_.limits,
            {.threads = std::min(studio_.render.threads, most_encoders)}};
}

std::vector<Result> SuiteRun::run(const ShotHandler& handle,
                                  const std::function<void(const Case&, Result&)>& finish) {
    // Vast pictures take turns, so that memory does not grow with the number of cores.
    std::mutex vast;
    const auto handle_in_turn = [&](const Shot& shot) {
        constexpr std::int64_t most_pixels_at_once = 1 << 26;
        std::unique_lock turn(vast, std::defer_lock);
        if (shot.drawn.picture.size.area() > most_pixels_at_once) turn.lock();
        return handle(shot);
    };
    std::vector<Result> results;
    results.reserve(chosen_.size());
    std::mutex mutex;
    int done = 0;
    const auto total = static_cast<int>(chosen_.size());
    pool_.run(total, [&](int index, int /*worker*/) {
        std::vector<Result> own = run_case(*chosen_[index], studio_, handle_in_turn);
        for (Result& result : own) {
            if (finish) finish(*chosen_[index], result);
        }
        const std::lock_guard lock(mutex);
        std::ranges::move(own, std::back_inserter(results));
        if (options_.progress) options_.progress(++done, total);
    });
    std::ranges::sort(results, {}, &Result::name);
    return results;
}

std::vector<Result> SuiteRun::orphans() const {
    const bool reports = options_.filters.empty() && options_.shard.index == 1;
    return reports ? find_orphans(cases(), file_, options_.out) : std::vector<Result>();
}

const OldFiles* SuiteRun::revision(const std::string& name) {
    const std::lock_guard lock(revisions_mutex_);
    const auto [known, is_new] = revisions_.try_emplace(name);
    if (Diagnostics ignored; is_new && !name.empty()) {
        attempt(ignored,
                [&, &found = known->second] { found = open_revision(file_.parent_path(), name); });
    }
    return known->second.get();
}

std::shared_ptr<Drawn> SuiteRun::redraw(const Shot& shot, const Baseline& baseline,
                                        const std::filesystem::path& baseline_file) {
    const auto draw_from = [&](const OldFiles* old) -> std::shared_ptr<Drawn> {
        if (old == nullptr) return nullptr;
        auto drawing = Inquiry(shot.of, shot.frame, *old, studio_).draw(Version(*old));
        return drawing && matches(baseline, drawing->picture, {}) ? drawing : nullptr;
    };
    if (shot.drawing == nullptr || revision("HEAD") == nullptr) return nullptr;
    if (auto drawn = draw_from(revision("HEAD"))) return drawn;
    return draw_from(revision(last_commit_of(baseline_file)));
}

void warn_of_names(Recorded& recorded, const Baselines& baselines) {
    recorded.store = baselines.store;
    for (const std::string& name : recorded.written) {
        if (!windows_forbids(name)) continue;
        recorded.warnings.push_back(
            {Severity::warning,
             "bad-case-name",
             {baselines.file(name).lexically_normal().string()},
             "Windows forbids this name, so git cannot check the baseline out there",
             "rename the map, or give its case a \"name\" without < > : \" | ? * that is not a "
             "device such as con or aux"});
    }
}

}  // namespace rastile::golden
