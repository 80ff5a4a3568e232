#include <rastile/golden/baseline.hpp>

#include "golden/commands.hpp"
#include "judge.hpp"
#include "names.hpp"
#include "report/folder.hpp"

namespace rastile::golden {

Result check_baseline(ConstImageView actual, const std::string& name,
                      const BaselineOptions& options) {
    check_case_name(name, {});
    // A folder for each name lets tests run at once, in any number of processes.
    const auto reports = options.out.empty() ? options.folder / "golden-report" : options.out;
    const Judge judge{.baselines = {.folder = options.folder, .limits = options.limits},
                      .out = reports / portable_name(name, 0)};
    remove_report(judge.out);

    Drawn drawn{picture_of(actual)};
    if (options.scene != nullptr) drawn.blamer.emplace(*options.scene, actual.size);
    Report report{{judge(name, drawn, options.tolerance)}};
    Result& result = report.results.front();
    if (result.passed()) return result;
    result.accept =
        accept_command(std::filesystem::absolute(options.folder).lexically_normal(),
                       options.out.empty() ? "" : std::filesystem::absolute(options.out), name);
    write_report(report, judge.out);
    return result;
}

bool MatchesBaseline::match(ConstImageView actual) const {
    const Result result = check_baseline(actual, name_, options_);
    failure_ = result.passed() ? "" : '\n' + to_text(result);
    return result.passed();
}

std::string MatchesBaseline::toString() const {
    return "matches " + Baselines{options_.folder}.file(name_).string() + failure_;
}

}  // namespace rastile::golden
