#include "history/inquiry.hpp"

#include <algorithm>

#include "core/attempt.hpp"
#include "wording.hpp"

namespace rastile::golden {
namespace {

void name_causes(Result& result, const std::vector<std::filesystem::path>& files) {
    for (const std::filesystem::path& file : files) result.causes.push_back(shown_path(file));
}

}  // namespace

std::string shown_path(const std::filesystem::path& key) {
    std::error_code unknown;
    const std::filesystem::path way =
        key.lexically_relative(std::filesystem::canonical(".", unknown));
    return (way.empty() || *way.begin() == ".." ? key : way).generic_string();
}

std::shared_ptr<Drawing> Inquiry::draw(const Version& version, std::optional<Error>* fault) const {
    try {
        auto drawing = std::make_shared<Drawing>(case_, version, studio_);
        drawing->source().seek(frame_.value_or(drawing->default_frame()));
        return drawing;
    } catch (const Error& error) {
        if (fault != nullptr) *fault = error;
        return nullptr;
    }
}

Inquiry::Files Inquiry::changed_among(std::span<const std::filesystem::path> files) const {
    std::set<std::filesystem::path> changed;
    if (old_.differs(case_.input())) changed.insert(old_.key(case_.input()));
    for (const std::filesystem::path& file : files) {
        if (old_.differs(file)) changed.insert(old_.key(file));
    }
    return {changed.begin(), changed.end()};
}

Inquiry::Files Inquiry::narrow(const Files& changed, const Test& test, Version version) const {
    Files needed;
    for (const std::filesystem::path& file : changed) {
        // With every other file as it is today, this one is all that is left.
        const bool must_be = needed.empty() && &file == &changed.back();
        const auto drawing = must_be ? nullptr : draw(version.except(file));
        if (drawing && test(*drawing)) {
            version = version.except(file);
        } else {
            needed.push_back(file);
        }
    }
    return needed;
}

std::shared_ptr<Drawn> Inquiry::explain_difference(Result& result, Drawing& today,
                                                   const Baseline& baseline) const {
    const Files changed = changed_among(today.source().dependencies());
    if (changed.empty()) {
        result.unexplained =
            "their files are as they were, so the change is older, or is in the suite, the "
            "baselines or rastile";
        return nullptr;
    }
    const auto is_baseline = [&](const Drawing& drawing) {
        return matches(baseline, drawing.picture, result.tolerance);
    };
    std::optional<Error> fault;
    const auto old = draw(Version(old_), &fault);
    if (old && is_baseline(*old)) {
        name_causes(result, narrow(changed, is_baseline, Version(old_)));
        return old;
    }
    // The baseline may have been accepted since, with some of the changes in it.
    for (const std::filesystem::path& file : changed) {
        if (changed.size() == 1) break;
        if (auto drawing = draw(Version::reverting(old_, file)); drawing && is_baseline(*drawing)) {
            name_causes(result, {file});
            return drawing;
        }
        const Version accepted = Version(old_).except(file);
        if (auto drawing = changed.size() > 2 ? draw(accepted) : nullptr;
            drawing && is_baseline(*drawing)) {
            Files rest = changed;
            std::erase(rest, file);
            name_causes(result, narrow(rest, is_baseline, accepted));
            return drawing;
        }
    }
    if (fault) {
        name_causes(result, changed);
        result.unexplained = "the old side cannot be drawn: " + errors_first(*fault);
        return nullptr;
    }
    result.unexplained =
        "the old side does not give their baselines either; compare with the revision at which "
        "they were recorded";
    if (!pictures_match(old->picture, today.picture, {})) explain_change(result, *old, today);
    return nullptr;
}

void Inquiry::explain_change(Result& result, const Drawing& old, Drawing& today) const {
    const auto is_as_it_was = [&](const Drawing& drawing) {
        return pictures_match(old.picture, drawing.picture, {});
    };
    name_causes(result,
                narrow(changed_among(today.source().dependencies()), is_as_it_was, Version(old_)));
}

void Inquiry::explain_error(Result& result) const {
    const FileRecorder recorder;
    PictureOptions options = case_.settings->picture;
    options.load.files = &recorder;
    if (!case_.level.empty()) options.load.level = case_.level;
    Diagnostics known;
    attempt(known, [&] { (void)MapPicture(case_.input(), options); });
    Files sought = recorder.files_read();
    std::ranges::move(recorder.files_missing(), std::back_inserter(sought));

    const Files changed = changed_among(sought);
    if (draw(Version(old_))) {
        name_causes(result, narrow(
                                changed, [](const Drawing&) { return true; }, Version(old_)));
    } else if (old_.differs(case_.input())) {
        name_causes(result, {old_.key(case_.input())});
    }
    if (result.causes.empty()) result.unexplained = "no change to their files made them fail";
}

void Inquiry::explain_absence(Result& result) const {
    if (old_.differs(case_.input()) && !draw(Version(old_)))
        name_causes(result, {old_.key(case_.input())});
}

}  // namespace rastile::golden
