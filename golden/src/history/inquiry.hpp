#pragma once
#include "baselines.hpp"
#include "suite/drawing.hpp"

namespace rastile::golden {

/// Finds which changed files make one case fail. Its arguments must outlive it.
class Inquiry {
public:
    /// Without `frame`, it looks at each version's default frame.
    Inquiry(const Case& one, std::optional<int> frame, const OldFiles& old, const Studio& studio)
        : case_(one), frame_(frame), old_(old), studio_(studio) {}

    /// Sets the result's causes: files that, put back, give the baseline, none of them spare. Gives
    /// the picture that matches the baseline, or null. `today` is the drawing that failed.
    std::shared_ptr<Drawn> explain_difference(Result& result, Drawing& today,
                                              const Baseline& baseline) const;
    /// The same where there is no baseline, and the two drawings differ.
    void explain_change(Result& result, const Drawing& old, Drawing& today) const;
    /// For a case that cannot be drawn today.
    void explain_error(Result& result) const;
    /// For a case that has no baseline.
    void explain_absence(Result& result) const;

    /// Null if it cannot be drawn; `fault` then says why.
    [[nodiscard]] std::shared_ptr<Drawing> draw(const Version& version,
                                                std::optional<Error>* fault = nullptr) const;

private:
    using Files = std::vector<std::filesystem::path>;
    using Test = std::function<bool(const Drawing&)>;

    /// Those of `files` and the input that differ, as sorted keys.
    [[nodiscard]] Files changed_among(std::span<const std::filesystem::path> files) const;
    /// Given that `version` passes the test and today's does not: the files that must be old.
    [[nodiscard]] Files narrow(const Files& changed, const Test& test, Version version) const;

    const Case& case_;
    std::optional<int> frame_;
    const OldFiles& old_;
    const Studio& studio_;
};

/// How a report names a file: from the working folder if it is within that, and else in full.
[[nodiscard]] std::string shown_path(const std::filesystem::path& key);

}  // namespace rastile::golden
