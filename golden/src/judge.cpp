#include "judge.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/file.hpp"
#include "names.hpp"
#include "report/folder.hpp"
#include "wording.hpp"

namespace rastile::golden {
namespace {

constexpr std::size_t most_regions = 32;

std::string tolerance_words(const Tolerance& tolerance) {
    std::string text;
    if (tolerance.channel > 0) text += fmt::format("; tolerance {}", tolerance.channel);
    if (tolerance.pixels > 0) text += fmt::format("; {} may differ", tolerance.pixels);
    for (const Rect mask : tolerance.masks) text += "; mask " + describe(mask);
    return text;
}

std::string difference_words(const Result& result) {
    const Size was = result.expected_size.value_or(Size{});
    const Size is = result.actual_size.value_or(Size{});
    if (was != is) {
        return fmt::format("the picture is {} x {}, and its baseline {} x {}", is.width, is.height,
                           was.width, was.height);
    }
    return to_string(result.difference);
}

void add_regions(Result& result, const Difference& difference, const Blamer& blamer) {
    result.blamed = static_cast<bool>(blamer);
    std::vector<Region> regions = difference.regions();
    std::ranges::stable_sort(regions, std::greater(), &Region::pixels);
    const std::size_t kept = std::min(regions.size(), most_regions);
    result.more_regions = static_cast<int>(regions.size() - kept);
    for (const Region& region : std::span(regions).first(kept)) {
        result.regions.push_back(blamer ? blamer(region, difference) : BlamedRegion{region});
    }
}

}  // namespace

Result Judge::operator()(const std::string& name, ConstImageView actual, const Tolerance& tolerance,
                         const Blamer& blamer) const {
    Result result{.name = name, .actual_size = actual.size, .tolerance = tolerance};
    const auto keep = [&](Role role, ConstImageView image) {
        if (!out.empty()) save_png(out / image_file(name, role), image, png);
    };
    Image expected;
    try {
        expected = load_image(baseline_file(suite_folder, name), {.limits = limits});
    } catch (const Error& error) {
        const bool missing = error.code() == "missing-file";
        const Diagnostic& cause = error.diagnostics().front();
        result.status = missing ? Status::missing : Status::unreadable;
        result.summary = missing ? fmt::format("the baseline expected/{}.png is missing", name)
                                 : fmt::format("the baseline expected/{}.png is unreadable: {}; {}",
                                               name, cause.message, cause.remedy);
        keep(Role::actual, actual);
        return result;
    }

    const Difference difference(expected, actual, tolerance);
    result.expected_size = expected.size();
    result.difference = {difference.bounds(), difference.pixels()};
    result.summary = difference_words(result) + tolerance_words(tolerance);
    if (difference.tolerable()) return result;

    result.status = Status::changed;
    if (out.empty()) return result;
    add_regions(result, difference, blamer);
    keep(Role::expected, expected);
    keep(Role::actual, actual);
    keep(Role::diff, difference.picture(actual));
    return result;
}

}  // namespace rastile::golden
