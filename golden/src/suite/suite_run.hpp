#pragma once
#include "core/worker_pool.hpp"
#include "suite/run_case.hpp"
#include "suite/suite_file.hpp"

namespace rastile::golden {

/// A loaded suite, and the cases of it that are to run.
class SuiteRun {
public:
    /// `options` must outlive it. `as_store` is as for `load_suite`.
    SuiteRun(const std::filesystem::path& suite, const SuiteOptions& options,
             std::optional<Store> as_store = {});

    [[nodiscard]] const std::filesystem::path& file() const { return file_; }
    [[nodiscard]] const std::vector<Case>& cases() const { return suite_.cases; }
    [[nodiscard]] const Studio& studio() const { return studio_; }
    [[nodiscard]] WorkerPool& pool() { return pool_; }
    [[nodiscard]] Baselines baselines() const;

    /// The results are sorted by name. `finish` sees each on the thread that made it.
    std::vector<Result> run(const ShotHandler& handle,
                            const std::function<void(const Case&, Result&)>& finish = {});
    /// Only one job of a whole run reports them.
    [[nodiscard]] std::vector<Result> orphans() const;

    /// Draws again the picture that a baseline was made from, out of git's last commit or else the
    /// one that last changed the baseline. Null if neither matches it, or there is no repository.
    [[nodiscard]] std::shared_ptr<Drawn> redraw(const Shot& shot, const Baseline& baseline,
                                                const std::filesystem::path& baseline_file);

private:
    [[nodiscard]] const OldFiles* revision(const std::string& name);

    std::filesystem::path file_;
    const SuiteOptions& options_;
    ImageCache images_;
    WorkerPool pool_;
    std::mutex revisions_mutex_;
    std::map<std::string, std::unique_ptr<OldFiles>> revisions_;  ///< Null if it cannot be read.
    Projects projects_;
    Studio studio_;
    Suite suite_;
    std::vector<const Case*> chosen_;
};

/// Warns of each name that was written and that Windows forbids.
void warn_of_names(Recorded& recorded, const Baselines& baselines);

}  // namespace rastile::golden
