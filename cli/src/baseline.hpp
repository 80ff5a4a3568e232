#pragma once
#include <rastile/tilemap/validate.hpp>

#include <compare>
#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <vector>

namespace rastile::cli {

/// A finding, by what stays the same when lines move, the file is saved again, or a later release
/// rewords the message.
struct KnownProblem {
    std::string file;  ///< From the baseline's folder, with forward slashes.
    std::string code;
    std::string names;  ///< Those that the message quotes.
    std::string context;

    auto operator<=>(const KnownProblem&) const = default;
};

/// How many times each occurs.
using KnownProblems = std::map<KnownProblem, int>;

struct BaselineOutcome {
    int known = 0;         ///< How many findings the baseline listed.
    KnownProblems mended;  ///< Their files are relative to the working folder.
};

/// The problems that a project has accepted for now. In both calls, `checked` are the paths that
/// were validated: an entry for a file elsewhere is left as it is.
class Baseline {
public:
    /// Throws as `Failure::cannot_run`. If `will_update`, it can be missing, empty or in conflict.
    Baseline(std::filesystem::path file, bool will_update);

    /// Takes the findings that it lists out of `result`.
    BaselineOutcome filter(Validation& result,
                           std::span<const std::filesystem::path> checked) const;
    /// Writes the file.
    void update(const Validation& result, std::span<const std::filesystem::path> checked);

private:
    [[nodiscard]] std::string relative(const std::filesystem::path& file) const;
    [[nodiscard]] std::vector<std::string> relative_paths(
        std::span<const std::filesystem::path> paths) const;
    [[nodiscard]] std::vector<KnownProblem> problems_of(const Validation& result) const;

    std::filesystem::path file_;
    std::filesystem::path folder_;
    KnownProblems problems_;
};

}  // namespace rastile::cli
